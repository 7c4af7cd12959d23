import type { CST } from 'yaml';
import { yaml } from '../packages.js';
import type { Dialect } from './dialects.js';

/** Where text stops being YAML. The reason is a last resort, for when no edit is found that explains it. */
export interface Flaw {
  readonly offset: number;
  readonly reason: string;
}

export interface Token {
  readonly type: CST.TokenType | 'plain' | 'block-text' | null;
  readonly source: string;
  readonly offset: number;
}

/** What surrounds a token. */
export interface TokenContext {
  readonly text: string;
  readonly dialect: Dialect;
  readonly inFlow: boolean;
  /** The last token that is not white space or a line break. */
  readonly previous: Token | undefined;
  /** Nothing but white space, or `-` and `?`, stands before the token on its line. */
  readonly opensLine: boolean;
  /** The column of the innermost block collection, or -1. */
  readonly indent: () => number;
}

type Check = (token: Token, around: TokenContext) => Flaw | undefined;

const TAB = 'A tab stands where YAML allows only spaces';

function flaw({ offset }: Token, index: number, reason: string): Flaw | undefined {
  return index < 0 ? undefined : { offset: offset + index, reason };
}

/** A tab among the first `width` columns of a line that begins inside `source`. */
function tabWithin(source: string, width: number): number {
  if (width < 1 || !source.includes('\t')) return -1;
  const found = new RegExp(`\\n {0,${width - 1}}\\t`).exec(source);
  return found ? found.index + found[0].length - 1 : -1;
}

const space: Check = (token, { text, inFlow, previous, opensLine, indent }) => {
  const tab = token.source.indexOf('\t');
  if (tab < 0 || !opensLine) return undefined;
  // libyaml reads the blank lines after unquoted text as part of it, and there a tab may follow the indentation.
  const column = token.offset + tab - text.lastIndexOf('\n', token.offset) - 1;
  return (previous?.type === 'plain' ? column <= indent() : !inFlow) ? flaw(token, tab, TAB) : undefined;
};

const plain: Check = (token, { text, dialect, inFlow, indent }) => {
  const { source } = token;
  if (source.includes('\t') && tabWithin(source, indent() + 1) >= 0)
    return flaw(token, tabWithin(source, indent() + 1), TAB);
  if (!inFlow) return undefined;
  // libyaml refuses a colon before a comma or a bracket, but a key may end in one.
  const end = token.offset + source.length;
  const judged = /^:\s/.test(text.slice(end, end + 2)) ? `${source} ` : source;
  const misplaced = judged.search(dialect === 'ansible' ? /^[:?|>]|:\?|:$/ : /^[:|>]|\?/);
  return flaw(token, misplaced, 'Inside brackets or braces this text needs quotes');
};

const blockText: Check = (token, { previous, indent }) => {
  const stated = /[1-9]/.exec(previous?.type === 'block-scalar-header' ? previous.source : '');
  const firstLine = /^ *(?=[^ \r\n])/m.exec(token.source);
  const found = firstLine?.[0].length ?? 0;
  if (!stated && firstLine && token.source[firstLine.index + found] === '\t')
    return flaw(token, firstLine.index + found, TAB);
  const tab = tabWithin(`\n${token.source}`, stated ? Math.max(0, indent()) + Number(stated[0]) : found);
  return flaw(token, tab - 1, TAB);
};

const name: Check = (token) =>
  /^.[\w-]+$/.test(token.source)
    ? undefined
    : flaw(token, 0, 'An anchor or alias may hold only letters, digits, "-" and "_"; other text needs quotes');

const doubleQuoted: Check = (token, { dialect }) => {
  const refused = dialect === 'ansible' ? /^(?:u|U0000)[dD][89a-fA-F]|^'/ : /^(?:u|U0000)[dD][89a-fA-F]|^\//;
  for (const { index } of token.source.matchAll(/\\./gs))
    if (refused.test(token.source.slice(index + 1, index + 8))) return flaw(token, index, BAD_ESCAPE);
  return undefined;
};

export const BAD_ESCAPE = 'Inside double quotes this backslash begins no valid escape';

/** What libyaml rejects although the YAML specification, and so the package, allows it. */
export const TOKEN_CHECKS: Partial<Record<NonNullable<Token['type']>, Check>> = {
  space,
  plain,
  'block-text': blockText,
  anchor: name,
  alias: name,
  'double-quoted-scalar': doubleQuoted,
};

/** Names a lexer token; the lexer announces unquoted and block text with a marker of its own. */
export function tokenType(source: string, announced: boolean, inBlockScalar: boolean): Token['type'] {
  if (!announced) return yaml().CST.tokenType(source);
  return inBlockScalar ? 'block-text' : 'plain';
}
