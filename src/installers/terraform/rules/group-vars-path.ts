import { posix } from 'node:path';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { groupVarsOf } from '../fragment.js';
import { groupVarsFrom, stacks } from '../openstack/stack.js';
import { commandsUsing } from '../scripts.js';
import { openstackFile } from './examples.js';

export default defineRule({
  id: 'terraform/group-vars-path',
  on: stacks,
  severity: 'warning',
  summary: 'group_vars_path names a folder, as seen from where -chdir puts Terraform.',
  example: {
    given: {
      Makefile:
        'apply:\n\tterraform -chdir=contrib/terraform/openstack apply -var-file=$(CURDIR)/inventory/shop/cluster.tfvars\n',
      'contrib/terraform/openstack/versions.tf': 'terraform {}\n',
      'inventory/shop/group_vars/all.yml': 'ntp_enabled: true\n',
    },
    wrong: openstackFile({ group_vars_path: '"./group_vars"' }),
    right: openstackFile({ group_vars_path: '"../../../inventory/shop/group_vars"' }),
  },
  check(stack, report) {
    const { inputs, hosts } = stack;
    const path = inputs.text('group_vars_path');
    if (!path.known || !hosts.all.some(({ floating }) => floating)) return;
    for (const { at, folder } of commandsUsing(inputs.db, inputs.deployment.main.file.path)) {
      const target = groupVarsFrom(stack, folder);
      if (folder === undefined || target === undefined || inputs.db.kind(target) === 'folder') continue;
      // The script may pass the variable itself.
      if (/group_vars_path=/.test(at.file.text)) continue;
      const beside = groupVarsOf(inputs, undefined);
      const corrected = beside === undefined ? undefined : posix.relative(`/${folder}`, `/${beside}`);
      report({
        at: path,
        message: `group_vars_path ${quote(path.value)}${path.isDefault ? ', the default,' : ''} is no folder when Terraform runs in ${folder}`,
        help: `With -chdir, relative paths start from the module. The apply would fail at writing no_floating.yml: "No such file or directory". Set group_vars_path to ${corrected === undefined ? "the inventory's group_vars as seen from there" : quote(corrected)}.`,
        related: [{ at, message: 'Terraform is run here with -chdir' }],
        fix:
          corrected === undefined || path.isDefault ? undefined : replaceWithin(path, path.value, corrected, 'unsafe'),
      });
    }
  },
});
