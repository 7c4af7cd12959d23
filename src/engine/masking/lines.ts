import { masked, secretsOnLine, type Stretch } from '../../core/secrets.js';
import { memoize } from '../../core/collections.js';
import type { SourceFile } from '../../core/source-file.js';
import type { Names } from './harmless.js';
import { isVariableName, judgeWords, type Word } from './words.js';

const LONGEST_LINE = 500;
const MOST_LINES_TO_PARENT = 100;
const NO_NAMES: Names = new Set();

/** The key that a line is indented under, or is a list item of. */
function parentOf(file: SourceFile, line: number): string {
  const depthOf = (text: string): number => text.search(/[^\s-]/);
  const depth = depthOf(file.lineText(line));
  for (let above = line - 1; depth > 0 && above >= Math.max(line - MOST_LINES_TO_PARENT, 1); above -= 1) {
    const text = file.lineText(above).slice(0, LONGEST_LINE);
    if (depthOf(text) < 0 || depthOf(text) >= depth || /^\s*#/.test(text)) continue;
    return /^[\s-]*["']?([\w./-]+)["']?\s*[:=]\s*(?:[[{&#].*)?$/.exec(text)?.[1] ?? '';
  }
  return '';
}

const REFERENCE = /^[\s-]*(?:(name|namespace|key|property)|secretName|existingSecret): *["']?([\w.-]+)["']?\s*$/;
const HOLDS_REFERENCE = /[a-z]Refs?$|^imagePullSecrets$/;

/** Whether a line only says where a secret is kept, as those under `secretKeyRef` do. */
function isReference(file: SourceFile, line: number): boolean {
  const [, field, name] = REFERENCE.exec(file.lineText(line).slice(0, LONGEST_LINE)) ?? [];
  return name !== undefined && isVariableName(name) && (!field || HOLDS_REFERENCE.test(parentOf(file, line)));
}

/** The stretches of a line that no report shows. */
export function hiddenOnLine(file: SourceFile, line: number): readonly Stretch[] {
  const secrets = secretsOnLine(file, line);
  return secrets.length > 0 && isReference(file, line) ? [] : secrets;
}

const judgedLines = memoize<Names, (file: SourceFile) => Map<number, readonly Word[]>>(() => memoize(() => new Map()));

/** The words of a line, as far as a report can show it. */
export function wordsOnLine(file: SourceFile, line: number, names: Names): readonly Word[] {
  const known = judgedLines(names)(file);
  let words = known.get(line);
  if (words) return words;
  words = judgeWords(file.lineText(line).slice(0, LONGEST_LINE * 2), parentOf(file, line), names);
  if (isReference(file, line)) words = words.map((word) => ({ ...word, harmless: true }));
  known.set(line, words);
  return words;
}

/** Each hidden word, with the marks that touch it and the plain words beside it: a passphrase is made of those. */
function stretchesOf(text: string, words: readonly Word[], isHidden: (word: Word) => boolean): Stretch[] {
  const joins = (left: Word | undefined, right: Word | undefined, added: Word | undefined): boolean =>
    left !== undefined &&
    right !== undefined &&
    added?.isKey === false &&
    !/,\s|\s#|[{}]{2}|["']\s*[,:]/.test(text.slice(left.end, right.start)) &&
    (isHidden(added) || /^[A-Za-z\d]+$/.test(added.text));
  const stretches: Stretch[] = [];
  for (let index = 0; index < words.length; index += 1) {
    const word = words[index];
    if (!word || !isHidden(word)) continue;
    let first = index;
    while (joins(words[first - 1], words[first], words[first - 1])) first -= 1;
    while (joins(words[index], words[index + 1], words[index + 1])) index += 1;
    const [start, end] = [words[first]?.start ?? word.start, words[index]?.end ?? word.end];
    const [lead] = /[!$%^&*+?@]*$/.exec(text.slice(Math.max(start - 10, 0), start)) ?? [''];
    const [tail] = /^[!$%^&*+?@#=.]*/.exec(text.slice(end)) ?? [''];
    stretches.push([start - lead.length, end + tail.length]);
  }
  return stretches;
}

/** A line with all but its keys and harmless values masked. `spared` words are known to be harmless on other grounds. */
export function shownLine(file: SourceFile, line: number, names: Names, spared: Names = NO_NAMES): string {
  const text = file.lineText(line).slice(0, LONGEST_LINE * 2);
  const isHidden = (word: Word): boolean => !word.harmless && !spared.has(word.text);
  const stretches = stretchesOf(text, wordsOnLine(file, line, names), isHidden);
  return masked(text, [...hiddenOnLine(file, line), ...stretches]).slice(0, LONGEST_LINE);
}

/** Whether a whole line may be repeated, by one who does not know the repository's names. */
export function isHarmlessLine(file: SourceFile, line: number): boolean {
  return shownLine(file, line, NO_NAMES) === file.lineText(line);
}
