/** Deep enough for a map of lists, or a list of such maps. */
const MOST_LEVELS = 3;

function itemsOf(value: unknown): readonly unknown[] | undefined {
  if (Array.isArray(value)) return value as unknown[];
  if (value instanceof Set) return [...(value as Set<unknown>)];
  return value instanceof Map ? [...(value as Map<unknown, unknown>)].flat() : undefined;
}

/** The same object, or lists, sets or maps of the same items. Other objects may be lazy, or serve as keys, so they are not opened. */
export function isSameResult(left: unknown, right: unknown, levels = MOST_LEVELS): boolean {
  if (Object.is(left, right)) return true;
  if (levels === 0 || !left || left.constructor !== right?.constructor) return false;
  const [before, after] = [itemsOf(left), itemsOf(right)];
  return (
    before !== undefined &&
    before.length === after?.length &&
    before.every((item, index) => isSameResult(item, after[index], levels - 1))
  );
}
