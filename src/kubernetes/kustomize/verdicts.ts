import { groupBy } from '../../core/collections.js';
import { folderOf, nameOf } from '../../core/paths.js';
import { spanOf } from '../../core/diagnostic.js';
import { filesWithRole } from '../../repo/files.js';
import { isGitIgnored } from '../../repo/ignored.js';
import { reasonToLeave } from '../../repo/scope.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { builders, foldersBuiltBy, foldersMeantToBeBuilt, isCommentedOut, isIdle } from './builders.js';
import { isCopiedIn } from './copies.js';
import { faults, type Fault } from './faults.js';
import { ownKustomizations } from './kustomization.js';

// Whether a fault matters depends on who builds the folder, and on what happens before the build.

const WRITES = /(?:>|\s-o|--output(?:-file)?|\b(?:tee|cp|mv|ln|touch|dest:|filename))[^\n]{0,300}/g;
const BEFORE_KNOWN_STEPS = /^.*(?:[${}()][^/]*|\.)\/|^\/|^[({]+|[)}]+$/g;
const TEMPLATE_ENDING =
  /\.(?:j2|jinja2?|tpl|tmpl|tftpl|template|gotmpl|example|sample|dist)(?=\.|$)|\.(?:in|enc|gpg|age)$/;

/** The paths that scripts write, from after their last variable or "..", by their last step. */
const writtenPaths = defineQuery('paths that scripts write', (db) => {
  const lines = filesWithRole(db, 'script', 'terraform').flatMap(({ text }) => text.match(WRITES) ?? []);
  const words = lines.flatMap((line) => line.match(/[\w./${}()-]+/g) ?? []);
  return groupBy(
    words.map((word) => word.replace(BEFORE_KNOWN_STEPS, '')),
    nameOf,
  );
});

/** Git ignores it, a script writes it, or its template is there. */
function mayBeMadeLater(db: Db, path: string): boolean {
  const name = nameOf(path);
  const hasTemplate = db.list(folderOf(path)).some((other) => other.replace(TEMPLATE_ENDING, '') === name);
  const isWritten = (word: string): boolean => `/${path}`.endsWith(`/${word}`) || word.endsWith(`/${path}`);
  return (
    isGitIgnored(db, path) ||
    hasTemplate ||
    (name.includes('.') && db.get(writtenPaths).get(name)?.some(isWritten) === true)
  );
}

const mentions = defineQuery('the repository mentions', (db, pattern: RegExp) =>
  filesWithRole(db, 'automation', 'docs').some(({ text }) => pattern.test(text)),
);

/** Flux and Fleet lift the limit, as the option does. */
const UNRESTRICTED = /LoadRestrictionsNone|load[_-]restrictor|toolkit\.fluxcd\.io|fleet\.cattle\.io/;

function isBuiltByTool(db: Db, folder: string): boolean {
  return (['flux', 'argo'] as const).some((tool) => db.get(foldersBuiltBy, tool).has(folder));
}

export const includedFolders = defineQuery('folders that a kustomization lists', (db): ReadonlySet<string> => {
  const includes = db.get(ownKustomizations).flatMap((kustomization) => kustomization.includes);
  return new Set(includes.flatMap(({ place }) => (place.is === 'folder' ? place.path : [])));
});

/** Argo CD up to 2.6, Flux before 2.0, or Kustomize itself. */
const BEFORE_VERSION_5 =
  /argoproj\/(?:argocd:|argo-cd\/)v(?:1|2\.[0-6])\.|fluxcd\/kustomize-controller:v0\.|kustomize(?:\/|%2F|:|_)v[34]\./;

export const pinsOldKustomize = defineQuery('a release before Kustomize 5 is pinned', (db) =>
  filesWithRole(db, 'yaml', 'script').some(({ text }) => BEFORE_VERSION_5.test(text)),
);

const COMMENTED_PATH = /^ *#[ #]*path: ["']?(?:\.\/)?([\w./-]*\w)/gm;

const commentedPaths = defineQuery('paths that are commented out', (db): ReadonlySet<string> => {
  const lines = filesWithRole(db, 'yaml').flatMap(({ text }) => [...text.matchAll(COMMENTED_PATH)]);
  return new Set(lines.map(([, path = '']) => path));
});

/** A kustomization that no root reaches breaks nothing until it is switched on again, or built by hand. */
function idleSeverity(db: Db, folder: string): 'warning' | 'notice' | undefined {
  if (!isIdle(db, folder)) return undefined;
  const isSwitchedOff = isBuiltByTool(db, folder) && !db.get(foldersMeantToBeBuilt).has(folder);
  return isCommentedOut(db, folder) || db.get(commentedPaths).has(folder) || isSwitchedOff ? 'notice' : 'warning';
}

/** The faults to report, each with the severity that its circumstances give it. */
export const judgedFaults = defineQuery('judged faults of Kustomize builds', (db): Fault[] =>
  db.get(faults).flatMap((fault) => {
    const { path } = spanOf(fault.at).file;
    if (reasonToLeave(db, path) !== undefined) return [];
    if (db.get(builders).some(({ folder, addsComponents }) => addsComponents && folder === fault.unmatchedIn))
      return [];
    if (fault.isAboveRoot && !isBuiltByTool(db, folderOf(path))) return [];
    if (fault.path !== undefined && mayBeMadeLater(db, fault.path)) return [];
    if (fault.entry !== undefined && isCopiedIn(db, folderOf(path), fault.entry)) return [];
    if (fault.kind === 'outside-folder' && db.get(mentions, UNRESTRICTED)) return [];
    if (fault.isForeign && !isBuiltByTool(db, folderOf(path)) && !db.get(includedFolders).has(folderOf(path)))
      return [];
    const isOptionElsewhere = fault.kind === 'outside-folder' && db.get(foldersBuiltBy, 'argo').has(folderOf(path));
    const severity =
      fault.isSinceVersion5 && db.get(pinsOldKustomize)
        ? 'notice'
        : (idleSeverity(db, fault.unmatchedIn ?? folderOf(path)) ?? (isOptionElsewhere ? 'warning' : undefined));
    return severity && fault.severity !== 'notice' ? { ...fault, severity } : fault;
  }),
);

export const kustomizationsUnderFlux = defineQuery('kustomizations that Flux builds', (db) =>
  db.get(ownKustomizations).filter(({ folder }) => db.get(foldersBuiltBy, 'flux').has(folder)),
);
