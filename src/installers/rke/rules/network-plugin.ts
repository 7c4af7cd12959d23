import { isKnown } from '../../../core/fact.js';
import { reporterIn } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { textAt } from '../../../core/settings.js';
import { valueAt } from '../../../core/value.js';
import { isInWindow, type Window } from '../../../core/version.js';
import { listOf, quote } from '../../../core/wording.js';
import { podRangeOf } from '../config.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const DUAL_STACK_PLUGINS = ['calico', 'aci'];
const SINGLE_STACK_PLUGINS = ['canal', 'flannel', 'weave', 'none'];
/** The Kubernetes versions whose ACI build lacks dual stack. */
const ACI_SINGLE_STACK: readonly Window[] = [
  { until: '1.23.16' },
  { since: '1.24', until: '1.24.13' },
  { since: '1.25', until: '1.25.9' },
];

export default defineRule({
  id: 'rke/network-plugin',
  on: rkeConfigs,
  severity: 'error',
  summary: 'The network plugin supports the MTU and the address families that are configured.',
  example: {
    wrong: clusterWith('network:\n  plugin: flannel\n  mtu: 1450'),
    right: clusterWith('network:\n  plugin: canal\n  mtu: 1450'),
  },
  check(config, report) {
    const { root, plugin, kubernetes, release } = config;
    const refuse = reporterIn(release, report);
    if (!plugin.known) return;
    const related = plugin.isDefault ? [] : [{ at: plugin, message: 'the plugin' }];
    const mtu = valueAt(root, 'network', 'mtu');
    if (plugin.value === 'flannel' && mtu?.kind === 'number' && mtu.value !== 0)
      refuse({
        at: mtu,
        related,
        message: 'The flannel plugin takes no mtu',
        help: 'RKE stops with "Network plugin [flannel] does not support configuring MTU". Remove it: flannel follows the MTU of the interface.',
      });
    const ranges = [textAt(root, 'services', 'kube-api', 'service_cluster_ip_range'), podRangeOf(config)];
    const dual = ranges.filter(isKnown).find(({ value }) => value.includes(','));
    if (!dual) return;
    if (SINGLE_STACK_PLUGINS.includes(plugin.value))
      refuse({
        at: plugin.isDefault ? dual : plugin,
        related: plugin.isDefault ? [] : [{ at: dual, message: 'two ranges are given here' }],
        message: `${dual.name} asks for dual stack, which ${plugin.isDefault ? 'the default plugin' : 'the plugin'} ${quote(plugin.value)} does not support`,
        help: `RKE stops with "does not support IPv6 (dualstack)". Use ${listOf(DUAL_STACK_PLUGINS, 'or')}, or give one range.`,
      });
    if (plugin.value === 'aci' && kubernetes && ACI_SINGLE_STACK.some((window) => isInWindow(kubernetes, window)))
      refuse({
        at: dual,
        related,
        message: `${dual.name} asks for dual stack, which ACI lacks in this Kubernetes version`,
        help: 'RKE stops with "does not have dualstack supported aci cni version". It needs 1.23.16, 1.24.13, 1.25.9 or later.',
      });
  },
});
