import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../../core/collections.js';
import { isWithin, nameOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import { isScalar, toPlain, type Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { defineQuery } from '../../../workspace/query.js';
import { playbookIndex } from '../../playbooks/index.js';
import { ownPlays } from '../../playbooks/run-files.js';
import { isTemplated } from '../../templating/index.js';
import { audiencesOf } from '../../variables/audiences.js';
import { variableCatalogue } from '../../variables/catalogue.js';
import { GROUP_VARS, INI, WEB } from '../example.js';

function mayBeEqual(left: Value, right: Value): boolean {
  if ([left, right].some((value) => value.kind === 'unknown' || isTemplated(value))) return true;
  return isScalar(left) && isScalar(right)
    ? String(left.value).toLowerCase() === String(right.value).toLowerCase()
    : isDeepStrictEqual(toPlain(left), toPlain(right));
}

const beatenByRoles = defineQuery('inventory variables that roles beat', (db) => {
  const [catalogue, index] = [db.get(variableCatalogue), db.get(playbookIndex)];
  const clashes = db.get(ownPlays).flatMap((play) =>
    play.run.roleUses.flatMap(({ role, site }) =>
      (role?.vars ?? [])
        .flatMap(({ entries }) => [...entries])
        .filter(([name]) => catalogue.isSetInInventory(name))
        .filter(([name]) => ![...site.entryVars, ...site.parameters].some(({ entries }) => entries.has(name)))
        .flatMap(([name, fixed]) =>
          db.get(audiencesOf, play).flatMap(({ inventory, hosts, varying }) =>
            (varying.has(name) ? hosts : hosts.slice(0, 1)).flatMap((host) => {
              const definition = inventory.variable(host, name);
              const loses =
                definition && definition.layer !== 'extra-vars' && !mayBeEqual(definition.value, fixed.value);
              return role && loses ? [{ definition, fixed, role }] : [];
            }),
          ),
        ),
    ),
  );
  return [...groupBy(clashes, ({ definition }) => definition.at).values()]
    .map(([first]) => first)
    .filter(({ definition: { name }, role }) => {
      // If something else reads it, the inventory's value has a use, and the role's may be its own on purpose.
      const reads = index.readsOf(name);
      const isRolesOwn = reads.length > 0 && reads.every(({ at }) => isWithin(at.file.path, role.path));
      return isRolesOwn && !index.isPassedAsExtra(name);
    })
    .filter(({ definition: { at } }) => !index.mayLoad(at.file.path));
});

const GIVEN = {
  [INI]: WEB,
  [GROUP_VARS]: 'cache_size: 512\n',
  'site.yml': '- hosts: web\n  roles: [cache]\n',
  'roles/cache/tasks/main.yml': '- debug: msg={{ cache_size }}\n',
};

export default defineRule({
  id: 'ansible/overridden-by-role',
  on: beatenByRoles,
  severity: 'warning',
  summary: 'A value in the inventory is not overridden by the vars folder of the role that it is meant for.',
  example: {
    given: GIVEN,
    wrong: { 'roles/cache/vars/main.yml': 'cache_size: 64\n' },
    right: { 'roles/cache/defaults/main.yml': 'cache_size: 64\n' },
  },
  check({ definition: { name, at }, fixed, role }, report) {
    report({
      at,
      message: `The role ${quote(nameOf(role.path))} overrides ${name} in its vars folder, so this value is never used`,
      help: "A role's vars have a higher precedence than the inventory, and Ansible does not warn. Move the role's value to its defaults/main.yml.",
      related: [{ at: fixed.key, message: 'This value wins' }],
      identity: `${name} ${nameOf(role.path)}`,
    });
  },
});
