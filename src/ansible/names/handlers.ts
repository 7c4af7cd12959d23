import { groupBy } from '../../core/collections.js';
import { valueAt, type StringValue, type Value } from '../../core/value.js';
import { placeKey, type Mention } from '../../repo/names.js';
import { defineQuery } from '../../workspace/query.js';
import { listed, nodesIn } from '../playbooks/actions.js';
import { documentOf } from '../playbooks/files.js';
import type { Task } from '../playbooks/model.js';
import { ownPlays, runFiles, type RunFile } from '../playbooks/run-files.js';

const ROLE_PREFIX = /^\S+ : /;

function textsAt(nodes: readonly Value[], key: string): StringValue[] {
  return [...new Set(nodes)].flatMap((node) => listed(valueAt(node, key))).filter((text) => text.kind === 'string');
}

function mentionsAmong(tasks: readonly Value[], handlers: readonly Value[]): Mention[] {
  const names = groupBy([...textsAt(handlers, 'name'), ...textsAt(handlers, 'listen')], ({ value }) => value);
  const notified = textsAt(tasks, 'notify').flatMap((at) =>
    (names.get(at.value) ?? names.get(at.value.replace(ROLE_PREFIX, '')) ?? []).map((name): Mention => ({
      kind: 'handler',
      key: placeKey(name),
      at,
    })),
  );
  const defined = [...names.values()].flat();
  return [...defined.map((at): Mention => ({ kind: 'handler', key: placeKey(at), at, defines: true })), ...notified];
}

const withBlocks = ({ node, enclosing }: Task): Value[] => [
  node,
  ...enclosing.filter(({ kind }) => kind !== 'role').map((frame) => frame.node),
];
const nodesOf = ({ file }: RunFile): Value[] => nodesIn(documentOf(file));

/** A notification finds the handlers of its play or, whether or not a play uses it, of its role. */
export const handlerMentions = defineQuery('mentions of handlers', (db): Mention[] => {
  const inPlays = db
    .get(ownPlays)
    .flatMap(({ run: { tasks } }) =>
      mentionsAmong(
        tasks.flatMap(withBlocks),
        tasks.filter(({ section }) => section === 'handlers').flatMap(withBlocks),
      ),
    );
  const roles = groupBy(db.get(runFiles), ({ kind, role }) =>
    kind === 'tasks' || kind === 'handlers' ? role : undefined,
  );
  const inRoles = [...roles.values()].flatMap((files) =>
    mentionsAmong(files.flatMap(nodesOf), files.filter(({ kind }) => kind === 'handlers').flatMap(nodesOf)),
  );
  return [...inPlays, ...inRoles];
});
