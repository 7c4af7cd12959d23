import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { nameOf } from '../../../core/paths.js';
import { strayValues } from '../stray-values.js';

export default defineRule({
  id: 'terraform/values-in-configuration',
  on: strayValues,
  severity: 'error',
  summary: 'Values of variables are in a .tfvars file, not at the top level of a .tf file.',
  example: {
    given: { 'variables.tf': 'variable "cluster_name" {}\n' },
    wrong: { 'cluster.tf': 'cluster_name = "shop"\n' },
    right: { 'cluster.tfvars': 'cluster_name = "shop"\n' },
  },
  check({ first: { key }, count, hasBlocks, inModule }, report) {
    const renamed = nameOf(key.file.path).replace(/\.\w+$/, '.tfvars');
    report({
      at: key,
      severity: inModule ? 'error' : 'warning',
      message: `${quote(String(key.value))}${count > 1 ? ` and ${count - 1} more are` : ' is'} set at the top level of a .tf file, where only blocks are allowed`,
      help: `Terraform reads every .tf file in the folder that it runs in as configuration, and stops with "Unsupported argument". ${
        hasBlocks
          ? 'Move the value into its block, or to a .tfvars file.'
          : `Rename the file to ${renamed}, and pass it with -var-file.`
      }`,
      identity: 'top level',
    });
  },
});
