import { mapValue } from '../../core/make-value.js';
import { childOf, resolveInside } from '../../core/paths.js';
import { entriesAt, isEmpty, stringAt, valueAt, type Value } from '../../core/value.js';
import { kustomizationIn } from '../../repo/files.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { buildOf, isAbsent } from '../gitops/folders.js';
import { transform } from '../kustomize/index.js';
import { readYaml } from '../kustomize/reading.js';
import { manifestsOf } from '../manifest.js';
import { globOf } from '../gitops/glob.js';
import type { Build, Gap } from '../target.js';
import { isOwnRevision } from './declared.js';

/** What one source of an Application gives. */
export interface SourceContent extends Build {
  readonly source: Value;
  readonly type: 'remote' | 'reference' | 'absent' | 'unknown' | 'helm' | 'kustomize' | 'directory';
  readonly folder?: string;
  readonly entries: readonly string[];
}

const MANIFEST_NAME = /\.(?:ya?ml|json|jsonnet)$/;
const KUSTOMIZE_SETTINGS = [
  'namespace',
  'namePrefix',
  'nameSuffix',
  'patches',
  'components',
  'commonLabels',
  'commonAnnotations',
];

export function isOwnSource(db: Db, source: Value): boolean {
  return !valueAt(source, 'chart') && isOwnRevision(db, stringAt(source, 'repoURL'), valueAt(source, 'targetRevision'));
}

export function manifestFilesIn(db: Db, folder: string, recurses: boolean): string[] {
  return db.list(folder).flatMap((name) => {
    const path = childOf(folder, name);
    if (db.kind(path) !== 'folder') return MANIFEST_NAME.test(name) ? [path] : [];
    return recurses && name !== '.git' && db.linkText(path) === undefined ? manifestFilesIn(db, path, true) : [];
  });
}

export function recurses(source: Value): boolean {
  const recurse = valueAt(source, 'directory', 'recurse');
  return recurse?.kind === 'boolean' && recurse.value;
}

/** Argo CD passes over a file that does not look like a manifest. */
function isRendered(db: Db, path: string): boolean {
  const text = db.read(path)?.text ?? '';
  return (
    ['apiVersion', 'kind', 'metadata'].every((key) => text.includes(key)) &&
    !text.includes('+argocd:skip-file-rendering')
  );
}

/** Without Kustomize, an object may go by `generateName`, and the last of two equal keys wins. */
const plainFile = defineQuery('a manifest that Argo CD reads', (db, path: string): Build => {
  const file = db.read(path);
  const documents = file && readYaml(db, file, 'plain-manifest');
  return {
    objects: documents?.flatMap(manifestsOf) ?? [],
    gaps: file && !documents ? [{ kind: 'broken', at: file.span(0, 0) }] : [],
  };
});

function plainBuildOf(db: Db, paths: readonly string[]): Build {
  const builds = paths.map((path) => db.get(plainFile, path));
  return { objects: builds.flatMap(({ objects }) => objects), gaps: builds.flatMap(({ gaps }) => gaps) };
}

function directoryFiles(db: Db, source: Value, folder: string): string[] | undefined {
  const [includes, excludes] = ['include', 'exclude'].map((key) => {
    const pattern = valueAt(source, 'directory', key);
    return isEmpty(pattern) ? () => key === 'include' : globOf(stringAt(pattern)?.value ?? '', 'anywhere');
  });
  if (!includes || !excludes) return undefined;
  return manifestFilesIn(db, folder, recurses(source)).filter((path) => {
    const relative = path.slice(folder === '' ? 0 : folder.length + 1);
    return includes(relative) && !excludes(relative);
  });
}

export function contentOf(db: Db, source: Value): SourceContent {
  const path = valueAt(source, 'path');
  const at = path ?? valueAt(source, 'chart') ?? source;
  const nothing = { source, entries: [], objects: [], gaps: [] };
  const unseen = (type: SourceContent['type'], kind: Gap['kind']): SourceContent => ({
    ...nothing,
    type,
    gaps: [{ kind, at }],
  });
  if (valueAt(source, 'chart')) return unseen('helm', 'chart');
  if (!path) return { ...nothing, type: 'reference' };
  if (!isOwnSource(db, source)) return unseen('remote', 'remote');
  if (path.kind !== 'string') return unseen('unknown', 'unsupported');
  const folder = resolveInside('', path.value);
  if (folder === undefined || isAbsent(db, folder) || db.kind(folder) === 'file')
    return { ...unseen('absent', 'broken'), folder };
  if (db.kind(folder) !== 'folder' || valueAt(source, 'plugin')) return unseen('unknown', 'unsupported');

  if (db.kind(childOf(folder, 'Chart.yaml')) === 'file' && isEmpty(valueAt(source, 'kustomize'))) {
    // A template without an action is applied as it stands.
    const entries = manifestFilesIn(db, childOf(folder, 'templates'), true).filter(
      (file) => isRendered(db, file) && db.read(file)?.text.includes('{{') === false && !file.includes('/_'),
    );
    const { objects, gaps } = plainBuildOf(db, entries);
    return { source, type: 'helm', folder, entries, objects, gaps: [...gaps, { kind: 'chart', at }] };
  }

  const kustomization = kustomizationIn(db, folder);
  if (kustomization !== undefined && !recurses(source) && !valueAt(source, 'directory', 'include')) {
    const given = [...entriesAt(source, 'kustomize')].filter(([name]) => KUSTOMIZE_SETTINGS.includes(name));
    const settings =
      given.length > 0
        ? mapValue(
            source,
            given.map(([, { key, value }]) => [key, value]),
          )
        : undefined;
    const build = buildOf(db, [kustomization]);
    const { objects, gaps } = settings ? transform(db, build, settings, folder, true) : build;
    return { source, type: 'kustomize', folder, entries: [kustomization], objects, gaps };
  }

  const files = directoryFiles(db, source, folder);
  if (!files) return unseen('unknown', 'unsupported');
  const entries = files.filter((file) => !file.endsWith('.jsonnet') && isRendered(db, file));
  const { objects, gaps } = plainBuildOf(db, entries);
  // Jsonnet, or a plugin that finds its own folders, may make more.
  const isOpaque = entries.length === 0 || files.some((file) => file.endsWith('.jsonnet'));
  return {
    source,
    type: 'directory',
    folder,
    entries,
    objects,
    gaps: isOpaque ? [...gaps, { kind: 'unsupported', at }] : gaps,
  };
}
