import { parseAddress, parseCidr } from '../../../core/addresses.js';
import { reporterIn } from '../../../core/release.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { isUnsetAt, keyNear, textAt, textsAt } from '../../../core/settings.js';
import { itemsAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { vrrpInstancesOf } from '../config.js';
import { threeControllersWith } from '../example.js';
import { k0sConfigs } from '../files.js';

const REFUSES = 'k0s refuses its configuration, even while the load balancer is not enabled';

function withVirtualAddress(address: string): ExampleFiles {
  const instance = [`      - virtualIPs: [${address}]`, '        authPass: ${VRRP_PASSWORD}'].map(
    (line) => `  ${line}`,
  );
  return threeControllersWith(
    'network:',
    '  controlPlaneLoadBalancing:',
    '    enabled: true',
    '    keepalived:',
    '      vrrpInstances:',
    ...instance,
  );
}

export default defineRule({
  id: 'k0s/keepalived',
  on: k0sConfigs,
  severity: 'error',
  summary: 'A virtual IP has a prefix length, and every other address of Keepalived has none.',
  example: { wrong: withVirtualAddress('10.0.0.10'), right: withVirtualAddress('10.0.0.10/24') },
  check(config, report) {
    const refuse = reporterIn(config.release, report);
    const instances = vrrpInstancesOf(config);
    for (const range of instances
      .flatMap((instance) => textsAt(instance, 'virtualIPs'))
      .filter(({ value }) => !parseCidr(value)))
      refuse({
        at: range,
        message: `The virtual IP ${quote(range.value)} ${parseAddress(range.value) ? 'has no prefix length' : 'is not an address with a prefix length'}`,
        help: `${REFUSES} ("VirtualIPs must be a CIDR"). Give it the prefix of the controllers' subnet, as in 10.0.0.10/24.`,
      });
    const servers = itemsAt(config.spec, 'network', 'controlPlaneLoadBalancing', 'keepalived', 'virtualServers');
    const addresses = [
      ...servers.flatMap((server) => textAt(server, 'ipAddress') ?? []),
      ...instances.flatMap((instance) => textsAt(instance, 'unicastPeers')),
    ];
    for (const address of addresses.filter(({ value }) => !parseAddress(value)))
      refuse({
        at: address,
        message: `${quote(address.value)} in ${address.name} is not an IP address`,
        help: `${REFUSES}. Write it without a prefix length.`,
      });
    for (const instance of instances) {
      const source = textAt(instance, 'unicastSourceIP')?.value;
      for (const peer of textsAt(instance, 'unicastPeers').filter(({ value }) => value === source))
        refuse({
          at: peer,
          message: `unicastPeers holds ${quote(peer.value)}, which is the unicastSourceIP`,
          help: `${REFUSES} ("UnicastPeers must not contain the UnicastSourceIP"). List only the other controllers.`,
        });
    }
    for (const instance of instances.filter(
      (each) => itemsAt(each, 'unicastPeers').length > 0 && isUnsetAt(each, 'unicastSourceIP'),
    ))
      refuse({
        at: keyNear(instance, 'unicastPeers'),
        message: 'unicastPeers is set without unicastSourceIP',
        help: `${REFUSES} ("UnicastPeers require a valid UnicastSourceIP").`,
      });
  },
});
