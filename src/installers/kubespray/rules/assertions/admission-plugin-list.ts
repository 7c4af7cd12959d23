import { quote } from '../../../../core/wording.js';
import { itemsAt } from '../../../../core/value.js';
import { withVariables } from '../example.js';
import { defineAssertion } from './failure.js';
import { stopsWith } from './wording.js';

const NAME = 'kube_apiserver_enable_admission_plugins';

export default defineAssertion({
  id: 'kubespray/admission-plugin-list',
  summary: 'Each admission plugin is an item of its own.',
  example: withVariables(
    `${NAME}:\n  - NodeRestriction,PodSecurity`,
    `${NAME}:\n  - NodeRestriction\n  - PodSecurity`,
    '2.27.1',
  ),
  *failures({ first }) {
    const plugins = first.written(NAME);
    const [item] = itemsAt(plugins?.value);
    if (plugins && item?.kind === 'string' && item.value.includes(','))
      yield {
        causes: [plugins],
        at: item,
        fails: (build) => build.does('refuses-admission-commas'),
        message: `${NAME} has several plugins in the item ${quote(item.value)}`,
        help: `${stopsWith(`Comma-separated list for ${NAME} is now deprecated`)} Write each plugin as its own item.`,
      };
  },
});
