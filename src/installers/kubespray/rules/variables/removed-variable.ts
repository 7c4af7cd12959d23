import type { Definition } from '../../../../ansible/index.js';
import { groupBy } from '../../../../core/collections.js';
import { defineRule } from '../../../../core/rule.js';
import { didYouMean } from '../../../../core/suggest.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { isReadAnyway } from '../../own-use.js';
import type { KubesprayRelease } from '../../release/release.js';
import type { Build } from '../../release/tables.js';
import { withVariables } from '../example.js';
import { isForOtherPlugin, repeatsDefault, unreadDefinitions } from './lifetime.js';
import { REMOVALS, type Removal } from './removals.js';

const removalOf = (name: string): Removal | undefined => REMOVALS.find(({ names }) => names.test(name));

/** What came with a sample, or repeats the old default, was no wish of the owner's. */
function isWish(release: KubesprayRelease, definition: Definition, last: Build | undefined): boolean {
  const { name, value } = definition;
  const isStillOffered = !removalOf(name) && release.builds.some((build) => build.lists('sample', name));
  const isCopied = isStillOffered || release.tables.rows('shipped').has(name) || repeatsDefault(definition, last);
  return value.kind === 'boolean' || !isCopied;
}

/** The one variable that came when this one went, and has nearly its spelling. */
function successorOf({ tables, builds }: KubesprayRelease, name: string, last: Build): string | undefined {
  const next = tables.tags.find((tag) => tag.index > last.index);
  const added = [...tables.rows('settable').keys()].filter(
    (other) => next?.lists('settable', other) && !last.reads(other) && builds.every((build) => build.reads(other)),
  );
  return didYouMean(name, added);
}

export default defineRule({
  id: 'kubespray/removed-variable',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'No variable is set that the release in use no longer reads.',
  example: withVariables('ingress_nginx_enabled: true', 'ingress_nginx_enabled: false', '2.31.0'),
  check(cluster, report) {
    const { release, definitions } = cluster;
    const removed = unreadDefinitions(cluster).filter(({ definition, last, next }) => {
      const { name } = definition;
      const removal = removalOf(name);
      if (!last || next || release.builds.some((build) => build.lists('refused', name))) return false;
      if (removal ? removal.advice === undefined : !last.lists('settable', name)) return false;
      if (removal?.needs !== undefined && !definitions.get(definition)?.on(removal.needs)) return false;
      if (release.builds.some((build) => build.lists('shipped', name))) return false;
      return !isForOtherPlugin(cluster, name) && !isReadAnyway(cluster, name);
    });

    for (const together of groupBy(removed, ({ definition: { name } }) => removalOf(name) ?? name).values()) {
      const removal = removalOf(together[0].definition.name);
      const wishes = together.filter(({ definition, last }) => isWish(release, definition, last));
      const { definition, last } =
        together.find(({ definition }) => definition.name === removal?.needs) ?? wishes[0] ?? together[0];
      const { name } = definition;
      const successor = last && successorOf(release, name, last);
      const advice = successor === undefined ? (removal?.advice ?? 'Remove it.') : `It is now ${successor}.`;
      report({
        at: definition,
        severity: wishes.length > 0 ? 'warning' : 'notice',
        message: `${name} has no effect: ${release.name} no longer reads it`,
        help: `The last release that does is ${last?.follows ?? ''}; later ones silently ignore it. ${advice}`,
        related: together
          .filter((other) => other.definition !== definition)
          .map((other) => ({ at: other.definition, message: `${other.definition.name} went with it` })),
        identity: name,
      });
    }
  },
});
