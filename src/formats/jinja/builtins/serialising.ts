import { compareText } from '../../../core/collections.js';
import { SourceFile } from '../../../core/source-file.js';
import { fromPlain, isScalar, toPlain, walk, type Entry, type MapValue, type Value } from '../../../core/value.js';
import { parseJson } from '../../json/index.js';
import { parseYaml } from '../../yaml/index.js';
import { plainScalar } from '../../yaml/scalars.js';
import type { Parsed } from '../../problem.js';
import { giveUp } from '../budget.js';
import { asInteger, asText, given, isTrue, known, scalarText, separate } from '../python.js';
import { isTuple, joinPieces, pieceOf, type Piece, type Site } from '../values.js';
import { taking, type Builtin, type Builtins } from './builtin.js';

const YAML_WIDTH = 80;
const LONGEST_SIMPLE_KEY = 100;
const NEEDS_QUOTES = /^$|^[ #,[\]{}&*!|>'"%@`]|^[-?:]( |$)|^(---|\.\.\.)|^(=|<<)$|: |:$| #| $/;
const NEEDS_QUOTES_IN_FLOW = /[,?[\]{}:]/;

function entriesOf(map: MapValue, sort: boolean): Entry[] {
  const entries = [...map.entries.values()];
  return sort ? entries.sort((left, right) => compareText(asText(left.key), asText(right.key))) : entries;
}

function literalOf(value: Value): string {
  return value.kind === 'null' || value.kind === 'boolean' ? String(value.value) : scalarText(value);
}

function json(site: Site, value: Value, indent: number | undefined, sort: boolean, depth = 0): Piece[] {
  if (value.kind === 'string' || value.kind === 'date') {
    const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
    return [pieceOf(value, JSON.stringify(scalarText(value)).replace(/[^ -~]/g, escape))];
  }
  if (value.kind !== 'list' && value.kind !== 'map') return [pieceOf(value, literalOf(value))];
  const inner = (child: Value): Piece[] => site.budget.nested(() => json(site, child, indent, sort, depth + 1));
  const parts =
    value.kind === 'list'
      ? value.items.map(inner)
      : entriesOf(value, sort).map(({ key, value: child }) => [
          ...(key.kind === 'string' ? inner(key) : [pieceOf(key, `"${literalOf(key)}"`)]),
          pieceOf(key, ': '),
          ...inner(child),
        ]);
  site.budget.spendText((indent ?? 0) * (depth + 1));
  const lineAt = (level: number): string =>
    indent === undefined || parts.length === 0 ? '' : `\n${' '.repeat(indent * level)}`;
  const [open, close] = value.kind === 'list' ? ['[', ']'] : ['{', '}'];
  return [
    pieceOf(value, open + lineAt(depth + 1)),
    ...separate(parts, pieceOf(value, `,${lineAt(depth + 1) || ' '}`)),
    pieceOf(value, lineAt(depth) + close),
  ];
}

function toJson(defaultIndent: number | undefined, sortByDefault: boolean): Builtin {
  return taking('indent sort_keys', (call, input, indent, sort) => {
    const width = indent ? given(indent) && Math.max(asInteger(indent), 0) : defaultIndent;
    return joinPieces(call, json(call, input, width, isTrue(sort, sortByDefault)));
  });
}

/** PyYAML's output, for the data that it writes without folding lines, escapes or anchors. */
class YamlWriter {
  private readonly site: Site;
  private readonly indent: number;
  private readonly sort: boolean;
  /** Collections that hold only scalars go on one line. */
  private readonly terse: boolean;
  private readonly seen = new Set<Value>();

  constructor(site: Site, indent: number, sort: boolean, terse: boolean) {
    this.site = site;
    this.indent = indent >= 2 && indent <= 9 ? indent : 2;
    this.sort = sort;
    this.terse = terse;
  }

  /** The first line is not indented: it follows what the caller wrote. */
  write(value: Value, margin: number): Piece[] {
    if (isScalar(value) || value.kind === 'unknown') return [this.scalar(value, false)];
    if (this.seen.has(value) || isTuple(value)) giveUp();
    this.seen.add(value);
    if (this.isInline(value)) return this.flow(value);
    const inner = (child: Value, by: number): Piece[] => this.site.budget.nested(() => this.write(child, margin + by));
    const newLine = (by: number): string => `\n${' '.repeat(margin + by)}`;
    const parts =
      value.kind === 'list'
        ? value.items.map((item) => [
            pieceOf(item, this.isInline(item) ? '- ' : '-'.padEnd(this.indent)),
            ...inner(item, this.indent),
          ])
        : entriesOf(value, this.sort).map(({ key, value: child }) => {
            const by = child.kind === 'list' ? 0 : this.indent;
            return [
              this.key(key, false),
              pieceOf(key, `:${this.isInline(child) ? ' ' : newLine(by)}`),
              ...inner(child, by),
            ];
          });
    return separate(parts, pieceOf(value, newLine(0)));
  }

  private isInline(value: Value): boolean {
    if (value.kind !== 'list' && value.kind !== 'map') return true;
    const children = value.kind === 'list' ? value.items : [...value.entries.values()].map((entry) => entry.value);
    return children.length === 0 || (this.terse && children.every(isScalar));
  }

  private flow(value: Value): Piece[] {
    const parts =
      value.kind === 'map'
        ? entriesOf(value, this.sort).map((entry) => [
            this.key(entry.key, true),
            pieceOf(entry.key, ': '),
            this.scalar(entry.value, true),
          ])
        : (value.kind === 'list' ? value.items : []).map((item) => [this.scalar(item, true)]);
    const [open, close] = value.kind === 'list' ? ['[', ']'] : ['{', '}'];
    return [pieceOf(value, open), ...separate(parts, pieceOf(value, ', ')), pieceOf(value, close)];
  }

  private key(key: Value, inFlow: boolean): Piece {
    const piece = this.scalar(key, inFlow);
    return piece.text.length > LONGEST_SIMPLE_KEY ? giveUp() : piece;
  }

  private scalar(value: Value, inFlow: boolean): Piece {
    this.site.budget.spend(1);
    if (value.kind !== 'string') return pieceOf(value, /^-?\d+e/.test(literalOf(value)) ? giveUp() : literalOf(value));
    const text = value.value;
    if (/[^ -~]/.test(text)) giveUp();
    const isPlain =
      !NEEDS_QUOTES.test(text) &&
      !(inFlow && NEEDS_QUOTES_IN_FLOW.test(text)) &&
      plainScalar(text, 'ansible', value.file, value.start, value.end).kind === 'string';
    return pieceOf(value, isPlain ? text : `'${text.replaceAll("'", "''")}'`);
  }
}

function toYaml(defaultIndent: number, terse: boolean): Builtin {
  return taking('indent width sort_keys default_flow_style', (call, input, indent, width, sort, flow) => {
    if (isTrue(flow) || (terse && call.positional.length > 0) || call.positional.length > 1) giveUp();
    const writer = new YamlWriter(
      call,
      asInteger(indent, defaultIndent),
      isTrue(sort, true),
      flow ? !given(flow) : terse,
    );
    const text = joinPieces(call, [...writer.write(input, 0), pieceOf(input, '\n')]);
    const limit = asInteger(given(width), YAML_WIDTH);
    const mayFold = (line: string): boolean => line.length > limit && line.includes(' ', limit - 1);
    return text.value.split('\n').some(mayFold) ? giveUp() : text;
  });
}

function parsing(parse: (file: SourceFile) => Parsed): Builtin {
  return taking('', (call, input) => {
    // A parser costs far more for each character than copying does.
    call.budget.spend(asText(input).length);
    const { documents, problems } = parse(new SourceFile('', asText(input)));
    const [document = giveUp(), second] = documents;
    if (problems.length > 0 || second) giveUp();
    // Plain data has no dates, and forgets a key's type and that a whole number was a float.
    walk(document, (value, entry) => {
      call.budget.spend(1);
      const isLost =
        value.kind === 'number' && (value.integer ? value.exact !== undefined : Number.isInteger(value.value));
      if (isLost || known(value).kind === 'date' || (entry && !/\D/.test(asText(entry.key)))) giveUp();
    });
    return fromPlain(toPlain(document), input);
  });
}

export const SERIALISING_FILTERS: Builtins = {
  to_json: toJson(undefined, false),
  to_nice_json: toJson(4, true),
  to_yaml: toYaml(2, true),
  to_nice_yaml: toYaml(4, false),
  from_json: parsing(parseJson),
  from_yaml: parsing((file) => parseYaml(file, 'ansible')),
};
