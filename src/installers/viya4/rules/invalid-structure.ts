import { defineRule } from '../../../core/rule.js';
import variablesSchema from '../../../formats/schema/compiled/viya4-ansible-vars.js';
import tfvarsSchema from '../../../formats/schema/compiled/viya4-tfvars.js';
import { validate } from '../../../formats/schema/index.js';
import { settingsFiles } from '../deployment.js';
import { nodePools, tfvarsWith } from '../examples.js';

const FORMATS = {
  ansible: { schema: variablesSchema, symptom: 'The playbook stops when it labels and taints the nodes.' },
  terraform: {
    schema: tfvarsSchema,
    symptom: 'Terraform stops with "Invalid value for variable", or while it plans the machines.',
  },
};
/** The schemas describe the single values too, for editors; here other rules explain those better. */
const STRUCTURES = new Set(['node_labels', 'node_taints', 'node_pools', 'postgres_servers']);

export default defineRule({
  id: 'viya4/invalid-structure',
  on: settingsFiles,
  severity: 'error',
  summary: 'Node pools, database servers, labels and taints have the shape that viya4-iac-k8s expects.',
  example: {
    wrong: tfvarsWith({ node_pools: nodePools({ system: '{ ip_addresses = "10.20.0.21" }' }) }),
    right: tfvarsWith({ node_pools: nodePools({ system: '{ ip_addresses = ["10.20.0.21"] }' }) }),
  },
  check({ root, format }, report) {
    const { schema, symptom } = FORMATS[format];
    for (const violation of validate(root, schema, { nullIsAbsent: true, scalarsAreText: format === 'terraform' })) {
      if (!STRUCTURES.has(violation.path[0] ?? '')) continue;
      if (violation.kind !== 'unknown-key')
        report({ ...violation, help: [symptom, violation.help].filter(Boolean).join(' ') });
      else if (violation.suggestion !== undefined)
        report({ ...violation, severity: 'warning', help: 'Terraform ignores the key, and the default applies.' });
    }
  },
});
