import { basename, dirname, join } from 'node:path';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { workTreeOf } from '../workspace/disk.js';
import { fileOf, withoutLinks } from './places.js';
import { Repository, type Listener } from './repository.js';

export interface Held {
  readonly repository: Repository;
  readonly path: string;
}

/** The repositories of the editor's folders. As on the command line, a folder's root is its git work tree. */
export class Repositories {
  private readonly byRoot = new Map<string, Repository>();
  private readonly listener: Listener;

  constructor(listener: Listener) {
    this.listener = listener;
  }

  /** The innermost first. */
  get all(): Repository[] {
    return [...this.byRoot.values()].sort((left, right) => right.places.root.length - left.places.root.length);
  }

  /** An editor that watches files does so only in its own folders. */
  setFolders(uris: Iterable<string>, open: readonly TextDocument[], editorWatches: boolean): void {
    const folders = [...uris].flatMap((uri) => fileOf(uri) ?? []);
    const roots = new Map(
      folders.map((folder) => workTreeOf(folder) ?? folder).map((root) => [withoutLinks(root), root]),
    );
    for (const [root, repository] of this.byRoot) {
      if (roots.has(root)) continue;
      repository.close();
      this.byRoot.delete(root);
    }
    for (const [root, shown] of roots) {
      const repository = this.byRoot.get(root) ?? new Repository(shown, this.listener);
      this.byRoot.set(root, repository);
      if (!editorWatches || !folders.map(withoutLinks).includes(root)) repository.watch();
    }
    for (const document of open) this.edited(document);
    this.listener.checked();
  }

  /** The innermost repository that holds a file. */
  holding(uri: string): Held | undefined {
    return this.allHolding(uri)[0];
  }

  edited(document: TextDocument): void {
    for (const { repository, path } of this.allHolding(document.uri)) repository.edited(path, document);
  }

  changedOnDisk(uri: string): void {
    // It may be a link itself that changed.
    const upToName = (file: string): string => join(withoutLinks(dirname(file)), basename(file));
    for (const { repository, path } of this.allHolding(uri, upToName)) repository.changedOnDisk(path);
  }

  private allHolding(uri: string, resolve = withoutLinks): Held[] {
    const file = fileOf(uri);
    if (file === undefined) return [];
    const real = resolve(file);
    return this.all.flatMap((repository) => {
      const path = repository.places.pathOf(real);
      return path ? [{ repository, path }] : [];
    });
  }
}
