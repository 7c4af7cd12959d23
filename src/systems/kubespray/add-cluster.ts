import type { Inventory } from '../../ansible/index.js';
import { attach, fragments } from '../../cluster/fragment.js';
import { findPlaceholders, placeholders } from '../../cluster/placeholders.js';
import { mapFact } from '../../source/fact.js';
import type { Span } from '../../source/source-file.js';
import type { MapValue } from '../../source/value.js';
import { components } from '../components/index.js';
import { addMetallbPools } from '../metallb/index.js';
import type { Context } from '../system.js';
import { consequencesOf } from './fragment/consequences.js';
import { fixedSettingsOf } from './fragment/fixed-settings.js';
import { networkOf, poolSourcesOf } from './fragment/network.js';
import { nodesOf } from './fragment/nodes.js';
import { buildCluster, kubesprayClusters, type KubesprayCluster } from './model.js';
import { withoutPrefix } from '../../source/version-text.js';
import { parseVersion } from '../../source/version.js';
import { resolvePin } from './release/pin.js';
import { FLOATING } from './release/release.js';
import { loadTables } from './release/tables.js';
import type { Trait } from './release/traits.js';
import { passedFlagsOf } from './rules/assertions/index.js';
import { noSurroundings } from './surroundings.js';

/** What the report calls a cluster, and where it is. */
export interface Identity {
  readonly name?: string;
  readonly installer: string;
  /** By default, the inventory's. */
  readonly path?: string;
  readonly at?: Span;
  /** Files that have a say in it, beside the inventory's. */
  readonly files?: Iterable<string>;
  readonly joinKey?: string;
}

/** Hands a cluster to Kubespray's rules and to the shared ones. */
export function addCluster(context: Context, cluster: KubesprayCluster, { files = [], ...identity }: Identity): void {
  const { inventory, first, release } = cluster;
  const { 'release-skipped': skipped, ...consequences } = consequencesOf(cluster);
  context.add(kubesprayClusters, cluster);
  for (const component of passedFlagsOf(cluster)) context.add(components, component);
  context.add(fragments, {
    ...identity,
    path: identity.path ?? inventory.path,
    at: identity.at ?? inventory.at,
    files: [...inventory.files, ...files],
    release: release.facts.shown,
    kubernetesVersion: mapFact(first.text('kube_version'), withoutPrefix),
    ...nodesOf(cluster),
    network: networkOf(cluster),
    pools: addMetallbPools(context, poolSourcesOf(cluster)),
    settings: fixedSettingsOf(cluster),
    // Another installer's release numbers are not Kubespray's.
    consequences: identity.installer === 'kubespray' ? { ...consequences, 'release-skipped': skipped } : consequences,
    attachments: [attach(kubesprayClusters, cluster)],
  });
}

/** Reports the stand-ins that are left in variables which Kubespray reads. */
export function addPlaceholders(context: Context, { inventory, hosts, definitions, release }: KubesprayCluster): void {
  const addresses = hosts.flatMap((host) =>
    ['ansible_host', 'ip', 'access_ip'].flatMap((name) => inventory.variable(host, name) ?? []),
  );
  for (const { name, value } of [
    ...addresses,
    ...[...definitions.keys()].filter(({ name }) => release.tables.knows(name)),
  ]) {
    for (const found of findPlaceholders(value, name)) context.add(placeholders, found);
  }
}

export interface WrappedCluster extends Identity {
  readonly inventory: Inventory;
  /** As given to `-e`; a later mapping beats an earlier one. */
  readonly extraVars?: readonly MapValue[];
  /** The tag of kubean's spray-job image, and how that was learnt. */
  readonly release?: { readonly tag: string; readonly evidence: string; readonly at?: Span };
}

export interface AddedCluster {
  /** With Kubespray's run-time groups and defaults, and the extra variables. */
  readonly inventory: Inventory;
  /** How sure a fault is that needs the release to have the trait; nothing if it may not have it. */
  severityIf(trait: Trait): 'error' | 'warning' | undefined;
}

/** Checks an inventory that another installer passes to Kubespray. The caller claims the inventory and reports its placeholders. */
export async function addKubesprayCluster(
  context: Context,
  { inventory, extraVars = [], release: image, ...identity }: WrappedCluster,
): Promise<AddedCluster> {
  const tables = await loadTables();
  const placed = image && (await resolvePin(tables, { ...image, kind: 'spray-job', ref: image.tag }));
  // A version that the tables lack is an early one; any other tag may be ahead of them.
  const release = placed ?? (image && !parseVersion(image.tag) ? FLOATING : undefined);
  const cluster = buildCluster({
    inventory,
    extraVars,
    tables,
    release,
    surroundings: noSurroundings(context.workspace),
  });
  addCluster(context, cluster, identity);
  return {
    inventory: cluster.inventory,
    severityIf: (trait) => cluster.release.severityOf((build) => build.does(trait)),
  };
}
