import { groupBy } from '../core/collections.js';
import { ancestorsOf } from '../core/paths.js';
import type { Span } from '../core/source-file.js';
import { pathsOf } from '../formats/shell/index.js';
import { defineCollection, defineQuery, type Db } from '../workspace/query.js';
import { invocationsOf, valuesOf } from './commands.js';
import { kustomizationIn } from './files.js';
import { declaredClusters } from './scope.js';

/** Evidence that files belong together. Paths are from the root, and a folder stands for all that it holds. */
export interface Link {
  readonly from: string;
  readonly to: string;
  /**
   * - `includes`: wherever `from` is applied, `to` is too.
   * - `runs-on`: `from` is applied to the cluster that the file or folder `to` describes.
   * - `declared-in`: `from` belongs to the cluster that the configuration calls `to`.
   */
  readonly kind: 'includes' | 'runs-on' | 'declared-in';
  readonly at: Span;
}

export const links = defineCollection<Link>('links');

/** The links that say where a path is applied: those that include it, and those that lead from it to a cluster. */
export const linksByPath = defineQuery('links by path', (db) => {
  const byPath = groupBy([...configuredLinks(db), ...db.get(links)], ({ from, to, kind }) =>
    kind === 'includes' ? to : from,
  );
  return (path: string): Link[] => [path, ...ancestorsOf(path)].flatMap((place) => byPath.get(place) ?? []);
});

function configuredLinks(db: Db): Link[] {
  return db
    .get(declaredClusters)
    .flatMap(({ name, at, inventory, extraVars, files }) =>
      [...inventory, ...extraVars, ...files.keys()].map((from) => ({ from, to: name, kind: 'declared-in', at })),
    );
}

/** What scripts apply with kubectl. A command that picks its own cluster says nothing about the script's. */
export function appliedByScripts(db: Db): Link[] {
  return invocationsOf(db, ['kubectl', 'oc']).flatMap((command) => {
    const { argv, cwd, env, at } = command;
    const picksCluster = env.has('KUBECONFIG') || valuesOf(argv, '--context', '--kubeconfig').length > 0;
    if (picksCluster || !argv.some(({ text }) => text === 'apply' || text === 'create')) return [];
    const named = (...options: string[]): string[] =>
      valuesOf(argv, ...options).flatMap((word) => pathsOf(word, cwd).find((path) => db.kind(path)) ?? []);
    return [
      ...named('-f', '--filename').filter((path) => db.kind(path) === 'file'),
      ...named('-k', '--kustomize').flatMap((folder) => kustomizationIn(db, folder) ?? []),
    ].map((to): Link => ({ from: at.file.path, to, kind: 'includes', at }));
  });
}
