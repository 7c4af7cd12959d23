import { picomatch } from '../../formats/packages.js';
import { quote } from '../../core/wording.js';
import { ancestorsOf, childOf, folderOf, nameOf, resolveInside } from '../../core/paths.js';
import type { StringValue, Value } from '../../core/value.js';
import type { Workspace } from '../../workspace/workspace.js';
import { mistake, suggestion } from './mistake.js';

/** A glob becomes a regular expression, whose worst case grows with each wildcard and explodes with nested groups. */
const MOST_WILDCARDS_IN_A_NAME = 4;
const MOST_GLOBSTARS = 3;

/** A setting that takes one string or a list of them. */
export function stringsOf(value: Value | undefined): StringValue[] {
  return (value?.kind === 'list' ? value.items : [value]).filter((item) => item?.kind === 'string');
}

function inside(folder: string, written: StringValue): string {
  const path = resolveInside(folder, written.value.replaceAll('\\', '/'));
  if (path === undefined) throw mistake(written, `${quote(written.value)} is outside the repository.`);
  return path;
}

/** The path from the root of a file or folder that must exist. */
export function existingPath(workspace: Workspace, folder: string, written: StringValue): string {
  const path = inside(folder, written);
  if (workspace.kind(path)) return path;
  const opened = workspace.open(path);
  if ('cause' in opened && opened.cause !== 'missing')
    throw mistake(written, `${quote(written.value)} cannot be read: ${opened.reason}.`);
  const neighbours = workspace.list(folderOf(path)).map((name) => childOf(folderOf(written.value), name));
  throw mistake(
    written,
    `There is no ${quote(written.value)} in the repository.${nameOf(path) && suggestion(written.value, neighbours)}`,
  );
}

/** Matches paths from the root. A glob that matches a folder matches all that is in it. */
export function globMatcher(globs: readonly StringValue[]): (path: string) => boolean {
  if (globs.length === 0) return () => false;
  const patterns = globs.map((glob) => {
    const pattern = inside('', glob) || '**';
    const names = pattern.split('/');
    const tooWild = names.some((name) => name.split(/\*+/).length > MOST_WILDCARDS_IN_A_NAME + 1);
    if (tooWild || pattern.split('**').length > MOST_GLOBSTARS + 1)
      throw mistake(glob, `${quote(glob.value)} has too many wildcards.`);
    return pattern.replace(/[()+|]/g, '\\$&');
  });
  const matches = picomatch()(patterns, { dot: true, noextglob: true, nonegate: true });
  return (path) => path !== '' && [path, ...ancestorsOf(path).slice(0, -1)].some((step) => matches(step));
}
