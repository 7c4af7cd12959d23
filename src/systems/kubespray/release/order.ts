import { memoizeByText } from '../../../source/collections.js';

const numbersOf = memoizeByText((text) => (/\d+(?:\.\d+)*/.exec(text)?.[0] ?? '').split('.').map(Number));

/** Orders versions by their numbers; a leading `v` is ignored and a missing number is 0. */
export function compareVersions(left: string, right: string): number {
  const [a, b] = [numbersOf(left), numbersOf(right)];
  return [0, 1, 2].map((index) => (a[index] ?? 0) - (b[index] ?? 0)).find(Boolean) ?? 0;
}

export function withoutPrefix(version: string): string {
  return version.replace(/^v/, '');
}

/** `v1.31.4` gives `1.31`. */
export function minorOf(version: string): string {
  return withoutPrefix(version).split('.').slice(0, 2).join('.');
}
