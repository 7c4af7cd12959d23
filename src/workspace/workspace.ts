import { compareText } from '../core/collections.js';
import { decode } from '../core/encoding.js';
import { LIMITS } from '../core/limits.js';
import { childOf, folderOf, nameOf } from '../core/paths.js';
import { SourceFile } from '../core/source-file.js';
import { ContentMissing, type EntryKind, type Store } from './store.js';

export type UnreadableCause =
  'missing' | 'dangling' | 'outside' | 'special' | 'binary' | 'too-large' | 'denied' | 'hidden';

export interface Unreadable {
  readonly cause: UnreadableCause;
  /** Completes "skipped: ...". */
  readonly reason: string;
}

const REASONS: Record<UnreadableCause, string> = {
  missing: 'there is no such file',
  dangling: 'it is a link that leads nowhere',
  outside: 'it is a link that leaves the repository',
  special: 'it is not a regular file',
  binary: 'it is binary or encrypted, not text',
  'too-large': `it is larger than the file size limit of ${LIMITS.fileBytes / 2 ** 20} MiB`,
  denied: 'it cannot be opened',
  hidden: 'a sparse checkout or a partial clone leaves it out, and git cannot fetch it',
};

const IN_SUBMODULE: Unreadable = { cause: 'hidden', reason: 'its submodule is not checked out' };

function unreadable(cause: UnreadableCause): Unreadable {
  return { cause, reason: REASONS[cause] };
}

/**
 * One revision of a repository. It follows links itself and only inside the root, and reads each file once.
 * Nothing else touches files, so a checkout, a base revision and a tree in memory take one path.
 */
export class Workspace {
  /** @internal */
  readonly store: Store;
  private readonly twinOf: ((path: string) => Workspace | undefined) | undefined;
  private readonly listings = new Map<string, ReadonlyMap<string, EntryKind>>();
  private readonly realFolders = new Map<string, string | Unreadable>();
  private readonly texts = new Map<string, SourceFile | Unreadable>();
  private sortedFiles: readonly string[] | undefined;

  /** @internal `twinOf` names another workspace that holds the same file, so that both share its text and what was parsed from it. */
  constructor(store: Store, twinOf?: (path: string) => Workspace | undefined) {
    this.store = store;
    this.twinOf = twinOf;
  }

  /** Every file and link that discovery looks at, sorted. The other methods also see what git ignores, as an installer would. */
  get files(): readonly string[] {
    return (this.sortedFiles ??= this.store.files().toSorted(compareText));
  }

  /** @internal Submodule folders and the commits that they are pinned to. */
  get submodules(): ReadonlyMap<string, string> {
    return this.store.submodules();
  }

  /** @internal The path with every link resolved, if it exists inside the root. */
  realPath(path: string): string | undefined {
    const real = this.resolve(path);
    return typeof real === 'string' ? real : undefined;
  }

  /** @internal What is at the end of any links. A submodule that is not checked out must not pass for an empty folder. */
  kind(path: string): EntryKind | undefined {
    const real = this.realPath(path);
    if (real === undefined) return undefined;
    return this.isEmptySubmodule(real) ? 'other' : this.entryKind(real);
  }

  /** @internal The names in a folder, sorted; none if it is not one. */
  list(folder: string): readonly string[] {
    const real = this.realPath(folder);
    return real !== undefined && this.entryKind(real) === 'folder'
      ? [...this.listing(real).keys()].sort(compareText)
      : [];
  }

  /** @internal What a link says, even if it leads nowhere. */
  linkText(path: string): string | undefined {
    const folder = this.realPath(folderOf(path));
    if (folder === undefined || this.entryKind(folder) !== 'folder') return undefined;
    const link = childOf(folder, nameOf(path));
    return this.entryKind(link) === 'link' ? this.store.linkText(link) : undefined;
  }

  /** @internal */
  isExecutable(path: string): boolean {
    const real = this.realPath(path);
    return real !== undefined && this.store.isExecutable(real);
  }

  /** The file's text. Its `path` is the real one, which is where a finding belongs. */
  read(path: string): SourceFile | undefined {
    const file = this.open(path);
    return file instanceof SourceFile ? file : undefined;
  }

  /** @internal As `read`, but says why a file cannot be had. */
  open(path: string): SourceFile | Unreadable {
    return this.load(path, LIMITS.fileBytes, false);
  }

