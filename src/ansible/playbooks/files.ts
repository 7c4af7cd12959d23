import { childOf, resolveInside } from '../../core/paths.js';
import { SourceFile } from '../../core/source-file.js';
import type { Value } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';
import type { Db } from '../../workspace/query.js';

const SUFFIXES = ['.yml', '.yaml', '.json', ''];

export function isYamlPath(path: string): boolean {
  return path.endsWith('.yml') || path.endsWith('.yaml');
}

export function isTemplatePath(path: string): boolean {
  return /\.(j2|jinja2?)$|(^|\/)templates\//.test(path);
}

export function isInventoryVariablesPath(path: string): boolean {
  return /(^|\/)(group|host)_vars\//.test(path);
}

/** The files among `paths` that can be read, each once; of a large one, only its opening. */
export function filesAt(db: Db, paths: readonly string[]): SourceFile[] {
  return [...new Set(paths.map((path) => db.sniff(path)))].filter((file) => file instanceof SourceFile);
}

/** The content of a YAML file; nothing if it is broken, since these files are read and never judged. */
export function documentOf(file: SourceFile | undefined): Value | undefined {
  return file && parseYaml(file, 'ansible').documents[0];
}

/** Whether the document is a block list, as playbooks and task files are. This spares parsing large inventories. */
export function startsAsList({ text }: SourceFile): boolean {
  return /^[ \t]*(?!#|%|---)(\S\s?)/m.exec(text)?.[1]?.trim() === '-';
}

/** The files of a role's `defaults/main`, say, which may have a suffix or be a folder. */
export function roleFiles(db: Db, path: string): SourceFile[] {
  const found = SUFFIXES.map((suffix) => path + suffix).find((candidate) => db.kind(candidate));
  if (found === undefined) return [];
  const paths = db.kind(found) === 'folder' ? db.list(found).map((name) => childOf(found, name)) : [found];
  return paths.flatMap((file) => db.read(file) ?? []);
}

/** Finds a file as Ansible does: in each folder of the search path, first under `subfolder`. Past the size limit, its opening. */
export function findFile(
  db: Db,
  searchPath: readonly string[],
  subfolder: string,
  name: string,
): SourceFile | undefined {
  for (const folder of searchPath.flatMap((base) => [childOf(base, subfolder), base])) {
    const path = resolveInside(folder, name);
    const file = path === undefined ? undefined : (db.read(path) ?? filesAt(db, [path])[0]);
    if (file) return file;
  }
  return undefined;
}
