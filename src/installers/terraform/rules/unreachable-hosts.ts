import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { toPlain, valueAt, type Value } from '../../../core/value.js';
import type { Inputs } from '../deployment.js';
import { BASTIONS } from '../openstack/hosts.js';
import { hasBastion, makesSubnet, stacks, type Stack } from '../openstack/stack.js';
import { openstackFile } from './examples.js';

const SSH_PORT = 22;
const TIMEOUT = 'Ansible would report the hosts as UNREACHABLE, with "Connection timed out".';

function mayCoverSsh(rule: Value): boolean {
  const [first = 0, last = 0] = ['port_range_min', 'port_range_max'].map((key) =>
    Number(toPlain(valueAt(rule, key) ?? rule)),
  );
  const protocol = valueAt(rule, 'protocol');
  if (protocol?.kind === 'string' && /icmp|udp/.test(protocol.value)) return false;
  // OpenStack takes 0 for "any port", and what cannot be read may be anything.
  return !(first > SSH_PORT || (last > 0 && last < SSH_PORT));
}

function isSshClosed(inputs: Inputs, allowLists: readonly string[], portsOf: readonly string[]): boolean {
  const lacks = (name: string, opens: (item: Value) => boolean): boolean => {
    const items = inputs.items(name);
    return items.known && !items.value.some(opens);
  };
  return (
    inputs.has('k8s_allowed_remote_ips') &&
    (!inputs.has('port_security_enabled') || inputs.flag('port_security_enabled') === true) &&
    inputs.flag('extra_sec_groups') === false &&
    ['k8s_allowed_remote_ips', 'k8s_allowed_remote_ips_ipv6', ...allowLists].every((name) => lacks(name, () => true)) &&
    portsOf.every(
      (kind) => lacks(`${kind}_allowed_ports`, mayCoverSsh) && lacks(`${kind}_allowed_ports_ipv6`, mayCoverSsh),
    )
  );
}

function faultOf(stack: Stack): Diagnostic | undefined {
  const { inputs, hosts } = stack;
  if (hasBastion(stack)) {
    if (!isSshClosed(inputs, ['bastion_allowed_remote_ips', 'bastion_allowed_remote_ipv6_ips'], ['bastion']))
      return undefined;
    return {
      at: inputs.placeOf('bastion_allowed_remote_ips', BASTIONS),
      message: 'No address is allowed to reach the bastion by SSH',
      help: `${TIMEOUT} Put the range that Ansible connects from in bastion_allowed_remote_ips.`,
    };
  }
  if (hosts.all.some(({ floating }) => floating)) {
    if (!isSshClosed(inputs, [], ['master', 'worker'])) return undefined;
    return {
      at: inputs.placeOf('k8s_allowed_remote_ips', BASTIONS),
      message: 'There is no bastion, and k8s_allowed_remote_ips is empty, so no security group rule opens SSH port 22',
      help: `${TIMEOUT} Put the range that Ansible connects from in k8s_allowed_remote_ips, or add a bastion.`,
    };
  }
  if (inputs.flag('use_existing_network') !== false || makesSubnet(stack) !== true) return undefined;
  return {
    at: inputs.placeOf(BASTIONS),
    message: 'There is no bastion and no host has a floating IP, so the hosts may be unreachable',
    help: `Unless it runs inside the new network, ${TIMEOUT} Set ${BASTIONS} = 1.`,
  };
}

export default defineRule({
  id: 'terraform/unreachable-hosts',
  on: stacks,
  severity: 'warning',
  summary: 'Ansible can reach the OpenStack hosts by SSH.',
  example: { wrong: openstackFile({ number_of_bastions: '0' }), right: openstackFile({ number_of_bastions: '1' }) },
  check(stack, report) {
    const fault = stack.hosts.complete && stack.hosts.all.length > 0 ? faultOf(stack) : undefined;
    if (fault) report(fault);
  },
});
