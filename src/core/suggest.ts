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

function lettersIn(name: string): number {
  let letters = 0;
  for (let at = 0; at < name.length; at++) {
    const letter = (name.charCodeAt(at) | 32) - 97;
    if (letter >= 0 && letter < 26) letters |= 1 << letter;
  }
  return letters;
}

/** A quick bound: one edit brings in at most one letter, and takes away at most one. */
export function mayBeWithin(mostEdits: number, left: string, right: string): boolean {
  let differing = lettersIn(left) ^ lettersIn(right);
  for (let count = 0; count < 2 * mostEdits && differing !== 0; count++) differing &= differing - 1;
  return differing === 0;
}

function editsAllowed(length: number): number {
  return length < 4 ? 0 : length < 8 ? 1 : 2;
}

/** Case and separators cost nothing; a tie is no answer. */
function nearestTo(name: string, candidates: Iterable<string>, maxEdits?: number): string | undefined {
  const wanted = normalise(name);
  let fewest = (maxEdits ?? editsAllowed(wanted.length)) + 1;
  let nearest: string[] = [];
  for (const candidate of candidates) {
    if (candidate === name) return undefined;
    if (!mayBeWithin(fewest, name, candidate)) continue;
    const other = normalise(candidate);
    if (Math.abs(other.length - wanted.length) > fewest) continue;
    const count = edits(wanted, other);
    if (count < fewest) [fewest, nearest] = [count, [candidate]];
    else if (count === fewest && nearest.length > 0 && !nearest.includes(candidate)) nearest.push(candidate);
  }
  return nearest.length === 1 ? nearest[0] : undefined;
}

/** A word this short, such as a zone or "ntp", is another word with one letter changed. */
const SHORT_WORD = 3;

const lettersOf = (word: string): string => word.split('').sort().join('');
const isPlural = (left: string, right: string): boolean => `${left}s` === right || `${right}s` === left;

/** One that differs only in its number is more likely another of a series. */
function nearestObject(name: string, candidates: Iterable<string>): string | undefined {
  const unnumbered = (text: string): string => text.replace(/\d/g, '');
  const others = [...candidates].filter((other) => unnumbered(other) !== unnumbered(name));
  return nearestTo(name, others);
}

/** "dev_web" and "devweb" are one name; "db1" and "db2", "web_eu" and "web_us", or "prod" and "preprod" are not. */
function nearestHostOrGroup(name: string, candidates: Iterable<string>): string | undefined {
  const meant = nearestTo(name, candidates);
  if (meant === undefined) return undefined;
  if (Math.abs(meant.length - name.length) > 1 && (meant.includes(name) || name.includes(meant))) return undefined;
  const partsOf = (text: string): string[] => text.toLowerCase().match(/[a-z]+|\d+/g) ?? [];
  const [ours, theirs] = [partsOf(name), partsOf(meant)];
  const differing = [...ours, ...theirs].filter((part) => !ours.includes(part) || !theirs.includes(part));
  const isTypo = !/\d/.test(differing.join('')) && differing.some(({ length }) => length > SHORT_WORD);
  return isTypo || ours.join('') === theirs.join('') || isPlural(name, meant) ? meant : undefined;
}

function isTypoIn(word: string, meant: string): boolean {
  if (lettersOf(word) === lettersOf(meant)) return true;
  const allowed = editsAllowed(Math.max(word.length, meant.length));
  return !/\d/.test(word + meant) && nearestTo(word, [meant], allowed) !== undefined;
}

/** Two edits are a typo in a long word, but make another name of "sftp_enabled", so the words are compared one by one. */
function nearestVariable(name: string, candidates: Iterable<string>): string | undefined {
  const meant = nearestTo(name, candidates);
  if (meant === undefined) return undefined;
  const [ours = [], theirs = []] = [name, meant].map((text) => text.toLowerCase().split(/[-_]/));
  if (ours.length !== theirs.length) return ours.join('') === theirs.join('') ? meant : undefined;
  // The first word says whose variable it is, and a short one is easily another's: "cron" is no typo of "crun".
  const [owner = '', other = ''] = [ours[0], theirs[0]];
  const isShort = Math.max(owner.length, other.length) <= SHORT_WORD + 1;
  if (isShort && other !== 'kube' && lettersOf(owner) !== lettersOf(other)) return undefined;
  // Any role may have an "ntp_server" or "containerd_packages" of its own.
  if (ours.length <= 2 && !owner.startsWith('kube') && isPlural(ours.join('_'), theirs.join('_'))) return undefined;
  const keepsWord = ours.length === 1 || ours.some((word, index) => word === theirs[index]);
  return keepsWord && ours.every((word, index) => isTypoIn(word, theirs[index] ?? '')) ? meant : undefined;
}

/** The kinds of name that users choose, where a similar name is often another one on purpose. */
const KINDS = { object: nearestObject, 'host-or-group': nearestHostOrGroup, variable: nearestVariable };

/** The one candidate that `name` is most likely a typo of. `limit` is its kind, or the most edits allowed. */
export function didYouMean(
  name: string,
  candidates: Iterable<string>,
  limit?: keyof typeof KINDS | number,
): string | undefined {
  return typeof limit === 'string' ? KINDS[limit](name, candidates) : nearestTo(name, candidates, limit);
}
