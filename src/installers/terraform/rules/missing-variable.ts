import { childOf, folderOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import { isSecretName } from '../../../core/secrets.js';
import { didYouMean } from '../../../core/suggest.js';
import { listOf, quote } from '../../../core/wording.js';
import { isAutoLoaded } from '../find-module.js';
import { isSetByScript } from '../scripts.js';
import { topOf, VARIABLES_FILE, variablesFiles, type VariablesFile } from '../variables-file.js';

const CREDENTIAL = /user(name)?$|key_id$|client_id$|tenant|subscription|account/i;

/** Whether another variables file that Terraform may be given names the variable. */
function isSetNearby({ file, module, db }: VariablesFile, name: string): boolean {
  const filesIn = (folder: string): string[] => db.list(folder).map((entry) => childOf(folder, entry));
  return [...filesIn(folderOf(file.path)), ...filesIn(module?.folder ?? '').filter(isAutoLoaded)].some(
    (path) => path !== file.path && VARIABLES_FILE.test(path) && (db.read(path)?.text.includes(name) ?? true),
  );
}

export default defineRule({
  id: 'terraform/missing-variable',
  on: variablesFiles,
  severity: 'warning',
  summary: 'Each variable of a Kubespray module that has no default is given a value.',
  example: {
    given: {
      'inventory/shop/variables.tf': `variable "external_net" {}\nvariable "number_of_k8s_masters_no_floating_ip" {}\nvariable "flavor_k8s_master" {\n  default = 3\n}\n`,
    },
    wrong: { 'inventory/shop/terraform.tfvars': 'number_of_k8s_masters_no_floating_ip = 1\n' },
    right: {
      'inventory/shop/terraform.tfvars':
        'number_of_k8s_masters_no_floating_ip = 1\nexternal_net = "3f2c9a4e-0b1d-4c57-8e6f-5a7d9c1b2e30"\n',
    },
  },
  check(variables, report) {
    const { root, module, provider, certain, db } = variables;
    // Elsewhere, values come from pipelines and remote workspaces too often for their absence to mean anything.
    if (!module || !provider || !certain) return;
    const undeclared = [...root.entries.keys()].filter((name) => !module.variables.has(name));
    const missing = [...module.variables.values()].filter(
      ({ name, default: fallback, sensitive }) =>
        !fallback &&
        !root.entries.has(name) &&
        !(sensitive || isSecretName(name) || CREDENTIAL.test(name)) &&
        didYouMean(name, undeclared) === undefined &&
        !isSetNearby(variables, name) &&
        !isSetByScript(db, name),
    );
    if (missing.length === 0) return;
    report({
      at: topOf(variables),
      message: `No value is given for ${listOf(missing.map(({ name }) => quote(name)))}, which the module requires`,
      help: 'Unless it comes from TF_VAR_ or -var, Terraform prompts for it, or stops with "No value for required variable". Set it here.',
      related: missing.map((variable) => ({ at: variable, message: `${variable.name} has no default` })),
    });
  },
});
