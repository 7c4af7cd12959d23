import { LIMITS } from '../../core/limits.js';

/** Does `work`, unless it has been done under this key with the same variables. */
type Share = <T>(key: object, work: () => T) => T;

const CHARACTERS_PER_STEP = 16;

// Both are thrown often and carry nothing, so one stack trace serves.

/** Makes the expression that is being evaluated unknown. */
const UNKNOWABLE = new Error('The expression cannot be known');

/** Makes the whole template unknown. */
export const ABANDONED = new Error('The template cannot be known');

export function giveUp(): never {
  throw UNKNOWABLE;
}

/** What `work` gives, or nothing if it gives up. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error === UNKNOWABLE) return undefined;
    throw error;
  }
}

/** Bounds the time, depth and memory of one evaluation. Text is paid for by its length. */
export class Budget {
  spent = 0;
  wentTooDeep = false;
  /** Spares work that an earlier evaluation has done. */
  readonly share: Share | undefined;
  private depth = 0;
  private readonly steps: number;

  constructor(steps: number = LIMITS.templateSteps, share?: Share) {
    this.steps = steps;
    this.share = share;
  }

  get isExhausted(): boolean {
    return !(this.spent <= this.steps);
  }

  spend(steps: number): void {
    this.spent += steps;
    if (this.isExhausted) throw ABANDONED;
  }

  spendText(length: number): void {
    this.spend(length / CHARACTERS_PER_STEP);
  }

  /** Whether loops and calls used up a full budget, and not the mere length of `text`. */
  isExhaustedBeyond(text: string): boolean {
    return this.spent > LIMITS.templateSteps && text.length / CHARACTERS_PER_STEP < LIMITS.templateSteps / 2;
  }

  /** One step, one level down. */
  nested<T>(work: () => T): T {
    this.spend(1);
    if (this.depth >= LIMITS.nesting) {
      this.wentTooDeep = true;
      throw ABANDONED;
    }
    this.depth += 1;
    try {
      return work();
    } finally {
      this.depth -= 1;
    }
  }
}
