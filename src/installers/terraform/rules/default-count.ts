import { defineRule } from '../../../core/rule.js';
import { listOf } from '../../../core/wording.js';
import { isEmpty } from '../../../core/value.js';
import { COUNTS, countsAgainst, countsOf, HOST_MAPS } from '../openstack/hosts.js';
import { defaultedCounts, stacks } from '../openstack/stack.js';
import { openstackFile } from './examples.js';

export default defineRule({
  id: 'terraform/default-count',
  on: stacks,
  severity: 'notice',
  summary: 'No OpenStack host count is left at a default that creates machines.',
  example: { wrong: openstackFile({ number_of_k8s_nodes: null }), right: openstackFile({ number_of_k8s_nodes: '0' }) },
  check(stack, report) {
    const { inputs, hosts } = stack;
    // An even etcd and an ignored host map each name the defaults behind them.
    const isEven = hosts.all.filter(({ roles }) => roles.includes('etcd')).length % 2 === 0;
    const named = HOST_MAPS.flatMap((map) => {
      const entries = inputs.value(map.name);
      return entries.known && !isEmpty(entries.value) ? (countsAgainst(inputs, map) ?? []).map(({ name }) => name) : [];
    }).concat(isEven ? countsOf('etcd') : []);
    const unset = defaultedCounts(stack).filter(({ name }) => !named.includes(name));
    if (unset.length === 0) return;
    report({
      at: inputs.placeOf(...COUNTS.keys()),
      message: `Counts that are not set make machines too: ${listOf(unset.map(({ name, value }) => `${name} is ${value}`))} by default`,
      help: 'Terraform would create them in addition to the ones that you asked for. Write each count out, as 0 where you want none.',
    });
  },
});