  /** @internal As `open`, but gives only the opening lines of a large file, so that an unrelated one costs little. */
  sniff(path: string): SourceFile | Unreadable {
    return this.load(path, LIMITS.sniffBytes, true);
  }

  /** @internal Whether the checkout leaves out what is at the path, which is then unknown and not absent. */
  isHidden(path: string): boolean {
    const opened = this.sniff(path);
    return 'cause' in opened && opened.cause === 'hidden';
  }

  /** @internal Drops what was read of a file that has since been written. */
  forget(path: string): void {
    this.texts.delete(path);
  }

  /**
   * @internal Takes over the files that `previous` read, so that what is keyed by them survives; those that are touched only if
   * their text is the same. The result says whether a file may differ.
   */
  inherit(previous: Workspace, isTouched: (path: string) => boolean): (realPath: string) => boolean {
    for (const [path, file] of previous.texts) {
      const now = isTouched(path) ? this.read(path) : file;
      const isSame =
        now === file ||
        (now instanceof SourceFile &&
          file instanceof SourceFile &&
          now.path === path &&
          now.text === file.text &&
          now.encoding === file.encoding);
      if (isSame) this.texts.set(path, file);
    }
    return (path) => {
      const file = previous.texts.get(path);
      return file ? file !== this.texts.get(path) : isTouched(path);
    };
  }

  private load(path: string, maxBytes: number, openingWillDo: boolean): SourceFile | Unreadable {
    const real = this.resolve(path);
    if (typeof real !== 'string') return real;
    const cached = this.texts.get(real) ?? this.twinOf?.(real)?.load(real, maxBytes, openingWillDo);
    if (cached) return cached;
    if (this.isEmptySubmodule(real)) return IN_SUBMODULE;
    if (this.entryKind(real) !== 'file') return unreadable('special');

    let content;
    try {
      content = this.store.read(real, maxBytes);
    } catch (error) {
      return unreadable(error instanceof ContentMissing ? 'hidden' : 'denied');
    }
    const whole = content.size <= maxBytes;
    if (!whole && !openingWillDo) return unreadable('too-large');
    const decoded = decode(content.bytes);
    const file = decoded ? new SourceFile(real, decoded.text, { encoding: decoded.encoding }) : unreadable('binary');
    if (whole) this.texts.set(real, file);
    return file;
  }

  private listing(folder: string): ReadonlyMap<string, EntryKind> {
    let entries = this.listings.get(folder);
    if (!entries) this.listings.set(folder, (entries = this.store.list(folder)));
    return entries;
  }

  private isEmptySubmodule(real: string): boolean {
    return this.submodules.has(real) && this.listing(real).size === 0;
  }

  private entryKind(real: string): EntryKind | undefined {
    return real === '' ? 'folder' : this.listing(folderOf(real)).get(nameOf(real));
  }

  private resolve(path: string): string | Unreadable {
    if (path === '') return '';
    if (path.startsWith('/')) return unreadable('outside');
    const parent = folderOf(path);
    let folder = this.realFolders.get(parent);
    if (folder === undefined) this.realFolders.set(parent, (folder = this.follow('', parent.split('/'))));
    if (typeof folder !== 'string') return folder;
    const name = nameOf(path);
    // Nearly always there is no link on the way.
    const kind = folder === parent ? this.listings.get(folder)?.get(name) : undefined;
    return kind === 'file' || kind === 'folder' ? path : this.follow(folder, [name]);
  }

  private follow(from: string, names: string[]): string | Unreadable {
    let real = from;
    let hops = 0;
    for (let name = names.shift(); name !== undefined; name = names.shift()) {
      if (name === '' || name === '.') continue;
      if (name === '..') {
        if (real === '') return unreadable('outside');
        real = folderOf(real);
        continue;
      }
      const next = childOf(real, name);
      const kind = this.entryKind(real) === 'folder' ? this.entryKind(next) : undefined;
      if (!kind && this.isEmptySubmodule(real)) return IN_SUBMODULE;
      if (!kind) return unreadable(hops > 0 ? 'dangling' : 'missing');
      if (kind !== 'link') {
        real = next;
        continue;
      }
      const target = this.store.linkText(next);
      if (/^(\/|[A-Za-z]:)/.test(target)) return unreadable('outside');
      if (++hops > LIMITS.linkHops) return unreadable('dangling');
      names.unshift(...target.split('/'));
    }
    return real;
  }
}
