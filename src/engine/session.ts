import { setImmediate as nextTurn } from 'node:timers/promises';
import { unjudgedWork } from '../ansible/rendering/model.js';
import { auditDay } from '../cluster/fleet/support.js';
import { ancestorsOf } from '../core/paths.js';
import { UsageError } from '../core/usage-error.js';
import type { DeclaredCluster } from '../repo/scope.js';
import type { Database } from '../workspace/database.js';
import { editedWorkspace } from '../workspace/edited.js';
import { everything, type Db } from '../workspace/query.js';
import { isSameResult } from '../workspace/same-result.js';
import type { Workspace } from '../workspace/workspace.js';
import { analyse } from './analyse.js';
import { buildReport } from './build-report.js';
import { declareCluster } from './config/declared-clusters.js';
import { loadSettings, type Settings } from './config/settings.js';
import { judge, needsBase } from './judge.js';
import type { CheckOptions } from './options.js';
import type { Report } from './report.js';
import { openRevisions } from './revisions.js';
import { withCustomRules } from './rule-list.js';
import { modelChecker, rememberingChecker } from './rule-memory.js';
import { runAhead } from './run-rules.js';
import { idleIgnores } from './suppress/suppress.js';

export type SessionOptions = Pick<CheckOptions, 'root' | 'today'>;

export type Outcome =
  /** A rule that failed is in the report's `failedRules`. */
  | { readonly status: 'checked'; readonly report: Report }
  /** A `UsageError` is a fault of the configuration; any other is a fault of ours. The next check may succeed. */
  | { readonly status: 'failed'; readonly error: Error }
  /** The signal fired, or a newer edit came. */
  | { readonly status: 'cancelled' };

const WHOLE_REPOSITORY = [''];
const MILLISECONDS_BETWEEN_TURNS = 20;

interface Configuration {
  readonly settings: Settings;
  readonly declaredClusters: readonly DeclaredCluster[];
  /** All that it was made from. While that is the same, so are the inputs of the queries. */
  readonly sources: unknown;
  /** Why the defaults are used. */
  readonly fault?: UsageError;
}

interface Revision {
  /** How many edits it includes. */
  readonly edits: number;
  readonly saved: Workspace;
  readonly workspace: Workspace;
  readonly configuration: Configuration;
  readonly db: Database;
  report?: Report;
}

async function configure(workspace: Workspace, config?: CheckOptions['config']): Promise<Configuration> {
  const settings = await loadSettings(workspace, config, withCustomRules([]));
  const declaredClusters = settings.clusters.map((entry) => declareCluster(workspace, entry, false));
  const sources = [
    ...settings.files.map((path) => workspace.read(path)),
    ...declaredClusters.flatMap(({ inventory, extraVars, files }) => [inventory, extraVars, files]),
  ];
  return { settings, declaredClusters, sources };
}

/**
 * A repository that is checked again and again while it is edited. Each check redoes only what the edits have touched.
 * Paths are from the root, with forward slashes.
 */
export class Session {
  private readonly options: SessionOptions;
  private readonly unsaved = new Map<string, string>();
  private saved: Workspace | undefined;
  /** The files and folders that may differ from the latest revision's. */
  private readonly touched = new Set<string>();
  private edits = 0;
  private latest: Revision | undefined;
  private catchingUp: Promise<void> | undefined;
  /** The limits on evaluation count over a model's whole life, so a model that has met one cannot be kept. */
  private hasMetLimit = false;

  constructor(options: SessionOptions = {}) {
    this.options = options;
  }

  /** The text counts in place of the file on disk, which need not exist. */
  setText(path: string, text: string): void {
    if (this.unsaved.get(path) === text) return;
    this.unsaved.set(path, text);
    this.touched.add(path);
    this.edits += 1;
  }

  /** The file on disk counts again. */
  dropText(path: string): void {
    this.unsaved.delete(path);
    this.changedOnDisk([path]);
  }

  /** Files or folders that were created, changed or deleted, the configuration among them. */
  changedOnDisk(paths: readonly string[]): void {
    this.saved = undefined;
    for (const path of paths) this.touched.add(path);
    this.edits += 1;
  }

