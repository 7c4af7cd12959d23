import { didYouMean } from '../../../../core/suggest.js';

/** Below this length, a word with one letter changed is another word, as "arp" and "ftp" are to "ntp". */
const SHORTEST_WORD = 4;
/** From this length, a word may hold two slips. */
const LONG_WORD = 8;

const lettersOf = (word: string): string => word.split('').sort().join('');
const wordsOf = (name: string): string[] => name.toLowerCase().split(/[-_]/);

function isSlipIn(word: string, meant: string): boolean {
  if (lettersOf(word) === lettersOf(meant)) return true;
  if (/\d/.test(word + meant)) return false;
  const longest = Math.max(word.length, meant.length);
  const edits = longest < SHORTEST_WORD ? 0 : longest < LONG_WORD ? 1 : 2;
  return didYouMean(word, [meant], edits) !== undefined;
}

/** The first word says whose variable it is, and a short one is easily another's: "cron" is no slip for "crun". */
function hasOtherOwner([owner = '']: readonly string[], [meant = '']: readonly string[]): boolean {
  const isShort = Math.max(owner.length, meant.length) <= SHORTEST_WORD;
  return isShort && meant !== 'kube' && lettersOf(owner) !== lettersOf(meant);
}

/** Any role may have an "ntp_server" or "containerd_packages" of its own. */
function isCommonPhrase(ours: readonly string[], theirs: readonly string[]): boolean {
  const [shorter, longer] = [ours.join('_'), theirs.join('_')].sort();
  return ours.length <= 2 && !ours[0]?.startsWith('kube') && `${shorter}s` === longer;
}

/** Two edits are a slip in a long word, but make another name of "sftp_enabled", so the words are compared one by one. */
export function meantBy(name: string, candidates: readonly string[]): string | undefined {
  const near = didYouMean(name, candidates);
  if (near === undefined) return undefined;
  const [ours, theirs] = [wordsOf(name), wordsOf(near)];
  if (ours.length !== theirs.length) return ours.join('') === theirs.join('') ? near : undefined;
  if (hasOtherOwner(ours, theirs) || isCommonPhrase(ours, theirs)) return undefined;
  const keepsWord = ours.length === 1 || ours.some((word, index) => word === theirs[index]);
  return keepsWord && ours.every((word, index) => isSlipIn(word, theirs[index] ?? '')) ? near : undefined;
}
