import type { SourceFile } from '../core/source-file.js';
import { everything, type Db, type Notes, type Query } from './query.js';
import type { EntryKind } from './store.js';
import type { Unreadable, Workspace } from './workspace.js';

/** The results of the queries on one revision. */
class Cache {
  readonly workspace: Workspace;
  /** The computations that are under way, outermost first. */
  readonly running: Computation[] = [];
  private readonly known = new Map<object, Map<unknown, Computation>>();

  constructor(workspace: Workspace) {
    this.workspace = workspace;
  }

  computationOf<T, K>(query: Query<T, K>, key: K, compute = query.compute): Computation {
    let byKey = this.known.get(query);
    if (!byKey) this.known.set(query, (byKey = new Map<unknown, Computation>()));
    const known = byKey.get(key);
    if (known?.isRunning) {
      const circle = [...this.running.slice(this.running.indexOf(known)), known];
      throw new Error(`Queries ask for each other: ${circle.map(({ query }) => query.name).join(' > ')}`);
    }
    if (known) return known;

    const computation = new Computation(this, query);
    byKey.set(key, computation);
    this.running.push(computation);
    try {
      computation.result = compute(computation, key);
    } catch (error) {
      byKey.delete(key);
      throw error;
    } finally {
      this.running.pop();
      computation.isRunning = false;
    }
    return computation;
  }
}

/** One run of a query. It is also the `Db` that the query is given, so it learns what the query asks for. */
class Computation implements Db {
  readonly query: { readonly name: string };
  result: unknown;
  isRunning = true;
  protected readonly cache: Cache;
  /** Its notes and the queries that it asked for, in order. */
  private readonly steps = new Set<Computation | { readonly kind: object; readonly note: unknown }>();

  constructor(cache: Cache, query: { readonly name: string }) {
    this.cache = cache;
    this.query = query;
  }

  get<T, K>(query: Query<T, K>, key?: K): T {
    return this.ask(query, key as K).result as T;
  }

  note<T>(kind: Notes<T>, note: T): void {
    if (!this.isRunning || !this.cache.running.some(({ query }) => query === everything))
      throw new Error(`A note on ${kind.name} would be lost: no system reads or supplies "${this.query.name}".`);
    this.steps.add({ kind, note });
  }

  notesUnder<T>(query: Query<unknown>, kind: Notes<T>): T[] {
    const notes: T[] = [];
    const seen = new Set<Computation>();
    const visit = (computation: Computation): void => {
      seen.add(computation);
      for (const step of computation.steps)
        if (step instanceof Computation) {
          if (!seen.has(step)) visit(step);
        } else if (step.kind === kind) notes.push(step.note as T);
    };
    visit(this.ask(query, undefined));
    return notes;
  }

  private ask<T, K>(query: Query<T, K>, key: K): Computation {
    const computation = this.cache.computationOf(query, key);
    if (this.isRunning) this.steps.add(computation);
    return computation;
  }

  get files(): readonly string[] {
    return this.cache.workspace.files;
  }

  get submodules(): ReadonlyMap<string, string> {
    return this.cache.workspace.submodules;
  }

  realPath(path: string): string | undefined {
    return this.cache.workspace.realPath(path);
  }

  kind(path: string): EntryKind | undefined {
    return this.cache.workspace.kind(path);
  }

  list(folder: string): readonly string[] {
    return this.cache.workspace.list(folder);
  }

  linkText(path: string): string | undefined {
    return this.cache.workspace.linkText(path);
  }

  isExecutable(path: string): boolean {
    return this.cache.workspace.isExecutable(path);
  }

  isHidden(path: string): boolean {
    return this.cache.workspace.isHidden(path);
  }

  read(path: string): SourceFile | undefined {
    return this.cache.workspace.read(path);
  }

  open(path: string): SourceFile | Unreadable {
    return this.cache.workspace.open(path);
  }

  sniff(path: string): SourceFile | Unreadable {
    return this.cache.workspace.sniff(path);
  }
}

/** The engine's own hold on a revision: it sets the inputs, and asks for results. */
export class Database extends Computation {
  constructor(workspace: Workspace) {
    super(new Cache(workspace), { name: 'the engine' });
    this.isRunning = false;
  }

  set<T>(input: Query<T>, value: NoInfer<T>): this {
    if (this.cache.computationOf(input, undefined, () => value).result !== value)
      throw new Error(`The input "${input.name}" was read before it was set.`);
    return this;
  }
}
