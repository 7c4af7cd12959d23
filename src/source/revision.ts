import { git, GIT_MODES, gitBytes, gitFields } from './git.js';
import { overlayWorkspace, type MemoryEntry } from './overlay.js';
import { UsageError } from './usage-error.js';
import type { Workspace } from './workspace.js';

/** The commit at which HEAD left `ref`. */
export function mergeBase(root: string, ref: string): string {
  if (git(root, ['rev-parse', '--verify', '--quiet', 'HEAD']) === undefined)
    throw new UsageError('A base needs a git repository with at least one commit.');
  const commit = git(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
  if (commit === undefined) throw new UsageError(`git knows no revision "${ref}" here. Fetch it first.`);
  const base = git(root, ['merge-base', commit, 'HEAD']);
  if (base === undefined)
    throw new UsageError(`"${ref}" shares no commit with HEAD. In a shallow clone, fetch more history.`);
  return base;
}

/** A commit of the work tree at `root`. What differs from `head` comes from git's objects; nothing is written. */
export function revisionWorkspace(root: string, commit: string, head: Workspace): Workspace {
  const fields = gitFields(root, [
    'diff-index',
    '-z',
    '--raw',
    '--no-renames',
    '--no-abbrev',
    '--relative',
    commit,
    '--',
  ]);
  const untracked = gitFields(root, ['ls-files', '-z', '--others', '--exclude-standard']);
  if (!fields || !untracked) throw new UsageError(`git cannot read the revision ${commit}.`);

  const differing = fields.flatMap((field, at) => {
    if (at % 2 === 1) return [];
    const [mode = '', , object = ''] = field.slice(1).split(' ');
    return [{ path: fields[at + 1] ?? '', mode, object }];
  });
  const withBlob = differing.filter(({ mode }) => mode !== GIT_MODES.absent && mode !== GIT_MODES.submodule);
  const blobs = readBlobs(
    root,
    withBlob.map(({ object }) => object),
  );
  // A nested repository, listed with a slash, is no part of the change: a shared policy may be checked out there.
  const added = untracked.filter((path) => !path.endsWith('/'));
  const changes = new Map<string, MemoryEntry | null>(added.map((path) => [path, null]));
  for (const { path, mode, object } of differing) changes.set(path, treeEntry(mode, object, blobs.get(object)));
  return overlayWorkspace(head, changes);
}

/** What a row of a git tree stands for. */
export function treeEntry(mode: string, object: string, blob: Buffer | undefined): MemoryEntry | null {
  if (mode === GIT_MODES.submodule) return { submodule: object };
  if (!blob) return null;
  if (mode === GIT_MODES.link) return { link: blob.toString() };
  return mode === GIT_MODES.executable ? { executable: blob } : blob;
}

function readBlobs(root: string, objects: readonly string[]): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  if (objects.length === 0) return blobs;
  const output = gitBytes(root, ['cat-file', '--batch'], `${objects.join('\n')}\n`);
  if (!output) throw new UsageError('git cannot read the files of the base revision.');
  for (let at = 0; at < output.length;) {
    const start = output.indexOf('\n', at) + 1;
    const [object = '', , size] = output.toString('latin1', at, start - 1).split(' ');
    if (size === undefined)
      throw new UsageError(`git lacks the object ${object} of the base revision. Fetch it first.`);
    blobs.set(object, output.subarray(start, start + Number(size)));
    at = start + Number(size) + 1;
  }
  return blobs;
}
