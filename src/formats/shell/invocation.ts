import { textOf, type Span } from '../../core/source-file.js';
import type { Heredoc } from './tokens.js';

/** Stands for the repository's root in a path that a script computes, as with `$(pwd)`. */
export const ROOT = '/<root>';

export interface Piece {
  /** For an unknown expansion, as it is written. */
  readonly text: string;
  readonly kind: 'literal' | 'expanded' | 'unknown';
}

/** An argument, without its quotes and with the script's own variables filled in. */
export interface Word {
  readonly text: string;
  readonly isKnown: boolean;
  readonly pieces: readonly Piece[];
  readonly at: Span;
}

export interface Redirection {
  /** Such as `<`, `>>` or `2>`. */
  readonly operator: string;
  readonly target: Word;
}

/** One command that a script runs. */
export interface Invocation {
  /** Without its folder, and without `sudo`, `env` and the like. */
  readonly program: string;
  /** The program as written, and then its arguments. */
  readonly argv: readonly Word[];
  /**
   * The folders that it may run in, from the root and likeliest first: a script may be started in its own folder or in the root.
   * Empty where the folder is unknown or outside the repository.
   */
  readonly cwd: readonly string[];
  readonly at: Span;
  /** The assignments that stand before it. */
  readonly env: ReadonlyMap<string, Word>;
  readonly redirections: readonly Redirection[];
  readonly heredoc?: Heredoc;
  /** The command whose output it reads. */
  readonly pipedFrom?: Invocation;
  /** The shell function that holds it, which nothing may call. */
  readonly inFunction?: string;
}

export function wordOf(pieces: readonly Piece[], at: Span): Word {
  const isKnown = pieces.every(({ kind }) => kind !== 'unknown');
  return { text: pieces.map(({ text }) => text).join(''), isKnown, pieces, at };
}

/** Where some text of a word is written, or else the whole word. */
function placeIn({ at }: Word, text: string): Span {
  const offset = textOf(at).indexOf(text);
  return offset < 0 ? at : at.file.span(at.start + offset, at.start + offset + text.length);
}

/** A word without its first characters. */
export function wordFrom(word: Word, skipped: number): Word {
  let left = skipped;
  const pieces = word.pieces.map((piece) => {
    const text = piece.text.slice(Math.max(left, 0));
    left -= piece.text.length;
    return { ...piece, text };
  });
  return wordOf(pieces, placeIn(word, word.text.slice(skipped)));
}

/** Whether nothing in a word is filled in, but for the script's own folder. */
export function isSpeltOut({ pieces }: Word): boolean {
  return pieces.every(({ kind, text }) => (kind === 'literal' ? !text.includes('{') : text.startsWith(ROOT)));
}

/** A word's text with `mask` for each expansion. A script's variable may have another value in another branch or run. */
export function maskedText({ pieces }: Word, mask = '${x}'): string {
  return pieces.map(({ kind, text }) => (kind === 'literal' || text === '' ? text : mask)).join('');
}
