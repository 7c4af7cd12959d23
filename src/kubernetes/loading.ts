import { spanOf } from '../core/diagnostic.js';
import { extensionOf } from '../core/paths.js';
import type { SourceFile } from '../core/source-file.js';
import { stringAt } from '../core/value.js';
import { problems as problemSubject, type Problem } from '../formats/problem.js';
import { findDocuments } from '../repo/documents.js';
import { listChecked, listSkipped } from '../repo/listing.js';
import { noteUnknowns } from '../repo/placeholders.js';
import type { Db } from '../workspace/query.js';
import { manifestsIn, type Manifest } from './manifest.js';
import { isTemplate } from './templating.js';

const EXTENSIONS = new Set(['.yaml', '.yml', '.json']);
/** What a heredoc or a template may write that quotes a manifest without being one. */
const NOT_FOR_KUBECTL = new Set(['.md', '.txt', '.sh', '.bash', '.py', '.go', '.tf']);
const SEPARATOR = /^---(?!\S)/gm;
/** Also where the colon, the space after it or the indent has slipped. */
const YAML_KIND = /^([ \t]*)(?:- +)?"?kind"?(?: *: *| +(?=\w+\r?$))["']?(\w+)/gm;
const JSON_KIND = /"kind"\s*:\s*"(\w+)"/g;
/** ytt's annotations are comments, so its templates parse, but not to what is applied. */
const YTT = /#@ |^#@(?:overlay|data|yaml)\//m;

/** Named as a manifest, so that text which does not parse is a mistake rather than someone's notes. */
function isNamedAsManifest(file: SourceFile): boolean {
  const extension = extensionOf(file.derivation?.name ?? file.path);
  return EXTENSIONS.has(extension) || (file.derivation !== undefined && !NOT_FOR_KUBECTL.has(extension));
}

export function mayHoldManifests(file: SourceFile): boolean {
  return (
    !file.text.startsWith('#!/') && (isNamedAsManifest(file) || (!file.derivation && extensionOf(file.path) === ''))
  );
}

/** Whether text declares an object of one of these kinds, and does not merely refer to one. It need not parse. */
export function declaresKind(text: string, isWanted: (kind: string) => boolean): boolean {
  if (/^\s*\{\s*"/.test(text)) return [...text.matchAll(JSON_KIND)].some(([, kind = '']) => isWanted(kind));
  const margin = /^( *)[^\s#-]/m.exec(text)?.[1]?.length ?? 0;
  const kinds = [...text.matchAll(YAML_KIND)].map(([line, indent = '', kind = '']) => ({
    kind,
    isOutermost: indent.length <= margin + 1 && !line.includes('-'),
  }));
  const hasList = kinds.some(({ kind, isOutermost }) => isOutermost && kind.endsWith('List'));
  return kinds.some(({ kind, isOutermost }) => (isOutermost || hasList) && isWanted(kind));
}

/** The text of the document in which a problem lies. */
function documentAround(problem: Problem): string {
  const { file, start } = spanOf(problem.at);
  let from = 0;
  for (const { index } of file.text.matchAll(SEPARATOR)) {
    if (index >= start && index > from) return file.text.slice(from, index);
    from = index;
  }
  return file.text.slice(from);
}

/**
 * Reports why a file's own documents do not parse, unless it is a template or may be mere notes.
 * The result says whether they all parsed, as they do inside a heredoc wrapper, which is a fault too.
 */
export function reportProblems(
  file: SourceFile,
  problems: readonly Problem[],
  db: Db,
  owner: { readonly kind: string; isOwn(documentText: string): boolean },
): boolean {
  const own = problems.filter((problem) => problem.kind === 'limit' || owner.isOwn(documentAround(problem)));
  if (own.length === 0) return true;
  if (isTemplate(file.text) || !isNamedAsManifest(file)) {
    if (!file.derivation) listSkipped(db, file.path, 'it is a template or notes, not YAML as it stands');
    return false;
  }
  for (const problem of own) db.note(problemSubject, problem);
  listChecked(db, file.path, owner.kind);
  return own.every(({ kind }) => kind === 'heredoc');
}

/** The objects of one system. */
export interface ManifestOwner {
  /** What the report calls such a file. */
  readonly kind: string;
  /** Most such objects belong to applications, so the owner lists their files itself. */
  readonly isCommon?: boolean;
  /** Decides by text, for recognition and for a document that does not parse. */
  isOwn(text: string): boolean;
  owns(manifest: Manifest): boolean;
}

function isApplied({ root }: Manifest): boolean {
  const local = stringAt(root, 'metadata', 'annotations', 'config.kubernetes.io/local-config');
  return local === undefined || local.value === 'false';
}

/** Lists a file as checked and gives the owner's objects in it; gives nothing if they cannot be read. */
export function loadManifests(file: SourceFile, db: Db, owner: ManifestOwner): Manifest[] | undefined {
  if (file.text.includes('#@') && YTT.test(file.text)) {
    listSkipped(db, file.path, 'it is a ytt template');
    return undefined;
  }
  const { manifests, problems } = manifestsIn(file);
  if (!reportProblems(file, problems, db, owner)) return undefined;
  const own = manifests.filter((manifest) => owner.owns(manifest) && isApplied(manifest));
  if (own.length > 0 && !owner.isCommon) listChecked(db, file.path, owner.kind);
  if (!owner.isCommon) for (const { root } of own) noteUnknowns(db, root);
  return own;
}

/** The owner's objects in every file, heredoc and rendered template. */
export function findManifests(db: Db, owner: ManifestOwner): Manifest[] {
  const documents = findDocuments(db, (file) => mayHoldManifests(file) && owner.isOwn(file.text));
  return documents.flatMap((document) => loadManifests(document, db, owner) ?? []);
}
