import { memoize } from '../core/collections.js';
import { spanOf, type Diagnostic, type FixProposal, type ProposedEdit } from '../core/diagnostic.js';
import type { Edit, Finding, Fix, Range, RelatedPlace } from '../core/finding.js';
import { MASK, maskedProse, secretsOnLine } from '../core/secrets.js';
import { textOf, traceToFile, type SourceFile, type Span } from '../core/source-file.js';
import { FindingMask } from './masking/finding-mask.js';
import type { Names } from './masking/harmless.js';
import { hiddenOnLine } from './masking/lines.js';
import { wordsIn } from './masking/words.js';

const MOST_EDITS = 200;
const MOST_RELATED = 10;
/** Lines searched for secrets that a message might repeat. */
const MOST_LINES_SEARCHED = 50;
/** A shorter secret may be an ordinary word, and hiding that word in our own prose would give it away. */
const UNMISTAKABLE_SECRET_LENGTH = 12;

export function rangeOf({ file, start, end }: Span): Range {
  const from = Math.min(start, file.text.length);
  const { line, column } = file.position(from);
  const last = file.position(Math.max(from, Math.min(end, file.text.length)));
  return { file: file.path, line, column, endLine: last.line, endColumn: last.column };
}

function withoutTrailingSpaces({ file, start, end }: Span): Span {
  let last = end;
  while (last > start && /\s/.test(file.text.charAt(last - 1))) last -= 1;
  // Spaces may be the very fault.
  return file.span(start, last === start && !file.text.slice(start, end).includes('\n') ? end : last);
}

/** The secrets written on the lines of `spans`, without their quotes. */
function secretsAround(spans: readonly Span[], stretchesOn = hiddenOnLine): string[] {
  return spans.flatMap((span) => {
    const { line, endLine } = rangeOf(span);
    const lines = Array.from({ length: Math.min(endLine - line + 1, MOST_LINES_SEARCHED) }, (_, index) => line + index);
    return lines.flatMap((number) =>
      stretchesOn(span.file, number).map(([start, end]) =>
        span.file
          .lineText(number)
          .slice(start, end)
          .replace(/^["']|["'],?$/g, ''),
      ),
    );
  });
}

/** Hides what is known to be secret. A fingerprint is taken of the result, before all else that is not harmless is hidden. */
function scrub(text: string, secrets: readonly string[], mask?: FindingMask): string {
  return secrets.reduce((scrubbed, secret) => {
    const hidden = secret.length >= UNMISTAKABLE_SECRET_LENGTH ? scrubbed.replaceAll(secret, MASK) : scrubbed;
    return hidden.replace(/"([^"]+)"/g, (whole, quoted: string) => {
      const piece = quoted.replace(/…$/, '');
      // A key is visible on its line, even if its secret value repeats it.
      if (piece === secret || (piece.length > 3 && secret.includes(piece) && !mask?.shows(piece))) return `"${MASK}"`;
      return secret.length > 3 ? whole.replaceAll(secret, MASK) : whole;
    });
  }, maskedProse(text));
}

const lineEndingOf = memoize(({ text }: SourceFile) => (text.includes('\r\n') ? '\r\n' : '\n'));

function editOf({ at, text }: ProposedEdit): Edit | undefined {
  const { span, exact } = traceToFile(at);
  if (!exact) return undefined;
  // Embedded text is indented in its file, and a file keeps its own line endings.
  const indent = span.file.position(span.start).column - at.file.position(at.start).column;
  const lineEnding = lineEndingOf(span.file);
  return { ...rangeOf(span), text: text.replace(/\r?\n/g, lineEnding + ' '.repeat(Math.max(indent, 0))) };
}

