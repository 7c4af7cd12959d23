import { defineRule } from '../../../core/rule.js';
import { listOf } from '../../../core/wording.js';
import { textOf } from '../../../core/source-file.js';
import { isEmpty, toPlain } from '../../../core/value.js';
import { countsAgainst, HOST_MAPS } from '../openstack/hosts.js';
import { stacks } from '../openstack/stack.js';
import { openstackFile } from './examples.js';

const k8s_nodes = '{ gpu = { az = "nova", flavor = "7", floating_ip = false } }';

export default defineRule({
  id: 'terraform/ignored-host-map',
  on: stacks,
  severity: 'warning',
  summary: 'Where k8s_masters or k8s_nodes names hosts, the counts of the same kind are all the number 0.',
  example: {
    wrong: openstackFile({ k8s_nodes, number_of_k8s_nodes_no_floating_ip: '2' }),
    right: openstackFile({ k8s_nodes, number_of_k8s_nodes_no_floating_ip: '0' }),
  },
  check({ inputs }, report) {
    for (const map of HOST_MAPS) {
      const entries = inputs.value(map.name);
      const against = countsAgainst(inputs, map) ?? [];
      if (!entries.known || entries.isDefault || isEmpty(entries.value) || against.length === 0) continue;
      const given = against.filter(({ isDefault }) => !isDefault);
      const quotedZeros = given.filter(({ at }) => textOf(at) === '"0"');
      const causes = against.map(
        ({ name, value, isDefault }) =>
          `${name} is ${value.kind === 'string' ? 'the text ' : ''}${JSON.stringify(toPlain(value))}${isDefault ? ' by default' : ''}`,
      );
      const mapAt = entries.at.file.span(entries.at.start, entries.at.start + 1);
      report({
        at: given[0] ?? mapAt,
        message: `${map.name} is ignored, because ${listOf(causes)}`,
        help: `The module silently creates none of the hosts in ${map.name}, unless every such count is the number 0. Set each to 0, without quotes, or remove the map.`,
        related: [{ at: mapAt, message: 'these hosts are not created' }],
        fix:
          quotedZeros.length === against.length
            ? { safe: false, edits: quotedZeros.map(({ at }) => ({ at, text: '0' })) }
            : undefined,
      });
    }
  },
});
