import { replace } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { isSecretName } from '../../../core/secrets.js';
import { textOf } from '../../../core/source-file.js';
import { quote } from '../../../core/wording.js';
import { inventories } from '../../discovery/registry.js';
import { valueText } from '../../listing.js';
import { iniDefinitions } from './observed.js';

/** Names of things that are text, however much they look like numbers. */
const NAMES_TEXT =
  /(?:^|_)(?:version|ver|release|tag|id|hash|sha|commit|rev|revision|serial|code|branch|name)s?(?:_|$)/i;

export default defineRule({
  id: 'ansible/retyped-ini-value',
  on: inventories,
  severity: 'warning',
  summary: 'A version, identifier or password in an INI inventory is not changed by being read as a number.',
  example: {
    wrong: { 'hosts.ini': '[web]\nweb1\n\n[web:vars]\nnginx_version=1.20\n' },
    right: { 'hosts.ini': '[web]\nweb1\n\n[web:vars]\nnginx_version="1.20"\n' },
  },
  check(inventory, report) {
    for (const { name, value, layer } of iniDefinitions(inventory)) {
      if (value.kind !== 'number') continue;
      const written = textOf(value).replace(/["']/g, '');
      const [read, isSecret] = [valueText(value), isSecretName(name)];
      if (read === written || !(NAMES_TEXT.test(name) || isSecret || !Number.isFinite(value.value))) continue;
      const onHostLine = layer === 'inline-host';
      report({
        at: value,
        message: isSecret
          ? `${quote(name)} is read as a number, which changes it`
          : `${quote(name)} is read as the number ${read}, not as the text ${quote(written)}`,
        help: `Ansible reads INI values as Python literals. Put it in quotes${onHostLine ? ', two pairs, because a host line removes the outer pair' : ''}.`,
        fix: replace(value, onHostLine ? `"'${written}'"` : `"${written}"`, 'safe'),
      });
    }
  },
});
