import { LIMITS } from '../../core/limits.js';
import { entriesAt, type Entry, type Value } from '../../core/value.js';
import { compact, MapBuilder } from '../building.js';
import { blockScalarAt } from './block-scalar.js';
import { parseGeneral } from './general-parser.js';
import { HASH, LineReader, NEWLINE, RETURN } from './line-reader.js';
import { LINES_PER_TOKEN } from './syntax.js';
import type { TreeBuilder } from './tree-builder.js';

/** The fast path has met something that only the general parser, given the whole document, can judge. */
export class GaveUp extends Error {
  readonly offset: number;

  constructor(offset: number) {
    super('Not ordinary block YAML');
    this.offset = offset;
  }
}

const END = -1;

/**
 * Builds values straight from ordinary block YAML, many times faster and leaner than the general parser. An entry that is
 * anything else (a tag, a flow collection or quoted text of several lines) is cut out and handed to that parser by itself.
 */
class BlockReader {
  private readonly text: string;
  private readonly tree: TreeBuilder;
  private readonly line: LineReader;
  /** The column of the content at the cursor, or `END`. */
  private column = END;
  /** Where the text of the last value ends. */
  private end = 0;

  constructor(text: string, tree: TreeBuilder) {
    this.text = text;
    this.tree = tree;
    this.line = new LineReader(text, tree);
  }

  document(start: number): Value {
    this.seekContent(start);
    const root = this.column === END ? this.tree.plain('', start, start) : this.block(0);
    if (!root || this.column !== END) throw new GaveUp(this.line.at);
    return root;
  }

  /** Moves from the start of a line to the first thing that is neither blank nor a comment. */
  private seekContent(from: number): void {
    const { text, line } = this;
    for (let start = from; start < text.length; start = text.indexOf('\n', line.at) + 1 || text.length) {
      line.at = start;
      const code = line.skipSpaces();
      if (code === NEWLINE || code === RETURN || code === HASH || line.at >= text.length) continue;
      this.column = line.at - start;
      return;
    }
    line.at = text.length;
    this.column = END;
  }

  private nextLine(): void {
    this.seekContent(this.text.indexOf('\n', this.line.at) + 1 || this.text.length);
  }

  private atDash(): boolean {
    return this.text[this.line.at] === '-' && this.line.isBlankAt(this.line.at + 1);
  }

  private block(depth: number): Value | undefined {
    return this.atDash() ? this.list(depth) : this.map(depth);
  }

  private map(depth: number): Value | undefined {
    const { column, line, tree } = this;
    const start = line.at;
    let key = line.key(false);
    if (!key) return undefined;
    tree.enter(depth, start);
    const map = new MapBuilder();
    for (;;) {
      this.end = line.at;
      line.skipSpaces();
      const anchored = this.text[line.at] === '&';
      const value = this.value(column, depth + 1, true);
      if (!value && key.value === '<<') this.giveUp();
      const read = value ? { value, anchored } : this.delegate(key.start, column, depth);
      tree.add(map, key, read.value, read.anchored === true);
      if (this.column < column) return map.build(tree.file, start, this.end);
      key = (this.column === column ? line.key(false) : undefined) ?? this.giveUp();
    }
  }

  private list(depth: number): Value {
    const { column, line, tree } = this;
    const start = line.at;
    const items: Value[] = [];
    tree.enter(depth, start);
    while (this.column === column && this.atDash()) {
      const dash = line.at;
      this.end = ++line.at;
      const opensBlock = !line.atLineEnd();
      this.column = column + line.at - dash;
      const nested = opensBlock ? this.block(depth + 1) : undefined;
      items.push(nested ?? this.value(column, depth + 1, false) ?? this.delegate(dash, column, depth).value);
    }
    if (this.column > column) this.giveUp();
    return { kind: 'list', items: compact(items), file: tree.file, start, end: this.end };
  }

  /** What follows the colon or dash of an entry at `column`. */
  private value(column: number, depth: number, inMap: boolean): Value | undefined {
    const { line } = this;
    const start = line.at;
    const anchor = line.name('&');
    if (anchor === undefined) return this.bareValue(column, depth, inMap);
    this.end = line.at;
    line.skipSpaces();
    if (this.text[line.at] === '*') return undefined;
    return this.tree.anchor(anchor, start, depth, () => this.bareValue(column, depth, inMap));
  }

  private bareValue(column: number, depth: number, inMap: boolean): Value | undefined {
    const { line } = this;
    if (line.atLineEnd()) {
      this.nextLine();
      if (this.column > column) return this.block(depth);
      return inMap && this.column === column && this.atDash()
        ? this.list(depth)
        : this.tree.plain('', this.end, this.end);
    }
    const start = line.at;
    const value = line.value(depth, false) ?? this.blockScalar(start, column);
    this.end = line.at;
    if (!value || !line.atLineEnd()) return undefined;
    this.nextLine();
    return this.column > column || this.text[line.at] === '\t' ? undefined : value;
  }

  private blockScalar(start: number, column: number): Value | undefined {
    const { usage } = this.tree;
    const block = blockScalarAt(this.text, start, column, (LIMITS.yamlTokens - usage.tokens) * LINES_PER_TOKEN);
    if (!block) return undefined;
    usage.tokens += block.lines / LINES_PER_TOKEN;
    this.line.at = block.end;
    return this.tree.string(block.value, 'block', start, block.end);
  }

  /** The value of the entry that begins at `start`, as the general parser reads that entry alone. */
  private delegate(start: number, column: number, depth: number): Omit<Entry, 'key'> {
    const { text, line } = this;
    line.at = start;
    do this.nextLine();
    while (this.column > column || (this.column !== END && '\t]}'.includes(text.charAt(line.at))));
    const end = line.at - Math.max(0, this.column);
    const holder = parseGeneral(' '.repeat(column) + text.slice(start, end), start - column, this.tree, depth);
    if (holder.kind === 'malformed') throw new GaveUp(holder.opened ?? holder.offset);
    const [read, another] =
      holder.kind === 'list' ? holder.items.map((value) => ({ value })) : entriesAt(holder).values();
    if (!read || another) throw new GaveUp(start);
    this.end = holder.end;
    return read;
  }

  private giveUp(): never {
    throw new GaveUp(this.line.at);
  }
}

/** Reads the document that runs from `start`, the start of a line, to the end of `text`. */
export function parseOrdinary(text: string, start: number, tree: TreeBuilder): Value | GaveUp {
  try {
    return new BlockReader(text, tree).document(start);
  } catch (error) {
    if (error instanceof GaveUp) return error;
    throw error;
  }
}
