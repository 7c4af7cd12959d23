import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { sampleInventories } from '../deployment.js';
import { inventoryWith } from '../examples.js';

const LEFTOVER = /FIXME - ENTER.*|<postgres_server_\w+>?/;

export default defineRule({
  id: 'viya4/unfilled-sample',
  on: sampleInventories,
  severity: 'error',
  summary: "The inventory holds none of the sample's FIXME lines and placeholders.",
  supersedes: [
    'syntax/ini',
    'cluster/placeholder',
    'ansible/invalid-group-name',
    'ansible/literal-secret',
    'viya4/postgres-ssl',
  ],
  example: {
    wrong: inventoryWith({ k8s_node: 'FIXME - ENTER YOUR KUBERNETES COMPUTE NODE IPs/FQDNs HERE!' }),
    right: inventoryWith(),
  },
  check(file, report) {
    for (let line = 1; line <= file.lineCount; line += 1) {
      const text = file.lineText(line);
      const match = LEFTOVER.exec(text.replace(/(^|\s)[#;].*/, ''));
      if (!match) continue;
      const start = file.lineSpan(line).start + match.index;
      const isHostLine = match[0].startsWith('FIXME');
      const isPassword = match[0].includes('password');
      report({
        at: file.span(start, start + match[0].length),
        message: `The sample's ${isPassword ? 'placeholder for the password' : quote(match[0].trim())} has not been replaced`,
        ...(isPassword && { identity: "The sample's stand-in for the password has not been replaced" }),
        help: isHostLine
          ? 'Ansible skips the whole inventory with "Expected key=value host variable assignment", and every play finds no hosts. List the machines here, or remove the section if there are none.'
          : 'Fill it in, or remove the PostgreSQL sections if the database runs inside the cluster.',
      });
    }
  },
});
