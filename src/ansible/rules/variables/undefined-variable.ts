import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { defineQuery } from '../../../workspace/query.js';
import { undefinedVariables } from '../../variables/evidence.js';
import { removedVariables } from '../../variables/removals.js';
import { changing, GROUP_VARS, play } from '../example.js';
import { distinctPlaces, forHosts, otherReaders } from './wording.js';

const notRemoved = defineQuery('undefined variables that the change did not remove', (db) => {
  const removed = new Set(db.get(removedVariables).map(({ name }) => name));
  return db.get(undefinedVariables).filter(({ name }) => !removed.has(name));
});

export default defineRule({
  id: 'ansible/undefined-variable',
  on: notRemoved,
  severity: 'warning',
  summary: 'A variable that a play reads is not misspelt, unregistered, or set for every host or environment but one.',
  example: changing(
    'site.yml',
    play('web', 'debug: msg={{ listen_prot }}'),
    play('web', 'debug: msg={{ listen_port }}'),
    {
      [GROUP_VARS]: 'listen_port: 8080\n',
    },
  ),
  check({ name, gaps, evidence: { says, advice, meant, related = [] } }, report) {
    const [{ at, optional }] = gaps;
    const effect = optional ? 'Ansible silently takes it as undefined' : `The task fails with "'${name}' is undefined"`;
    const edits = distinctPlaces(gaps.map((gap) => gap.at)).flatMap(
      (place) => (meant === undefined ? undefined : replaceWithin(place, name, meant, 'unsafe'))?.edits ?? [],
    );
    report({
      at,
      message: `${name} is not set${meant === undefined && related.length > 0 ? forHosts(gaps) : ''}${says}`,
      help: `${effect}. ${advice}`,
      related: [...related, ...otherReaders(gaps)],
      fix: edits.length > 0 ? { safe: false, edits } : undefined,
      identity: name,
    });
  },
});
