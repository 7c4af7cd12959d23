import { defineRule } from '../../../core/rule.js';
import { stateFiles } from '../state.js';
import { openstackFile } from './examples.js';

export default defineRule({
  id: 'terraform/committed-state',
  on: stateFiles,
  severity: 'warning',
  summary: "A Kubespray cluster's Terraform state is not in the repository.",
  example: {
    given: openstackFile(),
    wrong: { 'inventory/shop/terraform.tfstate': '{ "version": 4, "resources": [{ "instances": [] }] }\n' },
    right: { '.gitignore': '*.tfstate\n*.tfstate.backup\n' },
  },
  check(at, report) {
    report({
      at,
      message: 'Terraform state is kept in the repository',
      help: "State holds secrets in plain text, and Kubespray's inventory script merges every state file that it finds, so two clusters can mix. Use a remote backend, and have git ignore *.tfstate.",
    });
  },
});
