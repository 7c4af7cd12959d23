import { parseVersion } from '../core/version.js';

export type Step =
  | { readonly kind: 'down'; readonly patchOnly: boolean }
  | { readonly kind: 'skip'; readonly skipped: readonly string[] };

const MOST_SKIPPED = 50;

/** How a move between two versions leaves the path of one minor release at a time, if it does. */
export function irregularStep(fromText: string, toText: string): Step | undefined {
  const [from, to] = [parseVersion(fromText), parseVersion(toText)];
  if (!from || !to || from.major !== to.major) return undefined;
  const minors = to.minor - from.minor;
  if (minors < 0) return { kind: 'down', patchOnly: false };
  if (minors === 0) return (to.patch ?? Infinity) < (from.patch ?? 0) ? { kind: 'down', patchOnly: true } : undefined;
  const skipped = Array.from(
    { length: Math.min(minors - 1, MOST_SKIPPED) },
    (_, index) => `${from.major}.${from.minor + index + 1}`,
  );
  return minors > 1 ? { kind: 'skip', skipped } : undefined;
}
