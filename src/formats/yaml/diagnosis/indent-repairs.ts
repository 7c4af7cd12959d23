import { count, quote } from '../../../core/wording.js';
import type { Line, LineEdit } from './excerpt.js';
import {
  contentAfter,
  contentBefore,
  isDash,
  opensBlock,
  partsOf,
  type Repair,
  type Repairer,
  type Scene,
} from './repair.js';

const USUAL_STEP = 2;

/** The columns at which a line could begin: those of the blocks that are open above it, and of the line below. */
function columnsFor(line: Line, { excerpt }: Scene): number[] {
  const above = contentBefore(excerpt, line);
  const columns = new Set<number>();
  let narrowest = Infinity;
  for (const other of above) {
    if (other.indent >= narrowest) continue;
    narrowest = other.indent;
    columns.add(partsOf(other).start).add(other.indent);
  }
  const [previous] = above;
  const below = contentAfter(excerpt, line);
  for (const other of [below[0], below.find(({ indent }) => indent < line.indent)])
    if (other) columns.add(other.indent);
  if (previous && opensBlock(previous)) columns.add(partsOf(previous).start + USUAL_STEP);
  columns.delete(line.indent);
  return [...columns];
}

/** How well a line would fit in at a column: one step inside its parent, and where lines like it begin. */
function fitness(line: Line, column: number, { excerpt }: Scene): number {
  const { key, value } = partsOf(line);
  const stem = (name: string | undefined): string | undefined => name?.replace(/\d+/g, '');
  const there = excerpt.lines.filter((other) => other.isContent && other !== line && other.indent === column);
  const alike = there.filter(
    (other) => isDash(other) === isDash(line) && (partsOf(other).value === '') === (value === ''),
  );
  const namesake = alike.some((other) => stem(partsOf(other).key) === stem(key));
  const above = contentBefore(excerpt, line);
  const parent = above.find(({ indent }) => indent < column);
  const inStep = parent ? column - parent.indent === USUAL_STEP : column === 0;
  const fillsBlock = parent !== undefined && parent === above[0] && opensBlock(parent);
  const isBetweenSiblings = above[0]?.indent === column && contentAfter(excerpt, line)[0]?.indent === column;
  return (
    Number(isBetweenSiblings) +
    Math.min(there.length, 1) +
    Math.min(alike.length, 1) +
    3 * Number(namesake) +
    3 * Number(inStep) +
    2 * Number(fillsBlock)
  );
}

/** Whether the line below would sit one step inside this one, if this one opens a block. */
function holdsChild(line: Line, column: number, child: Line | undefined): boolean {
  return (opensBlock(line) || isDash(line)) && child?.indent === column + USUAL_STEP;
}

function indented(line: Line, from: number, width: number): LineEdit {
  return { line, from: 0, to: from, text: ' '.repeat(width) };
}

const TAB_WIDTHS = [2, 4, 8];

function leadingBlanks({ text }: Line): string {
  return /^[ \t]*/.exec(text)?.[0] ?? '';
}

export const tabIndent: Repairer = (line, scene) => {
  const { excerpt } = scene;
  const { length } = leadingBlanks(line);
  if (length === line.indent) return [];
  const [next] = contentAfter(excerpt, line);
  const at = { line, from: line.indent, to: length, fix: 'safe' } as const;
  if (length === line.text.length)
    return [
      { ...at, message: 'This blank line holds a tab, which YAML does not allow', edits: [indented(line, length, 0)] },
    ];
  const message = 'This line is indented with a tab, but YAML allows only spaces';
  if (!line.isContent) return [{ ...at, message, edits: [indented(line, length, next?.indent ?? 0)] }];

  const tabbed = excerpt.lines.filter((each) => each.isContent && leadingBlanks(each).includes('\t'));
  const expanded = (each: Line, width: number): LineEdit =>
    indented(each, leadingBlanks(each).length, leadingBlanks(each).replaceAll('\t', ' '.repeat(width)).length);
  if (tabbed.length > 1) {
    const fix = excerpt.isCut ? 'none' : 'unsafe';
    return TAB_WIDTHS.map((width) => ({ ...at, message, edits: tabbed.map((each) => expanded(each, width)), fix }));
  }
  return [...new Set([...columnsFor(line, scene), line.indent])]
    .filter((column) => column > 0 || line.index === 0)
    .map((column) => {
      const merit = fitness(line, column, scene) + 3 * Number(holdsChild(line, column, next));
      return { ...at, message, edits: [indented(line, length, column)], merit };
    });
};

export const slippedIndent: Repairer = (line, scene) => {
  if (!line.isContent) return [];
  const { key, start, end } = partsOf(line);
  if (key === undefined && !isDash(line)) return [];
  const below = contentAfter(scene.excerpt, line);
  const blockEnd = below.findIndex(({ indent }) => indent <= line.indent);
  const block = [line, ...below.slice(0, blockEnd < 0 ? undefined : blockEnd)];
  const subject = key === undefined ? 'This list item' : quote(key);

  return columnsFor(line, scene).flatMap((column) => {
    const shift = column - line.indent;
    const merit = fitness(line, column, scene) - fitness(line, line.indent, scene) - Math.abs(shift);
    const moved = (lines: readonly Line[], penalty: number): Repair => ({
      line,
      from: line.indent,
      to: key === undefined ? end : start + key.length,
      message: `${subject} is indented by ${count(line.indent, 'space')}, which does not line up with its block; ${column} would`,
      edits: lines.map((each) => indented(each, each.indent, each.indent + shift)),
      fix:
        lines.length > 1 && blockEnd < 0 && scene.excerpt.isCut
          ? 'none'
          : merit > 0 && lines.length === 1
            ? 'safe'
            : 'unsafe',
      merit: merit - penalty,
    });
    const wasInStep = Number(holdsChild(line, line.indent, below[0]));
    const alone = moved([line], 3 * (wasInStep - Number(holdsChild(line, column, below[0]))));
    return block.length > 1 ? [alone, moved(block, 2)] : [alone];
  });
};
