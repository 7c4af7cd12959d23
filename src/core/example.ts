import type { RuleExample } from './rule.js';

const CONTEXT_LINES = 3;
/** Leaving out fewer lines than this saves the reader nothing. */
const FEWEST_LEFT_OUT = 4;

export interface ShownFile {
  readonly label: 'Before' | 'Wrong' | 'Right';
  readonly path: string;
  readonly text: string;
}

function sharedLines(versions: readonly (readonly string[])[]): number {
  const [first = []] = versions;
  const differing = first.findIndex((line, index) => versions.some((lines) => lines[index] !== line));
  return differing < 0 ? first.length : differing;
}

/** The files of an example for a reader, without the long stretches that all their versions share. */
export function shownExample({ before = {}, wrong, right }: RuleExample): ShownFile[] {
  const sides = [
    ['Before', before],
    ['Wrong', wrong],
    ['Right', right],
  ] as const;
  const linesOf = (text: string): string[] => text.trimEnd().split('\n');
  return sides.flatMap(([label, files]) =>
    Object.entries(files).flatMap(([path, text]): ShownFile[] => {
      const versions = sides.flatMap(([, side]) => side[path] ?? []).map(linesOf);
      const lines = linesOf(text);
      if (versions.every((version) => version.join() === lines.join()))
        return label === 'Right' && path in wrong ? [] : [{ label, path, text: lines.join('\n') }];
      const head = sharedLines(versions);
      const tail = sharedLines(versions.map((version) => version.slice(head).reverse()));
      const [from, cut] = [head, tail].map((shared) =>
        shared - CONTEXT_LINES >= FEWEST_LEFT_OUT ? shared - CONTEXT_LINES : 0,
      );
      const kept = [
        ...(from ? ['# ...'] : []),
        ...lines.slice(from, lines.length - (cut ?? 0)),
        ...(cut ? ['# ...'] : []),
      ];
      return [{ label, path, text: kept.join('\n') }];
    }),
  );
}
