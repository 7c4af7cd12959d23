import { groupBy } from '../core/collections.js';
import { ancestorsOf, isWithin } from '../core/paths.js';
import type { Span } from '../core/source-file.js';
import type { StringValue } from '../core/value.js';
import { defineCollection, defineInput, defineQuery, type Db } from '../workspace/query.js';
import { setAsideByLayout } from './set-aside.js';

/** A cluster that the configuration spells out. Its paths are from the root, and exist. */
export interface DeclaredCluster {
  readonly name: string;
  readonly at: Span;
  /** Inventory sources, in the order of `-i`. */
  readonly inventory: readonly string[];
  readonly extraVars: readonly string[];
  /** Its other files, each with the role that the owner gave it, if any. */
  readonly files: ReadonlyMap<string, string | undefined>;
  readonly installer:
    | {
        readonly name: string;
        readonly version: string | undefined;
        readonly at: Span;
        readonly isNumberedAsKubernetes?: boolean;
      }
    | undefined;
  /** A host pattern for each role, where the owner's own playbooks install it. */
  readonly roles?: ReadonlyMap<string, StringValue>;
  readonly live: boolean;
}

/** What the user says of a revision, in the configuration and the options. */
export interface Scope {
  readonly declaredClusters: readonly DeclaredCluster[];
  readonly isExcluded: (path: string) => boolean;
  /** The paths that the user named. */
  readonly askedFor: readonly string[];
  /** Installer versions that override the repository's, by installer. */
  readonly installers: ReadonlyMap<string, string>;
}

export const scope = defineInput<Scope>('scope', {
  declaredClusters: [],
  isExcluded: () => false,
  askedFor: [],
  installers: new Map(),
});

export const declaredClusters = defineQuery('declared clusters', (db) => db.get(scope).declaredClusters);

const declarations = defineQuery('declarations by path', (db) =>
  groupBy(
    db
      .get(declaredClusters)
      .flatMap((cluster) =>
        [...cluster.inventory, ...cluster.extraVars, ...cluster.files.keys()].map((path) => ({ path, cluster })),
      ),
    ({ path }) => path,
  ),
);

/** The declared clusters that name this file, or a folder that holds it. They may share one, such as common groups. */
export function declaredClustersOf(db: Db, path: string): readonly DeclaredCluster[] {
  const byPath = db.get(declarations);
  return byPath.size === 0
    ? []
    : [path, ...ancestorsOf(path)].flatMap((step) => byPath.get(step) ?? []).map(({ cluster }) => cluster);
}

export function declaredClusterOf(db: Db, path: string): DeclaredCluster | undefined {
  return declaredClustersOf(db, path)[0];
}

export interface StatedRelease {
  readonly version: string;
  readonly evidence: string;
  readonly at?: Span;
}

/** The version that the user gives for an installer: by `--installer`, else in the declared cluster of `path`. */
export function statedRelease(db: Db, installer: string, path: string): StatedRelease | undefined {
  const version = db.get(scope).installers.get(installer);
  if (version !== undefined) return { version, evidence: `the installer option says ${installer}@${version}` };
  const declared = declaredClustersOf(db, path).find((cluster) => cluster.installer?.name === installer)?.installer;
  return declared?.version === undefined
    ? undefined
    : { version: declared.version, evidence: 'the configuration declares it', at: declared.at };
}

type ReasonToLeave = (path: string) => string | undefined;

/** Each says why a path in a copy of an upstream project is not the owner's. */
export const vendoredCopies = defineCollection<ReasonToLeave>('vendored copies');

/** Naming a path inside a vendored copy says that it is the owner's. Naming a folder that holds the copy does not. */
function unlessAskedFor(reasonFor: ReasonToLeave, askedFor: readonly string[]): ReasonToLeave {
  const owned = askedFor.filter((path) => reasonFor(path) !== undefined);
  return (path) => (owned.some((asked) => isWithin(path, asked)) ? undefined : reasonFor(path));
}

const reasonsToLeave = defineQuery('reasons to leave', (db) => {
  const { askedFor } = db.get(scope);
  const vendored = db.get(vendoredCopies).map((reasonFor) => unlessAskedFor(reasonFor, askedFor));
  return [...vendored, setAsideByLayout(db, askedFor)];
});

export const EXCLUDED = 'the configuration excludes it';

/** Why discovery leaves a path alone (excluded, a sample, vendored), if it does. */
export function reasonToLeave(db: Db, path: string): string | undefined {
  if (db.get(scope).isExcluded(path)) return EXCLUDED;
  if (declaredClusterOf(db, path)) return undefined;
  for (const reasonFor of db.get(reasonsToLeave)) {
    const reason = reasonFor(path);
    if (reason !== undefined) return reason;
  }
  return undefined;
}
