import { groupBy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import { count, quote } from '../../../core/wording.js';
import { defineQuery } from '../../../workspace/query.js';
import { inventories } from '../../discovery/registry.js';
import { installerGroups } from '../../installer-groups.js';
import { detailsOf } from '../../resolved.js';
import { safeGroupName } from '../builder.js';

/** Names of this kind are a habit of whole inventories, which one notice covers. */
const HABITUAL = /^[\w.-]+$/;

export default defineRule({
  id: 'ansible/invalid-group-name',
  on: defineQuery('inventories with the names that installers need', (db) =>
    db.get(inventories).map((inventory) => ({ inventory, isRequired: db.get(installerGroups).required })),
  ),
  severity: 'notice',
  summary: 'Group names contain only letters, digits and underscores, and do not start with a digit.',
  example: {
    wrong: { 'hosts.ini': '[web-servers]\nweb1 ansible_user=deploy\n' },
    right: { 'hosts.ini': '[web_servers]\nweb1 ansible_user=deploy\n' },
  },
  check({ inventory, isRequired }, report) {
    if (detailsOf(inventory).ingredients.settings.groupNames !== 'keep') return;
    const invalid = [...inventory.groups.values()].filter(
      ({ name }) => safeGroupName(name) !== name && !isRequired(name),
    );
    for (const [{ name, at }, ...others] of groupBy(invalid, (group) =>
      HABITUAL.test(group.name) ? '' : group.name,
    ).values()) {
      const character = /[^\p{L}\p{N}_]/u.exec(name)?.[0];
      const more =
        others.length > 0 ? `, and ${count(others.length, 'other name is', 'other names are')} as invalid` : '';
      report({
        at,
        message: `The group name ${quote(name)} ${character === undefined ? 'starts with a digit' : `holds ${quote(character)}`}${more}`,
        help: `Ansible keeps the name, but warns "Invalid characters were found in group names" on every run. Rename it to ${safeGroupName(name)}, or set force_valid_group_names = ignore in ansible.cfg.`,
        identity: HABITUAL.test(name) ? 'habit' : name,
        instances: [name, ...others.map((other) => other.name)],
      });
    }
  },
});
