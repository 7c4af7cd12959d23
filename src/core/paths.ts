import { posix } from 'node:path';

// Paths run from the root with forward slashes; the root itself is ''.

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** With its dot, or '' for a name that has none. */
export function extensionOf(path: string): string {
  return posix.extname(path);
}

export function childOf(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

/** No step is empty, or begins with a dot. */
const NORMAL = /^(?=[^./])(?!.*\/(?:[./]|$))/s;

/** `relative` as seen from `folder`, or nothing if it is absolute or leaves the root. */
export function resolveInside(folder: string, relative: string): string | undefined {
  if (/^(\/|~|[A-Za-z]:[\\/])/.test(relative)) return undefined;
  if (NORMAL.test(relative) && NORMAL.test(folder)) return `${folder}/${relative}`;
  const path = posix.join(folder, relative).replace(/\/$/, '');
  if (path === '..' || path.startsWith('../')) return undefined;
  return path === '.' ? '' : path;
}

export function isWithin(path: string, folder: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** The folders that hold `path`, nearest first, ending with the root. */
export function ancestorsOf(path: string): string[] {
  const folders: string[] = [];
  for (let rest = path; rest !== ''; rest = folderOf(rest)) folders.push(folderOf(rest));
  return folders;
}
