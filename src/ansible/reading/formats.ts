import { kindOf, quote } from '../../core/wording.js';
import { isSectionHeader, significantLines } from '../../formats/ini/index.js';
import { parseAnsibleJson } from '../../formats/json/index.js';
import { parseToml } from '../../formats/toml/index.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { extensionOf, nameOf } from '../../core/paths.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import { valueAt, type MapValue } from '../../core/value.js';
import type { Builder } from './builder.js';
import { refuseDuplicateKeys } from './duplicates.js';
import { isScriptOutput, readScriptOutput } from './dynamic.js';
import { readIni, type Undeclared } from './ini.js';
import { Notes } from './notes.js';
import { isFalsy } from './shapes.js';
import { readToml } from './toml.js';
import { readYaml } from './yaml.js';

/** `yaml` includes a static inventory written as JSON; `dynamic` is a script's saved output. */
export type SourceFormat = 'ini' | 'yaml' | 'toml' | 'dynamic';

export interface Reading {
  /** Absent for a plugin's configuration and an encrypted file, whose hosts cannot be known. */
  readonly format?: SourceFormat;
  /** The parsed document, unless the format is INI. */
  readonly root?: MapValue;
  readonly notes: Notes;
  readonly undeclared: readonly Undeclared[];
}

/** What a person would say that the text is, whatever Ansible makes of it. */
export function apparentFormat(file: SourceFile): 'ini' | 'yaml' | undefined {
  for (const { text } of significantLines(file)) {
    if (/^(?:\{|[^\s=[]+:(?:\s|$))/.test(text)) return 'yaml';
    if (text.startsWith('[') || /^\S+\s+\w+=/.test(text)) return 'ini';
  }
  return undefined;
}

export function firstLineOf(file: SourceFile): Span {
  return significantLines(file).next().value ?? file.lineSpan(1);
}

/** Whether YAML could find a mapping here. Most INI files are spared a parse that must fail. */
function mayBeMapping(file: SourceFile): boolean {
  const first = significantLines(file).next().value?.text ?? '';
  return !isSectionHeader(first) && /:(?:\s|$)|[{?]/.test(file.text);
}

/** Reads one file with the first of Ansible's readers that takes it. `name` decides which are tried. */
export function readSourceFile(file: SourceFile, name: string, builder: Builder): Reading {
  const extension = extensionOf(name);
  const attempt = (read: () => Partial<Reading>): Reading => {
    const notes = (builder.notes = new Notes());
    return { notes, undeclared: [], ...read() };
  };

  const { documents: [json] = [], problems = [] } = /^\s*\{/.test(file.text) ? parseAnsibleJson(file) : {};
  // YAML forgives a typo such as a trailing comma, and would then object to every group.
  if (problems.length > 0 && /"_meta"\s*:\s*\{/.test(file.text))
    return attempt(() => {
      builder.notes.problems.push(...problems);
      return { format: 'dynamic' };
    });
  if (isScriptOutput(json))
    return attempt(() => {
      readScriptOutput(json, builder);
      return { format: 'dynamic', root: json };
    });
  if (extension === '.toml') return attempt(() => readDocument(file, 'toml', builder));

  // The "constructed" and "generator" plugins also take their configuration under this ending.
  const isPluginConfig = extension === '.config' && /^plugin: /m.test(file.text);
  const takesYaml = extension === '' || isPluginConfig || builder.settings.yamlExtensions.includes(extension);
  const asYaml = (): Reading => attempt(() => readDocument(file, 'yaml', builder));
  const yaml = takesYaml && mayBeMapping(file) ? asYaml() : undefined;
  if (yaml && !yaml.notes.rejected) return yaml;

  const ini = attempt(() => ({ format: 'ini', undeclared: readIni(file, builder) }));
  if (!ini.notes.rejected) return ini;
  // Every reader has failed. The complaint that helps is that of the format which the author meant.
  const meant = apparentFormat(file) ?? (extension !== '' && takesYaml ? 'yaml' : 'ini');
  if (meant === 'yaml' && takesYaml) return yaml ?? asYaml();
  const isYaml = meant === 'yaml' && /^[ \t]+"?(?:hosts|children)"?:/m.test(file.text);
  return isYaml ? attempt(() => refuseYaml(file, name, builder)) : ini;
}

function readDocument(file: SourceFile, format: 'yaml' | 'toml', builder: Builder): Partial<Reading> {
  const { notes } = builder;
  const { documents, problems } = format === 'yaml' ? parseYaml(file, 'ansible') : parseToml(file);
  const [root] = documents;
  notes.problems.push(...problems);
  if (notes.rejected) return { format };
  if (root?.kind !== 'map' || root.entries.size === 0) {
    builder.refuse({
      kind: 'invalid-structure',
      at: firstLineOf(file),
      message: `This inventory is ${!root || isFalsy(root) ? 'an empty document' : kindOf(root)}, not a mapping of groups`,
      help: 'An inventory starts with a group, such as "all:", that holds "hosts", "children" and "vars". One that is empty on purpose has only comments, and no "---".',
    });
    return { format };
  }
  const plugin = valueAt(root, 'plugin');
  if (plugin?.kind === 'string' && !isFalsy(plugin))
    notes.unseen.set(
      file.path,
      `it configures the inventory plugin ${quote(plugin.value)}, which is never run, so its hosts are unknown`,
    );
  else if (valueAt(root, 'sops', 'mac'))
    notes.unseen.set(file.path, 'it is encrypted with SOPS, so its hosts are unknown');
  if (notes.unseen.size > 0) return {};
  if (format === 'yaml') refuseDuplicateKeys(root, builder.settings, notes);
  (format === 'yaml' ? readYaml : readToml)(root, builder);
  return { format, root };
}

function refuseYaml(file: SourceFile, name: string, builder: Builder): Partial<Reading> {
  const extension = extensionOf(name);
  builder.refuse({
    kind: 'wrong-format',
    at: firstLineOf(file),
    message: `This inventory is YAML, but Ansible reads a file ending in ${quote(extension)} as INI`,
    help: `It reports an "Invalid host pattern". Rename the file to ${nameOf(name).slice(0, -extension.length)}.yml.`,
  });
  return { format: 'ini' };
}
