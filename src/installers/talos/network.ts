import type { FragmentNetwork } from '../../cluster/fragment.js';
import { parseAddress } from '../../core/addresses.js';
import { groupBy } from '../../core/collections.js';
import { defaulted, mapFact, UNKNOWN, written, type Fact } from '../../core/fact.js';
import { flagSetting, nodePrefixesOf } from '../../kubernetes/components/index.js';
import { settingOf, textsOf, valuesAt } from './config/config.js';
import { virtualAddresses } from './links.js';
import { isGenerated, type Machine } from './machine.js';
import { factOf, isTrue, setting } from './settings.js';

export const hasDocuments = ({ config }: Machine): boolean => valuesAt(config, 'KubeNetworkConfig').length > 0;

/** Whether the configuration has a document that turns something on by being there. */
function presence(machine: Machine, kind: string): Fact<boolean> {
  const [document] = valuesAt(machine.config, kind);
  if (document && !isGenerated(machine, document)) return written(kind, true, document);
  return machine.isWhole ? defaulted(kind, document !== undefined, machine.generated?.at ?? machine.at) : UNKNOWN;
}

function pluginOf(machine: Machine): Fact<string> {
  if (hasDocuments(machine))
    return mapFact(presence(machine, 'KubeFlannelCNIConfig'), (isThere) => (isThere ? 'flannel' : 'none'));
  const plugin = setting(machine, 'flannel', 'cluster.network.cni.name');
  return plugin.known ? { ...plugin, name: 'cni.name' } : plugin;
}

function kubeProxyOf(machine: Machine): Fact<boolean> {
  if (!hasDocuments(machine))
    return mapFact(setting(machine, 'false', 'cluster.proxy.disabled'), (text) => !isTrue(text));
  const enabled = settingOf(machine.config, 'KubeProxyConfig.enabled');
  return enabled ? mapFact(factOf(machine, 'enabled', enabled), isTrue) : presence(machine, 'KubeProxyConfig');
}

function kubePrismOf(machine: Machine): Fact<string | null> {
  const enabled = hasDocuments(machine)
    ? presence(machine, 'KubePrismConfig')
    : mapFact(setting(machine, 'false', 'machine.features.kubePrism.enabled'), isTrue);
  if (!enabled.known || !enabled.value) return mapFact(enabled, () => null);
  return mapFact(
    setting(machine, '7445', 'machine.features.kubePrism.port', 'KubePrismConfig.port'),
    (port) => `localhost:${port}`,
  );
}

export function endpointOf(machine: Machine): Fact<string> {
  const endpoint = setting(machine, undefined, 'cluster.controlPlane.endpoint', 'KubeClusterConfig.endpoint');
  return mapFact(endpoint, (url) => /^https?:\/\/([^/]+)/.exec(url)?.[1]);
}

export function networkOf(machine: Machine, all: readonly Machine[]): FragmentNetwork {
  const { config, at, isWhole } = machine;
  const ranges = (key: string, fallback: string): Fact<string>[] => {
    const items = valuesAt(config, `cluster.network.${key}.*`, `KubeNetworkConfig.${key}.*`);
    return items.length > 0
      ? items.map((item) => factOf(machine, key, item))
      : [setting(machine, fallback, `cluster.network.${key}`)];
  };
  const floating = all.filter(({ role }) => role !== 'worker').flatMap((each) => virtualAddresses(each.config));
  const plugin = pluginOf(machine);
  const usesBlocks = isWhole && plugin.known && plugin.value === 'flannel' && !hasDocuments(machine);
  const kubeProxy = kubeProxyOf(machine);
  const mode = textsOf(config, 'cluster.proxy.mode')[0];
  const strict =
    mode &&
    flagSetting(
      settingOf(config, 'cluster.proxy.extraArgs'),
      'ipvs-strict-arp',
      defaulted('ipvs-strict-arp', 'false', mode.at),
    );
  return {
    podRanges: ranges('podSubnets', '10.244.0.0/16'),
    serviceRanges: ranges('serviceSubnets', '10.96.0.0/12'),
    nodePrefixes: usesBlocks ? nodePrefixesOf(settingOf(config, 'cluster.controllerManager.extraArgs'), at) : {},
    virtualAddresses: [...groupBy(floating, ({ value }) => parseAddress(value)?.text).values()].map(([first]) => first),
    apiEndpoint: endpointOf(machine),
    plugin,
    bundledPlugin: mapFact(plugin, (name) => name === 'flannel'),
    kubeProxy,
    localApi: kubePrismOf(machine),
    strictArp:
      strict && isWhole && mode.value === 'ipvs' && kubeProxy.known && kubeProxy.value
        ? mapFact(strict, isTrue)
        : undefined,
  };
}
