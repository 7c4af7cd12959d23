import { groupBy } from '../../core/collections.js';
import { ancestorsOf } from '../../core/paths.js';
import { itemsAt, stringAt, valueAt, type Value } from '../../core/value.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { groupOf } from '../gitops/objects.js';
import { holdsClaims, normalUrl, type Claim } from '../gitops/own-source.js';
import { declaredKustomizations, declaredObjects, operatorSyncs, SOURCE_GROUP } from './declared.js';

/** What `flux bootstrap` and the Flux Operator call the source, the root Kustomization and their namespace. */
export const BOOTSTRAP_NAME = 'flux-system';

/** A source that is this repository. */
export interface OwnSource {
  /** The folder at which it starts: an artifact may be packed from a subfolder. */
  readonly root: string;
  /** It holds these very files: it is no artifact, pins no revision, and includes no other repository. */
  readonly isExact: boolean;
  readonly ignore: string | undefined;
}

/** Of a `sourceRef`, or of the operator's `sync`. */
export function sourceKey(reference: Value | undefined): string {
  return `${stringAt(reference, 'kind')?.value ?? 'GitRepository'}/${stringAt(reference, 'name')?.value ?? BOOTSTRAP_NAME}`;
}

function isMainLine(spec: Value | undefined): boolean {
  const ref = valueAt(spec, 'ref');
  const branch = (stringAt(ref) ?? stringAt(ref, 'name') ?? stringAt(ref, 'branch'))?.value ?? 'main';
  const isPinned = ['tag', 'semver', 'commit'].some((key) => valueAt(ref, key));
  return !isPinned && /^(?:refs\/heads\/)?(?:main|master|trunk)$/.test(branch) && itemsAt(spec, 'include').length === 0;
}

function claimsBySource(db: Db): Map<string, Claim[]> {
  const uses = [
    ...db
      .get(declaredKustomizations)
      .map(({ root }) => [valueAt(root, 'spec', 'sourceRef'), stringAt(root, 'spec', 'path')] as const),
    ...db.get(operatorSyncs).map((sync) => [sync, stringAt(sync, 'path')] as const),
  ];
  const claims = uses.flatMap(([source, path]) =>
    path ? { key: sourceKey(source), path: path.value, by: path.file.path } : [],
  );
  return groupBy(claims, ({ key }) => key);
}

const declaredSources = defineQuery('declared Flux sources', (db) =>
  db.get(declaredObjects).filter((object) => groupOf(object) === SOURCE_GROUP),
);
export const artifactGenerators = defineQuery('declared artifact generators', (db) =>
  db.get(declaredObjects).filter(({ kind }) => kind === 'ArtifactGenerator'),
);

const directSources = defineQuery('Flux sources that fetch this repository', (db): ReadonlyMap<string, OwnSource> => {
  const specs = groupBy(
    [
      ...db
        .get(declaredSources)
        .map(({ kind, name = '', root }) => ({ key: `${kind}/${name}`, spec: valueAt(root, 'spec') })),
      ...db.get(operatorSyncs).map((spec) => ({ key: sourceKey(spec), spec })),
    ],
    ({ key }) => key,
  );
  const specsOf = (key: string): (Value | undefined)[] => specs.get(key)?.map(({ spec }) => spec) ?? [];
  const urlsOf = (key: string): string[] => [
    ...new Set(
      specsOf(key)
        .flatMap((spec) => stringAt(spec, 'url')?.value ?? [])
        .map(normalUrl),
    ),
  ];
  const claims = claimsBySource(db);

  function rootOf(key: string, own: readonly Claim[]): string | undefined {
    const isBootstrap = key.endsWith(`/${BOOTSTRAP_NAME}`);
    if (key.startsWith('GitRepository/')) return holdsClaims(db, own, '', isBootstrap) ? '' : undefined;
    if (!isBootstrap && own.length < 2) return undefined;
    return ancestorsOf(own[0]?.by ?? '').findLast((root) => holdsClaims(db, own, root));
  }

  const roots = new Map([...claims].map(([key, own]) => [key, rootOf(key, own)]));
  const bootstrap = `GitRepository/${BOOTSTRAP_NAME}`;
  const ownUrls = roots.get(bootstrap) === '' ? urlsOf(bootstrap) : [];
  return new Map(
    [...roots].flatMap(([key, voted]): [string, OwnSource][] => {
      const isGit = key.startsWith('GitRepository/');
      const urls = urlsOf(key);
      // Where the repository's address is known, it decides.
      const byUrl = urls.some((url) => ownUrls.includes(url)) ? '' : undefined;
      const root = isGit && ownUrls.length > 0 && urls.length > 0 ? byUrl : voted;
      if (root === undefined) return [];
      const isExact = isGit && urls.length <= 1 && specsOf(key).every(isMainLine);
      // Clusters may each have a source of this name, and leave out one another's folders.
      const [ignore, ...others] = new Set(specsOf(key).map((spec) => stringAt(spec, 'ignore')?.value));
      return [[key, { root, isExact, ignore: others.length === 0 ? ignore : undefined }]];
    }),
  );
});

/** The artifacts that an ArtifactGenerator copies out of this repository with their paths unchanged. */
function copiedSources(db: Db): [string, OwnSource][] {
  return db.get(artifactGenerators).flatMap(({ root }) =>
    itemsAt(root, 'spec', 'artifacts').flatMap((artifact): [string, OwnSource][] => {
      const [alias, ...others] = new Set(itemsAt(artifact, 'copy').map(aliasCopiedInPlace));
      const input = itemsAt(root, 'spec', 'sources').find((source) => stringAt(source, 'alias')?.value === alias);
      const source = input && others.length === 0 ? db.get(directSources).get(sourceKey(input)) : undefined;
      return source
        ? [[`ExternalArtifact/${stringAt(artifact, 'name')?.value ?? ''}`, { ...source, isExact: false }]]
        : [];
    }),
  );
}

function aliasCopiedInPlace(copy: Value): string | undefined {
  const [from, to] = ['from', 'to'].map((key) =>
    /^@([\w-]+)\/([^*]*)(?:\*\*)?$/.exec(stringAt(copy, key)?.value ?? ''),
  );
  return from?.[2] === to?.[2] && !valueAt(copy, 'exclude') ? from?.[1] : undefined;
}

/** By kind and name. A source that is not here is another repository, or cannot be told from one. */
export const ownSources = defineQuery(
  'own Flux sources',
  (db): ReadonlyMap<string, OwnSource> => new Map([...db.get(directSources), ...copiedSources(db)]),
);
