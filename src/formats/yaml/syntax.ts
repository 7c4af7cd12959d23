import type { CST, Document, Pair, YAMLError } from 'yaml';
import { yaml } from '../packages.js';
import { LIMITS } from '../../core/limits.js';
import type { Dialect } from './dialects.js';
import { lenientLexer } from './lexer.js';
import { BAD_ESCAPE, TOKEN_CHECKS, tokenType, type Flaw, type Token } from './token-checks.js';

/** One document's syntax, as libyaml would judge it. Offsets are into the text that was given. */
export type Syntax =
  | { readonly kind: 'sound'; readonly root: unknown; readonly tokens: number }
  | { readonly kind: 'too-deep'; readonly offset: number }
  | { readonly kind: 'too-long'; readonly offset: number }
  | Malformed;

export interface Malformed extends Flaw {
  readonly kind: 'malformed';
  readonly tokens: number;
  /** The quote or bracket that begins a value of several lines, inside which or right after which the flaw lies. */
  readonly opened: number | undefined;
}

const LONGEST_KEY = 1024;
const LONG_SCALAR = 16;
export const LINES_PER_TOKEN = 4;
/** The parser's stack also holds the document and the scalar being read. */
const STACK_ALLOWANCE = 2;
/** Composing costs most where it finds errors, and the first is enough. */
const MOST_ERRORS = 20;

const COMPOSING = {
  schema: 'failsafe',
  resolveKnownTags: false,
  uniqueKeys: false,
  strict: false,
  merge: false,
} as const;

const REASONS: Partial<Record<YAMLError['code'], string>> = {
  BAD_DQ_ESCAPE: BAD_ESCAPE,
  BAD_INDENT: 'This line is indented unlike any block that it could belong to',
  BAD_SCALAR_START: 'Text that begins with this character needs quotes',
  BLOCK_AS_IMPLICIT_KEY: 'A value cannot be followed by another key here',
  MISSING_CHAR: 'A colon, comma, quote or bracket is missing near here',
  MULTILINE_IMPLICIT_KEY: 'A key cannot run over several lines',
};

/** Errors of the package that are none to libyaml, or that the token checks judge more exactly. */
function isTolerated({ code, message, pos }: YAMLError, text: string, dialect: Dialect): boolean {
  if (code === 'BAD_DQ_ESCAPE') return dialect !== 'ansible' && text[pos[0] + 1] === "'";
  if (message.startsWith('Tags and anchors must be separated'))
    return /^(?::|\?\S)/.test(text.slice(pos[0], pos[0] + 2));
  return code === 'TAB_AS_INDENT' || message.startsWith('Comments must be separated');
}

function keyFlaw({ key }: Pair, text: string, parentStart: number): Flaw | undefined {
  const [start, end] = (yaml().isNode(key) ? key.range : undefined) ?? [parentStart, parentStart];
  if (yaml().isCollection(key)) return { offset: start, reason: 'A list or mapping cannot be a key' };
  const isOrdinary = end > start && end - start <= LONGEST_KEY && !text.slice(start, end).includes('\n');
  if (
    isOrdinary ||
    /[?&!]/.test(
      text
        .slice(Math.max(0, start - LONGEST_KEY), start)
        .trimEnd()
        .split(/\s/)
        .at(-1) ?? '',
    )
  )
    return undefined;
  if (end === start) return { offset: start, reason: 'This colon has no key before it' };
  return { offset: start, reason: `A key must fit on one line, in ${LONGEST_KEY} characters` };
}

function firstKeyFlaw(node: unknown, text: string): Flaw | undefined {
  if (!yaml().isCollection(node)) return undefined;
  for (const item of node.items) {
    const flaw =
      yaml().isMap(node) && yaml().isPair(item)
        ? (keyFlaw(item, text, node.range?.[0] ?? 0) ?? firstKeyFlaw(item.value, text))
        : firstKeyFlaw(item, text);
    if (flaw) return flaw;
  }
  return undefined;
}

/** A long scalar counts as many tokens: the package takes it apart by lines or, if it is quoted, by characters. */
function weightOf(source: string): number {
  if (source.length < LONG_SCALAR) return 1;
  let lines = 0;
  for (let at = source.indexOf('\n'); at >= 0; at = source.indexOf('\n', at + 1)) lines += 1;
  return 1 + lines / LINES_PER_TOKEN + (source.startsWith('"') ? source.length / 16 : 0);
}

