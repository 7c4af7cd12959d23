import { clusters } from '../../cluster/assemble.js';
import { attach, attachedTo } from '../../cluster/attachment.js';
import { fragmentOfRelease, ownPlugins, type LastingSetting } from '../../cluster/add-ons.js';
import type { Cluster } from '../../cluster/cluster.js';
import type { Fragment } from '../../cluster/fragment.js';
import { parseCidr, type Cidr } from '../../core/addresses.js';
import { groupBy } from '../../core/collections.js';
import { isKnown, mapFact, UNKNOWN, type Fact, type Known } from '../../core/fact.js';
import type { ToolRelease } from '../../core/release.js';
import { factAt } from '../../core/settings.js';
import { isEmpty, itemsAt, toPlain, valueAt } from '../../core/value.js';
import { pinOf, chartChecker, type StoredChart } from '../../kubernetes/helm/chart-table.js';
import { helmReleases, type HelmRelease } from '../../kubernetes/helm/index.js';
import { chartValue } from '../../kubernetes/helm/settings.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { shippedTable } from '../../workspace/table.js';

const COVERAGE = { tool: 'Cilium', oldest: '1.13', newest: '1.20' };
const POOL = 'ipam.operator.clusterPoolIPv4PodCIDRList';
/** Each picks an IPAM mode and a routing mode of its own. */
const CLOUDS = ['eni', 'azure', 'gke', 'aksbyocni', 'alibabacloud'];

export const installs = defineQuery('releases of Cilium', (db) =>
  db
    .get(helmReleases)
    .filter(
      ({ chart = '', isBundled, folder }) =>
        folder === undefined && (chart === 'cilium' || (isBundled === true && chart.endsWith('-cilium'))),
    ),
);

export const faultsOf = chartChecker(shippedTable<StoredChart>(new URL('./data/cilium-values.json', import.meta.url)));

export const releaseOf = (install: HelmRelease): ToolRelease => ({ coverage: COVERAGE, pin: pinOf(install) });

/** The setting, if it certainly has one of these values. */
export function isOneOf(fact: Fact<string>, ...values: readonly string[]): Known<string> | undefined {
  return fact.known && values.includes(fact.value) ? fact : undefined;
}

/** Whether nothing, in any layer, gives one of these keys a value. */
export function lacks({ values, isComplete }: HelmRelease, ...names: readonly string[]): boolean {
  return isComplete && names.every((name) => isEmpty(valueAt(values, ...name.split('.'))));
}

/** Neither a cloud, another plugin nor the agent's own flags have a say in its networking. */
export function standsAlone(install: HelmRelease): boolean {
  const extra = ['extraConfig', 'extraArgs'].flatMap((name) => valueAt(install.values, name) ?? []);
  return (
    !extra.some(
      (value) =>
        value.kind === 'unknown' ||
        /ipam|routing|masq|proxy-repl|cluster-pool|tunnel|k8s-api/.test(JSON.stringify(toPlain(value))),
    ) &&
    CLOUDS.every((cloud) => isOneOf(chartValue(install, `${cloud}.enabled`, 'false'), 'false')) &&
    isOneOf(chartValue(install, 'cni.chainingMode', 'none'), 'none', 'portmap') !== undefined &&
    isOneOf(chartValue(install, 'cni.customConf', 'false'), 'false') !== undefined &&
    lacks(install, 'cni.chainingTarget')
  );
}

/** Set if it certainly leaves Services to kube-proxy. Before 1.14 the default depends on the kernel and on other values. */
export function proxyReplacementOff(install: HelmRelease): Known<string> | undefined {
  return standsAlone(install)
    ? isOneOf(chartValue(install, 'kubeProxyReplacement', 'false'), 'false', 'disabled')
    : undefined;
}

export function ipamModeOf(install: HelmRelease): Fact<string> {
  return standsAlone(install)
    ? chartValue(install, 'ipam.mode', install.isBundled ? undefined : 'cluster-pool')
    : UNKNOWN;
}

/** The IPv4 ranges that Cilium itself divides among the nodes: none in another mode, or if any is unknown. */
export function clusterPoolOf(install: HelmRelease): Known<Cidr>[] {
  const mode = isOneOf(ipamModeOf(install), 'cluster-pool');
  const hasIpv4 = isOneOf(chartValue(install, 'ipv4.enabled', 'true'), 'true');
  if (!mode || !hasIpv4 || !lacks(install, 'ipam.operator.clusterPoolIPv4PodCIDR')) return [];
  const items = itemsAt(install.values, ...POOL.split('.'));
  const texts = items.length > 0 ? items.map((item) => factAt(item)) : [chartValue(install, POOL, '10.0.0.0/8')];
  const ranges = texts.map((text) => mapFact(text, parseCidr));
  return ranges.every(isKnown) ? ranges.map((range) => ({ ...range, name: POOL })) : [];
}

export function installFragments(db: Db): Fragment[] {
  const all = db.get(installs);
  return all.map((install) => {
    const isMain = !install.isBundled && standsAlone(install);
    const plugins = isMain
      ? [attach(ownPlugins, { name: 'Cilium', at: install.at, isFromPlay: install.form === 'ansible' })]
      : [];
    return fragmentOfRelease(install, all, [attach(installs, install), ...plugins]);
  });
}

/** Each cluster with the Cilium that it keeps. A copy for bootstrapping gives way, and of several others none is compared. */
export const installsInClusters = defineQuery(
  'Cilium in each cluster',
  (db): { cluster: Cluster; install: HelmRelease }[] =>
    db.get(clusters).flatMap((cluster) => {
      const all = attachedTo(cluster, installs);
      const kept = all.filter(({ target }) => target && target.tool !== 'kustomize');
      const [alike, ...others] = groupBy(kept.length > 0 ? kept : all, ({ values }) =>
        JSON.stringify(toPlain(values)),
      ).values();
      return alike && others.length === 0 && alike.every(({ isComplete }) => isComplete)
        ? { cluster, install: alike[0] }
        : [];
    }),
);

export function lastingSettingsOf(install: HelmRelease): LastingSetting[] {
  const pool = clusterPoolOf(install).map((range) => ({ ...range, value: range.value.text }));
  const size = pool.length > 0 ? [chartValue(install, 'ipam.operator.clusterPoolIPv4MaskSize', '24')] : [];
  return [[ipamModeOf(install)], pool, size].flatMap((facts) => {
    const values = facts.filter(isKnown);
    const name = values[0]?.name;
    if (name === undefined) return [];
    return {
      key: `cilium ${install.target?.path ?? install.at.file.path} ${install.target?.destination ?? ''} ${name}`,
      name: `Cilium's ${name}`,
      at: install.at,
      values,
      symptom:
        'Nodes keep their blocks and pods their addresses, so a running cluster loses its pod network. Only adding a range to the list is safe; otherwise rebuild the cluster, or follow a migration procedure.',
    };
  });
}
