export const share = (part: number, whole: number): string =>
  `${part} of ${whole}${whole === 0 ? '' : ` (${Math.round((100 * part) / whole)}%)`}`;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

/** The items under each key, the largest group first. */
export function groupsOf<T>(items: readonly T[], keyOf: (item: T) => string): [string, T[]][] {
  return [...new Set(items.map(keyOf))]
    .map((key): [string, T[]] => [key, items.filter((item) => keyOf(item) === key)])
    .sort(([, a], [, b]) => b.length - a.length);
}

/** Measures each item. One that throws is printed and counted, and the run goes on. */
export function measureEach<T, R>(
  items: readonly T[],
  nameOf: (item: T) => string,
  measure: (item: T) => R,
): { results: R[]; failed: number } {
  const results: R[] = [];
  for (const item of items) {
    try {
      results.push(measure(item));
    } catch (error) {
      console.log(`failed ${nameOf(item)}: ${String(error).split('\n')[0]}`);
    }
  }
  return { results, failed: items.length - results.length };
}
