import { GIT_MODES } from './git.js';
import { ancestorsOf, childOf, folderOf, nameOf } from '../core/paths.js';
import { ContentMissing, type EntryKind, type Store } from './store.js';
import { Workspace } from './workspace.js';

/** A file's text or bytes, a symbolic link, an executable file, or a submodule with its commit. */
export type MemoryEntry =
  | string
  | Uint8Array
  | { readonly link: string }
  | { readonly executable: string | Uint8Array }
  | { readonly submodule: string };

/** A file or link of a git tree. `blob` gives nothing where its content cannot be had. */
interface StoredEntry {
  readonly mode: string;
  readonly blob: () => Buffer | undefined;
}

/** What takes the place of a path; null removes it. */
export type Change = MemoryEntry | StoredEntry | null;

const NOTHING: Store = {
  files: () => [],
  submodules: () => new Map(),
  list: () => new Map(),
  read: (path) => {
    throw new Error(`no file ${path}`);
  },
  linkText: () => '',
  isExecutable: () => false,
};

/** A repository that exists only in memory, keyed by path from the root. */
export function memoryWorkspace(files: Readonly<Record<string, MemoryEntry>>): Workspace {
  const entries = new Map<string, MemoryEntry | null>(Object.entries(files));
  return new Workspace({ ...overlayStore(NOTHING, entries), write: (path, bytes) => entries.set(path, bytes) });
}

/** `under` with some paths replaced or, where the entry is null, absent. Unchanged files are read and parsed once for both. */
export function overlayWorkspace(under: Workspace, changes: ReadonlyMap<string, Change>): Workspace {
  const movedSubmodules = new Set([...under.submodules.keys()].filter((path) => changes.has(path)));
  const store = overlayStore(under.store, changes);
  // What is checked out in a submodule belongs to the other revision's pin.
  const list: Store['list'] = (folder) => (movedSubmodules.has(folder) ? new Map() : store.list(folder));
  return new Workspace({ ...store, list }, (path) => (changes.has(path) ? undefined : under));
}

function isSpecial(entry: Change | undefined): entry is Exclude<Change, string | Uint8Array | null> {
  return typeof entry === 'object' && entry !== null && !ArrayBuffer.isView(entry);
}

function kindOf(entry: NonNullable<Change>): EntryKind {
  if (isSpecial(entry) && 'blob' in entry) return entry.mode === GIT_MODES.link && entry.blob() ? 'link' : 'file';
  if (!isSpecial(entry) || 'executable' in entry) return 'file';
  return 'link' in entry ? 'link' : 'folder';
}

function contentOf(entry: NonNullable<Change>): string | Uint8Array | undefined {
  if (!isSpecial(entry)) return entry;
  if ('blob' in entry) return entry.blob();
  return 'executable' in entry ? entry.executable : '';
}

export function overlayStore(under: Store, changes: ReadonlyMap<string, Change>): Store {
  const touched = new Map<string, Set<string>>();
  const submodules = new Map(under.submodules());
  for (const [path, entry] of changes) {
    for (const step of [path, ...ancestorsOf(path).slice(0, -1)]) {
      touched.set(folderOf(step), (touched.get(folderOf(step)) ?? new Set<string>()).add(nameOf(step)));
    }
    if (isSpecial(entry) && 'submodule' in entry) submodules.set(path, entry.submodule);
    else submodules.delete(path);
  }

  function list(folder: string): ReadonlyMap<string, EntryKind> {
    const names = touched.get(folder);
    if (!names) return under.list(folder);
    const entries = new Map(under.list(folder));
    for (const name of names) {
      const path = childOf(folder, name);
      const entry = changes.get(path) ?? undefined;
      if (entry !== undefined) entries.set(name, kindOf(entry));
      else if (touched.has(path) && list(path).size > 0) entries.set(name, 'folder');
      else entries.delete(name);
    }
    return entries;
  }

  return {
    list,
    gitFailure: () => under.gitFailure?.(),
    submodules: () => submodules,
    files: () => [
      ...under.files().filter((path) => !changes.has(path)),
      ...[...changes].filter(([, entry]) => entry !== null && kindOf(entry) !== 'folder').map(([path]) => path),
    ],
    read(path, maxBytes) {
      const entry = changes.get(path) ?? undefined;
      if (entry === undefined) return under.read(path, maxBytes);
      const content = contentOf(entry);
      if (content === undefined) throw new ContentMissing();
      const bytes = typeof content === 'string' ? Buffer.from(content) : content;
      return { bytes: bytes.subarray(0, maxBytes), size: bytes.length };
    },
    linkText(path) {
      const entry = changes.get(path);
      if (isSpecial(entry) && 'blob' in entry) return entry.blob()?.toString() ?? '';
      return isSpecial(entry) && 'link' in entry ? entry.link : under.linkText(path);
    },
    isExecutable(path) {
      const entry = changes.get(path);
      if (isSpecial(entry) && 'blob' in entry) return entry.mode === GIT_MODES.executable;
      return entry === undefined ? under.isExecutable(path) : isSpecial(entry) && 'executable' in entry;
    },
  };
}
