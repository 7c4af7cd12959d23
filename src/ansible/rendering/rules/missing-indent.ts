import { defineRule } from '../../../core/rule.js';
import { INVENTORY, PLAYBOOK, variables } from '../examples.js';
import { unindentedPrints } from '../model.js';

const printing = (filters: string): Record<string, string> => ({
  'templates/zones.yaml.j2': `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: zones\ndata:\n  {{ zones | ${filters} }}\n`,
});

export default defineRule({
  id: 'template/missing-indent',
  on: unindentedPrints,
  severity: 'warning',
  summary: 'A value of several lines keeps the indentation of the template line that prints it.',
  example: {
    given: { ...INVENTORY, ...PLAYBOOK, ...variables('zones: { north: open, south: closed }') },
    wrong: printing('to_nice_yaml'),
    right: printing('to_nice_yaml | indent(2)'),
  },
  check(at, report) {
    const column = at.file.lineText(at.file.position(at.start).line).search(/[^ -]/);
    report({
      at,
      message: 'This prints several lines, but only the first is indented, so the others land outside the key above',
      help: `kubectl refuses the manifest with "unknown field", or the entries are silently dropped. End the expression with "| indent(${column})".`,
      identity: 'missing indent',
    });
  },
});
