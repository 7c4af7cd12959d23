import { git, gitFields } from './git.js';

/** A row of a git tree. */
export interface TreeRow {
  readonly mode: string;
  readonly object: string;
}

export function isCommitId(text: unknown): text is string {
  return typeof text === 'string' && /^([\da-f]{40}|[\da-f]{64})$/.test(text) && /[^0]/.test(text);
}

/** The commit that is checked out, if `root` is the top of a work tree that git can read. */
export function headCommit(root: string): string | undefined {
  return git(root, ['rev-parse', '--show-prefix']) === ''
    ? git(root, ['rev-parse', '--verify', '-q', 'HEAD'])
    : undefined;
}

/** Read from the commit itself, since `HEAD^` does not resolve at the edge of a shallow clone. */
export function parentsOf(root: string, commit: string): string[] {
  const [header = ''] = (git(root, ['cat-file', 'commit', commit]) ?? '').split('\n\n', 1);
  return header.split('\n').flatMap((line) => (line.startsWith('parent ') ? [line.slice('parent '.length)] : []));
}

/** Tracked files that differ from HEAD. */
export function modifiedFiles(root: string): string[] {
  return (
    gitFields(root, ['diff', '-z', '--name-only', '--no-renames', '--ignore-submodules=dirty', 'HEAD', '--']) ?? []
  );
}

function isShallow(root: string): boolean {
  return git(root, ['rev-parse', '--is-shallow-repository']) === 'true';
}

/** The merge base, where the history is all here. A shallow clone could give an older commit. */
export function certainMergeBase(root: string, left: string, right: string): string | undefined {
  return isShallow(root) ? undefined : git(root, ['merge-base', left, right]);
}

/** Whether the commit is here, after fetching it from `origin` if need be. No branch or file changes. */
export function obtainCommit(root: string, commit: string): boolean {
  const isHere = (): boolean => git(root, ['cat-file', '-e', `${commit}^{commit}`]) !== undefined;
  if (isHere()) return true;
  const giveUpWhenStalled = ['-c', 'http.lowSpeedLimit=1000', '-c', 'http.lowSpeedTime=30'];
  // A depth would cut short the history of a full clone, which later steps may need.
  const depth = isShallow(root) ? ['--depth=1'] : [];
  git(root, [...giveUpWhenStalled, 'fetch', '-q', '--no-tags', '--no-recurse-submodules', ...depth, 'origin', commit]);
  return isHere();
}

export function treeOf(root: string, commit: string): Map<string, TreeRow> | undefined {
  const rows = gitFields(root, ['ls-tree', '-r', '-z', commit])?.map((row): [string, TreeRow] => {
    const tab = row.indexOf('\t');
    const [mode = '', , object = ''] = row.slice(0, tab).split(' ');
    return [row.slice(tab + 1), { mode, object }];
  });
  return rows && new Map(rows);
}
