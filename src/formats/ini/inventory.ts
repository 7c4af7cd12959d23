import { LIMITS } from '../../core/limits.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import type { Value } from '../../core/value.js';
import { COLLECTION_WEIGHT, tooManyValues } from '../building.js';
import type { Problem } from '../problem.js';
import { PYTHON_SPACE, significantLines, trimmed, type Piece } from './lines.js';
import * as explain from './problems.js';
import { parsePythonLiteral } from './python-literal.js';
import { splitWords } from '../shlex.js';

type SectionKind = 'hosts' | 'children' | 'vars';

export interface Assignment {
  readonly name: string;
  readonly at: Span;
  readonly value: Value;
}

/** One line of an INI inventory. */
export type IniStatement =
  | { readonly kind: 'section'; readonly group: Piece; readonly holds: SectionKind }
  | { readonly kind: 'hosts'; readonly pattern: Piece; readonly variables: readonly Assignment[] }
  | { readonly kind: 'children'; readonly group: Piece }
  | { readonly kind: 'vars'; readonly variable: Assignment }
  | { readonly kind: 'problem'; readonly problem: Problem };

export const BYTE_ORDER_MARK = '\ufeff';

const NAME = String.raw`[^:\]${PYTHON_SPACE}]+`;
const HEADER = new RegExp(String.raw`^\[(${NAME})(?::([\p{L}\p{N}_]+))?\][${PYTHON_SPACE}]*(?:#|$)`, 'u');
const CHILD = new RegExp(`^(${NAME})[${PYTHON_SPACE}]*(?:#|$)`);

export function isSectionHeader(line: string): boolean {
  return line.startsWith('[') && HEADER.test(line);
}

/** The statements of an inventory, one at a time so that a large file is never held twice. A broken header hides its section. */
export function* iniStatements(file: SourceFile): Generator<IniStatement, undefined> {
  let holds: SectionKind | undefined = 'hosts';
  let group = 'ungrouped';
  if (file.encoding.startsWith('utf-16')) {
    yield failed(explain.savedAsUtf16(file));
    return;
  }
  if (holdsTooMuch(file)) {
    yield failed(tooManyValues(file.span(0, 0)).problem);
    return;
  }
  const marked = file.encoding === 'utf-8-bom';
  if (marked) yield* markedOpening(file);
  for (const line of significantLines(file)) {
    const header = line.text.startsWith('[') ? readHeader(line) : undefined;
    if (header) {
      holds = header.kind === 'section' ? header.holds : undefined;
      if (header.kind === 'section') group = header.group.text;
      yield header;
    } else if (holds) {
      const statement = READERS[holds](line, group);
      yield marked && line.start === 0 && statement.kind === 'hosts'
        ? { ...statement, pattern: { ...statement.pattern, text: BYTE_ORDER_MARK + statement.pattern.text } }
        : statement;
    }
  }
}

/** Judged before anything is built: each line, variable and item of a literal costs about as much as a collection. */
function holdsTooMuch({ text }: SourceFile): boolean {
  let allowed = LIMITS.values / COLLECTION_WEIGHT;
  if (text.length <= allowed) return false;
  const part = /[=,]|\n(?![\r\n])/g;
  while (allowed >= 0 && part.test(text)) allowed -= 1;
  return allowed < 0;
}

/** To Ansible a byte order mark is the first character of a host's name, whatever follows it. */
function* markedOpening(file: SourceFile): Generator<IniStatement, undefined> {
  const [line = ''] = file.text.split(/[\r\n]/, 1);
  const blanks = line.trim() === '' ? '' : /^([^\S \t]*)[ \t]*#/.exec(line)?.[1];
  if (blanks !== undefined)
    yield { kind: 'hosts', pattern: { ...file.span(0, line.length), text: BYTE_ORDER_MARK + blanks }, variables: [] };
  else if (/^[[; \t]/.test(line)) yield failed(explain.markBeforeFirstLine(file));
}

const READERS: Record<SectionKind, (line: Piece, group: string) => IniStatement> = {
  hosts: readHosts,
  children: readChild,
  vars: readVariable,
};

function failed(problem: Problem): IniStatement {
  return { kind: 'problem', problem };
}

function readHeader(line: Piece): IniStatement | undefined {
  const [, name, holds = 'hosts'] = HEADER.exec(line.text) ?? [];
  if (name === undefined) return explain.isBrokenHeader(line) ? failed(explain.brokenHeader(line)) : undefined;
  const group = trimmed(line.file, line.start + 1, line.start + 1 + name.length);
  if (holds === 'hosts' || holds === 'children' || holds === 'vars') return { kind: 'section', group, holds };
  return failed(explain.unknownSuffix(group, holds));
}

function readChild(line: Piece, group: string): IniStatement {
  const name = CHILD.exec(line.text)?.[1];
  if (name === undefined) return failed(explain.notAGroupName(line, group));
  return { kind: 'children', group: trimmed(line.file, line.start, line.start + name.length) };
}

function readVariable(line: Piece, group: string): IniStatement {
  const equals = line.text.indexOf('=');
  if (equals < 0) return failed(explain.notAnAssignment(line, group));
  const { file, start, end, text: name } = trimmed(line.file, line.start, line.start + equals);
  const written = trimmed(file, line.start + equals + 1, line.end);
  const value = typed(written);
  if (!value) return failed(explain.setInsideSet(name, written));
  return { kind: 'vars', variable: { name, at: { file, start, end }, value } };
}

function readHosts(line: Piece, group: string): IniStatement {
  const { words, unfinished } = splitWords(line);
  const pattern = words[0];
  if (unfinished || !pattern) return failed(explain.unfinishedLine(line, unfinished ?? line));
  if (pattern.text.trimEnd().endsWith(':') || pattern.text.trim() === '---')
    return failed(explain.yamlAmongHosts(line, pattern, group));
  const { file } = line;
  const variables: Assignment[] = [];
  for (const word of words) {
    if (word === pattern) continue;
    const equals = word.text.indexOf('=');
    if (equals < 0) return failed(explain.strayWord(line, words, word, group));
    const name = word.text.slice(0, equals);
    const writtenEquals = file.text.indexOf('=', word.start);
    const written = { file, start: writtenEquals + 1, end: word.end, text: word.text.slice(equals + 1) };
    const value = typed(written);
    if (!value) return failed(explain.setInsideSet(name, written));
    variables.push({ name, at: { file, start: word.start, end: writtenEquals }, value });
  }
  return { kind: 'hosts', pattern, variables };
}

function typed(piece: Piece): Value | undefined {
  const literal = parsePythonLiteral(piece);
  if (literal !== 'not-a-literal') return literal === 'unhashable' ? undefined : literal;
  const { file, start, end, text } = piece;
  const quoted = end - start !== text.length && /["']/.test(file.text.charAt(start));
  return { kind: 'string', value: text, style: quoted ? 'quoted' : 'plain', file, start, end };
}
