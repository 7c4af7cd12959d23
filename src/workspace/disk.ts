import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { childOf, folderOf, isWithin, nameOf } from '../core/paths.js';
import { presentAmong, treeEntries } from './blobs.js';
import { GIT_MODES, GitFailure, gitFields, type TreeRow } from './git.js';
import { overlayStore, type Change } from './overlay.js';
import type { Content, EntryKind, Store } from './store.js';
import { UsageError } from '../core/usage-error.js';
import { Workspace } from './workspace.js';

/** What git would ignore in almost any repository; left out where there is no git to ask. */
export const TOOL_FOLDERS: ReadonlySet<string> = new Set(['node_modules', '.terraform', '.venv', '__pycache__']);

/** The git work tree that holds `path`, if any. */
export function workTreeOf(path: string): string | undefined {
  for (let folder = resolve(path); ; folder = dirname(folder)) {
    if (fs.existsSync(join(folder, '.git'))) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

export function isFolderOnDisk(path: string): boolean {
  return fs.statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}

/**
 * The files under `root`, with those that a sparse checkout leaves out read from git.
 * Those under `alsoIgnored` are discovered even if git ignores all of that path.
 * With `trackedOnly`, files that git would offer to add are absent, as they would be from a commit.
 */
export function diskWorkspace(root: string, alsoIgnored: readonly string[] = [], trackedOnly = false): Workspace {
  const listings = new Map<string, ReadonlyMap<string, EntryKind>>();
  const index = readIndex(root);
  let files: readonly string[] | undefined;

  function list(folder: string): ReadonlyMap<string, EntryKind> {
    let entries = listings.get(folder);
    if (!entries) listings.set(folder, (entries = readFolder(join(root, folder))));
    return entries;
  }

  function walk(folder: string): string[] {
    return [...list(folder)].flatMap(([name, kind]) => {
      if (kind !== 'folder') return [childOf(folder, name)];
      return TOOL_FOLDERS.has(name) ? [] : walk(childOf(folder, name));
    });
  }

  function discover(): string[] {
    if (index.files.length === 0) return walk('');
    const unseen = alsoIgnored.filter((path) => !index.files.some((file) => isWithin(file, path)));
    const extra = unseen
      .filter((path) => (workspace.kind(path) ?? workspace.linkText(path)) !== undefined)
      .flatMap((path) => (workspace.kind(path) === 'folder' ? walk(workspace.realPath(path) ?? path) : [path]));
    return [...new Set([...index.files, ...extra])];
  }

  const onDisk: Store = {
    list,
    files: () => (files ??= discover()),
    submodules: () => index.submodules,
    gitFailure: () => index.failure,
    read: (path, maxBytes) => readFile(`${root}/${path}`, maxBytes),
    linkText: (path) => fs.readlinkSync(join(root, path)).replaceAll('\\', '/'),
    isExecutable: (path) => (fs.statSync(join(root, path)).mode & 0o111) !== 0,
  };
  const leftOut = new Map([...index.sparse].filter(([path]) => !list(folderOf(path)).has(nameOf(path))));
  const absent = trackedOnly ? index.untracked.map((path): [string, Change] => [path, null]) : [];
  const changes = new Map([...absent, ...treeEntries(root, leftOut)]);
  const workspace = new Workspace({
    ...(changes.size > 0 ? overlayStore(onDisk, changes) : onDisk),
    write(path, bytes) {
      if (leftOut.has(path)) throw new UsageError(`${path} cannot be fixed: the sparse checkout leaves it out.`);
      replaceFile(join(root, path), bytes);
    },
  });
  return workspace;
}

interface Index {
  /** None outside a work tree, or where git ignores all of the root. */
  readonly files: readonly string[];
  readonly untracked: readonly string[];
  readonly submodules: ReadonlyMap<string, string>;
  /** What git does not keep in the work tree, or could not write there. */
  readonly sparse: ReadonlyMap<string, TreeRow>;
  readonly failure?: string;
}

const NO_INDEX: Index = { files: [], untracked: [], submodules: new Map(), sparse: new Map() };
/** Where one of these exists, the files alone give another verdict than the repository. */
const NEEDS_GIT = ['.gitmodules', '.git/info/sparse-checkout'];

function readIndex(root: string): Index {
  const workTree = workTreeOf(root);
  if (workTree === undefined) return NO_INDEX;
  try {
    return parseIndex(
      root,
      gitFields(root, ['ls-files', '-z', '-t', '--stage', '--deleted', '--others', '--exclude-standard']),
    );
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    if (NEEDS_GIT.some((path) => fs.existsSync(join(workTree, path))))
      throw new GitFailure(`Only git can read the submodules or the sparse checkout here, and ${error.message}`);
    return { ...NO_INDEX, failure: error.message };
  }
}

function parseIndex(root: string, rows: readonly string[]): Index {
  const files = new Set<string>();
  const submodules = new Map<string, string>();
  const sparse = new Map<string, TreeRow>();
  const deleted = new Map<string, TreeRow>();
  for (const row of rows) {
    // "? path" is untracked; anything else is "TAG MODE OBJECT STAGE<tab>path".
    const isTracked = !row.startsWith('?');
    const path = row.slice(isTracked ? row.indexOf('\t') + 1 : 2);
    const [tag, mode = '', object = ''] = isTracked ? row.split(' ', 3) : [];
    if (tag === 'S') sparse.set(path, { mode, object });
    if (tag === 'R' && mode !== GIT_MODES.submodule) deleted.set(path, { mode, object });
    if (mode === GIT_MODES.submodule) submodules.set(path, object);
    else if (!path.endsWith('/')) files.add(path);
  }
  // What git itself lacks was never checked out, so nobody has deleted it.
  const present =
    deleted.size > 0
      ? presentAmong(
          root,
          [...deleted.values()].map(({ object }) => object),
        )
      : undefined;
  for (const [path, row] of deleted) if (!present?.has(row.object)) sparse.set(path, row);
  const untracked = rows.filter((row) => row.startsWith('?') && !row.endsWith('/')).map((row) => row.slice(2));
  return { files: [...files], untracked, submodules, sparse };
}

function kindOf(entry: fs.Dirent): EntryKind {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'folder';
  return entry.isSymbolicLink() ? 'link' : 'other';
}

function readFolder(path: string): ReadonlyMap<string, EntryKind> {
  try {
    const entries = fs.readdirSync(path, { withFileTypes: true });
    return new Map(entries.filter(({ name }) => name !== '.git').map((entry) => [entry.name, kindOf(entry)]));
  } catch {
    return new Map();
  }
}

function readFile(path: string, maxBytes: number): Content {
  const descriptor = fs.openSync(path, 'r');
  try {
    const { size } = fs.fstatSync(descriptor);
    const bytes = Buffer.allocUnsafe(Math.min(size, maxBytes));
    return { bytes: bytes.subarray(0, fs.readSync(descriptor, bytes, 0, bytes.length, 0)), size };
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Only root may give a file away. */
function giveTo(path: string, { uid, gid }: fs.Stats): boolean {
  try {
    fs.chownSync(path, uid, gid);
    return true;
  } catch {
    return false;
  }
}

/** Replaces a file in one step where that keeps its owner, and otherwise writes over it. */
function replaceFile(path: string, bytes: Uint8Array): void {
  const draft = `${path}.${process.pid}.tmp`;
  const original = fs.statSync(path);
  fs.writeFileSync(draft, bytes, { flag: 'wx', mode: original.mode });
  try {
    if (giveTo(draft, original)) {
      fs.chmodSync(draft, original.mode);
      fs.renameSync(draft, path);
    } else fs.writeFileSync(path, bytes);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
