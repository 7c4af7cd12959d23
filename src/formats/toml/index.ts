import { parseTOML, ParseError, type AST } from 'toml-eslint-parser';
import { memoize } from '../../core/collections.js';
import { LIMITS } from '../../core/limits.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import type { Entry, StringValue, Value } from '../../core/value.js';
import { floatValue, integerValue, overLimit, Rejection, singleDocument, tooDeep } from '../building.js';
import { encodingProblem, pastedCharacterName } from '../characters.js';
import type { Parsed, Problem } from '../problem.js';

/** A mapping that later lines can still add to. */
interface Table extends Span {
  readonly kind: 'map';
  readonly entries: Map<string, Entry>;
}

function emptyTable({ file, start, end }: Span): Table {
  return { kind: 'map', entries: new Map(), file, start, end };
}

function keysOf(file: SourceFile, { keys }: AST.TOMLKey): StringValue[] {
  return keys.map((key) => {
    const at = file.span(...key.range);
    return key.type === 'TOMLBare'
      ? { kind: 'string', value: key.name, style: 'plain', ...at }
      : { kind: 'string', value: key.value, style: 'quoted', ...at };
  });
}

/** The parser has already refused a path through anything but tables and arrays of tables. */
function descend(root: Table, keys: readonly StringValue[]): Table {
  let table = root;
  for (const key of keys) {
    const value = table.entries.get(key.value)?.value ?? emptyTable(key);
    if (!table.entries.has(key.value)) table.entries.set(key.value, { key, value });
    table = (value.kind === 'list' ? value.items.at(-1) : value) as Table;
  }
  return table;
}

function assign(table: Table, pair: AST.TOMLKeyValue, depth: number): void {
  const keys = keysOf(table.file, pair.key);
  const value = convert(table.file, pair.value, depth + keys.length);
  const key = keys.pop();
  if (key) descend(table, keys).entries.set(key.value, { key, value });
}

function open(root: Table, header: AST.TOMLTable): Table {
  const keys = keysOf(root.file, header.key);
  if (keys.length > LIMITS.nesting) throw tooDeep(root.file.span(...header.key.range));
  const key = header.kind === 'array' ? keys.pop() : undefined;
  const parent = descend(root, keys);
  if (!key) return parent;
  const table = emptyTable(key);
  const list = parent.entries.get(key.value)?.value;
  if (list?.kind === 'list') (list.items as Value[]).push(table);
  else
    parent.entries.set(key.value, {
      key,
      value: { kind: 'list', items: [table], ...root.file.span(key.start, key.end) },
    });
  return table;
}

/** As Python prints it: a `T`, six digits of fraction or none, and a numeric offset. */
function isoDate(written: string): string {
  return written
    .toUpperCase()
    .replace(' ', 'T')
    .replace('Z', '+00:00')
    .replace(/\.(\d+)/, (_, digits: string) =>
      Number(digits.slice(0, 6)) ? `.${digits.slice(0, 6).padEnd(6, '0')}` : '',
    );
}

function convert(file: SourceFile, node: AST.TOMLContentNode, depth: number): Value {
  const at = file.span(...node.range);
  if (depth > LIMITS.nesting) throw tooDeep(file.span(at.start, at.start + 1));
  if (node.type === 'TOMLArray')
    return { kind: 'list', items: node.elements.map((item) => convert(file, item, depth + 1)), ...at };
  if (node.type === 'TOMLInlineTable') {
    const table = emptyTable(at);
    for (const pair of node.body) assign(table, pair, depth);
    return table;
  }
  if (node.kind === 'string') return { kind: 'string', value: node.value, style: 'quoted', ...at };
  if (node.kind === 'boolean') return { kind: 'boolean', value: node.value, ...at };
  if (node.kind === 'integer') return integerValue(String(node.bigint), at);
  if (node.kind === 'float') return floatValue(node.value, at);
  return { kind: 'date', value: isoDate(node.datetime), ...at };
}

function syntaxProblem(file: SourceFile, error: ParseError): Problem {
  const start = Math.min(error.index, file.text.length);
  const cause = pastedCharacterName(file.text.charAt(start));
  const reason = cause ? `it has ${cause}` : error.message.charAt(0).toLowerCase() + error.message.slice(1);
  return {
    kind: 'toml',
    at: file.span(start, Math.min(start + 1, file.text.length)),
    message: `This is not valid TOML: ${reason}`,
    help: 'Nothing in the file can be read. In TOML, text needs quotes, and a key or table is defined only once.',
  };
}

function syntaxTree(file: SourceFile): AST.TOMLProgram {
  try {
    return parseTOML(file.text, { tomlVersion: '1.0' });
  } catch (error) {
    throw error instanceof ParseError ? new Rejection(syntaxProblem(file, error)) : tooDeep(file.lineSpan(1));
  }
}

function read(file: SourceFile): Value {
  const misencoded = encodingProblem(file, ['utf-8'], 'A TOML reader');
  if (misencoded) throw new Rejection(misencoded);
  if (file.text.length > LIMITS.tomlCharacters)
    throw overLimit(file.span(0, 0), `is longer than the limit of ${LIMITS.tomlCharacters} characters for TOML`);
  const root = emptyTable(file.span(0, file.text.length));
  for (const node of syntaxTree(file).body[0].body) {
    if (node.type === 'TOMLKeyValue') assign(root, node, 0);
    else {
      const table = open(root, node);
      for (const pair of node.body) assign(table, pair, node.key.keys.length);
    }
  }
  return root;
}

/** TOML 1.0, as Python's `tomllib` reads it. */
export const parseToml = memoize((file: SourceFile): Parsed => singleDocument(() => read(file)));
