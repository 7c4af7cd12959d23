import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { textAt } from '../../../core/settings.js';
import { didYouMean } from '../../../core/suggest.js';
import { entriesAt, isEmpty } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const OPTIONS: Readonly<Record<string, readonly string[]>> = {
  canal: [
    'canal_iface',
    'canal_flannel_backend_type',
    'canal_flannel_backend_port',
    'canal_flannel_backend_vni',
    'canal_flex_volume_plugin_dir',
    'canal_priority_class_name',
    'calico_kube_controllers_priority_class_name',
  ],
  flannel: [
    'flannel_iface',
    'flannel_backend_type',
    'flannel_backend_port',
    'flannel_backend_vni',
    'kube_flannel_priority_class_name',
  ],
  calico: [
    'calico_cloud_provider',
    'calico_flex_volume_plugin_dir',
    'calico_node_priority_class_name',
    'calico_kube_controllers_priority_class_name',
  ],
  weave: ['weave_net_priority_class_name', 'WeavePassword'],
};
/** Rancher writes these whatever the plugin, and they ask for nothing but the default. */
const HARMLESS = ['vxlan', 'none'];

function purposeOf(option: string): string {
  return option.replace(/^((canal|flannel|calico)_)+/, '');
}

export default defineRule({
  id: 'rke/network-option',
  on: rkeConfigs,
  severity: 'warning',
  summary: 'Network options are ones that the chosen plugin reads.',
  example: {
    wrong: clusterWith('network:\n  plugin: canal\n  options:\n    flannel_iface: eth1'),
    right: clusterWith('network:\n  plugin: canal\n  options:\n    canal_iface: eth1'),
  },
  check({ root, plugin }, report) {
    if (!plugin.known || !Object.hasOwn(OPTIONS, plugin.value)) return;
    const own = OPTIONS[plugin.value] ?? [];
    const all = Object.values(OPTIONS).flat();
    const options = entriesAt(root, 'network', 'options');
    for (const [name, { key, value }] of options) {
      if (own.includes(name) || isEmpty(value) || HARMLESS.includes(textAt(value)?.value ?? '')) continue;
      const meant = own.find((option) => purposeOf(option) === purposeOf(name)) ?? didYouMean(name, own);
      if (meant === undefined ? !all.includes(name) : options.has(meant)) continue;
      report({
        at: key,
        message: `The ${plugin.value} plugin does not read the option ${quote(name)}${meant === undefined ? '' : `; did you mean ${quote(meant)}?`}`,
        help: `RKE silently ignores it${purposeOf(name) === 'iface' ? ', so pod traffic takes the interface of the default route' : ''}. ${meant === undefined ? 'Remove' : 'Rename'} it.`,
        fix: meant === undefined ? undefined : replaceWithin(key, name, meant, 'unsafe'),
      });
    }
  },
});
