import type { Span } from '../../core/source-file.js';
import type { Scalar } from '../../core/value.js';
import { floatValue, integerValue } from '../building.js';

const INTEGER = /^[-+]?(?:0[bB][01]+|0[oO]?[0-7]+|0|[1-9]\d*|0[xX][\da-fA-F]+)$/;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;
const LARGEST_INTEGER = 2 ** 64;

/** The number that go-yaml makes of plain text, if any. It knows no base 60, and leaves dates as text. */
export function goNumber(text: string, at: Span): Scalar | undefined {
  if (text.startsWith('._')) return undefined;
  const digits = text.replaceAll('_', '');
  const integer = INTEGER.test(digits) ? integerValue(digits.replace(/^([-+]?)0(?=\d)/, '$10o'), at) : undefined;
  if (integer && Math.abs(integer.value) <= LARGEST_INTEGER) return integer;
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? floatValue(Number(digits), at) : undefined;
}
