import { SourceFile } from '../../core/source-file.js';
import type { Value } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';

export function isYamlPath(path: string): boolean {
  return path.endsWith('.yml') || path.endsWith('.yaml');
}

export function isTemplatePath(path: string): boolean {
  return /\.(j2|jinja2?)$|(^|\/)templates\//.test(path);
}

export function isInventoryVariablesPath(path: string): boolean {
  return /(^|\/)(group|host)_vars\//.test(path);
}

/** The content of a YAML file; nothing if it is broken, since these files are read and never judged. */
export function documentOf(file: SourceFile | undefined): Value | undefined {
  return file && parseYaml(file, 'ansible').documents[0];
}

/** Whether the document is a block list, as playbooks and task files are. This spares parsing large inventories. */
export function startsAsList({ text }: SourceFile): boolean {
  return /^[ \t]*(?!#|%|---)(\S\s?)/m.exec(text)?.[1]?.trim() === '-';
}
