import type { Value } from '../../core/value.js';
import { giveUp } from './budget.js';
import { asNumber, stringify } from './python.js';
import type { Call, Site } from './values.js';

/** Python's `text % values`, for `%s`, `%d` and `%x` with a width. */
export function percentFormat(site: Site, text: string, values: readonly Value[]): string {
  let used = 0;
  const formatted = text.replace(/%([-0]?)(\d*)(.?)/gs, (whole, flag: string, width: string, type: string) => {
    if (whole === '%%') return '%';
    const value = values[used++] ?? giveUp();
    if (!/[sdix]/.test(type)) giveUp();
    const plain = type === 's' ? stringify(site, value) : Math.trunc(asNumber(value)).toString(type === 'x' ? 16 : 10);
    site.budget.spendText(Number(width));
    if (flag === '-') return plain.padEnd(Number(width));
    if (flag === '' || type === 's') return plain.padStart(Number(width));
    return plain.startsWith('-') ? giveUp() : plain.padStart(Number(width), '0');
  });
  return used === values.length ? formatted : giveUp();
}

/** Python's `text.format(...)`, for fields without a format of their own. */
export function braceFormat(call: Call, text: string): string {
  let next = 0;
  return text.replace(/\{\{|\}\}|\{(\w*)\}|[{}]/g, (whole, field?: string) => {
    if (field === undefined) return whole.length === 2 ? whole.charAt(0) : giveUp();
    const position = field === '' ? next++ : Number(field);
    return stringify(call, call.positional[position] ?? call.keywords.get(field));
  });
}
