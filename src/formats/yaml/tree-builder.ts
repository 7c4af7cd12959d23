import type { FixProposal } from '../../core/diagnostic.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/wording.js';
import { LIMITS } from '../../core/limits.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import type { Scalar, Value } from '../../core/value.js';
import { COLLECTION_WEIGHT, overLimit, Rejection, tooDeep, tooManyValues, type MapBuilder } from '../building.js';
import { READERS, type Dialect } from './dialects.js';
import { isRealDate } from './python-scalars.js';
import { quoting } from './quoting.js';
import { plainScalar } from './scalars.js';

interface Anchored {
  readonly value: Value;
  /** How many values an alias of it stands for, and how many levels. */
  readonly size: number;
  readonly height: number;
}

/** What the documents of one file have used of the limits. */
export interface Usage {
  values: number;
  aliased: number;
  tokens: number;
}

/** Long text counts as several values when an alias repeats it. */
const CHARACTERS_PER_VALUE = 64;
const MOST_ANCHORS_COMPARED = 1000;

/** Gives one document's nodes their meaning (types, anchors and merges) for both parsers, within the limits. */
export class TreeBuilder {
  readonly file: SourceFile;
  readonly dialect: Dialect;
  readonly usage: Usage;
  /** Undefined while the anchored value is still being read. */
  private readonly anchors = new Map<string, Anchored | undefined>();
  private deepest = 0;

  constructor(file: SourceFile, dialect: Dialect, usage: Usage) {
    this.file = file;
    this.dialect = dialect;
    this.usage = usage;
  }

  /** Accounts for a collection that lies inside `depth` others. */
  enter(depth: number, start: number): void {
    if (depth >= LIMITS.nesting) throw tooDeep(this.file.span(start, start + 1));
    this.deepest = Math.max(this.deepest, depth + 1);
    this.count(COLLECTION_WEIGHT, start);
  }

  plain(text: string, start: number, end: number): Scalar {
    this.count(1, start);
    const scalar = plainScalar(text, this.dialect, this.file, start, end);
    if (scalar.kind === 'date' && !isRealDate(scalar.value))
      throw this.reject(scalar, `${quote(text)} is written like a date, but there is no such date`, quoting(scalar));
    return scalar;
  }

  string(value: string, style: 'plain' | 'quoted' | 'block', start: number, end: number): Scalar {
    this.count(1, start);
    return { kind: 'string', value, style, file: this.file, start, end };
  }

  /** PyYAML gives `=` and `<<` types of their own, which it can construct only as keys. */
  plainValue(text: string, start: number, end: number): Scalar {
    const scalar = this.plain(text, start, end);
    if (this.dialect !== 'ansible' || (text !== '=' && text !== '<<')) return scalar;
    throw this.reject(scalar, `A lone ${quote(text)} needs quotes to be a value`, quoting(scalar));
  }

  /** Anchors the value that `read` gives, if it gives one. */
  anchor<T extends Value | undefined>(name: string, start: number, depth: number, read: () => T): T {
    if (this.dialect === 'ansible' && this.anchors.has(name))
      throw this.reject(this.marker(name, start), `The anchor ${quote(`&${name}`)} is defined a second time`);
    this.anchors.set(name, undefined);
    const { deepest, usage } = this;
    const before = usage.values + usage.aliased;
    this.deepest = depth;
    const value = read();
    if (!value) this.anchors.delete(name);
    else if (!this.anchors.get(name)) {
      const size = usage.values + usage.aliased - before + (value.end - value.start) / CHARACTERS_PER_VALUE;
      this.anchors.set(name, { value, size, height: this.deepest - depth });
    }
    this.deepest = Math.max(deepest, this.deepest);
    return value;
  }

  /** The very value that was anchored, so that a finding about it sits where it is written. */
  alias(name: string, start: number, depth: number): Value {
    const at = this.marker(name, start);
    const anchored = this.anchors.get(name);
    if (!anchored) throw this.reject(at, this.whyUnresolved(name));
    if (depth + anchored.height > LIMITS.nesting) throw tooDeep(at);
    this.deepest = Math.max(this.deepest, depth + anchored.height);
    this.usage.aliased += anchored.size;
    if (this.usage.aliased > LIMITS.aliasExpansion)
      throw overLimit(
        at,
        `repeats more through aliases than the alias expansion limit of ${LIMITS.aliasExpansion} values`,
      );
    return anchored.value;
  }

  add(map: MapBuilder, key: Scalar, value: Value, anchored: boolean): void {
    if (key.kind === 'null' && this.dialect === 'kubernetes') throw this.reject(key, 'A key cannot be null');
    if (key.value !== '<<' || key.kind !== 'string' || key.style !== 'plain') {
      map.add(anchored ? { key, value, anchored } : { key, value });
      return;
    }
    for (const source of value.kind === 'list' ? value.items.toReversed() : [value]) {
      if (source.kind !== 'map') throw this.reject(key, '"<<" can merge only a mapping or a list of mappings');
      // go-yaml applies a merge where it stands, over the keys above it.
      map.merge(source, this.dialect !== 'ansible');
    }
  }

  reject(at: Span, message: string, fix?: FixProposal): Rejection {
    return new Rejection({ kind: 'yaml', at, message, help: READERS[this.dialect].symptom, fix });
  }

  /** The name is not repeated unless it is near a known one: an unquoted password can begin with a star. */
  private whyUnresolved(name: string): string {
    if (this.anchors.has(name)) return `The alias ${quote(`*${name}`)} lies inside the value that it repeats`;
    const meant = this.anchors.size > MOST_ANCHORS_COMPARED ? undefined : didYouMean(name, this.anchors.keys());
    return meant === undefined
      ? 'This alias names no anchor above it; text that begins with "*" needs quotes'
      : `No anchor above is called ${quote(name)}; did you mean ${quote(`*${meant}`)}?`;
  }

  private marker(name: string, start: number): Span {
    return this.file.span(start, start + name.length + 1);
  }

  private count(weight: number, start: number): void {
    this.usage.values += weight;
    if (this.usage.values > LIMITS.values) throw tooManyValues(this.file.span(start, start));
  }
}
