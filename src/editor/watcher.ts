import { lstatSync, readdirSync, watch, type FSWatcher } from 'node:fs';
import { join } from 'node:path';
import { childOf, isWithin } from '../core/paths.js';
import { TOOL_FOLDERS } from '../workspace/disk.js';

export function isWatched(path: string): boolean {
  return path.split('/').every((name) => name !== '.git' && !TOOL_FOLDERS.has(name));
}

/** Watches each folder under a root, and follows no link. On Linux, Node's `recursive` would watch every file, `node_modules` included. */
export class Watcher {
  private readonly watchers = new Map<string, FSWatcher>();
  private readonly root: string;
  private readonly onChange: (path: string) => void;
  private readonly onError: (code: string) => void;

  constructor(root: string, onChange: (path: string) => void, onError: (code: string) => void) {
    this.root = root;
    this.onChange = onChange;
    this.onError = onError;
    this.add('');
  }

  close(under = ''): void {
    for (const [folder, watcher] of this.watchers) {
      if (!isWithin(folder, under)) continue;
      watcher.close();
      this.watchers.delete(folder);
    }
  }

  private add(folder: string): void {
    const full = join(this.root, folder);
    try {
      if (!isWatched(folder) || !lstatSync(full).isDirectory()) return;
      const watcher = watch(full, (event, name) => this.notice(event, name === null ? folder : childOf(folder, name)));
      this.watchers.set(folder, watcher);
      watcher.on('error', () => this.close(folder));
      for (const entry of readdirSync(full, { withFileTypes: true }))
        if (entry.isDirectory()) this.add(childOf(folder, entry.name));
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      if (!['ENOENT', 'ENOTDIR', 'EACCES'].includes(code)) this.onError(code);
    }
  }

  private notice(event: string, path: string): void {
    if (!isWatched(path)) return;
    // A folder may have come, gone or been replaced.
    if (event === 'rename') {
      if (this.watchers.has(path)) this.close(path);
      this.add(path);
    }
    this.onChange(path);
  }
}
