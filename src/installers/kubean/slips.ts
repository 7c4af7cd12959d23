import { didYouMean } from '../../core/suggest.js';

/** The name that was probably meant. One that differs only in its number is more likely another of a series. */
export function slipFor(name: string, candidates: readonly string[]): string | undefined {
  const unnumbered = (text: string): string => text.replace(/\d/g, '');
  return didYouMean(
    name,
    candidates.filter((other) => unnumbered(other) !== unnumbered(name)),
  );
}
