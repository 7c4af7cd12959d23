import { compareVersions, type Window } from '../../core/version.js';

const CLAUSE = /(===?|~=|>=|<=|!=|[<>^~=])?\s*v?(\d+)(?:\.(\d+))?(?:\.(\d+))?[\w.]*/g;
/** From Ansible 3, each major release holds one minor release of ansible-core: 9 holds 2.16. */
const CORE_OFFSET = 7;

/** The first release past those that start with the first `length` numbers. */
function after(numbers: readonly number[], length: number): number[] {
  return numbers.slice(0, length).map((number, index, kept) => number + Number(index === kept.length - 1));
}

type Bounds = readonly [lowest?: readonly number[], limit?: readonly number[]];

const OPERATORS: Readonly<Record<string, (numbers: readonly number[]) => Bounds>> = {
  '>=': (numbers) => [numbers],
  '>': (numbers) => [numbers],
  '<': (numbers) => [undefined, numbers],
  '<=': (numbers) => [undefined, after([...numbers, 0, 0], 3)],
  '!=': () => [],
  '~=': (numbers) => [numbers, after(numbers, Math.max(numbers.length - 1, 1))],
  '~': (numbers) => [numbers, after(numbers, 2)],
  '^': (numbers) => [numbers, after(numbers, 1)],
};

function coreOf([major = 0, minor = 0, patch = 0]: readonly number[], isBundle: boolean, isLimit: boolean): string {
  if (!isBundle || major < 3) return `${major}.${minor}.${patch}`;
  return `2.${major + CORE_OFFSET + Number(isLimit && minor + patch > 0)}.0`;
}

/** The releases that are in all of `windows`. */
export function overlapOf(windows: readonly Window[]): Window {
  const sorted = (end: keyof Window): string[] => windows.flatMap((each) => each[end] ?? []).sort(compareVersions);
  return { since: sorted('since').at(-1), until: sorted('until')[0] };
}

/** The releases of ansible-core that a specifier of pip, Poetry or conda allows. `isBundle` is for the `ansible` package. */
export function allowedBy(specifier: string, isBundle: boolean): Window {
  return overlapOf(
    [...specifier.matchAll(CLAUSE)].map(([, operator = '', ...parts]) => {
      const numbers = parts.filter(Boolean).map(Number);
      const [lowest, limit] = OPERATORS[operator]?.(numbers) ?? [numbers, after(numbers, numbers.length)];
      return { since: lowest && coreOf(lowest, isBundle, false), until: limit && coreOf(limit, isBundle, true) };
    }),
  );
}
