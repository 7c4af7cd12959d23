import { isDeepStrictEqual } from 'node:util';
import { defineRule } from '../../../core/rule.js';
import { pairByKey } from '../../../core/subject.js';
import { entriesAt, toPlain, valueAt, type Plain } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { defineComparison } from '../../../workspace/query.js';
import { operationWith, playbook, soundCluster } from '../examples.js';
import { operations } from '../linking.js';
import type { Operation } from '../model.js';

/** The fields that decide what the job does. */
const FIELDS = ['action', 'image', 'extraArgs', 'cluster', 'actionType', 'actionSourceRef', 'preHook', 'postHook'];

function valueOf({ resource }: Operation, field: string): Plain {
  const value = valueAt(resource.written, 'spec', field);
  return value ? toPlain(value) : null;
}

const changedOperations = defineComparison('changes of kubean operations', ({ before, after }) =>
  pairByKey(
    before.get(operations),
    after.get(operations),
    ({ resource }) => `${resource.at.file.path}\0${resource.name ?? ''}`,
  ),
);

export default defineRule({
  id: 'kubean/operation-not-rerun',
  on: changedOperations,
  severity: 'warning',
  summary: 'An operation that is changed gets a new name, since kubean runs each name once.',
  example: {
    given: soundCluster(),
    before: operationWith(playbook('cluster.yml')),
    wrong: operationWith(playbook('upgrade-cluster.yml')),
    right: operationWith(playbook('upgrade-cluster.yml'), { name: 'edge-upgrade' }),
  },
  check({ before, after }, report) {
    const { name, at, root } = after.resource;
    // One that the API server refused was never created.
    if (name === undefined || before.resource.violations.some(({ kind }) => kind === 'missing-key' || kind === 'type'))
      return;
    const changed = FIELDS.filter((field) => !isDeepStrictEqual(valueOf(before, field), valueOf(after, field)));
    if (changed.length > 0)
      report({
        at: changed.map((field) => entriesAt(root, 'spec').get(field)?.key).find(Boolean) ?? at,
        message: `The operation ${quote(name)} changes its ${listOf(changed)} but keeps its name`,
        help: 'kubean never runs a finished or failed operation again, so the change is applied and nothing happens. Give it a new name, or delete the old one first.',
        related: [{ at, message: 'The name is here' }],
      });
  },
});
