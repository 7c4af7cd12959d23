import { didYouMean } from '../../core/suggest.js';

function areaOf(id: string): string {
  return id.slice(0, id.indexOf('/'));
}

/** A pattern is a rule's id, or `area/*`. */
export function coversRule(pattern: string, id: string): boolean {
  return pattern === id || pattern === `${areaOf(id)}/*`;
}

/** The known pattern that a wrong one was meant to be. */
export function meantPattern(pattern: string, ids: readonly string[]): string | undefined {
  const name = pattern.slice(pattern.indexOf('/') + 1);
  return (
    didYouMean(pattern, [...ids, ...ids.map((id) => `${areaOf(id)}/*`)]) ??
    ids.find((id) => id.endsWith(`/${name}`)) ??
    (ids.some((id) => areaOf(id) === pattern) ? `${pattern}/*` : undefined)
  );
}

/** An area that we do not know may belong to rules that another run of this configuration brings through the library. */
export function isMistakenPattern(pattern: string, ids: readonly string[]): boolean {
  if (ids.some((id) => coversRule(pattern, id))) return false;
  const areas = ids.map(areaOf);
  const area = areaOf(pattern);
  return !pattern.includes('/') || [...areas, 'policy'].includes(area) || didYouMean(area, areas) !== undefined;
}
