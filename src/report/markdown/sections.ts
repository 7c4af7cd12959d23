/** Part of a document that can lose items from its end. */
export interface Section {
  /** Kept whatever happens. */
  readonly opening?: string;
  readonly closing?: string;
  readonly items?: readonly string[];
  /** Between items; by default a blank line. */
  readonly separator?: string;
}

/** Room for the line that counts what was cut, and for blank lines. */
const RESERVED_BYTES = 100;

const size = (text = ''): number => Buffer.byteLength(text);

function itemBytes({ items = [], separator = '\n\n' }: Section): number {
  return items.reduce((sum, item) => sum + size(item) + separator.length, 0);
}

/**
 * Joins sections in at most `mostBytes`, since GitHub rejects a longer text whole.
 * Short sections stay complete, and long ones share what is left.
 */
export function fit(sections: readonly Section[], mostBytes: number): string {
  let room = sections.reduce(
    (left, { opening, closing }) => left - size(opening) - size(closing) - RESERVED_BYTES,
    mostBytes,
  );
  const wanted = sections.map((section) => ({ section, bytes: itemBytes(section) }));
  const allowed = new Map<Section, number>();
  for (const { section, bytes } of wanted.sort((left, right) => left.bytes - right.bytes)) {
    const share = Math.min(bytes, room / (sections.length - allowed.size));
    allowed.set(section, share);
    room -= share;
  }
  const blocks = sections.flatMap((section) => render(section, allowed.get(section) ?? 0));
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function render({ opening, closing, items = [], separator = '\n\n' }: Section, bytes: number): (string | undefined)[] {
  let left = bytes;
  const firstCut = items.findIndex((item) => (left -= size(item) + separator.length) < 0);
  if (firstCut < 0) return [opening, items.join(separator), closing];
  const rest = `_No room for ${items.length - firstCut} more. The JSON report has them all._`;
  return [opening, items.slice(0, firstCut).join(separator), rest, closing];
}

/** A section that the reader opens with a click. `label` is our own text. */
export function collapsed(label: string, section: Pick<Section, 'items' | 'separator'>): Section {
  return { ...section, opening: `<details><summary>${label}</summary>`, closing: '</details>' };
}
