import { groupBy, lazy } from '../../core/collections.js';
import type { Fact } from '../../core/fact.js';
import type { ToolRelease } from '../../core/release.js';
import { isUnsetAt, settingAt, textAt } from '../../core/settings.js';
import { itemsAt, valueAt, type Entry, type MapValue, type Value } from '../../core/value.js';
import { parseVersion, type Version } from '../../core/version.js';
import { keyText } from '../../formats/building.js';
import validator from '../../formats/schema/compiled/rke-cluster.js';
import { validate, type Violation } from '../../formats/schema/index.js';
import { flagSetting } from '../../kubernetes/components/index.js';
import { loadDocument } from '../../repo/placeholders.js';
import type { Db } from '../../workspace/query.js';
import { releaseOf } from './release.js';

export const SERVICES = ['etcd', 'kube-api', 'kube-controller', 'scheduler', 'kubelet', 'kubeproxy'] as const;
export type Service = (typeof SERVICES)[number];

/** One cluster.yml. */
export interface RkeConfig {
  /** As RKE decodes it, with values that cannot be seen and placeholders made unknown. */
  readonly root: Value;
  /** Every document of the file, as written. */
  readonly documents: readonly Value[];
  readonly nodes: readonly MapValue[];
  readonly violations: readonly Violation[];
  /** kubernetes_version, where the file gives it. */
  readonly kubernetes: Version | undefined;
  readonly release: ToolRelease;
  readonly plugin: Fact<string>;
  /** For the files that it includes. */
  readonly db: Db;
}

/** The keys of the top level and of a node. */
export const ownKeys = lazy((): ReadonlySet<string> => {
  const schema = validator.schema as { properties: object; definitions: { node: { properties: object } } };
  return new Set(Object.keys({ ...schema.properties, ...schema.definitions.node.properties }));
});

/** go-yaml decodes a repeated mapping into what the earlier one left, so both count. */
function withRepeatsMerged(value: Value, earlier: readonly Value[] = []): Value {
  if (value.kind === 'list') return { ...value, items: value.items.map((item) => withRepeatsMerged(item)) };
  if (value.kind !== 'map') return value;
  const written = [...earlier, value].flatMap((map) =>
    map.kind === 'map'
      ? [...(map.replaced ?? []).map((entry) => [keyText(entry.key), entry] as const), ...map.entries]
      : [],
  );
  const entries = [...groupBy(written, ([name]) => name)].map(([name, [[, first], ...later]]): [string, Entry] => {
    const all = [first, ...later.map(([, entry]) => entry)];
    const last = all.pop() ?? first;
    return [
      name,
      {
        ...last,
        value: withRepeatsMerged(
          last.value,
          all.map((entry) => entry.value),
        ),
      },
    ];
  });
  return { ...value, entries: new Map(entries) };
}

/** go-yaml cuts a fraction off where it wants a whole number, and reads an empty item of a list as empty text. */
function isTolerated({ kind, value, message, path }: Violation): boolean {
  if (kind !== 'type') return false;
  return value.kind === 'null'
    ? path.length > 2
    : value.kind === 'number' && message.includes('must be a whole number');
}

export function readConfig(
  first: Value,
  documents: readonly Value[],
  db: Db,
  statedRelease: string | undefined,
): RkeConfig {
  const root = loadDocument(db, withRepeatsMerged(first));
  const options = { nullIsAbsent: true, scalarsAreText: true, allowAnchorHolders: true };
  const kubernetes = parseVersion(textAt(root, 'kubernetes_version')?.value ?? '');
  return {
    root,
    documents,
    nodes: itemsAt(root, 'nodes').filter((node) => node.kind === 'map'),
    violations: validate(root, validator, options).filter((violation) => !isTolerated(violation)),
    kubernetes,
    release: releaseOf(statedRelease, kubernetes),
    plugin: settingAt(root, ['network', 'plugin'], 'canal'),
    db,
  };
}

/** The nodes, and the bastion if there is one: all that RKE logs in to. */
export function sshTargets({ root, nodes }: RkeConfig): MapValue[] {
  const bastion = valueAt(root, 'bastion_host');
  return bastion?.kind === 'map' && !isUnsetAt(bastion, 'address') ? [...nodes, bastion] : [...nodes];
}

/** The range that a service is really given: a flag in extra_args beats the setting. */
export function serviceRangeOf({ root }: RkeConfig, service: 'kube-api' | 'kube-controller'): Fact<string> {
  const setting = settingAt(root, ['services', service, 'service_cluster_ip_range'], '10.43.0.0/16');
  return flagSetting(valueAt(root, 'services', service, 'extra_args'), 'service-cluster-ip-range', setting);
}

export function podRangeOf({ root }: RkeConfig): Fact<string> {
  return settingAt(root, ['services', 'kube-controller', 'cluster_cidr'], '10.42.0.0/16');
}
