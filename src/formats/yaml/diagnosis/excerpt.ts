import type { SourceFile } from '../../../core/source-file.js';
import type { Dialect } from '../dialects.js';
import { readSyntax, type Malformed } from '../syntax.js';

/** One document: `text` is the file's up to the document's end, and the document begins at `start`. */
export interface DocumentText {
  readonly file: SourceFile;
  readonly dialect: Dialect;
  readonly text: string;
  readonly start: number;
}

export interface Line {
  /** Its place in the excerpt. */
  readonly index: number;
  /** Its offset in the file. */
  readonly start: number;
  /** Without the line ending. */
  readonly text: string;
  /** The width of its leading spaces. */
  readonly indent: number;
  readonly isContent: boolean;
}

/** Replaces the columns `from` to `to` of a line. */
export interface LineEdit {
  readonly line: Line;
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

/** In lines. */
const FURTHEST_ANCESTOR = 1_000_000;

function lineAt(text: string, start: number): Omit<Line, 'index'> & { readonly next: number } {
  const next = text.indexOf('\n', start) + 1 || text.length;
  const content = text.slice(start, next).replace(/\r?\n$/, '');
  const indent = content.search(/[^ ]|$/);
  return { start, next, text: content, indent, isContent: /^[ \t]*[^ \t#]/.test(content) };
}

function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** The lines around a place, under the lines that they are nested in: a small document that can be parsed many times. */
export class Excerpt {
  readonly lines: readonly Line[];
  readonly size: number;
  /** It stops before the document does. */
  readonly isCut: boolean;
  private readonly dialect: Dialect;

  constructor({ text, start: first, dialect }: DocumentText, from: number, to: number, reach: number) {
    const lines = [];
    let start = Math.max(first, lineStart(text, Math.min(from, text.length - 1)));
    let next = start;
    for (let beyond = 0; next < text.length && beyond < reach; beyond += Number(next > to)) {
      const line = lineAt(text, next);
      lines.push(line);
      next = line.next;
    }
    // Above the reach only the ancestors of the top line are kept. A list may share the column of its key.
    let narrowest = Infinity;
    let inList = false;
    for (
      let above = 0;
      start > first && above < FURTHEST_ANCESTOR && (above < reach || narrowest > 0 || inList);
      above++
    ) {
      start = Math.max(first, lineStart(text, start - 1));
      const line = lineAt(text, start);
      const isDash = /^-(?: |$)/.test(line.text.slice(line.indent, line.indent + 2));
      const isAncestor =
        line.isContent && (line.indent < narrowest || (inList && line.indent === narrowest && !isDash));
      if (above >= reach && !isAncestor) continue;
      lines.unshift(line);
      if (line.isContent) [narrowest, inList] = [line.indent, isDash];
    }
    this.lines = lines.map((line, index) => ({ ...line, index }));
    this.size = lines.reduce((sum, line) => sum + line.text.length + 1, 0);
    this.isCut = next < text.length;
    this.dialect = dialect;
  }

  lineOf(offset: number): Line | undefined {
    return this.lines.findLast(({ start }) => start <= offset);
  }

  /** The flaw that is left after the edits, with offsets in the file that are true to the line. */
  flaw(edits: readonly LineEdit[] = []): Malformed | undefined {
    const texts = this.lines.map(({ text }) => text);
    for (const { line, from, to, text } of edits.toReversed()) {
      const old = texts[line.index] ?? '';
      texts[line.index] = old.slice(0, from) + text + old.slice(to);
    }
    const syntax = readSyntax(`${texts.join('\n')}\n`, this.dialect);
    if (syntax.kind !== 'malformed') return undefined;
    const inFile = (offset: number): number => {
      let column = offset;
      for (const line of this.lines) {
        const { length } = texts[line.index] ?? '';
        if (column <= length || line.index === texts.length - 1) return line.start + Math.min(column, line.text.length);
        column -= length + 1;
      }
      return offset;
    };
    return {
      ...syntax,
      offset: inFile(syntax.offset),
      opened: syntax.opened === undefined ? undefined : inFile(syntax.opened),
    };
  }
}
