import type { Value } from '../../core/value.js';

/** Whether two values mean the same. INI and YAML type text differently, so `22` and `"22"` do. */
export function sameValue(left: Value, right: Value): boolean {
  if (left === right) return true;
  if (left.kind === 'list' || right.kind === 'list') {
    if (left.kind !== 'list' || right.kind !== 'list' || left.items.length !== right.items.length) return false;
    return left.items.every((item, index) => sameValue(item, right.items[index] ?? left));
  }
  if (left.kind === 'map' || right.kind === 'map') {
    if (left.kind !== 'map' || right.kind !== 'map' || left.entries.size !== right.entries.size) return false;
    return [...left.entries].every(([name, { value }]) => {
      const other = right.entries.get(name)?.value;
      return other !== undefined && sameValue(value, other);
    });
  }
  // Two ciphertexts of one secret differ, so nothing is known against them.
  if (left.kind === 'unknown' || right.kind === 'unknown') return true;
  return spelling(left.value) === spelling(right.value);
}

function spelling(value: string | number | boolean | null): string {
  const text = String(value);
  return /^(?:true|yes)$/i.test(text) ? 'true' : /^(?:false|no)$/i.test(text) ? 'false' : text;
}
