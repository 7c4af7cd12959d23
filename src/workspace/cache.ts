import { groupBy } from '../core/collections.js';
import { Computation, type Note } from './computation.js';
import { Observations, type Difference, type Question } from './observations.js';
import { defineQuery, type Db, type Query } from './query.js';
import { isSameResult } from './same-result.js';
import type { Workspace } from './workspace.js';

/** A long-lived model is asked about ever new things. Past this growth it is made anew, which lets go of the old ones. */
const GROWTH = { factor: 2, slack: 100 };

/** The results of the queries. If `tracks`, it learns what each rests on, and can follow the files to their next revision. */
export class Cache {
  workspace: Workspace;
  /** Stands for the engine, which asks from outside any query. */
  readonly root = new Computation(
    defineQuery<unknown, unknown>('the engine', () => undefined),
    undefined,
  );
  /** The computations that are under way, outermost first. */
  readonly busy: Computation[] = [];
  /** A part of `everything` is being computed before the whole, so its notes will not be lost. */
  isReadingAhead = false;
  private revision = 1;
  private readonly known = new Map<object, Map<unknown, Computation>>();
  private readonly inputs = new Set<Computation>();
  private readonly observations: Observations<Computation> | undefined;
  /** What must run again in the next revision, whatever changes. */
  private readonly unreliable = new Set<Computation>();
  private readonly notes = new Map<Computation, ReadonlyMap<object, readonly Note[]>>();
  private readonly dbFor: (computation: Computation) => Db;

  constructor(workspace: Workspace, tracks: boolean, dbFor: (computation: Computation) => Db) {
    this.workspace = workspace;
    this.observations = tracks ? new Observations() : undefined;
    this.dbFor = dbFor;
  }

  ask<T, K>(asker: Computation, query: Query<T, K>, key: K): Computation {
    const asked = this.computationOf(query, key);
    try {
      this.refresh(asked);
    } catch (error) {
      // Whoever catches the error rests on something that has no result.
      this.unreliable.add(asker);
      throw error;
    }
    if (asker.state === 'running') asker.steps.add(asked);
    if (!this.observations) return asked;
    if (asker.state !== 'running' && !asker.steps.has(asked)) (asker.late ??= new Set()).add(asked);
    (asked.askers ??= new Set()).add(asker);
    return asked;
  }

  /** The workspace, having recorded what `reader` is about to ask of it. */
  observe(reader: Computation, question: Question, path = ''): Workspace {
    const observation = this.observations?.of(this.workspace, question, path);
    if (observation) {
      observation.readers.add(reader);
      (reader.observations ??= new Set()).add(observation);
    }
    return this.workspace;
  }

  /** An input may be given another value in a later revision, but only if no query rests on it. */
  set<T>(input: Query<T>, value: T): void {
    const computation = this.computationOf(input, undefined);
    const isRead = computation.changedAt === this.revision || !!computation.askers?.size;
    if (isRead && computation.result !== value)
      throw new Error(`The input "${input.name}" was read before it was set.`);
    if (isRead) return;
    computation.result = value;
    computation.state = 'current';
    computation.changedAt = this.revision;
    this.inputs.add(computation);
  }

  /** The notes of `top` and of all that it asked for, by kind. */
  notesUnder(top: Computation): ReadonlyMap<object, readonly Note[]> {
    const known = this.notes.get(top);
    if (known) return known;
    const notes: Note[] = [];
    const seen = new Set<Computation>();
    const visit = (computation: Computation): void => {
      seen.add(computation);
      for (const step of computation.steps)
        if (!(step instanceof Computation)) notes.push(step);
        else if (!seen.has(step)) visit(step);
    };
    visit(top);
    const byKind = groupBy(notes, ({ kind }) => kind);
    this.notes.set(top, byKind);
    return byKind;
  }

  /** Moves to the next revision. It only marks: nothing runs until it is asked for. */
  advance(workspace: Workspace, difference: Difference): void {
    if (!this.observations) throw new Error('These results cannot follow a change.');
    this.root.detach();
    this.notes.clear();
    const reached = [...this.observations.outdatedIn(workspace, difference), ...this.unreliable];
    this.unreliable.clear();
    for (const computation of reached) computation.state = 'stale';
    for (const { askers = [] } of reached)
      for (const asker of askers) {
        if (asker.state !== 'current') continue;
        asker.state = 'suspect';
        asker.verifiedAt = this.revision;
        reached.push(asker);
      }
    this.workspace = workspace;
    this.revision += 1;
  }

  /** Drops what nothing that the engine asked for in this revision rests on. */
  sweep(): void {
    const wanted = new Set([this.root, ...this.inputs]);
    const want = (asked: Computation): unknown => wanted.add(asked);
    for (const computation of wanted) {
      computation.forEachAsked(want);
      const breadth = (computation.late?.size ?? 0) + (computation.observations?.size ?? 0);
      computation.firstBreadth ??= breadth;
      if (breadth > computation.firstBreadth * GROWTH.factor + GROWTH.slack) this.unreliable.add(computation);
    }
    for (const [query, byKey] of this.known) {
      for (const computation of byKey.values()) {
        if (wanted.has(computation)) continue;
        byKey.delete(computation.key);
        computation.detach();
        computation.result = undefined;
      }
      if (byKey.size === 0) this.known.delete(query);
    }
  }

  private computationOf<T, K>(query: Query<T, K>, key: K): Computation {
    let byKey = this.known.get(query);
    if (!byKey) this.known.set(query, (byKey = new Map<unknown, Computation>()));
    let computation = byKey.get(key);
    if (!computation) byKey.set(key, (computation = new Computation(query as Query<unknown, unknown>, key)));
    return computation;
  }

  private refresh(computation: Computation): void {
    if (computation.state === 'current') return;
    if (computation.isBusy) {
      const circle = [...this.busy.slice(this.busy.indexOf(computation)), computation];
      throw new Error(`Queries ask for each other: ${circle.map(({ query }) => query.name).join(' > ')}`);
    }
    this.busy.push(computation);
    try {
      if (computation.state !== 'suspect' || !this.stillHolds(computation)) this.run(computation);
      computation.state = 'current';
    } catch (error) {
      computation.state = 'stale';
      throw error;
    } finally {
      this.busy.pop();
    }
  }

  private run(computation: Computation): void {
    computation.detach();
    computation.state = 'running';
    const result = computation.query.compute(this.dbFor(computation), computation.key);
    if (computation.changedAt > 0 && isSameResult(computation.result, result)) return;
    computation.result = result;
    computation.changedAt = this.revision;
  }

  /** In the order of asking, so that nothing is computed for a key that an earlier change has done away with. */
  private stillHolds(computation: Computation): boolean {
    if (computation.readsNotes) return false;
    computation.state = 'verifying';
    const isUnchanged = (asked: Computation): boolean => {
      try {
        this.refresh(asked);
      } catch {
        // The run that follows meets the error again, if it still asks.
        return false;
      }
      return asked.changedAt <= computation.verifiedAt;
    };
    for (const step of computation.steps) if (step instanceof Computation && !isUnchanged(step)) return false;
    for (const asked of computation.late ?? []) if (leadsToBusy(asked) || !isUnchanged(asked)) return false;
    return true;
  }
}

/** What a model asks for late may itself rest on that model, and then cannot be brought up to date before it. */
function leadsToBusy(start: Computation): boolean {
  if (start.state === 'current') return false;
  const reached = new Set([start]);
  for (const computation of reached) {
    if (computation.isBusy) return true;
    computation.forEachAsked((asked) => asked.state !== 'current' && reached.add(asked));
  }
  return false;
}
