import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { GIT_MODES, gitFields } from './git.js';
import { childOf } from './paths.js';
import type { Content, EntryKind, Store } from './store.js';
import { Workspace } from './workspace.js';

/** What git would ignore in almost any repository; left out where there is no git to ask. */
const TOOL_FOLDERS = new Set(['node_modules', '.terraform', '.venv', '__pycache__']);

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

/** The files under `root`. Those under `alsoIgnored` are discovered even if git ignores all of that path. */
export function diskWorkspace(root: string, alsoIgnored: readonly string[] = []): Workspace {
  const listings = new Map<string, ReadonlyMap<string, EntryKind>>();
  let index: Index | undefined;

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

  function readIndex(): Index {
    const known = gitIndex(root);
    if (!known) return { files: walk(''), submodules: new Map() };
    const unseen = alsoIgnored.filter(
      (path) => !known.files.some((file) => file === path || file.startsWith(`${path}/`)),
    );
    const extra = unseen
      .filter((path) => path !== '' && (workspace.kind(path) ?? workspace.linkText(path)) !== undefined)
      .flatMap((path) => (workspace.kind(path) === 'folder' ? walk(workspace.realPath(path) ?? path) : [path]));
    return { ...known, files: [...new Set([...known.files, ...extra])] };
  }

  const store: Store = {
    list,
    files: () => (index ??= readIndex()).files,
    submodules: () => (index ??= readIndex()).submodules,
    read: (path, maxBytes) => readFile(`${root}/${path}`, maxBytes),
    linkText: (path) => fs.readlinkSync(join(root, path)).replaceAll('\\', '/'),
    isExecutable: (path) => (fs.statSync(join(root, path)).mode & 0o111) !== 0,
    write: (path, bytes) => replaceFile(join(root, path), bytes),
  };
  const workspace = new Workspace(store);
  return workspace;
}

interface Index {
  readonly files: readonly string[];
  readonly submodules: ReadonlyMap<string, string>;
}

function gitIndex(root: string): Index | undefined {
  if (workTreeOf(root) === undefined) return undefined;
  const rows = gitFields(root, ['ls-files', '-z', '-t', '--stage', '--others', '--exclude-standard']);
  if (!rows?.length) return undefined;
  const files = new Set<string>();
  const submodules = new Map<string, string>();
  for (const row of rows) {
    // "? path" is untracked; anything else is "TAG MODE OBJECT STAGE<tab>path".
    const path = row.slice(row.startsWith('?') ? 2 : row.indexOf('\t') + 1);
    if (row.startsWith(GIT_MODES.submodule, 2) && !row.startsWith('?')) submodules.set(path, row.split(' ')[2] ?? '');
    else if (!path.endsWith('/')) files.add(path);
  }
  return { files: [...files], submodules };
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
