import { formatAddress, parseAddress, parseCidr } from '../../../core/addresses.js';
import { replace } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { textOf } from '../../../core/source-file.js';
import { quote } from '../../../core/wording.js';
import { settingsFiles } from '../deployment.js';
import { variablesWith } from '../examples.js';
import { factOf, scalarText } from '../settings.js';

const NAME = 'kubernetes_cluster_dns';
/** Where kubeadm puts the DNS Service. */
const OFFSET = 10n;

export default defineRule({
  id: 'viya4/cluster-dns',
  on: settingsFiles,
  severity: 'warning',
  summary: 'The cluster DNS address is the tenth address of the service subnet, or is left out.',
  example: { wrong: variablesWith({ [NAME]: '""' }), right: variablesWith({ [NAME]: '10.43.0.10' }) },
  check(settings, report) {
    const value = settings.format === 'ansible' ? settings.root.entries.get(NAME)?.value : undefined;
    const text = scalarText(value);
    if (!value || text === undefined) return;
    const services = factOf(settings, 'services');
    const range = services.known ? parseCidr(services.value.split(',')[0] ?? '') : undefined;
    const expected = range && formatAddress(range.family, range.first + OFFSET);
    if (text !== '' && (!range || parseAddress(text)?.first === range.first + OFFSET)) return;
    const isWritten = value.kind === 'string' && textOf(value).replace(/["']/g, '') === text;
    report({
      at: value,
      message:
        text === ''
          ? `"${NAME}" is empty, and stays so`
          : `"${NAME}" is ${quote(text)}, but kubeadm puts the DNS Service at ${expected ?? ''}`,
      help: `${text === '' ? "The role's fallback cannot override a variable of this file. " : ''}The kubelet gives this address to pods, which then resolve no names. Remove the line${expected === undefined ? '' : `, or set it to ${expected}`}.`,
      related: services.known && !services.isDefault ? [{ at: services, message: 'The service subnet' }] : [],
      fix:
        expected !== undefined && isWritten
          ? replace(value, `"${expected}"`, text === '' ? 'safe' : 'unsafe')
          : undefined,
    });
  },
});