/** Feeds the package's parser token by token, to add libyaml's checks and to stop at the limits. */
class Scan {
  readonly parser = new (yaml().Parser)();
  readonly output: CST.Token[] = [];
  /** The quoted strings and outermost flow collections that run over several lines. */
  readonly stretches: { start: number; end: number }[] = [];
  flaw: Flaw | undefined;
  tokens = 0;
  private errors = 0;
  private readonly text: string;
  private readonly dialect: Dialect;
  private previous: Token | undefined;
  private opensLine = true;
  private announced = false;
  private inBlockScalar = false;
  private flowLevel = 0;

  constructor(text: string, dialect: Dialect) {
    this.text = text;
    this.dialect = dialect;
  }

  run(mostTokens: number): 'too-deep' | 'too-long' | undefined {
    for (const source of lenientLexer().lex(this.text)) {
      this.tokens += weightOf(source);
      if (this.tokens > mostTokens) return 'too-long';
      if (this.parser.stack.length > LIMITS.nesting + STACK_ALLOWANCE) return 'too-deep';
      if (source === yaml().CST.SCALAR && !this.announced) this.announced = true;
      else
        this.observe({
          type: tokenType(source, this.announced, this.inBlockScalar),
          source,
          offset: this.parser.offset,
        });
      for (const token of this.parser.next(source)) {
        this.output.push(token);
        if (token.type === 'error') this.errors += 1;
      }
      if (this.errors > MOST_ERRORS) break;
    }
    this.output.push(...this.parser.end());
    return undefined;
  }

  private readonly indent = (): number => {
    const block = this.parser.stack.findLast(({ type }) => type === 'block-map' || type === 'block-seq');
    return block && 'indent' in block ? block.indent : -1;
  };

  private observe(token: Token): void {
    const { type, source, offset } = token;
    const { text, dialect, previous, opensLine, indent } = this;
    this.announced = false;
    if (type)
      this.flaw ??= TOKEN_CHECKS[type]?.(token, {
        text,
        dialect,
        inFlow: this.flowLevel > 0,
        previous,
        opensLine,
        indent,
      });
    if (type === 'space' || type === 'doc-mode') return;
    const endsLine = type === 'newline' || type === 'block-text';
    this.opensLine = endsLine || type === 'seq-item-ind' || type === 'explicit-key-ind';
    if (type === 'newline' || (type === 'comment' && this.inBlockScalar)) return;
    this.previous = token;
    this.inBlockScalar = type === 'block-scalar-header';
    if (type === 'flow-map-start' || type === 'flow-seq-start') {
      if (this.flowLevel++ === 0) this.stretches.push({ start: offset, end: text.length });
    } else if (this.flowLevel > 0 && (type === 'flow-map-end' || type === 'flow-seq-end')) {
      const outermost = --this.flowLevel === 0 ? this.stretches.findLast(({ end }) => end === text.length) : undefined;
      if (outermost) outermost.end = offset;
    } else if (type?.endsWith('quoted-scalar') && source.includes('\n'))
      this.stretches.push({ start: offset, end: offset + source.length });
  }
}

function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

function compose(tokens: readonly CST.Token[], length: number): Document.Parsed[] {
  // The composer builds an Error for each complaint; their stack traces would cost more than all the rest.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return [...new (yaml().Composer)(COMPOSING).compose(tokens, true, length)];
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** Parses the text of one document with the `yaml` package. */
export function readSyntax(text: string, dialect: Dialect, mostTokens: number = LIMITS.yamlTokens): Syntax {
  const scan = new Scan(text, dialect);
  const excess = scan.run(mostTokens);
  if (excess) return { kind: excess, offset: scan.parser.offset };

  const documents = compose(scan.output, text.length);
  const root = documents[0]?.contents;
  let flaw = scan.flaw;
  const consider = (other: Flaw | undefined): void => {
    if (other && (!flaw || other.offset < flaw.offset)) flaw = other;
  };
  for (const error of documents.flatMap(({ errors }) => errors))
    if (!isTolerated(error, text, dialect))
      consider({
        offset: error.pos[0],
        reason: REASONS[error.code] ?? 'YAML cannot go on like this from the text above',
      });
  consider(firstKeyFlaw(root, text));
  if (!flaw) return { kind: 'sound', root, tokens: scan.tokens };

  const { offset } = flaw;
  const lineStart = text.lastIndexOf('\n', offset - 1);
  const open = scan.stretches.filter(
    ({ start, end }) => end > lineStart && start <= offset && end >= lineEnd(text, start),
  );
  const around = open.find(({ start }) => /["']/.test(text.charAt(start))) ?? open[0];
  return { kind: 'malformed', ...flaw, opened: around?.start, tokens: scan.tokens };
}
