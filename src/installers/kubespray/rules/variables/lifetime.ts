import type { Definition } from '../../../../ansible/index.js';
import { isEmpty, isScalar } from '../../../../core/value.js';
import type { KubesprayCluster } from '../../model.js';
import { definitionsByName } from '../../own-use.js';
import type { KubesprayRelease } from '../../release/release.js';
import type { Build } from '../../release/tables.js';

/** The nearest tags that read a variable which no build of this release reads. */
export interface Lifetime {
  readonly last: Build | undefined;
  readonly next: Build | undefined;
}

/** Nothing if the release may read the variable. */
export function lifetimeOf({ builds, tables }: KubesprayRelease, name: string): Lifetime | undefined {
  const [first] = builds;
  if (!first || !tables.knows(name) || builds.some((build) => build.reads(name))) return undefined;
  const readers = tables.tags.filter((tag) => tag.reads(name));
  return {
    last: readers.findLast(({ index }) => index < first.index),
    next: readers.find(({ index }) => index > first.index),
  };
}

/** Old samples are full of `x_enabled: false`, which asks for nothing. */
function asksForSomething({ value }: Definition): boolean {
  if (value.kind === 'boolean') return value.value;
  return !isEmpty(value) && !(value.kind === 'string' && /^(false|no|off)$/i.test(value.value));
}

export function repeatsDefault({ name, value }: Definition, build: Build | undefined): boolean {
  return isScalar(value) && build?.defaultOf(name) === value.value;
}

/** A definition of each variable that asks for something which this release does not read, but another does. */
export function unreadDefinitions(cluster: KubesprayCluster): (Lifetime & { readonly definition: Definition })[] {
  return [...definitionsByName(cluster)].flatMap(([name, definitions]) => {
    // A single word, such as "namespace", is as likely the owner's.
    const lifetime = name.includes('_') ? lifetimeOf(cluster.release, name) : undefined;
    const definition = lifetime && definitions.find(asksForSomething);
    return definition ? [{ ...lifetime, definition }] : [];
  });
}

/** The settings of a network plugin that is not in use do nothing in any release. */
export function isForOtherPlugin({ first }: KubesprayCluster, name: string): boolean {
  const plugin = /^(calico|cilium|flannel|kube_ovn|kube_router|macvlan)_/.exec(name)?.[1]?.replace('_', '-');
  if (plugin === undefined || (plugin === 'cilium' && !first.off('cilium_deploy_additionally'))) return false;
  return first.isNot('kube_network_plugin', plugin) !== undefined;
}
