import { embeddedDocument, parseYaml } from '../../formats/yaml/index.js';
import type { SourceFile } from '../../core/source-file.js';
import { itemsAt, stringAt, valueAt } from '../../core/value.js';

/** Another tool fills the file in first, and may add keys or lines. */
const TEMPLATE = /\{[{%]|%\{/;

export function isCloudConfig({ text }: SourceFile): boolean {
  return text.startsWith('#cloud-config') && text.includes('write_files');
}

/** The YAML files that cloud-init writes, each under its path on the machine. */
export function writtenFiles(file: SourceFile): SourceFile[] {
  const [root] = TEMPLATE.test(file.text) ? [] : parseYaml(file, 'ansible').documents;
  return itemsAt(root, 'write_files').flatMap((entry) => {
    const [path, content] = [stringAt(entry, 'path')?.value ?? '', stringAt(entry, 'content')];
    const isWhole = !valueAt(entry, 'encoding') && !valueAt(entry, 'append');
    return content && isWhole && /\.ya?ml$/.test(path) ? [embeddedDocument(content, path)] : [];
  });
}
