import type { Scalar, Value } from '../../core/value.js';
import { compact, MapBuilder } from '../building.js';
import type { TreeBuilder } from './tree-builder.js';

export const SPACE = 32;
export const NEWLINE = 10;
export const RETURN = 13;
export const HASH = 35;
const COLON = 58;
export const TAB = 9;
const LONGEST_KEY = 1000;

function codesOf(characters: string): Uint8Array {
  const table = new Uint8Array(128);
  for (let at = 0; at < characters.length; at++) table[characters.charCodeAt(at)] = 1;
  return table;
}

const INDICATORS = codesOf('?:,[]{}#&*!|>\'"%@` \t\r\n');
const FLOW_STOPS = codesOf(',[]{}?');
/** On one line, with at most a few of the escapes that JSON has too. */
const SIMPLE_QUOTED = /"[^"\\\n]*(?:\\["\\nt][^"\\\n]*){0,50}"|'[^'\n]*(?:''[^'\n]*){0,50}'(?!')/y;
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t' };
const NAME = /[&*][\w-]+(?=[ \r\n,\]}]|$)/y;

/** Text that PyYAML refuses if the value ends with it, which only the general parser knows. */
function mayBeRefused(text: string): boolean {
  return text === '=' || text === '<<';
}

/** Reads the simple values that fit on one line. Each method gives undefined for text that is not of that sort. */
export class LineReader {
  /** The offset of the next character to read. */
  at = 0;
  private readonly text: string;
  private readonly tree: TreeBuilder;

  constructor(text: string, tree: TreeBuilder) {
    this.text = text;
    this.tree = tree;
  }

  isBlankAt(offset: number): boolean {
    const code = this.text.charCodeAt(offset);
    return code === SPACE || code === NEWLINE || code === RETURN || offset >= this.text.length;
  }

  /** Steps over spaces, and gives the code of what follows. */
  skipSpaces(): number {
    let code = this.text.charCodeAt(this.at);
    while (code === SPACE) code = this.text.charCodeAt(++this.at);
    return code;
  }

  /** Steps over spaces, and says whether at most a comment is left on the line. */
  atLineEnd(): boolean {
    const code = this.skipSpaces();
    return code === HASH || this.isBlankAt(this.at);
  }

  /** The name of an anchor or alias that begins with `sign`. */
  name(sign: '&' | '*'): string | undefined {
    return this.text[this.at] === sign ? this.match(NAME)?.slice(1) : undefined;
  }

  /** A key with its colon. Nothing is consumed if there is none. */
  key(inFlow: boolean): Scalar | undefined {
    const start = this.at;
    const quoted = this.quotedText();
    const end = quoted === undefined ? this.plainEnd(inFlow) : this.at;
    const isKey =
      end > start && end - start < LONGEST_KEY && this.text.charCodeAt(end) === COLON && this.isBlankAt(end + 1);
    this.at = isKey ? end + 1 : start;
    if (!isKey) return undefined;
    return quoted === undefined
      ? this.tree.plain(this.text.slice(start, end), start, end)
      : this.tree.string(quoted, 'quoted', start, end);
  }

  /** Where the unquoted text at the cursor ends; at the cursor itself if there is none. */
  plainEnd(inFlow: boolean): number {
    const { text, at: start } = this;
    const isDash = text[start] === '-' && (this.isBlankAt(start + 1) || text.charCodeAt(start + 1) === TAB);
    if (INDICATORS[text.charCodeAt(start)] || isDash) return start;
    let end = start;
    for (let at = start; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === SPACE) continue;
      if (code === TAB) return start;
      if (code < SPACE || (code === HASH && end < at) || (inFlow && FLOW_STOPS[code])) break;
      if (code === COLON && (this.isBlankAt(at + 1) || (inFlow && FLOW_STOPS[text.charCodeAt(at + 1)]))) break;
      end = at + 1;
    }
    return end;
  }

  value(depth: number, inFlow: boolean): Value | undefined {
    const start = this.at;
    const end = this.plainEnd(inFlow);
    if (end > start) {
      const text = this.text.slice(start, (this.at = end));
      return this.tree.dialect === 'ansible' && mayBeRefused(text) ? undefined : this.tree.plain(text, start, end);
    }
    const quoted = this.quotedText();
    if (quoted !== undefined) return this.tree.string(quoted, 'quoted', start, this.at);
    const alias = this.name('*');
    if (alias !== undefined) return this.tree.alias(alias, start, depth);
    if (this.text[start] === '[') return this.flowList(depth);
    return this.text[start] === '{' ? this.flowMap(depth) : undefined;
  }

  private flowList(depth: number): Value | undefined {
    const start = this.at;
    const items: Value[] = [];
    const closed = this.members(']', depth, () => {
      const item = this.value(depth + 1, true);
      if (item) items.push(item);
      return item;
    });
    return closed ? { kind: 'list', items: compact(items), file: this.tree.file, start, end: this.at } : undefined;
  }

  private flowMap(depth: number): Value | undefined {
    const start = this.at;
    const map = new MapBuilder();
    const closed = this.members('}', depth, () => {
      const key = this.key(true);
      this.skipSpaces();
      const value = key && this.value(depth + 1, true);
      if (key && value) this.tree.add(map, key, value, false);
      return value;
    });
    return closed ? map.build(this.tree.file, start, this.at) : undefined;
  }

  private members(closer: string, depth: number, readMember: () => Value | undefined): boolean {
    this.tree.enter(depth, this.at++);
    for (this.skipSpaces(); this.text[this.at] !== closer; this.skipSpaces()) {
      if (!readMember()) return false;
      this.skipSpaces();
      if (this.text[this.at] === ',') this.at += 1;
      else if (this.text[this.at] !== closer) return false;
    }
    this.at += 1;
    return true;
  }

  private quotedText(): string | undefined {
    const first = this.text[this.at];
    const inner = first === '"' || first === "'" ? this.match(SIMPLE_QUOTED)?.slice(1, -1) : undefined;
    if (first === "'") return inner?.replaceAll("''", "'");
    return inner?.includes('\\') ? inner.replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter) : inner;
  }

  private match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    if (found) this.at += found.length;
    return found;
  }
}
