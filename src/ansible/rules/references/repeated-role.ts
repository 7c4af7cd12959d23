import { groupBy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import { itemsAt, stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { defineQuery } from '../../../workspace/query.js';
import { ownPlays } from '../../playbooks/run-files.js';
import { changing } from '../example.js';
import { sameValue } from '../same-value.js';

const repeats = defineQuery('roles that a play lists twice', (db) =>
  db.get(ownPlays).flatMap(({ node, run }) => {
    const byName = groupBy(
      itemsAt(node, 'roles'),
      (entry) => (stringAt(entry) ?? stringAt(entry, 'role') ?? stringAt(entry, 'name'))?.value,
    );
    return [...byName].flatMap(([name, entries]) =>
      entries.slice(1).flatMap((entry) => {
        const first = entries.find((other) => sameValue(other, entry));
        if (!first || first === entry) return [];
        // A role that is not here may allow duplicates too.
        const isHere = run.roleUses.some(({ reference, role }) => role && reference.name === name);
        const mayRepeat = [...run.files].some(
          ([{ path, text }, kind]) =>
            kind === 'meta' && path.includes(`${name}/`) && /^[ \t]*allow_duplicates: *[ty]/im.test(text),
        );
        return isHere && !mayRepeat ? [{ name, first, entry }] : [];
      }),
    );
  }),
);

const using = (roles: string): string => `- hosts: web\n  roles: [${roles}]\n`;

export default defineRule({
  id: 'ansible/repeated-role',
  on: repeats,
  severity: 'notice',
  summary: 'No play lists a role twice in the same way.',
  example: changing('site.yml', using('app, app'), using('app'), { 'roles/app/tasks/main.yml': '- ping:\n' }),
  check({ name, first, entry }, report) {
    report({
      at: entry,
      message: `The play lists the role ${quote(name)} twice, and Ansible runs it only once`,
      help: 'Remove this entry. To run the role again, set "allow_duplicates: true" in its meta/main.yml.',
      related: [{ at: first, message: 'the first one' }],
      identity: name,
    });
  },
});
