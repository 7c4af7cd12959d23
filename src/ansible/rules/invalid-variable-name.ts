import { groupBy } from '../../core/collections.js';
import { defineRule } from '../../core/rule.js';
import { quote } from '../../core/wording.js';
import { estates } from '../discovery/estate.js';
import { changing, INI } from './example.js';

const IDENTIFIER = /^[A-Za-z_]\w*$/;
const TEMPLATE_KEYWORD = /^(?:[Tt]rue|[Ff]alse|[Nn]one|not)$/;
/** The conventional names of keys that only hold an anchor. */
const ANCHOR_HOLDER = /^(?:x-|\.)/;

export default defineRule({
  id: 'ansible/invalid-variable-name',
  on: estates,
  severity: 'warning',
  summary: 'Every variable has a name that a template can refer to.',
  example: changing(INI, '[web]\nweb1 http-port=8080\n', '[web]\nweb1 http_port=8080\n'),
  check(estate, report) {
    const sources = estate.inventories.flatMap(({ ingredients }) => ingredients.sources);
    const generated = new Set(sources.filter(({ format }) => format === 'dynamic').map(({ file }) => file));
    for (const [name, definitions] of estate.definitions()) {
      if ((IDENTIFIER.test(name) && !TEMPLATE_KEYWORD.test(name)) || ANCHOR_HOLDER.test(name) || /[{$]/.test(name))
        continue;
      for (const [first] of groupBy(definitions, ({ at }) => at.file).values()) {
        const isInline = first.layer.startsWith('inline') && !generated.has(first.at.file);
        report({
          at: first,
          message: /^\w+ ?=/.test(name)
            ? `${quote(name.split(/ ?=/, 1).join(''))} is not set: YAML reads name=value as one name, so write "name: value"`
            : `${quote(name)} is not a valid variable name, so a template cannot refer to it`,
          help: `A name contains only letters, digits and "_", and does not begin with a digit; "{{ a-b }}" is a subtraction.${isInline ? ' Ansible warns "Accepting inventory variable with invalid name", and will refuse it from ansible-core 2.23.' : ''}`,
          severity: isInline ? undefined : 'notice',
        });
      }
    }
  },
});
