import { distance } from 'fastest-levenshtein';

function normalise(name: string): string {
  return name.toLowerCase().replace(/[-_. ]/g, '');
}

/** Edits between two names, with a swap of neighbouring letters counted as one. */
function edits(left: string, right: string): number {
  const count = distance(left, right);
  if (count !== 2 || left.length !== right.length) return count;
  let at = 0;
  while (left[at] === right[at]) at += 1;
  return left[at] === right[at + 1] && left[at + 1] === right[at] && left.slice(at + 2) === right.slice(at + 2) ? 1 : 2;
}

function editsAllowed(length: number): number {
  return length < 4 ? 0 : length < 8 ? 1 : 2;
}

/** The one candidate that `name` is most likely a slip for. Case and separators cost nothing; a tie is no answer. */
export function didYouMean(name: string, candidates: Iterable<string>, maxEdits?: number): string | undefined {
  const wanted = normalise(name);
  let fewest = (maxEdits ?? editsAllowed(wanted.length)) + 1;
  let nearest: string[] = [];
  for (const candidate of candidates) {
    if (candidate === name) return undefined;
    const other = normalise(candidate);
    if (Math.abs(other.length - wanted.length) > fewest) continue;
    const count = edits(wanted, other);
    if (count < fewest) [fewest, nearest] = [count, [candidate]];
    else if (count === fewest && nearest.length > 0 && !nearest.includes(candidate)) nearest.push(candidate);
  }
  return nearest.length === 1 ? nearest[0] : undefined;
}
