import type { SourceFile } from '../../core/source-file.js';
import type { Scalar } from '../../core/value.js';
import { floatValue } from '../building.js';
import type { Dialect } from './dialects.js';
import { goNumber } from './go-scalars.js';
import { pythonNumberOrDate } from './python-scalars.js';

type Words = ReadonlyMap<string, boolean | number | null>;

function spelt(words: string, value: boolean | number | null): [string, boolean | number | null][] {
  return words.split(' ').map((word) => [word, value]);
}

const PYTHON_WORDS: Words = new Map([
  ...spelt(' ~ null Null NULL', null),
  ...spelt('yes Yes YES true True TRUE on On ON', true),
  ...spelt('no No NO false False FALSE off Off OFF', false),
  ...spelt('.inf .Inf .INF +.inf +.Inf +.INF', Infinity),
  ...spelt('-.inf -.Inf -.INF', -Infinity),
  ...spelt('.nan .NaN .NAN', NaN),
]);
const GO_WORDS: Words = new Map([...PYTHON_WORDS, ...spelt('y Y', true), ...spelt('n N', false)]);
const LONGEST_WORD = 5;
/** Longer text is a number to no real reader, and costly to try. */
const LONGEST_NUMBER = 4300;

/** Types an unquoted scalar as the dialect does. */
export function plainScalar(text: string, dialect: Dialect, file: SourceFile, start: number, end: number): Scalar {
  const word = text.length > LONGEST_WORD ? undefined : (dialect === 'ansible' ? PYTHON_WORDS : GO_WORDS).get(text);
  if (word === null) return { kind: 'null', value: null, file, start, end };
  if (typeof word === 'boolean') return { kind: 'boolean', value: word, file, start, end };
  if (word !== undefined) return floatValue(word, file.span(start, end));
  const first = text.charAt(0);
  // An address, the commonest value that begins with a digit, has several dots.
  const typed =
    first >= '+' && first <= '9' && text.length <= LONGEST_NUMBER && text.indexOf('.') === text.lastIndexOf('.')
      ? (dialect === 'ansible' ? pythonNumberOrDate : goNumber)(text, { file, start, end })
      : undefined;
  return typed ?? { kind: 'string', value: text, style: 'plain', file, start, end };
}
