import { spanOf, type Diagnostic, type FixProposal } from '../finding/diagnostic.js';
import type { Edit, Excerpt, Finding, Fix, Range, RelatedPlace } from '../finding/finding.js';
import { MASK, maskedLine, maskedProse, secretsOnLine } from '../finding/secrets.js';
import { traceToFile, type SourceFile, type Span } from '../source/source-file.js';

const LONGEST_EXCERPT_LINE = 500;
const MOST_EDITS = 200;
const MOST_RELATED = 10;
/** Lines searched for secrets that a message might repeat. */
const MOST_LINES_SEARCHED = 50;
/** A shorter secret may be an ordinary word, and hiding that word in our own prose would give it away. */
const UNMISTAKABLE_SECRET_LENGTH = 12;

export type Placed = Omit<Finding, 'rule' | 'severity' | 'fingerprint' | 'url'>;

export function rangeOf({ file, start, end }: Span): Range {
  const from = Math.min(start, file.text.length);
  const { line, column } = file.position(from);
  const last = file.position(Math.max(from, Math.min(end, file.text.length)));
  return { file: file.path, line, column, endLine: last.line, endColumn: last.column };
}

function withoutTrailingBlanks({ file, start, end }: Span): Span {
  let last = end;
  while (last > start && /\s/.test(file.text.charAt(last - 1))) last -= 1;
  // Blanks may be the very fault.
  return file.span(start, last === start && !file.text.slice(start, end).includes('\n') ? end : last);
}

function excerptOf(file: SourceFile, first: number, last: number): Excerpt {
  const line = Math.max(first, 1);
  const length = Math.min(last, file.lineCount) - line + 1;
  return {
    line,
    lines: Array.from({ length }, (_, index) => maskedLine(file, line + index).slice(0, LONGEST_EXCERPT_LINE)),
  };
}

/** The secrets written on the lines of `spans`, without their quotes. */
function secretsAround(spans: readonly Span[]): string[] {
  return spans.flatMap((span) => {
    const { line, endLine } = rangeOf(span);
    const lines = Array.from({ length: Math.min(endLine - line + 1, MOST_LINES_SEARCHED) }, (_, index) => line + index);
    return lines.flatMap((number) =>
      secretsOnLine(span.file, number).map(([start, end]) =>
        span.file
          .lineText(number)
          .slice(start, end)
          .replace(/^["']|["'],?$/g, ''),
      ),
    );
  });
}

/** The last guard: rules do not quote secrets, but one may not know that a stray word is part of a password. */
function scrub(text: string, secrets: readonly string[]): string {
  return secrets.reduce((scrubbed, secret) => {
    const hidden = secret.length >= UNMISTAKABLE_SECRET_LENGTH ? scrubbed.replaceAll(secret, MASK) : scrubbed;
    return hidden.replace(/"([^"]+)"/g, (whole, quoted: string) => {
      const piece = quoted.replace(/…$/, '');
      if (piece === secret || (piece.length > 3 && secret.includes(piece))) return `"${MASK}"`;
      return secret.length > 3 ? whole.replaceAll(secret, MASK) : whole;
    });
  }, maskedProse(text));
}

function editOf({ at, text }: FixProposal['edits'][number]): Edit | undefined {
  const { span, exact } = traceToFile(at);
  if (!exact) return undefined;
  // Embedded text is indented in its file, and a file keeps its own line endings.
  const indent = span.file.position(span.start).column - at.file.position(at.start).column;
  const lineEnding = span.file.text.includes('\r\n') ? '\r\n' : '\n';
  return { ...rangeOf(span), text: text.replace(/\r?\n/g, lineEnding + ' '.repeat(Math.max(indent, 0))) };
}

function fixOf(proposal: FixProposal | undefined, secrets: readonly string[]): Fix | undefined {
  if (!proposal || proposal.edits.length > MOST_EDITS) return undefined;
  const edits = proposal.edits.map(editOf);
  // An edit may rewrite lines other than the finding's.
  const all = [...secrets, ...secretsAround(proposal.edits.map(({ at }) => traceToFile(at).span)).filter(Boolean)];
  const repeatsSecret = ({ text }: Edit): boolean => scrub(`"${text.replaceAll('"', '')}"`, all).includes(MASK);
  return edits.every((edit) => edit !== undefined) && !edits.some(repeatsSecret)
    ? { safe: proposal.safe, edits }
    : undefined;
}

/** Puts a diagnostic on the file that a person edits, with nothing secret in it. */
export function place(diagnostic: Diagnostic): { placed: Placed; span: Span; identity: string } {
  const origin = spanOf(diagnostic.at);
  const trace = traceToFile(origin);
  const span = withoutTrailingBlanks(trace.span);
  const range = rangeOf(span);
  const others = [
    ...(diagnostic.related ?? []).slice(0, MOST_RELATED).map(({ at, message }) => ({ span: spanOf(at), message })),
    ...trace.via,
  ].map((other) => ({ ...other, span: traceToFile(other.span).span }));
  const secrets = secretsAround([
    span,
    ...others.map((other) => other.span.file.span(other.span.start, other.span.start)),
  ]).filter(Boolean);

  const related = new Map<string, RelatedPlace>();
  for (const other of others) {
    const { file, line } = rangeOf(other.span);
    const key = `${file}:${line}`;
    if ((file !== range.file || line !== range.line) && !related.has(key))
      related.set(key, { file, line, message: scrub(other.message, secrets) });
  }
  const fix = fixOf(diagnostic.fix, secrets);
  const renderedLine =
    origin.file.derivation?.kind === 'rendered' ? origin.file.position(origin.start).line : undefined;
  const rendered = renderedLine === undefined ? undefined : excerptOf(origin.file, renderedLine - 1, renderedLine + 1);
  const placed: Placed = {
    message: scrub(diagnostic.message, secrets),
    ...(diagnostic.help ? { help: scrub(diagnostic.help, secrets) } : {}),
    ...range,
    related: [...related.values()],
    ...(fix && { fix }),
    excerpt: excerptOf(span.file, range.line - 1, range.line),
    ...(rendered && {
      rendered: {
        ...rendered,
        lines: rendered.lines.map((line) => secrets.reduce((text, secret) => text.replaceAll(secret, MASK), line)),
      },
    }),
  };
  return {
    placed,
    span,
    identity: diagnostic.identity === undefined ? placed.message : scrub(diagnostic.identity, secrets),
  };
}
