import { written } from '../../../core/fact.js';
import { childOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import { stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { groupVarsOf } from '../fragment.js';
import { HOST_MAPS, sanitised } from '../openstack/hosts.js';
import { groupVarsFrom, inventoryScriptOf, stacks } from '../openstack/stack.js';
import { openstackFile } from './examples.js';

export default defineRule({
  id: 'terraform/renamed-group',
  on: stacks,
  severity: 'warning',
  summary:
    "The variables of a supplementary group are stored under the name that Kubespray's inventory script gives it.",
  example: {
    given: openstackFile({ supplementary_node_groups: '"gpu-nodes"' }),
    wrong: { 'inventory/shop/group_vars/gpu-nodes.yml': 'ntp_enabled: true\n' },
    right: { 'inventory/shop/group_vars/gpu_nodes.yml': 'ntp_enabled: true\n' },
  },
  check(stack, report) {
    const { inputs, hosts } = stack;
    const folder = groupVarsOf(inputs, groupVarsFrom(stack, inputs.module?.folder));
    if (folder === undefined || inventoryScriptOf(stack)?.text.includes('sanitize_groups') === false) return;
    const files = new Map(inputs.db.list(folder).map((name) => [name.replace(/\.(ya?ml|json)$/, ''), name]));
    const extras = hosts.all
      .flatMap(({ entry }) => stringAt(entry, 'extra_groups') ?? [])
      .map((text) => written('extra_groups', text.value, text));
    for (const list of [...HOST_MAPS.map(({ groups }) => inputs.text(groups)), ...extras].filter(
      (fact) => fact.known,
    )) {
      for (const group of list.value.split(',')) {
        const file = files.get(group);
        if (file === undefined || files.has(sanitised(group))) continue;
        report({
          at: list,
          message: `The group ${quote(group)} reaches Ansible as ${quote(sanitised(group))}, so ${childOf(folder, file)} is never loaded`,
          help: `Kubespray's inventory script turns hyphens, dots and spaces in group names into underscores. Name the group and its variables ${sanitised(group)}.`,
        });
      }
    }
  },
});
