import sequences from '@jest/diff-sequences';

// The package's types describe its CommonJS build; its ES module exports the function itself.
const diffSequences = sequences as unknown as typeof sequences.default;

/** Two long texts with little in common take quadratic time to compare. */
const MOST_COMPARISONS = 50_000_000;

class TooDifferent extends Error {}

/** For each line of `from` that `to` has too, its number there. Lines count from 1. */
export function mapLines(from: string, to: string): ReadonlyMap<number, number> {
  const [left, right] = [from.split(/\r?\n/), to.split(/\r?\n/)];
  const map = new Map<number, number>();
  let comparisons = 0;
  try {
    diffSequences(
      left.length,
      right.length,
      (leftIndex, rightIndex) => {
        if ((comparisons += 1) > MOST_COMPARISONS) throw new TooDifferent();
        return left[leftIndex] === right[rightIndex];
      },
      (length, leftStart, rightStart) => {
        for (let step = 1; step <= length; step += 1) map.set(leftStart + step, rightStart + step);
      },
    );
  } catch (error) {
    if (!(error instanceof TooDifferent)) throw error;
  }
  return map;
}
