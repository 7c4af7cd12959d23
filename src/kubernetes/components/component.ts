import type { Family } from '../../core/addresses.js';
import { defaulted, mapFact, UNKNOWN, type Fact, type Known } from '../../core/fact.js';
import { textAt } from '../../core/settings.js';
import type { Span } from '../../core/source-file.js';
import { entriesAt, itemsAt, type Value } from '../../core/value.js';
import { defineCollection } from '../../workspace/query.js';

export type ComponentName =
  'kube-apiserver' | 'kube-controller-manager' | 'kube-scheduler' | 'kubelet' | 'kube-proxy' | 'etcd';

export interface Flag {
  /** As written; the installer puts `--` before it. */
  readonly name: string;
  readonly at: Span;
  /** Absent where it is empty or cannot be seen. */
  readonly value: Known<string> | undefined;
}

/** A program of Kubernetes, with the flags that an installer passes on to it unread. */
export interface Component {
  readonly name: ComponentName;
  readonly flags: readonly Flag[];
  /** The names of the feature gates in its configuration file. */
  readonly gates?: readonly Known<string>[];
  readonly kubernetesVersion: Fact<string>;
  /** Set where it runs in a container and the files show every mount. */
  readonly container?: {
    /** The paths inside it that hold something. */
    readonly mounts: readonly string[];
    /** The setting that adds a mount. */
    readonly setting: string;
  };
}

/** Installers add their components here. */
export const components = defineCollection<Component>('components');

/** The flags of a mapping from names to values, or of a list of `name` and `value` pairs. */
export function flagsIn(settings: Value | undefined): Flag[] {
  const mapped = [...entriesAt(settings)].map(([name, { key }]) => ({ name, at: key, value: textAt(settings, name) }));
  const listed = itemsAt(settings).flatMap((item) => {
    const [name, value] = [textAt(item, 'name'), textAt(item, 'value')];
    return name ? [{ name: name.value, at: name.at, value: value && { ...value, name: name.value } }] : [];
  });
  return [...mapped, ...listed];
}

/** What a component is given for a flag, or `fallback` if it is certainly not given. The last one wins. */
export function flagSetting(settings: Value | undefined, name: string, fallback: Fact<string>): Fact<string> {
  if (settings?.kind === 'unknown') return UNKNOWN;
  const flag = flagsIn(settings).findLast((candidate) => candidate.name === name);
  return flag ? (flag.value ?? UNKNOWN) : fallback;
}

const USUAL_BLOCKS = { 4: '24', 6: '64' } as const;

/** The block of pod addresses that a controller manager with these flags gives each node. */
export function nodePrefixesOf(settings: Value | undefined, at: Span): Partial<Record<Family, Fact<number>>> {
  const allocates = flagSetting(settings, 'allocate-node-cidrs', defaulted('allocate-node-cidrs', 'true', at));
  if (!allocates.known || allocates.value !== 'true') return {};
  const prefixOf = (family: Family): Fact<number> => {
    const either = flagSetting(
      settings,
      'node-cidr-mask-size',
      defaulted('node-cidr-mask-size', USUAL_BLOCKS[family], at),
    );
    const size = flagSetting(settings, `node-cidr-mask-size-ipv${family}`, either);
    return mapFact(size, (text) => (/^\d{1,3}$/.test(text) ? Number(text) : undefined));
  };
  return { 4: prefixOf(4), 6: prefixOf(6) };
}