  /** Never rejects. It lets the event loop run between pieces of work. */
  async check({ signal }: { readonly signal?: AbortSignal } = {}): Promise<Outcome> {
    const { edits } = this;
    const isCancelled = (): boolean => signal?.aborted === true || edits !== this.edits;
    try {
      await nextTurn();
      if (isCancelled()) return { status: 'cancelled' };
      const work = this.reportOn(await this.revision());
      for (let turnStart = performance.now(); !isCancelled();) {
        const step = work.next();
        if (step.done) return { status: 'checked', report: step.value };
        if (performance.now() - turnStart < MILLISECONDS_BETWEEN_TURNS) continue;
        await nextTurn();
        turnStart = performance.now();
      }
      return { status: 'cancelled' };
    } catch (error) {
      return { status: 'failed', error: error instanceof Error ? error : new Error(String(error)) };
    }
  }

  /**
   * The models of the files as they are now, by the default configuration if theirs is broken.
   * Ask again for each request: what it gives is good only until the next edit.
   */
  async db(): Promise<Db> {
    const { db } = await this.revision();
    db.get(everything);
    return db;
  }

  private *reportOn(revision: Revision): Generator<void, Report> {
    const { db } = revision;
    const { settings, fault } = revision.configuration;
    if (fault) throw fault;
    yield* db.readEverything();
    for (const rule of settings.rules.filter(({ on }) => on !== idleIgnores && !needsBase(on))) {
      runAhead(rule, db);
      yield;
    }
    // Two checks of one revision may run side by side.
    if (revision.report) return revision.report;
    const judgement = judge({
      head: db,
      base: undefined,
      settings,
      scope: 'all',
      honours: () => true,
      onlyOldEdits: false,
    });
    revision.report = buildReport(db, judgement, WHOLE_REPOSITORY, undefined);
    this.hasMetLimit = db.get(unjudgedWork).some((gather) => gather().length > 0);
    db.dropUnused();
    return revision.report;
  }

  private async revision(): Promise<Revision> {
    while (this.latest?.edits !== this.edits)
      await (this.catchingUp ??= this.catchUp().finally(() => (this.catchingUp = undefined)));
    return this.latest;
  }

  /** Makes a revision of the edits so far, unless another comes meanwhile. */
  private async catchUp(): Promise<void> {
    const { edits, latest, options } = this;
    const saved = (this.saved ??= openRevisions({ root: options.root }).head);
    const workspace = editedWorkspace(saved, this.unsaved);
    const touched = new Set([...this.touched].flatMap((path) => [path, workspace.realPath(path) ?? path]));
    const isTouched = (path: string): boolean =>
      touched.has(path) || ancestorsOf(path).some((each) => touched.has(each));
    const isRewritten = latest ? workspace.inherit(latest.workspace, isTouched) : () => true;
    const loaded = await configure(workspace).catch(async (fault: unknown) => {
      if (!(fault instanceof UsageError)) throw fault;
      return { ...(await configure(workspace, {})), sources: fault.message, fault };
    });
    if (edits !== this.edits) return;

    const isTextOnly = saved === latest?.saved && [...touched].every((path) => latest.workspace.kind(path) === 'file');
    const kept = latest && !this.hasMetLimit && isSameResult(latest.configuration.sources, loaded.sources);
    const files = { edits, saved, workspace };
    // A move to the next revision that fails halfway leaves nothing to build on.
    this.latest = undefined;
    this.latest = kept
      ? { ...files, configuration: latest.configuration, db: latest.db.next(workspace, { isRewritten, isTextOnly }) }
      : { ...files, configuration: loaded, db: this.open(workspace, loaded) };
    this.touched.clear();
    this.hasMetLimit = false;
  }

  private open(workspace: Workspace, { settings, declaredClusters }: Configuration): Database {
    const { isExcluded, reads } = settings;
    const scope = { declaredClusters, isExcluded, askedFor: WHOLE_REPOSITORY, installers: new Map() };
    return analyse(workspace, { reads, scope, isIncremental: true })
      .set(auditDay, this.options.today)
      .set(modelChecker, rememberingChecker());
  }
}
