import type { Piece } from '../../formats/jinja/index.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { groupBy } from '../../core/collections.js';
import { SourceFile, type Derivation, type Trace } from '../../core/source-file.js';
import { walk } from '../../core/value.js';

/** Stands for a value that cannot be known. Manifests read it as unknown, and it is valid in a flow collection too. */
const HOLE = '$(UNKNOWN)';
const SEPARATOR = /^---(?!\S)/gm;
const MOST_RELATED = 3;

/** A piece and where it starts in the output. */
interface Placed extends Piece {
  readonly offset: number;
}

interface DocumentOptions {
  /** The file that the template writes. */
  readonly name: string;
}

function place(pieces: readonly Piece[]): Placed[] {
  let length = 0;
  return pieces.map((piece) => {
    const text = piece.kind === 'hole' ? HOLE : piece.text;
    length += text.length;
    return { ...piece, text, offset: length - text.length };
  });
}

function textOfPieces(pieces: readonly Piece[]): string {
  return pieces.map((piece) => piece.text).join('');
}

/** A hole that is not plainly within a value may stand for keys or whole lines. */
function holesAreValues(text: string): boolean {
  const { documents, problems } = parseYaml(new SourceFile('', text), 'kubernetes');
  let sound = problems.length === 0 && documents.every((document) => document.kind === 'map');
  for (const document of documents)
    walk(document, (value, entry) => {
      const runsOn =
        value.kind === 'string' && value.style === 'plain' && text.slice(value.start, value.end).includes('\n');
      if (String(entry?.key.value).includes(HOLE) || (runsOn && value.value.includes(HOLE))) sound = false;
    });
  return sound;
}

/** The output with each YAML document whose shape cannot be known blanked out. Offsets stay as they are. */
function knownDocuments(pieces: readonly Placed[]): string {
  const text = textOfPieces(pieces);
  const starts = [...new Set([0, ...[...text.matchAll(SEPARATOR)].map((match) => match.index)])];
  // A gap just before a separator belongs to the document that the separator ends.
  const unknowns = groupBy(pieces, ({ kind, offset }) =>
    kind === 'hole' || kind === 'gap'
      ? Math.max(
          starts.findLastIndex((start) => start < offset),
          0,
        )
      : undefined,
  );
  return starts
    .map((start, index) => {
      const document = text.slice(start, starts[index + 1]);
      const isKnown =
        unknowns.get(index)?.every(({ kind }) => kind === 'hole') !== false &&
        (!unknowns.has(index) || holesAreValues(document));
      return isKnown ? document : document.replace(/./g, ' ');
    })
    .join('');
}

function tracer(template: SourceFile, text: string, pieces: readonly Placed[]): Derivation['trace'] {
  const isVariable = (piece: Piece): boolean => piece.kind === 'value' && piece.from.file !== template;
  const between = (start: number, end: number): Placed[] =>
    pieces.filter(({ offset, text: { length } }) =>
      length > 0 ? offset < end && offset + length > start : offset >= start && offset <= end,
    );

  return (start: number, end: number): Trace => {
    const lineEnd = (text.indexOf('\n', start) + 1 || text.length + 1) - 1;
    const touched = between(start, Math.max(Math.min(end, lineEnd), start + 1));
    const first = touched[0] ?? pieces.at(-1);
    // What runs over several lines is about the text that opens it; within a line, a variable is likelier at fault.
    const spansLines = text.slice(lineEnd, end).trim() !== '';
    const variable = (spansLines ? touched.slice(0, 1) : touched).find(isVariable);
    if (variable) {
      const printed = variable.printedAt
        ? [{ span: variable.printedAt, message: 'The template prints the value here' }]
        : [];
      const others = touched.filter((piece) => isVariable(piece) && piece.from !== variable.from);
      return { span: variable.from, exact: false, via: [...printed, ...valuesOf(others)] };
    }
    const via = valuesOf(between(text.lastIndexOf('\n', start - 1) + 1, Math.max(end, lineEnd)).filter(isVariable));
    if (!first) return { span: template.span(0, 0), exact: false, via };
    if (first.kind !== 'literal' || first.from.end - first.from.start !== first.text.length)
      return { span: first.printedAt ?? first.from, exact: false, via };
    const inTemplate = (offset: number): number => Math.min(first.from.start + offset - first.offset, first.from.end);
    const span = template.span(inTemplate(start), inTemplate(end));
    return { span, exact: span.end - span.start === end - start && !first.printedAt, via };
  };
}

function valuesOf(pieces: readonly Piece[]): NonNullable<Trace['via']> {
  return pieces.slice(0, MOST_RELATED).map(({ from }) => ({ span: from, message: 'The template prints this value' }));
}

/** A template's output as a document whose positions lead back to a variable or to the template; nothing if none of it can be known. */
export function renderedDocument(
  template: SourceFile,
  output: readonly Piece[],
  { name }: DocumentOptions,
): SourceFile | undefined {
  const pieces = place(output);
  const text = knownDocuments(pieces);
  if (!/^[^\s#-]/m.test(text)) return undefined;
  const trace = tracer(template, text, pieces);
  return new SourceFile(template.path, text, { derivation: { kind: 'rendered', name, trace } });
}
