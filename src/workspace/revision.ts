import { treeEntries } from './blobs.js';
import { askGit, git, GIT_MODES, gitFields, type TreeRow } from './git.js';
import { overlayWorkspace, type Change } from './overlay.js';
import { isWithin } from '../core/paths.js';
import { UsageError } from '../core/usage-error.js';
import type { Workspace } from './workspace.js';

/** The commit at which HEAD left `ref`. */
export function mergeBase(root: string, ref: string): string {
  // Where git refuses the whole repository, this throws with its reason.
  git(root, ['rev-parse', '--git-dir']);
  if (askGit(root, ['rev-parse', '--verify', '--quiet', 'HEAD']) === undefined)
    throw new UsageError('A base needs a git repository with at least one commit.');
  const commit = askGit(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
  if (commit === undefined) throw new UsageError(`git knows no revision "${ref}" here. Fetch it first.`);
  const base = askGit(root, ['merge-base', commit, 'HEAD']);
  if (base === undefined)
    throw new UsageError(`"${ref}" shares no commit with HEAD. In a shallow clone, fetch more history.`);
  return base;
}

/** What `commit` has at each tracked path where the work tree may differ. */
export function differingRows(root: string, commit: string): Map<string, TreeRow> {
  const options = ['-z', '--raw', '--no-renames', '--no-abbrev', '--relative', '--ignore-submodules=dirty'];
  const fields = gitFields(root, ['diff-index', ...options, commit, '--']);
  return new Map(
    fields.flatMap((field, at): [string, TreeRow][] => {
      const [mode = '', , object = ''] = field.slice(1).split(' ');
      return at % 2 === 0 ? [[fields[at + 1] ?? '', { mode, object }]] : [];
    }),
  );
}

/** A commit of the work tree at `root`. What differs from `head` comes from git's objects; no file is changed. */
export function revisionWorkspace(root: string, commit: string, head: Workspace): Workspace {
  const untracked = gitFields(root, ['ls-files', '-z', '--others', '--exclude-standard']);
  // A nested repository, listed with a slash, is no part of the change: a shared policy may be checked out there.
  const added = untracked.filter((path) => !path.endsWith('/')).map((path): [string, Change] => [path, null]);
  return otherRevision(head, new Map([...added, ...treeEntries(root, differingRows(root, commit))]));
}

/** `head` with `changes`. What the head hides is hidden here too, or it would seem to have been deleted. */
export function otherRevision(head: Workspace, changes: ReadonlyMap<string, Change>): Workspace {
  const paths = [...changes.keys()];
  const movedOutOfSight = [...head.submodules.keys()].filter(
    (folder) => head.isHidden(folder) && paths.some((path) => path !== folder && isWithin(path, folder)),
  );
  const comparable = [...changes].flatMap(([path, change]): [string, Change][] => {
    if (movedOutOfSight.some((folder) => isWithin(path, folder))) return [];
    if (change === null || typeof change !== 'object' || !('blob' in change)) return [[path, change]];
    const blob = (): Buffer | undefined =>
      change.mode !== GIT_MODES.link && head.isHidden(path) ? undefined : change.blob();
    return [[path, { ...change, blob }]];
  });
  return overlayWorkspace(head, new Map(comparable));
}
