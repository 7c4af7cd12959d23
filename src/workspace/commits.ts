import { treeEntries } from './blobs.js';
import { askGit, FETCH, git, gitFields, type TreeRow } from './git.js';
import { overlayWorkspace } from './overlay.js';
import { differingRows } from './revision.js';
import type { Workspace } from './workspace.js';

export function isCommitId(text: unknown): text is string {
  return typeof text === 'string' && /^([\da-f]{40}|[\da-f]{64})$/.test(text) && /[^0]/.test(text);
}

/** The commit that is checked out. It throws where git cannot say. */
export function headCommit(root: string): string {
  return git(root, ['rev-parse', '--verify', 'HEAD']);
}

/** Read from the commit itself, since `HEAD^` does not resolve at the edge of a shallow clone. */
export function parentsOf(root: string, commit: string): string[] {
  const [header = ''] = git(root, ['cat-file', 'commit', commit]).split('\n\n', 1);
  return header.split('\n').flatMap((line) => (line.startsWith('parent ') ? [line.slice('parent '.length)] : []));
}

/** Tracked files whose text differs from HEAD's by more than git's own conversions can explain. */
export function modifiedFiles(root: string, workspace: Workspace): string[] {
  const rows = differingRows(root, 'HEAD');
  const committed = overlayWorkspace(workspace, treeEntries(root, rows));
  const textIn = (revision: Workspace, path: string): string | undefined =>
    revision.linkText(path) ?? revision.read(path)?.text.replaceAll('\r\n', '\n');
  const differing = [...rows.keys()].filter((path) => textIn(workspace, path) !== textIn(committed, path));
  if (differing.length === 0) return [];
  const attributes = ['filter', 'ident', 'working-tree-encoding'];
  const fields = gitFields(root, ['check-attr', '-z', '--stdin', ...attributes], differing.join('\0'));
  // Each answer is a path, an attribute and its value.
  const converted = new Set(
    fields.filter((_, at) => at % 3 === 0 && !/^un(set|specified)$/.test(fields[at + 2] ?? '')),
  );
  return differing.filter((path) => !converted.has(path));
}

function isShallow(root: string): boolean {
  return git(root, ['rev-parse', '--is-shallow-repository']) === 'true';
}

/** The merge base, where the history is all here. A shallow clone could give an older commit. */
export function certainMergeBase(root: string, left: string, right: string): string | undefined {
  return isShallow(root) ? undefined : askGit(root, ['merge-base', left, right]);
}

/** The tip of a branch of `origin`: as it is now if git can ask, or else as the checkout fetched it. */
export function branchTip(root: string, branch: string): string | undefined {
  const ref = `refs/heads/${branch}`;
  const listed = askGit(root, ['ls-remote', '--upload-pack=git-upload-pack', 'origin', ref])?.split('\n');
  return (
    listed?.find((row) => row.endsWith(`\t${ref}`))?.split('\t')[0] ??
    askGit(root, ['rev-parse', '--verify', '-q', `refs/remotes/origin/${branch}`])
  );
}

/** Makes sure that the commit is here, by fetching it from `origin` if need be. It throws where git cannot. */
export function obtainCommit(root: string, commit: string): void {
  if (askGit(root, ['cat-file', '-e', `${commit}^{commit}`]) !== undefined) return;
  // A depth would cut short the history of a full clone, which later steps may need.
  git(root, [...FETCH, ...(isShallow(root) ? ['--depth=1'] : []), 'origin', commit]);
}

export function treeOf(root: string, commit: string): Map<string, TreeRow> {
  const rows = gitFields(root, ['ls-tree', '-r', '-z', commit]).map((row): [string, TreeRow] => {
    const tab = row.indexOf('\t');
    const [mode = '', , object = ''] = row.slice(0, tab).split(' ');
    return [row.slice(tab + 1), { mode, object }];
  });
  return new Map(rows);
}
