import { quote } from '../../core/wording.js';
import { replace } from '../../core/fix.js';
import type { FixProposal } from '../../core/diagnostic.js';
import { LIMITS } from '../../core/limits.js';
import type { SourceFile } from '../../core/source-file.js';
import type { MapValue, StringValue, Value } from '../../core/value.js';
import {
  COLLECTION_WEIGHT,
  compact,
  floatValue,
  integerValue,
  MapBuilder,
  Rejection,
  tooDeep,
  tooManyValues,
} from '../building.js';
import { pastedCharacterName } from '../characters.js';

export interface JsonExtensions {
  /** Bare words beyond `true`, `false` and `null` that stand for numbers. */
  readonly numbers?: ReadonlyMap<string, number>;
  /** Gives an object another meaning. */
  readonly revive?: (object: MapValue) => Value;
}

const NUMBER = /-?(?:0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?/y;
const WORD = /-?[A-Za-z]+/y;
// eslint-disable-next-line no-control-regex
const ORDINARY_TEXT = /[^"\\\u0000-\u001f]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;

/** Reads one JSON text into positioned values, or throws a `Rejection`. */
export class JsonReader {
  private readonly file: SourceFile;
  private readonly text: string;
  private readonly extensions: JsonExtensions;
  private at = 0;
  private values = 0;

  constructor(file: SourceFile, extensions: JsonExtensions = {}) {
    this.file = file;
    this.text = file.text;
    this.extensions = extensions;
  }

  read(): Value {
    const value = this.value(0);
    if (this.peek() !== undefined) throw this.unexpected('the end of the file');
    return value;
  }

  private value(depth: number): Value {
    const next = this.peek();
    const isCollection = next === '{' || next === '[';
    this.values += isCollection ? COLLECTION_WEIGHT : 1;
    if (this.values > LIMITS.values) throw tooManyValues(this.file.span(this.at, this.at));
    if (!isCollection) return next === '"' ? this.string() : this.literal();
    if (depth >= LIMITS.nesting) throw tooDeep(this.file.span(this.at, this.at + 1));
    return next === '{' ? this.object(depth + 1) : this.array(depth + 1);
  }

  private object(depth: number): Value {
    const start = this.at++;
    const map = new MapBuilder();
    for (let more = !this.take('}'); more; more = this.separator(start, '}')) {
      if (this.peek() !== '"') throw this.unexpected('a key in double quotes', start);
      const key = this.string();
      this.values += 1;
      if (!this.take(':'))
        throw this.reject(key.start, key.end, `${quote(key.value)} has no colon after it`, this.insert(key.end, ':'));
      map.add({ key, value: this.value(depth) });
    }
    const object = map.build(this.file, start, this.at);
    return this.extensions.revive?.(object) ?? object;
  }

  private array(depth: number): Value {
    const start = this.at++;
    const items: Value[] = [];
    for (let more = !this.take(']'); more; more = this.separator(start, ']')) items.push(this.value(depth));
    return { kind: 'list', items: compact(items), file: this.file, start, end: this.at };
  }

  /** Steps over what follows a member, and says whether another one comes. */
  private separator(opening: number, closer: string): boolean {
    const end = this.at;
    if (this.take(closer)) return false;
    if (!this.take(',')) {
      const beginsMember = (closer === '}' ? /"/ : /["{[\d]/).test(this.peek() ?? '');
      if (!beginsMember || end === this.at) throw this.unexpected(`"," or "${closer}"`, opening);
      throw this.reject(end - 1, end, 'A comma is missing after this value', this.insert(end, ','));
    }
    const comma = this.file.span(this.at - 1, this.at);
    if (this.peek() !== closer) return true;
    throw this.reject(comma.start, comma.end, `JSON allows no comma before "${closer}"`, replace(comma, '', 'safe'));
  }

  private string(): StringValue {
    const start = this.at++;
    let escaped = false;
    for (this.match(ORDINARY_TEXT); this.text[this.at] === '\\'; this.match(ORDINARY_TEXT)) {
      escaped = true;
      if (!this.match(ESCAPE))
        throw this.reject(this.at, this.at + 1, 'This backslash begins no JSON escape: write it twice');
    }
    const last = this.text[this.at];
    if (last === undefined || last === '\n' || last === '\r')
      throw this.reject(start, start + 1, 'This quote is not closed on its line');
    if (last !== '"') throw this.reject(this.at, this.at + 1, 'A JSON string cannot hold a tab or control character');
    const end = ++this.at;
    const value = escaped ? (JSON.parse(this.text.slice(start, end)) as string) : this.text.slice(start + 1, end - 1);
    return { kind: 'string', value, style: 'quoted', file: this.file, start, end };
  }

  private literal(): Value {
    const start = this.at;
    const number = this.match(NUMBER);
    const word = number?.[0] ?? this.match(WORD)?.[0] ?? '';
    const at = this.file.span(start, this.at);
    if (number) return (number[1] ?? number[2]) ? floatValue(Number(word), at) : integerValue(word, at);
    if (word === 'null') return { kind: 'null', value: null, ...at };
    if (word === 'true' || word === 'false') return { kind: 'boolean', value: word === 'true', ...at };
    const special = this.extensions.numbers?.get(word);
    if (special !== undefined) return floatValue(special, at);
    this.at = start;
    throw this.unexpected('a value: text in double quotes, a number, true, false, null, a list or an object');
  }

  private peek(): string | undefined {
    let next = this.text[this.at];
    while (next === ' ' || next === '\n' || next === '\t' || next === '\r') next = this.text[++this.at];
    return next;
  }

  private take(character: string): boolean {
    if (this.peek() !== character) return false;
    this.at += 1;
    return true;
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  private unexpected(expected: string, opening?: number): Rejection {
    const next = this.peek();
    if (next === undefined && opening !== undefined)
      return this.reject(opening, opening + 1, `This "${this.text.charAt(opening)}" is never closed`);
    if (next === undefined) {
      const end = this.text.trimEnd().length;
      return this.reject(Math.max(0, end - 1), end, `The file ends where JSON needs ${expected}`);
    }
    const pasted = pastedCharacterName(next);
    if (pasted) return this.reject(this.at, this.at + 1, `This is ${pasted}, where JSON needs ${expected}`);
    const isComment = next === '#' || next === '/';
    return this.reject(this.at, this.at + 1, isComment ? 'JSON allows no comments' : `Here JSON needs ${expected}`);
  }

  private insert(at: number, text: string): FixProposal {
    return replace(this.file.span(at, at), text, 'safe');
  }

  private reject(start: number, end: number, message: string, fix?: FixProposal): Rejection {
    const help = 'The file is not valid JSON, so nothing in it can be read.';
    return new Rejection({ kind: 'json', at: this.file.span(start, end), message, help, fix });
  }
}
