import { setImmediate as nextTurn } from 'node:timers/promises';
import { UsageError } from '../core/usage-error.js';
import { diskWorkspace } from '../workspace/disk.js';
import { overlayWorkspace } from '../workspace/overlay.js';
import type { Db } from '../workspace/query.js';
import type { Workspace } from '../workspace/workspace.js';
import { analyseHead, check } from './check.js';
import type { CheckOptions } from './options.js';
import type { Report } from './report.js';

export type SessionOptions = Pick<CheckOptions, 'root' | 'config' | 'installer' | 'today'>;

export type Outcome =
  /** A rule that failed is in the report's `failedRules`. */
  | { readonly status: 'checked'; readonly report: Report }
  /** A `UsageError` is a fault of the configuration; any other is a fault of ours. The next check may succeed. */
  | { readonly status: 'failed'; readonly error: Error }
  /** The signal fired, or a newer edit came. */
  | { readonly status: 'cancelled' };

/** A repository that is checked again and again while it is edited. Paths are from the root, with forward slashes. */
export class Session {
  private readonly options: SessionOptions;
  private readonly unsaved = new Map<string, string>();
  private workspace: Workspace | undefined;
  private edits = 0;

  constructor(options: SessionOptions = {}) {
    this.options = options;
  }

  /** The text counts in place of the file on disk, which need not exist. */
  setText(path: string, text: string): void {
    this.unsaved.set(path, text);
    this.changedOnDisk([]);
  }

  /** The file on disk counts again. */
  dropText(path: string): void {
    this.unsaved.delete(path);
    this.changedOnDisk([path]);
  }

  /** Files or folders that were created, changed or deleted, the configuration among them. */
  changedOnDisk(_paths: readonly string[]): void {
    this.workspace = undefined;
    this.edits += 1;
  }

  /** Never rejects. It lets the event loop run between pieces of work. */
  async check({ signal }: { readonly signal?: AbortSignal } = {}): Promise<Outcome> {
    const { edits } = this;
    await nextTurn();
    if (signal?.aborted || edits !== this.edits) return { status: 'cancelled' };
    try {
      return { status: 'checked', report: await check({ ...this.options, workspace: this.current() }) };
    } catch (error) {
      return { status: 'failed', error: error instanceof Error ? error : new Error(String(error)) };
    }
  }

  /**
   * The models of the files as they are now, by the default configuration if theirs is broken.
   * Ask again for each request: what it gives is good only until the next edit.
   */
  async db(): Promise<Db> {
    const options = { ...this.options, workspace: this.current() };
    return analyseHead(options).catch((error: unknown) => {
      if (!(error instanceof UsageError)) throw error;
      return analyseHead({ ...options, config: {} });
    });
  }

  private current(): Workspace {
    return (this.workspace ??= overlayWorkspace(diskWorkspace(this.options.root ?? '.'), new Map(this.unsaved)));
  }
}
