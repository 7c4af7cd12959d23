import { defineRule } from '../../../core/rule.js';
import { inventoryScriptOf, stacks } from '../openstack/stack.js';
import { openstackFile } from './examples.js';

const FORCED = /'ansible_python_interpreter':[^\n]{0,80}'python'\)/;
const SCRIPT = 'inventory/shop/hosts';

export default defineRule({
  id: 'terraform/python-interpreter',
  on: stacks,
  severity: 'notice',
  summary: 'A copy of the inventory script does not force the interpreter "python", as it did before Kubespray 2.14.',
  example: {
    given: openstackFile(),
    wrong: {
      [SCRIPT]:
        "#!/usr/bin/env python3\n# reads tfstate\nattrs = {'ansible_python_interpreter': metadata.get('python_bin', 'python')}\n",
    },
    right: { [SCRIPT]: '#!/usr/bin/env python3\n# reads tfstate\nattrs = {}\n' },
  },
  check(stack, report) {
    const script = inventoryScriptOf(stack);
    const match = script && FORCED.exec(script.text);
    if (!match) return;
    report({
      at: script.span(match.index, match.index + match[0].length),
      message: 'This inventory script makes every host use the interpreter "python"',
      help: 'On an image that has only python3, modules fail with "python: not found". Take the script from Kubespray 2.14 or later.',
    });
  },
});
