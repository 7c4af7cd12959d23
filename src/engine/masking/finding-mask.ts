import type { Excerpt } from '../../core/finding.js';
import { MASK } from '../../core/secrets.js';
import { didYouMean } from '../../core/suggest.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import { isHarmless, isTypo, readsAsName, type Names } from './harmless.js';
import { hiddenOnLine, shownLine, wordsOnLine } from './lines.js';
import { readsAsKey, wordsIn, type Word } from './words.js';

const MOST_LINES_SEARCHED = 50;
/** A shorter word is in too many others by chance. */
const SHORTEST_PIECE = 4;

/** The words on the lines of a span, each with whether the span covers it and whether it is part of a known secret. */
function wordsAround({ file, start, end }: Span, names: Names): (Word & { covered: boolean; secret: boolean })[] {
  const first = file.position(start).line;
  const length = Math.min(file.position(Math.max(start, end - 1)).line - first + 1, MOST_LINES_SEARCHED);
  return Array.from({ length }, (_, index) => first + index).flatMap((line) => {
    const offset = file.lineSpan(line).start;
    return wordsOnLine(file, line, names).map((word) => ({
      ...word,
      covered: start < offset + word.end && offset + word.start < end,
      secret: hiddenOnLine(file, line).some(([from, to]) => from < word.end && word.start < to),
    }));
  });
}

const withoutMarks = (word: string): string => word.replace(/[^\p{L}\p{N}]/gu, '');

const SUGGESTION = /did you mean "([^"]+)"/gi;

/** The name that a finding offers in place of a word, if the word is a typo of it. A rule offers only names. */
function suggestedFor(word: string, sentences: string): string | undefined {
  if (!word.toLowerCase().split('/').every(readsAsName)) return undefined;
  const offered = [...sentences.matchAll(SUGGESTION)].flatMap(([, name = '']) => wordsIn(name).map(({ text }) => text));
  return didYouMean(word, offered, 2);
}

/** Decides which of the repository's words one finding may repeat, in its sentences, its lines and its fix. */
export class FindingMask {
  private readonly names: Names;
  private readonly shown = new Set<string>();
  private readonly hidden = new Set<string>();
  private readonly secret = new Set<string>();

  /** `own` is what the finding is about, `others` what else it involves, and `sentences` what its rule says. */
  constructor(names: Names, own: readonly Span[], others: readonly Span[], sentences: string) {
    this.names = names;
    const said = wordsIn(sentences).map(({ text }) => text);
    const isNamed = (text: string): boolean =>
      said.includes(text) &&
      (isTypo(text, names) ||
        (readsAsName(text) &&
          didYouMean(
            text,
            said.filter((other) => other !== text),
            2,
          ) !== undefined));
    for (const span of [...own, ...others]) {
      for (const { text, harmless, covered, secret } of wordsAround(span, names)) {
        const isFaulty = covered && !secret && own.includes(span);
        const meant = isFaulty ? suggestedFor(text, sentences) : undefined;
        if (secret) this.secret.add(text);
        if (meant !== undefined) this.shown.add(text).add(meant);
        else if ((harmless && !secret) || (isFaulty && isNamed(text))) this.shown.add(text);
        else if (!isHarmless(text, names)) this.hidden.add(text.toLowerCase());
      }
    }
  }

  /** A rule may cut a value short, change its case or its separators, or take it from a line that it does not point to. */
  hides(word: string, isFromRepository: boolean): boolean {
    if (this.shown.has(word) || isHarmless(word, this.names)) return false;
    const lower = word.toLowerCase();
    const overlaps = (other: string): boolean =>
      withoutMarks(other) === withoutMarks(lower) ||
      (lower.length >= SHORTEST_PIECE && other.includes(lower)) ||
      (other.length >= SHORTEST_PIECE && lower.includes(other));
    if ([...this.hidden].some(overlaps)) return true;
    if (/^[\d.]+$/.test(word) || !(isFromRepository || /\p{L}\d|\d\p{L}/u.test(word))) return false;
    return !word.split(/[:/@+*]+/).every((part) => readsAsKey(part) || isHarmless(part, this.names));
  }

  /** Whether the word is on one of the finding's lines, and no part of a secret there. */
  shows(word: string): boolean {
    return this.shown.has(word) && !this.secret.has(word);
  }

  /** Whether text repeats a word of what is secret by its name or shape. */
  repeatsSecret(text: string): boolean {
    return wordsIn(text).some((word) => this.secret.has(word.text));
  }

  sentence(text: string): string {
    const quotations = [...text.matchAll(/"[^"]*"/g)].map(
      ({ 0: quoted, index }) => [index, index + quoted.length] as const,
    );
    const isQuoted = (offset: number): boolean => quotations.some(([start, end]) => start < offset && offset < end);
    return wordsIn(text)
      .filter((word) => this.hides(word.text.replace(/….*/, ''), isQuoted(word.start)))
      .reduceRight((rest, { start, end }) => rest.slice(0, start) + MASK + rest.slice(end), text);
  }

  excerpt(file: SourceFile, first: number, last: number): Excerpt {
    const line = Math.max(first, 1);
    const length = Math.min(last, file.lineCount) - line + 1;
    return { line, lines: Array.from({ length }, (_, index) => shownLine(file, line + index, this.names, this.shown)) };
  }
}
