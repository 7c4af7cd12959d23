import type { Diagnostic } from '../../../core/diagnostic.js';
import type { SourceFile, Span } from '../../../core/source-file.js';
import { statementsIn, type Template } from '../../../formats/jinja/index.js';

/** Stands for each character of a Jinja tag, whose output is not known. */
export const HOLE = '\u{fffc}';

/** A line that is not empty, without the spaces around it. */
export interface Line {
  readonly text: string;
  readonly at: Span;
}

export type Format = (lines: readonly Line[]) => Diagnostic[];

export function linesOf(file: SourceFile, template: Template | undefined): Line[] {
  let text = '';
  const literals = template
    ? statementsIn(template.body).filter(({ type }) => type === 'text')
    : [{ start: 0, end: file.text.length }];
  for (const { start, end } of literals)
    text += file.text.slice(text.length, start).replace(/[^\n]/g, HOLE) + file.text.slice(start, end);
  text += file.text.slice(text.length).replace(/[^\n]/g, HOLE);
  return [...text.matchAll(/\S(?:.*\S)?/g)].map(({ 0: line, index }) => ({
    text: line,
    at: file.span(index, index + line.length),
  }));
}
