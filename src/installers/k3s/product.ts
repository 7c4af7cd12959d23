import type { ValidateFunction } from 'ajv';
import { memoize } from '../../core/collections.js';
import type { Coverage } from '../../core/release.js';
import type { Playbooks } from './playbooks.js';

/** What tells K3s and RKE2 apart. RKE2 embeds K3s, and so reads its configuration in the same way. */
export interface Product {
  readonly name: 'k3s' | 'rke2';
  readonly title: string;
  readonly coverage: Coverage;
  /** Its schema, which is also the list of its options. */
  readonly validator: ValidateFunction;
  /** Where nodes register. */
  readonly joinPort: string;
  /** The option that chooses the network plugin, and its default. */
  readonly plugin: readonly [option: string, fallback: string];
  /** Where servers and agents alike reach the API. */
  readonly localApi: string;
  /** The first server runs etcd only if it has `cluster-init`. */
  readonly needsClusterInit: boolean;
  /** An agent exits on an option that it does not know, where a server skips it. */
  readonly strictAgents: boolean;
  /** Options on which servers must agree, beyond those of both products, with their defaults. */
  readonly critical: Readonly<Record<string, string>>;
  /** What `disable` can name. */
  readonly packaged: readonly string[];
  /** Why an option that people write does not exist, for those where that is known. */
  readonly whyAbsent: (option: string) => string | undefined;
  /** What people put in `disable` with no effect, with the option and the value that do turn it off. */
  readonly switchedOffBy: Readonly<Record<string, readonly [option: string, value: string]>>;
  readonly playbooks: readonly Playbooks[];
  /** The product that takes an inventory which would suit both. */
  readonly yieldsTo?: Product;
}

export interface OptionFacts {
  readonly kind: string | undefined;
  readonly serverOnly: boolean;
}

interface OptionSchema {
  readonly allOf?: readonly { readonly $ref: string }[];
  readonly 'x-server-only'?: boolean;
}

/** The options of a schema, each with the name of the definition that gives its type. */
export const optionsOf = memoize((validator: ValidateFunction): ReadonlyMap<string, OptionFacts> => {
  const { properties } = validator.schema as { properties: Record<string, OptionSchema> };
  return new Map(
    Object.entries(properties).map(([name, option]) => [
      name,
      { kind: option.allOf?.[0]?.$ref.split('/').at(-1), serverOnly: option['x-server-only'] === true },
    ]),
  );
});
