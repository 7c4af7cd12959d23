import { addMetallbPools } from '../../addons/metallb/index.js';
import type { Inventory } from '../../ansible/index.js';
import { attach } from '../../cluster/attachment.js';
import type { Fragment } from '../../cluster/fragment.js';
import { mapFact } from '../../core/fact.js';
import type { Span } from '../../core/source-file.js';
import type { MapValue } from '../../core/value.js';
import { parseVersion } from '../../core/version.js';
import { notePlaceholders } from '../../repo/placeholders.js';
import { defineCollection, defineQuery, type Db } from '../../workspace/query.js';
import { withoutPrefix } from '../../workspace/version-text.js';
import { consequencesOf } from './fragment/consequences.js';
import { fixedSettingsOf } from './fragment/fixed-settings.js';
import { networkOf, poolSourcesOf } from './fragment/network.js';
import { nodesOf } from './fragment/nodes.js';
import { buildCluster, type KubesprayCluster } from './model.js';
import { bundledDefaults } from './release/bundled.js';
import { resolvePin } from './release/pin.js';
import { FLOATING } from './release/release.js';
import { loadTables } from './release/tables.js';
import type { Trait } from './release/traits.js';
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

export interface Installation {
  readonly identity: Identity;
  readonly cluster: KubesprayCluster;
  /** The same inventory, as other commands pass it other variables. */
  readonly otherRuns?: readonly KubesprayCluster[];
}

/** Every cluster that Kubespray installs, by itself or for another installer. */
export const installations = defineCollection<Installation>('Kubespray installations');

export const kubesprayClusters = defineQuery('Kubespray clusters', (db) =>
  db.get(installations).flatMap(({ cluster, otherRuns = [] }) => [...otherRuns, cluster]),
);

export function fragmentOf(db: Db, { cluster, identity: { files = [], ...identity } }: Installation): Fragment {
  const { inventory, first, release } = cluster;
  const { 'release-skipped': skipped, ...consequences } = consequencesOf(cluster);
  return {
    ...identity,
    path: identity.path ?? inventory.path,
    at: identity.at ?? inventory.at,
    files: [...inventory.files, ...files],
    release: release.facts.shown,
    kubernetesVersion: mapFact(first.text('kube_version'), withoutPrefix),
    ...nodesOf(cluster),
    network: networkOf(cluster),
    pools: addMetallbPools(db, poolSourcesOf(cluster)),
    settings: new Map([...fixedSettingsOf(cluster), ...bundledDefaults(cluster)]),
    // Another installer's release numbers are not Kubespray's.
    consequences: identity.installer === 'kubespray' ? { ...consequences, 'release-skipped': skipped } : consequences,
    attachments: [attach(kubesprayClusters, cluster)],
  };
}

/** Reports the placeholders that are left in variables which Kubespray reads. */
export function addPlaceholders(db: Db, { inventory, hosts, definitions, release }: KubesprayCluster): void {
  for (const host of hosts)
    for (const name of ['ansible_host', 'ip', 'access_ip']) {
      const address = inventory.variable(host, name);
      if (address) notePlaceholders(db, address.value, name);
    }
  for (const { name, value } of definitions.keys()) if (release.tables.knows(name)) notePlaceholders(db, value, name);
}

export interface WrappedCluster extends Identity {
  readonly inventory: Inventory;
  /** As given to `-e`; a later mapping beats an earlier one. */
  readonly extraVars?: readonly MapValue[];
  /** The tag of kubean's spray-job image, and how that was learnt. */
  readonly release?: { readonly tag: string; readonly evidence: string; readonly at?: Span };
}

export interface AddedCluster {
  readonly installation: Installation;
  /** With Kubespray's run-time groups and defaults, and the extra variables. */
  readonly inventory: Inventory;
  /** How sure a fault is that needs the release to have the trait; nothing if it may not have it. */
  severityIf(trait: Trait): 'error' | 'warning' | undefined;
}

/** Reads an inventory that another installer passes to Kubespray. The caller supplies the installation, claims the inventory and notes its placeholders. */
export function wrapKubespray(
  db: Db,
  { inventory, extraVars = [], release: image, ...identity }: WrappedCluster,
): AddedCluster {
  const tables = loadTables();
  const placed = image && resolvePin(tables, { ...image, kind: 'spray-job', ref: image.tag });
  // A version that the tables lack is an early one; any other tag may be ahead of them.
  const release = placed ?? (image && !parseVersion(image.tag) ? FLOATING : undefined);
  const cluster = buildCluster({
    inventory,
    extraVars,
    tables,
    release,
    surroundings: noSurroundings(db),
  });
  return {
    installation: { identity, cluster },
    inventory: cluster.inventory,
    severityIf: (trait) => cluster.release.severityOf((build) => build.does(trait)),
  };
}
