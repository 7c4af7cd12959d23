import { judgedBy } from '../../../core/closed-list.js';
import { defineRule } from '../../../core/rule.js';
import validator from '../../../formats/schema/compiled/kubespray-openstack.js';
import { validate } from '../../../formats/schema/index.js';
import { typeOf } from '../misfits.js';
import { HOST_MAPS } from '../openstack/hosts.js';
import { variablesFiles } from '../variables-file.js';
import { openstackFile } from './examples.js';

export default defineRule({
  id: 'terraform/host-entry',
  on: variablesFiles,
  severity: 'error',
  summary: 'Each host in k8s_masters and k8s_nodes has the attributes that the OpenStack module requires.',
  example: {
    wrong: openstackFile({
      k8s_nodes: '{ gpu = { flavor = "7", floating_ip = false } }',
      number_of_k8s_nodes_no_floating_ip: '0',
    }),
    right: openstackFile({
      k8s_nodes: '{ gpu = { az = "nova", flavor = "7", floating_ip = false } }',
      number_of_k8s_nodes_no_floating_ip: '0',
    }),
  },
  check(variables, report) {
    const { root, provider, module, release } = variables;
    if (provider !== 'openstack') return;
    // Where the module at hand has a type for a map, that type judges it.
    const untyped = HOST_MAPS.filter(
      ({ name }) => (typeOf(variables, name)?.kind ?? (module ? 'absent' : 'any')) === 'any',
    );
    const entries = new Map([...root.entries].filter(([name]) => untyped.some((map) => map.name === name)));
    for (const violation of validate({ ...root, entries }, validator, { nullIsAbsent: true })) {
      const required =
        violation.kind !== 'unknown-key' || /^(az|flavor|floating_ip|etcd)$/.test(violation.suggestion ?? '');
      if (!required && violation.suggestion === undefined) continue;
      report(
        judgedBy(release, {
          ...violation,
          severity: required ? 'error' : 'warning',
          help: required
            ? 'Terraform would stop with "Invalid value for input variable". Each host needs az, flavor and floating_ip, and a master etcd too.'
            : 'Terraform silently drops an attribute that the module does not know. Correct its name.',
        }),
      );
    }
  },
});
