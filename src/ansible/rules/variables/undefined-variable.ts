import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { defineQuery } from '../../../workspace/query.js';
import { undefinedVariables } from '../../variables/evidence.js';
import { misspeltReads } from '../../variables/misspelt-reads.js';
import { removedVariables } from '../../variables/removals.js';
import { changing, GROUP_VARS, play } from '../example.js';
import { distinctPlaces, forHosts, otherReaders } from './wording.js';

const notRemoved = defineQuery('undefined variables that the change did not remove', (db) => {
  const removed = new Set(db.get(removedVariables).map(({ name }) => name));
  const onWalks = db.get(undefinedVariables).map(({ name, evidence, gaps }) => {
    const isOfSomeHosts = evidence.meant === undefined && !evidence.isOfAllHosts && (evidence.related ?? []).length > 0;
    return { name, evidence, reads: gaps, hosts: isOfSomeHosts ? forHosts(gaps) : '', readers: otherReaders(gaps) };
  });
  const elsewhere = db.get(misspeltReads).map((each) => ({
    ...each,
    hosts: '',
    readers: each.reads.slice(1).map(({ at }) => ({ at, message: 'It is read here too' })),
  }));
  return [...onWalks, ...elsewhere].filter(({ name }) => !removed.has(name));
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
  check({ name, reads, hosts, readers, evidence: { says, advice, meant, related = [] } }, report) {
    const [{ at, optional }] = reads;
    const effect = optional ? 'Ansible silently takes it as undefined' : `The task fails with "'${name}' is undefined"`;
    const edits = distinctPlaces(reads.map((read) => read.at)).flatMap(
      (place) => (meant === undefined ? undefined : replaceWithin(place, name, meant, 'unsafe'))?.edits ?? [],
    );
    report({
      at,
      message: `${name} is not set${hosts}${says}`,
      help: `${effect}. ${advice}`,
      related: [...related, ...readers],
      fix: edits.length > 0 ? { safe: false, edits } : undefined,
      identity: name,
    });
  },
});
