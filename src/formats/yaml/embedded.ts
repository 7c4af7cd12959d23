import { SourceFile, type Span, type Trace } from '../../core/source-file.js';
import type { StringValue } from '../../core/value.js';

/** For each character of the value, where it is written: found by walking both texts, since only layout and escapes differ. */
function align({ file, start, end, value, style }: StringValue): Int32Array {
  const { text } = file;
  const escapes = style === 'quoted' && text[start] === '"';
  const offsets = new Int32Array(value.length + 1);
  let at = style === 'block' ? text.indexOf('\n', start) + 1 || end : start + Number(style === 'quoted');
  for (let index = 0; index < value.length; index++) {
    const wanted = value.charAt(index);
    if (escapes) at = skipContinuation(text, at);
    if (escapes && text[at] === '\\') {
      offsets[index] = at;
      const isHalfOfPair = text[at + 1] === 'U' && /[\ud800-\udbff]/.test(wanted);
      if (!isHalfOfPair) at += ESCAPE_LENGTHS[text.charAt(at + 1)] ?? 2;
      continue;
    }
    const blank = wanted === ' ' || wanted === '\n';
    // A folded line break stands for a space; indentation and the second of two quotes stand for nothing.
    while (at < end && text[at] !== wanted && !(blank && text[at] === '\n') && /[\s']/.test(text.charAt(at))) {
      if (escapes && text[at + 1] === '\\') break;
      at++;
    }
    offsets[index] = Math.min(at++, end);
    if (wanted === "'" && style === 'quoted' && !escapes) at++;
  }
  offsets[value.length] = Math.min(at, end);
  return offsets;
}

const ESCAPE_LENGTHS: Readonly<Record<string, number>> = { x: 4, u: 6, U: 10 };
const CONTINUATION = /(?:\\\r?\n[ \t]*)*/y;

function skipContinuation(text: string, at: number): number {
  CONTINUATION.lastIndex = at;
  return CONTINUATION.test(text) ? CONTINUATION.lastIndex : at;
}

/** The text of a string as a document of its own, whose positions lead back to where the string is written. */
export function embeddedDocument(value: StringValue, name: string): SourceFile {
  const { file } = value;
  const isLiteral = value.style === 'block' && file.text[value.start] === '|';
  let offsets: Int32Array | undefined;

  /** Line for line; each line of a literal block is the end of its line in the file. */
  function inLiteral(offset: number): number {
    const { line, column } = document.position(offset);
    const outer = file.lineSpan(file.position(value.start).line + line);
    const inner = document.lineSpan(line);
    return Math.min(value.end, Math.max(outer.start, outer.end - (inner.end - inner.start) + column - 1));
  }

  function outerOffset(offset: number): number {
    return isLiteral ? inLiteral(offset) : ((offsets ??= align(value))[offset] ?? value.end);
  }

  function trace(start: number, end: number): Trace {
    const from = outerOffset(start);
    const span: Span = file.span(from, end > start ? Math.min(value.end, outerOffset(end - 1) + 1) : from);
    const same = file.text.slice(span.start, span.end) === value.value.slice(start, end);
    // Inside quotes, or a folded block, new text would need escaping or folding.
    return { span, exact: isLiteral && same };
  }

  const document = new SourceFile(file.path, value.value, { derivation: { kind: 'embedded', name, trace } });
  return document;
}
