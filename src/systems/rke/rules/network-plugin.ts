import { parseVersion } from '../../../source/version.js';
import { defineRule } from '../../../finding/rule.js';
import { listOf, quote } from '../../../finding/wording.js';
import { isKnown } from '../../../source/fact.js';
import { textAt } from '../../../source/settings.js';
import { valueAt } from '../../../source/value.js';
import { podRangeOf, rkeConfigs, type RkeConfig } from '../config.js';
import { clusterWith } from '../example.js';

const DUAL_STACK_PLUGINS = ['calico', 'aci'];
const SINGLE_STACK_PLUGINS = ['canal', 'flannel', 'weave', 'none'];
/** By minor release, the first patch whose ACI build has dual stack. Later minor releases all have it. */
const ACI_DUAL_STACK_FROM: Readonly<Record<number, number>> = { 23: 16, 24: 13, 25: 9 };

function aciLacksDualStack({ root }: RkeConfig): boolean {
  const version = parseVersion(textAt(root, 'kubernetes_version')?.value ?? '');
  return (
    version?.patch !== undefined &&
    version.minor <= 25 &&
    version.patch < (ACI_DUAL_STACK_FROM[version.minor] ?? Infinity)
  );
}

export default defineRule({
  id: 'rke/network-plugin',
  on: rkeConfigs,
  severity: 'error',
  summary: 'The network plugin supports the MTU and the address families that are asked of it.',
  example: {
    wrong: clusterWith('network:\n  plugin: flannel\n  mtu: 1450'),
    right: clusterWith('network:\n  plugin: canal\n  mtu: 1450'),
  },
  check(config, report) {
    const { root, plugin } = config;
    if (!plugin.known) return;
    const related = plugin.isDefault ? [] : [{ at: plugin, message: 'the plugin' }];
    const mtu = valueAt(root, 'network', 'mtu');
    if (plugin.value === 'flannel' && mtu?.kind === 'number' && mtu.value !== 0)
      report({
        at: mtu,
        related,
        message: 'The flannel plugin takes no mtu',
        help: 'RKE stops with "Network plugin [flannel] does not support configuring MTU". Remove it: flannel follows the MTU of the interface.',
      });
    const ranges = [textAt(root, 'services', 'kube-api', 'service_cluster_ip_range'), podRangeOf(config)];
    const dual = ranges.filter(isKnown).find(({ value }) => value.includes(','));
    if (!dual) return;
    if (SINGLE_STACK_PLUGINS.includes(plugin.value))
      report({
        at: plugin.isDefault ? dual : plugin,
        related: plugin.isDefault ? [] : [{ at: dual, message: 'two ranges are given here' }],
        message: `${dual.name} asks for dual stack, which ${plugin.isDefault ? 'the default plugin' : 'the plugin'} ${quote(plugin.value)} does not support`,
        help: `RKE stops with "does not support IPv6 (dualstack)". Use ${listOf(DUAL_STACK_PLUGINS, 'or')}, or give one range.`,
      });
    if (plugin.value === 'aci' && aciLacksDualStack(config))
      report({
        at: dual,
        related,
        message: `${dual.name} asks for dual stack, which ACI lacks in this Kubernetes version`,
        help: 'RKE stops with "does not have dualstack supported aci cni version". It needs 1.23.16, 1.24.13, 1.25.9 or later.',
      });
  },
});
