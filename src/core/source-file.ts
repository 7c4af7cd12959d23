import type { Encoding } from './encoding.js';

/** A stretch of a file's text, in UTF-16 offsets. The end is exclusive. */
export interface Span {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
}

/** Both count from 1; the column is in UTF-16 units. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** One step from derived text back towards what a person wrote. */
export interface Trace {
  readonly span: Span;
  /** The span holds the very characters that were traced, so an edit of one is an edit of the other. */
  readonly exact: boolean;
  /** Other places that took part, such as the template line that printed a variable. */
  readonly via?: readonly { readonly span: Span; readonly message: string }[];
}

/** How a document that is no file came to be. */
export interface Derivation {
  /** Embedded text can be read in its file; rendered text exists nowhere, so findings quote it. */
  readonly kind: 'embedded' | 'rendered';
  /** What the document is called: a ConfigMap key, or the file that a heredoc or template writes. */
  readonly name: string;
  trace(start: number, end: number): Trace;
}

export interface SourceFileOptions {
  readonly encoding?: Encoding;
  readonly derivation?: Derivation;
}

/** The text of a file, without its byte order mark, or of a document derived from one. */
export class SourceFile {
  /** From the root, with forward slashes. A derived document has the path of the file that holds or renders it. */
  readonly path: string;
  readonly text: string;
  readonly encoding: Encoding;
  readonly derivation: Derivation | undefined;
  private lineStarts: number[] | undefined;

  constructor(path: string, text: string, { encoding = 'utf-8', derivation }: SourceFileOptions = {}) {
    this.path = path;
    this.text = text;
    this.encoding = encoding;
    this.derivation = derivation;
  }

  get lineCount(): number {
    return this.starts().length;
  }

  /** As for git, a stray carriage return among line feeds ends no line. */
  get lineEnding(): '\n' | '\r\n' | '\r' {
    if (!this.text.includes('\r')) return '\n';
    if (/\r(?!\n)/.test(this.text) && !this.text.trimEnd().includes('\n')) return '\r';
    return this.text.includes('\r\n') ? '\r\n' : '\n';
  }

  span(start: number, end: number): Span {
    return { file: this, start, end };
  }

  position(offset: number): Position {
    const starts = this.starts();
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  }

  offset({ line, column }: Position): number {
    return (this.starts()[line - 1] ?? this.text.length) + column - 1;
  }

  /** A line without its line ending. */
  lineSpan(line: number): Span {
    const starts = this.starts();
    const start = starts[line - 1] ?? this.text.length;
    const end = (starts[line] ?? this.text.length + 1) - 1;
    return this.span(start, end > start && this.text[end - 1] === '\r' ? end - 1 : end);
  }

  lineText(line: number): string {
    return textOf(this.lineSpan(line));
  }

  private starts(): number[] {
    if (this.lineStarts) return this.lineStarts;
    const starts = [0];
    const text = this.lineEnding === '\r' ? this.text.replace(/\r(?!\n)/g, '\n') : this.text;
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
    return (this.lineStarts = starts);
  }
}

/** The text as it is written, quotes included. */
export function textOf({ file, start, end }: Span): string {
  return file.text.slice(start, end);
}

/** Climbs out of derived documents to the file that a person edits. */
export function traceToFile(from: Span): Required<Trace> {
  let span = from;
  let exact = true;
  const via: Required<Trace>['via'][number][] = [];
  while (span.file.derivation) {
    const step = span.file.derivation.trace(span.start, span.end);
    span = step.span;
    exact &&= step.exact;
    via.push(...(step.via ?? []));
  }
  return { span, exact, via };
}
