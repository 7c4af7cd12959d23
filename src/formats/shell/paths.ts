import { resolveInside } from '../../core/paths.js';
import { ROOT, type Word } from './invocation.js';

/** The paths from the root that a word may mean, one for each folder that the command may run in. */
export function pathsOf(word: Pick<Word, 'text' | 'isKnown'>, cwd: readonly string[]): string[] {
  if (!word.isKnown) return [];
  const paths = word.text.startsWith(ROOT)
    ? [resolveInside('', `.${word.text.slice(ROOT.length)}`)]
    : cwd.map((folder) => resolveInside(folder, word.text));
  return [...new Set(paths)].filter((path) => path !== undefined);
}

export function absolute(path: string): string {
  return path === '' ? ROOT : `${ROOT}/${path}`;
}
