import { judgedBy } from '../../../core/closed-list.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { count } from '../../../core/wording.js';
import { hostCount } from '../counts.js';
import type { Inputs } from '../deployment.js';
import { BASTIONS } from '../openstack/hosts.js';
import { stacks } from '../openstack/stack.js';
import { openstackFile } from './examples.js';

const MASTERS = 'number_of_k8s_masters';
const MASTERS_NO_ETCD = 'number_of_k8s_masters_no_etcd';
const MASTER_FIPS = 'k8s_master_fips';

/** NaN where unknown, so that every comparison fails. */
function amount(inputs: Inputs, name: string): number {
  const hosts = hostCount(inputs, name);
  return hosts.known ? hosts.value : NaN;
}

function length(inputs: Inputs, name: string): number {
  const items = inputs.items(name);
  return items.known ? items.value.length : NaN;
}

function* listFaults(inputs: Inputs): Generator<Diagnostic> {
  const masters = amount(inputs, MASTERS) >= amount(inputs, MASTERS_NO_ETCD) ? MASTERS : MASTERS_NO_ETCD;
  for (const [list, hosts] of [
    ['bastion_fips', BASTIONS],
    [MASTER_FIPS, masters],
  ] as const) {
    const given = length(inputs, list);
    if (given > 0 && given < amount(inputs, hosts))
      yield {
        at: inputs.placeOf(list),
        message: `${list} has ${count(given, 'address', 'addresses')}, but ${hosts} is ${amount(inputs, hosts)}`,
        help: 'Terraform would stop with "Invalid index". Give one floating IP for each host, or none to have them allocated.',
      };
    else if (list === MASTER_FIPS && given > 0 && amount(inputs, MASTERS) > 0 && amount(inputs, MASTERS_NO_ETCD) > 0)
      yield {
        at: inputs.placeOf(list),
        severity: 'warning',
        message: `${MASTERS} and ${MASTERS_NO_ETCD} both take their floating IPs from the start of ${list}`,
        help: 'Two masters would claim the first address, and one would get none. Use one kind of master with this list.',
      };
  }
}

function* volumeFaults(inputs: Inputs): Generator<Diagnostic> {
  for (const [kind, hosts] of [
    ['node', 'number_of_k8s_nodes'],
    ['master', MASTERS_NO_ETCD],
  ] as const) {
    const size = inputs.number(`${kind}_root_volume_size_in_gb`);
    if (size.known && size.value > 0 && amount(inputs, hosts) > 0)
      yield {
        at: inputs.placeOf(size.name, hosts),
        severity: 'warning',
        message: `With ${size.name} above 0, the hosts of ${hosts} never get their floating IPs`,
        help: `The module allocates the addresses, but attaches them only to hosts that boot from local disk. Name these hosts in k8s_${kind}s instead, or go through a bastion.`,
      };
  }
}

export default defineRule({
  id: 'terraform/floating-ips',
  on: stacks,
  severity: 'error',
  summary: 'Each OpenStack host that should have a floating IP gets one of its own.',
  example: {
    wrong: openstackFile({ number_of_bastions: '2', bastion_fips: '["203.0.113.10"]' }),
    right: openstackFile({ number_of_bastions: '2', bastion_fips: '["203.0.113.10", "203.0.113.11"]' }),
  },
  check({ inputs }, report) {
    const { release } = inputs.deployment.main;
    const firstAddresses =
      amount(inputs, MASTERS) + amount(inputs, BASTIONS) + length(inputs, MASTER_FIPS) + length(inputs, 'bastion_fips');
    if (amount(inputs, MASTERS_NO_ETCD) > 0 && firstAddresses === 0)
      report(
        judgedBy(release, {
          at: inputs.placeOf(MASTERS_NO_ETCD, MASTERS),
          message: `${MASTERS_NO_ETCD} needs a bastion or a host of ${MASTERS}, and there is neither`,
          help: `Its provisioner takes the first of their floating IPs, and Terraform stops with "cannot use element function with an empty list". Set ${BASTIONS} = 1.`,
        }),
      );
    for (const fault of [...listFaults(inputs), ...volumeFaults(inputs)]) report(judgedBy(release, fault));
  },
});