/** The same edit in pieces that leave hidden words where they are; nothing if it moves or rewrites one. */
function aroundHidden({ at, text }: ProposedEdit, mask: FindingMask): ProposedEdit[] | undefined {
  const old = textOf(at);
  const pieces: ProposedEdit[] = [];
  let [oldFrom, newFrom] = [0, 0];
  for (const word of wordsIn(text).filter((each) => mask.hides(each.text, true))) {
    const found = old.indexOf(word.text, oldFrom);
    if (found < 0) return undefined;
    pieces.push({ at: at.file.span(at.start + oldFrom, at.start + found), text: text.slice(newFrom, word.start) });
    [oldFrom, newFrom] = [found + word.text.length, word.end];
  }
  if (pieces.length === 0) return [{ at, text }];
  pieces.push({ at: at.file.span(at.start + oldFrom, at.end), text: text.slice(newFrom) });
  return pieces.filter((piece) => piece.text !== textOf(piece.at));
}

function fixOf(proposal: FixProposal | undefined, secrets: readonly string[], mask: FindingMask): Fix | undefined {
  if (!proposal || proposal.edits.length > MOST_EDITS) return undefined;
  // An edit may rewrite lines other than the finding's.
  const all = [...secrets, ...secretsAround(proposal.edits.map(({ at }) => traceToFile(at).span)).filter(Boolean)];
  const repeatsSecret = ({ text }: ProposedEdit): boolean =>
    mask.repeatsSecret(text) || scrub(`"${text.replaceAll('"', '')}"`, all).includes(MASK);
  if (proposal.edits.some(repeatsSecret)) return undefined;
  const edits = proposal.edits.flatMap((edit) => aroundHidden(edit, mask)?.map(editOf) ?? [undefined]);
  return edits.every((edit) => edit !== undefined) ? { safe: proposal.safe, edits } : undefined;
}

/** Puts a diagnostic on the file that a person edits, with nothing secret in it. */
export function place(
  diagnostic: Diagnostic,
  names: Names,
): { placed: Omit<Finding, 'rule' | 'severity' | 'fingerprint'>; span: Span; identity: string } {
  const origin = spanOf(diagnostic.at);
  const trace = traceToFile(origin);
  const span = withoutTrailingSpaces(trace.span);
  const range = rangeOf(span);
  const others = [
    ...(diagnostic.related ?? []).slice(0, MOST_RELATED).map(({ at, message }) => ({ span: spanOf(at), message })),
    ...trace.via,
  ].map((other) => ({ ...other, span: traceToFile(other.span).span }));
  const lines = [span, ...others.map((other) => other.span.file.span(other.span.start, other.span.start))];
  const secrets = secretsAround(lines).filter(Boolean);
  const mask = new FindingMask(
    names,
    [origin, span],
    [...others.map((other) => other.span), ...(diagnostic.fix?.edits.slice(0, MOST_EDITS).map(({ at }) => at) ?? [])],
    `${diagnostic.message} ${diagnostic.help ?? ''}`,
  );
  const shown = (text: string): string => mask.sentence(scrub(text, secrets, mask));

  const related = new Map<string, RelatedPlace>();
  for (const other of others) {
    const { file, line } = rangeOf(other.span);
    const key = `${file}:${line}`;
    if ((file !== range.file || line !== range.line) && !related.has(key))
      related.set(key, { file, line, message: shown(other.message) });
  }
  const fix = fixOf(diagnostic.fix, secrets, mask);
  const renderedLine =
    origin.file.derivation?.kind === 'rendered' ? origin.file.position(origin.start).line : undefined;
  const rendered =
    renderedLine === undefined ? undefined : mask.excerpt(origin.file, renderedLine - 1, renderedLine + 1);
  const placed = {
    message: shown(diagnostic.message),
    ...(diagnostic.help ? { help: shown(diagnostic.help) } : {}),
    ...range,
    related: [...related.values()],
    ...(fix && { fix }),
    excerpt: mask.excerpt(span.file, range.line - 1, range.line),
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
    identity: scrub(diagnostic.identity ?? diagnostic.message, secretsAround(lines, secretsOnLine).filter(Boolean)),
  };
}
