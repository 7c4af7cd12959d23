import type { Observation } from './observations.js';
import type { Query } from './query.js';

export interface Note {
  readonly kind: object;
  readonly note: unknown;
}

/** `suspect`: something under it has changed, perhaps to no effect. `stale`: it must run. */
type State = 'stale' | 'suspect' | 'verifying' | 'running' | 'current';

/** A query for one key: its result, and what that rests on. */
export class Computation {
  readonly query: Query<unknown, unknown>;
  readonly key: unknown;
  state: State = 'stale';
  result: unknown;
  /** The revisions in which the result last changed (0 before there is one) and was last known to hold. */
  changedAt = 0;
  verifiedAt = 0;
  /** Its notes and the queries that it asked for, in order. */
  readonly steps = new Set<Computation | Note>();
  /** Notes can change while every result stays the same. */
  readsNotes = false;

  // The rest is kept only where the files can change.
  /** What its result asked for afterwards, through the `Db` that it kept. */
  late: Set<Computation> | undefined;
  observations: Set<Observation<Computation>> | undefined;
  askers: Set<Computation> | undefined;
  /** How much it rested on at the end of the first check after its run. */
  firstBreadth: number | undefined;

  constructor(query: Query<unknown, unknown>, key: unknown) {
    this.query = query;
    this.key = key;
  }

  get isBusy(): boolean {
    return this.state === 'running' || this.state === 'verifying';
  }

  forEachAsked(visit: (asked: Computation) => void): void {
    for (const step of this.steps) if (step instanceof Computation) visit(step);
    this.late?.forEach((asked) => visit(asked));
  }

  /** Forgets all that it rests on. */
  detach(): void {
    this.forEachAsked((asked) => asked.askers?.delete(this));
    this.observations?.forEach(({ readers }) => readers.delete(this));
    if (this.steps.size > 0) this.steps.clear();
    this.late = this.observations = this.firstBreadth = undefined;
    this.readsNotes = false;
  }
}
