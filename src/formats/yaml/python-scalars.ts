import type { Span } from '../../core/source-file.js';
import type { Scalar } from '../../core/value.js';
import { floatValue, integerValue } from '../building.js';

const BASE_60 = /^[-+]?\d[\d_]*(?::[0-5]?\d){1,64}(?:\.[\d_]*)?$/;
const INTEGER = /^[-+]?(?:0b_*[01][01_]*|0[0-7_]*|[1-9][\d_]*|0x_*[\da-fA-F][\da-fA-F_]*)$/;
const FLOAT = /^(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?$/;
const DATE = /^\d{4}-\d\d-\d\d$/;
const TIMESTAMP =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.(\d*))?(?:[ \t]*(?:(Z)|([-+])(\d\d?)(?::(\d\d))?))?$/;

function base60(text: string, at: Span): Scalar | undefined {
  const parts = text.replace(/[-+_]/g, '').split(':');
  const sign = text.startsWith('-') ? -1 : 1;
  if (text.includes('.')) return floatValue(sign * parts.reduce((sum, part) => sum * 60 + Number(part), 0), at);
  if (/^[-+]?0/.test(text)) return undefined;
  return integerValue(String(BigInt(sign) * parts.reduce((sum, part) => sum * 60n + BigInt(part), 0n)), at);
}

function two(digits = ''): string {
  return digits.padStart(2, '0');
}

function isoTimestamp(text: string): string | undefined {
  const parts = TIMESTAMP.exec(text);
  if (!parts) return undefined;
  const [, year = '', month, day, hour, minute, second, fraction = '', utc, sign, zoneHour, zoneMinute] = parts;
  const micro = fraction.slice(0, 6).padEnd(6, '0');
  const offset = `${two(zoneHour)}:${two(zoneMinute)}`;
  const zone = (utc ?? sign) ? `${sign === '-' && offset !== '00:00' ? '-' : '+'}${offset}` : '';
  const time = `${two(hour)}:${two(minute)}:${two(second)}${Number(micro) > 0 ? `.${micro}` : ''}`;
  return `${year}-${two(month)}-${two(day)}T${time}${zone}`;
}

/** The number or date that PyYAML makes of plain text, if any. A date need not exist. */
export function pythonNumberOrDate(text: string, at: Span): Scalar | undefined {
  if (INTEGER.test(text)) return integerValue(text.replaceAll('_', '').replace(/^([-+]?)0(?=\d)/, '$10o'), at);
  if (FLOAT.test(text)) return floatValue(Number(text.replaceAll('_', '')), at);
  if (BASE_60.test(text)) return base60(text, at);
  const date = DATE.test(text) ? text : isoTimestamp(text);
  return date === undefined ? undefined : { kind: 'date', value: date, ...at };
}

/** Whether Python can build the date or time that `pythonNumberOrDate` spelled out. */
export function isRealDate(iso: string): boolean {
  const day = iso.slice(0, 10);
  const time = Date.parse(day);
  if (Number.isNaN(time) || !new Date(time).toISOString().startsWith(day) || day.startsWith('0000')) return false;
  return iso === day || (!Number.isNaN(Date.parse(iso)) && !iso.includes('T24'));
}
