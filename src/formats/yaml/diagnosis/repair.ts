import type { SourceFile } from '../../../core/source-file.js';
import type { Excerpt, Line, LineEdit } from './excerpt.js';

/** A guess at what went wrong on a line. It counts only if the text parses further with its edits. */
export interface Repair {
  readonly line: Line;
  /** The columns to point at. */
  readonly from: number;
  readonly to: number;
  readonly message: string;
  /** In the order of their places. */
  readonly edits: readonly LineEdit[];
  /** Whether the edits are the one reading, a guess, or only a way to confirm the diagnosis. */
  readonly fix: 'safe' | 'unsafe' | 'none';
  /** Decides between repairs of one kind that work equally well. */
  readonly merit?: number;
}

export interface Scene {
  readonly file: SourceFile;
  readonly excerpt: Excerpt;
}

export type Repairer = (line: Line, scene: Scene) => Repair[];

export function insertion(line: Line, column: number, text: string): LineEdit {
  return { line, from: column, to: column, text };
}

/** A line taken apart, as far as that can be done without its context. */
export interface Parts {
  /** Where the content begins, after any dashes. */
  readonly start: number;
  readonly key: string | undefined;
  readonly valueStart: number;
  /** Before any comment and trailing spaces. */
  readonly end: number;
  readonly value: string;
}

const KEY = /^(?:"[^"]*"|'[^']*'|[^\s"'{[#](?:(?! #).)*?) *:(?=[ \t]|$)/;

export function partsOf({ text }: Line): Parts {
  const start = /^[ \t]*(?:- +)*/.exec(text)?.[0].length ?? 0;
  const key = KEY.exec(text.slice(start))?.[0];
  const afterKey = start + (key?.length ?? 0);
  const valueStart = afterKey + (/^[ \t]*(?:[&!]\S+ +)*/.exec(text.slice(afterKey))?.[0].length ?? 0);
  const value = text
    .slice(valueStart)
    .replace(/(?:^| )#.*/, '')
    .trimEnd();
  return { start, key: key?.slice(0, -1).trimEnd(), valueStart, end: valueStart + value.length, value };
}

export function isDash({ text, indent }: Line): boolean {
  return /^-(?: |$)/.test(text.slice(indent));
}

/** Whether what belongs to this line follows below it. */
export function opensBlock(line: Line): boolean {
  return /^(?:[|>][-+\d]*)?$/.test(partsOf(line).value);
}

export function contentBefore({ lines }: Excerpt, line: Line): Line[] {
  return lines
    .slice(0, line.index)
    .filter(({ isContent }) => isContent)
    .reverse();
}

export function contentAfter({ lines }: Excerpt, line: Line): Line[] {
  return lines.slice(line.index + 1).filter(({ isContent }) => isContent);
}
