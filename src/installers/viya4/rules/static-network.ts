import { contains, formatCidr, parseAddress, parseCidr } from '../../../core/addresses.js';
import { defineRule } from '../../../core/rule.js';
import { listOf, quote } from '../../../core/wording.js';
import { settingsFiles } from '../deployment.js';
import { tfvarsWith } from '../examples.js';
import { staticAddressesOf } from '../machines.js';
import { scalarText, variableOf } from '../settings.js';

const DEFAULT_NETMASK = '16';

export default defineRule({
  id: 'viya4/static-network',
  on: settingsFiles,
  severity: 'warning',
  summary: "Static addresses are well formed, are in the gateway's subnet, and come with DNS servers.",
  example: { wrong: tfvarsWith({ gateway: '"10.21.0.1"' }), right: tfvarsWith() },
  check(settings, report) {
    if (settings.format !== 'terraform') return;
    const all = staticAddressesOf(settings).flatMap(({ name, value }) =>
      value.kind === 'string' && value.value !== ''
        ? [{ name, at: value, text: value.value, address: parseAddress(value.value) }]
        : [],
    );
    for (const { name, at, text } of all.filter(({ address }) => !address))
      report({
        at,
        severity: /^[\d./ ]+$/.test(text) ? 'error' : 'warning',
        message: `${quote(text)} in "${name}" is not an IP address`,
        help: 'vSphere cannot customise the machine with it. Write one IPv4 address; the prefix length goes in "netmask".',
      });

    const [first] = all;
    if (first && !variableOf(settings, 'dns_servers'))
      report({
        at: first.at,
        message: 'Machines have static addresses, but "dns_servers" is not set',
        help: 'The default is 10.19.1.24 and 10.36.1.53, which are unlikely to answer on your network, so installing packages fails with "Temporary failure resolving". Set dns_servers.',
      });

    const [gateway, netmask] = [variableOf(settings, 'gateway'), variableOf(settings, 'netmask')];
    if (netmask?.kind === 'string' && parseAddress(netmask.value))
      report({
        at: netmask,
        severity: 'error',
        message: `"netmask" is ${quote(netmask.value)}, not a prefix length`,
        help: 'Terraform stops with "a number is required". Write the length, such as 24 for 255.255.255.0.',
      });
    const subnet = parseCidr(`${scalarText(gateway) ?? ''}/${netmask ? (scalarText(netmask) ?? '') : DEFAULT_NETMASK}`);
    if (!gateway || !subnet) return;
    const outside = all.filter(({ address }) => address && !contains(subnet, address));
    const help =
      'Such a machine cannot reach its gateway, so Ansible cannot reach it. Correct the address, "gateway" or "netmask".';
    const where = `outside ${formatCidr(subnet)}, the subnet of the gateway${netmask ? '' : ' at the default netmask'}`;
    if (outside.length > 1 && outside.length === all.length)
      report({
        at: gateway,
        message: `${listOf(
          outside.map(({ text }) => text),
          'and',
          2,
        )} all lie ${where}`,
        help,
        identity: where,
      });
    else
      for (const { at, text } of outside)
        report({ at, message: `${text} lies ${where}`, help, related: [{ at: gateway, message: 'The gateway' }] });
  },
});
