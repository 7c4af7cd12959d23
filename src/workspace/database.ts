import type { SourceFile } from '../core/source-file.js';
import { Cache } from './cache.js';
import type { Computation } from './computation.js';
import type { Difference } from './observations.js';
import { everything, readers, type Db, type Notes, type Query } from './query.js';
import type { EntryKind } from './store.js';
import type { Unreadable, Workspace } from './workspace.js';

/**
 * The `Db` that one run of a query is given. What is read through it counts for that query, even if a model keeps it and reads
 * later: the model may remember what it read, so it must be made anew when that changes.
 */
class Reading implements Db {
  protected readonly cache: Cache;
  private readonly computation: Computation;

  constructor(cache: Cache, computation: Computation) {
    this.cache = cache;
    this.computation = computation;
  }

  get<T, K>(query: Query<T, K>, key?: K): T {
    if (query.isView) return query.compute(this, key as K);
    return this.cache.ask(this.computation, query, key as K).result as T;
  }

  note<T>(kind: Notes<T>, note: T): void {
    const { state, query, steps } = this.computation;
    if (
      state !== 'running' ||
      !(this.cache.isReadingAhead || this.cache.busy.some((each) => each.query === everything))
    )
      throw new Error(`A note on ${kind.name} would be lost: no system reads or supplies "${query.name}".`);
    steps.add({ kind, note });
  }

  notesUnder<T>(query: Query<unknown>, kind: Notes<T>): T[] {
    this.computation.readsNotes = true;
    const notes = this.cache.notesUnder(this.cache.ask(this.computation, query, undefined));
    return notes.get(kind)?.map(({ note }) => note as T) ?? [];
  }

  get files(): readonly string[] {
    return this.cache.observe(this.computation, 'files').files;
  }

  get submodules(): ReadonlyMap<string, string> {
    return this.cache.observe(this.computation, 'submodules').submodules;
  }

  realPath(path: string): string | undefined {
    return this.cache.observe(this.computation, 'realPath', path).realPath(path);
  }

  kind(path: string): EntryKind | undefined {
    return this.cache.observe(this.computation, 'kind', path).kind(path);
  }

  list(folder: string): readonly string[] {
    return this.cache.observe(this.computation, 'list', folder).list(folder);
  }

  linkText(path: string): string | undefined {
    return this.cache.observe(this.computation, 'linkText', path).linkText(path);
  }

  isExecutable(path: string): boolean {
    return this.cache.observe(this.computation, 'isExecutable', path).isExecutable(path);
  }

  isHidden(path: string): boolean {
    return this.cache.observe(this.computation, 'text', path).isHidden(path);
  }

  read(path: string): SourceFile | undefined {
    return this.cache.observe(this.computation, 'text', path).read(path);
  }

  open(path: string): SourceFile | Unreadable {
    return this.cache.observe(this.computation, 'text', path).open(path);
  }

  sniff(path: string): SourceFile | Unreadable {
    return this.cache.observe(this.computation, 'text', path).sniff(path);
  }
}

/** The engine's own hold on a revision: it sets the inputs, and asks for results. */
export class Database extends Reading {
  constructor(source: Workspace | Cache, { isIncremental = false } = {}) {
    const cache: Cache =
      source instanceof Cache ? source : new Cache(source, isIncremental, (each) => new Reading(cache, each));
    super(cache, cache.root);
  }

  set<T>(input: Query<T>, value: NoInfer<T>): this {
    this.cache.set(input, value);
    return this;
  }

  /** Computes `everything`, pausing after each of its parts. */
  *readEverything(): Generator<void> {
    for (const reader of this.get(readers)) {
      this.cache.isReadingAhead = true;
      try {
        this.get(reader);
      } finally {
        this.cache.isReadingAhead = false;
      }
      yield;
    }
    this.get(everything);
  }

  /** The next revision of an incremental database. It keeps the inputs, and takes over the results that still hold. */
  next(workspace: Workspace, difference: Difference): Database {
    this.cache.advance(workspace, difference);
    return new Database(this.cache);
  }

  /** Frees the results that this revision has had no use for. */
  dropUnused(): void {
    this.cache.sweep();
  }
}
