import { eastAsianWidth } from 'get-east-asian-width';
import type { Excerpt, Finding } from '../../core/finding.js';
import { fixPreview } from '../edited-lines.js';
import { visible } from '../plain.js';
import type { Paint } from './palette.js';

const PROSE_WIDTH = 100;
const CODE_WIDTH = 160;
/** How much of an overlong line stays in view before the fault. */
const CODE_LEAD = 40;

/** One finding: its message, its place in the code, then notes. */
export function frame(finding: Finding, paint: Paint): string {
  const { severity, rule, message, file, line, column, excerpt, rendered, help, related, url } = finding;
  const lastNumber = (shown?: Excerpt): number => (shown ? shown.line + shown.lines.length - 1 : 0);
  const margin = ' '.repeat(String(Math.max(line, lastNumber(excerpt), lastNumber(rendered))).length);
  const gutter = (number: number | '' = ''): string => paint('gutter', `${String(number).padStart(margin.length)} |`);
  const note = (label: string, lines: readonly string[]): string[] =>
    lines.map((text, at) =>
      at === 0
        ? `${margin} ${paint('gutter', '=')} ${paint('strong', `${label}:`)} ${text}`
        : `${margin}${' '.repeat(label.length + ' = : '.length)}${text}`,
    );

  const faultyLine = excerpt?.lines[line - excerpt.line] ?? '';
  const skip = faultyLine.length > CODE_WIDTH ? Math.max(Math.min(column, faultyLine.length) - CODE_LEAD, 0) : 0;
  const source = excerpt?.lines.flatMap((text, at) => {
    const row = `${gutter(excerpt.line + at)} ${inView(text, skip)}`.trimEnd();
    if (excerpt.line + at !== line) return [row];
    const { indent, width } = underline(finding, text, skip);
    return [row, `${gutter()} ${' '.repeat(indent)}${paint(severity, '^'.repeat(width))}`];
  });

  return [
    `${paint(severity, `${severity}[${visible(rule)}]`)}${paint('strong', `: ${visible(message)}`)}`,
    `${margin}${paint('gutter', '-->')} ${visible(file)}:${line}:${column}`,
    ...(source ? [gutter(), ...source] : []),
    ...(rendered ? note('output', ['the template renders this']) : []),
    ...(rendered?.lines.map((text, at) => `${gutter(rendered.line + at)} ${inView(text, 0)}`.trimEnd()) ?? []),
    ...related.flatMap((place) => note('note', [visible(`${place.file}:${place.line}: ${place.message}`)])),
    ...note('help', wrap(visible(help ?? ''))),
    ...note(finding.fix?.safe ? 'fix' : 'possible fix', fixLines(finding, skip)),
    ...note('docs', url ? [visible(url)] : []),
  ].join('\n');
}

function inView(text: string, skip: number): string {
  const shown = visible(text.slice(skip, skip + CODE_WIDTH).replaceAll('\t', '→'));
  return `${skip > 0 && text !== '' ? '…' : ''}${shown}${text.length > skip + CODE_WIDTH ? '…' : ''}`;
}

/** The columns that text takes in a terminal. string-width would add about 50 ms to every start. */
function columnsOf(text: string): number {
  const widths = Array.from(text.replace(/\p{Mn}/gu, ''), (character) => eastAsianWidth(character.codePointAt(0) ?? 0));
  return widths.reduce<number>((sum, width) => sum + width, 0);
}

function underline(
  { line, column, endLine, endColumn }: Finding,
  text: string,
  skip: number,
): { indent: number; width: number } {
  const start = Math.min(column - 1, text.length);
  const end = Math.min(endLine === line ? endColumn - 1 : text.trimEnd().length, skip + CODE_WIDTH);
  return {
    indent: columnsOf(text.slice(skip, start)) + (skip > 0 ? 1 : 0),
    width: Math.max(columnsOf(text.slice(start, end)), 1),
  };
}

function fixLines(finding: Finding, skip: number): string[] {
  if (!finding.fix) return [];
  const lines = fixPreview(finding);
  if (!lines) return [`available with ${finding.fix.safe ? '--fix' : '--fix-unsafe'}`];
  if (lines.length === 0) return ['remove the line'];
  const [only = ''] = lines;
  const before = finding.excerpt?.lines[(finding.fix.edits[0]?.line ?? 0) - finding.excerpt.line] ?? '';
  if (lines.length === 1 && only.trim() === before.trim() && only.trimEnd() !== before.trimEnd())
    return [`indent the line to column ${only.length - only.trimStart().length + 1}, with spaces`];
  const indent = Math.min(...lines.map((text) => text.length - text.trimStart().length));
  return lines.map((text) => (skip > 0 ? inView(text, skip) : inView(text.slice(indent), 0)));
}

function wrap(text: string): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ').filter(Boolean)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < PROSE_WIDTH) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}
