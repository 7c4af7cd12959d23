import type { Fact } from '../../core/fact.js';
import type { ToolRelease } from '../../core/release.js';
import { keyNear, settingAt, textAt } from '../../core/settings.js';
import type { Span } from '../../core/source-file.js';
import { fromPlain, isEmpty, itemsAt, valueAt, type Value } from '../../core/value.js';
import validator from '../../formats/schema/compiled/k0sctl.js';
import { validate, type Violation } from '../../formats/schema/index.js';
import type { Manifest } from '../../kubernetes/index.js';
import { loadDocument } from '../../repo/placeholders.js';
import type { Db } from '../../workspace/query.js';
import { isController, readHost, type K0sHost } from './hosts.js';
import { releaseOf } from './release.js';
import { mergeSettings } from './settings.js';

const K0SCTL_GROUP = 'k0sctl.k0sproject.io/';

/** One file: a cluster for k0sctl, the settings of k0s, or both. */
export interface K0sConfig {
  readonly at: Span;
  /** Every document, with values that cannot be seen and placeholders made unknown. */
  readonly documents: readonly Value[];
  /** k0sctl's document. */
  readonly cluster: Value | undefined;
  readonly hosts: readonly K0sHost[];
  readonly clusterViolations: readonly Violation[];
  /** `spec` of the ClusterConfig. It is unknown where another file may supply it. */
  readonly spec: Value;
  readonly settingViolations: readonly Violation[];
  /** The release of k0s that reads `spec`. */
  readonly release: ToolRelease;
}

export function isClusterDocument({ apiVersion }: Manifest): boolean {
  return apiVersion.startsWith(K0SCTL_GROUP);
}

export function readConfig(
  db: Db,
  manifests: readonly [Manifest, ...Manifest[]],
  hasSettingsBeside: boolean,
  statedVersion: string | undefined,
): K0sConfig {
  // k0sctl replaces `$NAME` from the environment before it reads anything.
  const load = ({ root }: Manifest): Value => loadDocument(db, root, 'expanded');
  const [cluster, ...otherClusters] = manifests.filter(isClusterDocument).map(load);
  const separate = manifests.filter((manifest) => !isClusterDocument(manifest)).map(load);
  const inline = valueAt(cluster, 'spec', 'k0s', 'config');
  const { settings, violations } = mergeSettings([...(inline && !isEmpty(inline) ? [inline] : []), ...separate]);
  const at = cluster ? keyNear(cluster, 'spec', 'hosts') : keyNear(manifests[0].root, 'kind');
  const near = cluster ? keyNear(cluster, 'spec', 'k0s', 'config') : at;
  const clusterViolations = cluster ? validate(cluster, validator, { nullIsAbsent: true, scalarsAreText: true }) : [];
  // Settings that sit in the wrong place have been reported as that, and are not to be taken for absent.
  const isAstray = [...clusterViolations, ...violations].some(
    ({ kind, path }) => kind === 'unknown-key' && /^(k0s|config|spec|api|network|storage)$/.test(path.at(-1) ?? ''),
  );
  const unknown: Value = { kind: 'unknown', reason: 'expression', file: near.file, start: near.start, end: near.end };
  return {
    at,
    documents: [...(cluster ? [cluster] : []), ...otherClusters, ...separate],
    cluster,
    hosts: itemsAt(cluster, 'spec', 'hosts')
      .filter((host) => host.kind === 'map')
      .map(readHost),
    clusterViolations,
    spec: isAstray || (!settings && hasSettingsBeside) ? unknown : (valueAt(settings, 'spec') ?? fromPlain({}, near)),
    settingViolations: violations,
    release: releaseOf(statedVersion ?? textAt(cluster, 'spec', 'k0s', 'version')?.value),
  };
}

/** k0sctl checks a host's settings against each other only where there are several hosts. */
export function validatesHosts({ hosts }: K0sConfig): boolean {
  return hosts.length > 1;
}

/** The controllers that are to stay. */
export function controllersOf({ hosts }: K0sConfig): K0sHost[] {
  return hosts.filter((host) => isController(host) && !host.isLeaving);
}

export function vrrpInstancesOf({ spec }: K0sConfig): readonly Value[] {
  return itemsAt(spec, 'network', 'controlPlaneLoadBalancing', 'keepalived', 'vrrpInstances');
}

export function rangeOf({ spec }: K0sConfig, key: 'podCIDR' | 'serviceCIDR'): Fact<string> {
  return settingAt(spec, ['network', key], key === 'podCIDR' ? '10.244.0.0/16' : '10.96.0.0/12');
}
