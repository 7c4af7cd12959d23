import { stringValue } from '../../../core/make-value.js';
import { createHash } from 'node:crypto';
import type { Value } from '../../../core/value.js';
import { giveUp } from '../budget.js';
import { percentFormat } from '../formatting.js';
import { asInteger, asText, given, isTrue, piecesOf, stringify } from '../python.js';
import { joinPieces, type Call, type Site } from '../values.js';
import { taking, type Builtin, type Builtins } from './builtin.js';

export function strip(text: string, characters: Value | undefined, sides: 'start' | 'end' | 'both'): string {
  const unwanted = given(characters) && new Set(asText(characters));
  const isUnwanted = (character: string): boolean => (unwanted ? unwanted.has(character) : /\s/.test(character));
  let [start, end] = [0, text.length];
  if (sides !== 'end') while (start < end && isUnwanted(text.charAt(start))) start += 1;
  if (sides !== 'start') while (end > start && isUnwanted(text.charAt(end - 1))) end -= 1;
  return text.slice(start, end);
}

export function replace(site: Site, text: string, old: string, replacement: string, count: Value | undefined): string {
  const parts = text.split(old || giveUp());
  const most = asInteger(given(count), -1);
  const kept = most < 0 ? [] : parts.splice(most + 1);
  site.budget.spendText(parts.length * replacement.length);
  return [parts.join(replacement), ...kept].join(old);
}

export function split(fromEnd: boolean): Builtin {
  return taking('sep maxsplit', (_, input, separator, maxsplit) => {
    const most = asInteger(maxsplit, -1);
    if (!given(separator)) return most < 0 ? asText(input).split(/\s+/).filter(Boolean) : giveUp();
    const between = asText(separator) || giveUp();
    const parts = asText(input).split(between);
    if (most < 0 || parts.length <= most) return parts;
    const rest = (fromEnd ? parts.splice(0, parts.length - most) : parts.splice(most)).join(between);
    return fromEnd ? [rest, ...parts] : [...parts, rest];
  });
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1).toLowerCase();
}

function indent(call: Call, input: Value, width?: Value, first?: Value, blank?: Value): Value {
  const text = asText(input);
  const size = width?.kind === 'string' ? width.value.length : Math.max(asInteger(width, 4), 0);
  if (/[\r\v\f\u0085\u2028\u2029]/.test(text)) giveUp();
  call.budget.spendText(size * text.split('\n').length);
  const margin = width?.kind === 'string' ? width.value : ' '.repeat(size);
  let offset = 0;
  const pieces = piecesOf(call, input).map((piece, index) => {
    const indented = piece.text.replace(/\n/g, (_, at: number) =>
      isTrue(blank) || (text[offset + at + 1] ?? '\n') !== '\n' ? `\n${margin}` : '\n',
    );
    offset += piece.text.length;
    return { ...piece, text: index === 0 && isTrue(first) ? margin + indented : indented };
  });
  return joinPieces(call, pieces);
}

function digest(algorithm: string, input: Value): string {
  if (!/^(md5|sha1|sha256|sha512)$/.test(algorithm)) giveUp();
  return createHash(algorithm).update(asText(input)).digest('hex');
}

function decodeBase64(text: string): string {
  const decoded = Buffer.from(text, 'base64').toString();
  return Buffer.from(decoded).toString('base64') === text ? decoded : giveUp();
}

function ofText(convert: (text: string) => string): Builtin {
  return taking('', (call, input) => convert(stringify(call, input)));
}

export const TEXT_FILTERS: Builtins = {
  string: taking('', (call, input) => (input.kind === 'string' ? input : joinPieces(call, piecesOf(call, input)))),
  lower: ofText((text) => text.toLowerCase()),
  upper: ofText((text) => text.toUpperCase()),
  capitalize: ofText(capitalize),
  title: ofText((text) => text.replace(/[^-\s({[<]+/g, capitalize)),
  trim: taking('chars', (call, input, characters) => strip(stringify(call, input), characters, 'both')),
  replace: taking('old new count', (call, input, old, replacement, count) =>
    replace(call, stringify(call, input), stringify(call, old), stringify(call, replacement), count),
  ),
  split: split(false),
  indent: taking('width first blank', indent),
  format: (call, input) =>
    call.keywords.size > 0 ? giveUp() : percentFormat(call, stringify(call, input), call.positional),
  quote: taking('', (call, input) => {
    const text = given(input) ? stringify(call, input) : '';
    return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'"'"'`)}'`;
  }),
  basename: taking('', (_, input) => asText(input).slice(asText(input).lastIndexOf('/') + 1)),
  dirname: taking('', (_, input) => {
    const head = asText(input).slice(0, asText(input).lastIndexOf('/') + 1);
    return strip(head, stringValue(input, '/'), 'end') || head;
  }),
  comment: taking('', (_, input) => `#\n${`# ${asText(input).replaceAll('\n', '\n# ')}`.replaceAll('# \n', '#\n')}\n#`),
  b64encode: ofText((text) => Buffer.from(text).toString('base64')),
  b64decode: taking('', (_, input) => decodeBase64(asText(input))),
  hash: taking('hashtype', (_, input, algorithm) => digest(asText(algorithm, 'sha1'), input)),
  md5: taking('', (_, input) => digest('md5', input)),
  sha1: taking('', (_, input) => digest('sha1', input)),
  checksum: taking('', (_, input) => digest('sha1', input)),
};
