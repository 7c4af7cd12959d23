import { groupBy } from '../../core/collections.js';
import { entriesAt, isEmpty, itemsAt, stringAt, valueAt, type StringValue, type Value } from '../../core/value.js';
import { findFiles } from '../../repo/documents.js';
import { hasRole } from '../../repo/files.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { isKind } from '../gitops/objects.js';
import { holdsClaims, normalUrl } from '../gitops/own-source.js';
import { manifestsIn, type Manifest } from '../manifest.js';

export const isApplication = (object: Manifest): boolean => isKind(object, 'argoproj.io', 'Application');
export const isApplicationSet = (object: Manifest): boolean => isKind(object, 'argoproj.io', 'ApplicationSet');
export const isProject = (object: Manifest): boolean => isKind(object, 'argoproj.io', 'AppProject');

const SIGNS = [/^apiVersion: *["']?argoproj\.io\//m, /^kind: *["']?App(?:lication|Project)/m];

/** The objects in the owner's Argo CD files as they are written, whether or not anything applies them. */
export const declaredArgoObjects = defineQuery('declared Argo CD objects', (db) =>
  findFiles(db, ({ path, text }) => hasRole(path, 'yaml') && SIGNS.every((sign) => sign.test(text))).flatMap(
    (file) => manifestsIn(file).manifests,
  ),
);

/** `sources` replaces `source`. */
export function sourcesIn(spec: Value | undefined): readonly Value[] {
  const [several, one] = [itemsAt(spec, 'sources'), valueAt(spec, 'source')];
  return several.length > 0 || one?.kind !== 'map' ? several : [one];
}

function gitGeneratorsIn(holder: Value | undefined): Value[] {
  return itemsAt(holder, 'generators')
    .flatMap((generator) => [...entriesAt(generator)])
    .flatMap(([kind, { value }]) => (kind === 'git' ? [value] : gitGeneratorsIn(value)));
}

/** The paths that an object says each repository holds; of a pattern or a template, the folders before its first variable part. */
function claimsOf({ written }: Manifest): { url: string; path: string; by: string }[] {
  const spec = valueAt(written, 'spec');
  const sources = sourcesIn(valueAt(spec, 'template', 'spec') ?? spec);
  const valueFiles = sources
    .flatMap((source) => itemsAt(source, 'helm', 'valueFiles'))
    .flatMap((item) => stringAt(item)?.value ?? []);
  const pathsIn = (source: Value): string[] => {
    const prefix = `$${stringAt(source, 'ref')?.value ?? ''}/`;
    return [
      ...[source, ...itemsAt(source, 'directories'), ...itemsAt(source, 'files')].flatMap(
        (item) => stringAt(item, 'path')?.value ?? [],
      ),
      ...valueFiles.filter((file) => file.startsWith(prefix)).map((file) => file.slice(prefix.length)),
    ];
  };
  return [...sources, ...gitGeneratorsIn(spec)].flatMap((source) => {
    const url = stringAt(source, 'repoURL')?.value;
    if (url === undefined || url.includes('{{') || valueAt(source, 'chart')) return [];
    return pathsIn(source).map((path) => {
      const names = path.split('/');
      const variable = names.findIndex((name) => /[*?[{]/.test(name));
      return {
        url: normalUrl(url),
        path: names.slice(0, variable < 0 ? undefined : variable).join('/'),
        by: source.file.path,
      };
    });
  });
}

const ownUrls = defineQuery('addresses of this repository', (db): ReadonlySet<string> => {
  const byUrl = groupBy(db.get(declaredArgoObjects).flatMap(claimsOf), ({ url }) => url);
  return new Set([...byUrl].filter(([, claims]) => holdsClaims(db, claims)).map(([url]) => url));
});

const MAIN_LINE = /^(?:HEAD|(?:refs\/heads\/)?(?:main|master|trunk))$/;

/** Whether an address and a revision name these very files. */
export function isOwnRevision(db: Db, url: StringValue | undefined, revision: Value | undefined): boolean {
  const isCurrent = isEmpty(revision) || MAIN_LINE.test(stringAt(revision)?.value ?? '');
  return url !== undefined && isCurrent && db.get(ownUrls).has(normalUrl(url.value));
}
