import { quote } from '../../core/wording.js';
import validateConfig from '../../formats/schema/compiled/config.js';
import { validate } from '../../formats/schema/index.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { folderOf, resolveInside } from '../../core/paths.js';
import { SourceFile, textOf } from '../../core/source-file.js';
import { UsageError } from '../../core/usage-error.js';
import { fromPlain, isEmpty, valueAt, type Entry, type Plain, type StringValue, type Value } from '../../core/value.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Config } from './config.js';
import { CONFIG_OBJECT, mistake, mistakeFrom, suggestion } from './mistake.js';
import { existingPath, stringsOf } from './paths.js';

export const CONFIG_FILES = ['.cluster-preflight.yml', '.cluster-preflight.yaml'] as const;
const PRESETS = ['recommended', 'strict'] as const;
export type Preset = (typeof PRESETS)[number];

/** A preset, or one configuration that has passed the schema. */
export type Layer = Preset | Value;

/** Only `true` and `false` are booleans here and no word is a date, so that `off` and `2030-06-01` need no quotes. */
function asWritten(value: Value): Value {
  if (value.kind === 'list') return { ...value, items: value.items.map(asWritten) };
  if (value.kind === 'map') {
    const [repeated] = value.replaced ?? [];
    if (repeated)
      throw mistake(repeated.key, `${quote(String(repeated.key.value))} is given twice, and the first would be lost.`);
    return {
      ...value,
      entries: new Map(
        [...value.entries].map(([key, entry]): [string, Entry] => [key, { ...entry, value: asWritten(entry.value) }]),
      ),
    };
  }
  const text = textOf(value);
  const isWord =
    value.kind === 'date' || (value.kind === 'boolean' && /^[a-z]+$/i.test(text) && !/^(true|false)$/i.test(text));
  return isWord ? { ...value, kind: 'string', value: text, style: 'plain' } : value;
}

/** The one document of a YAML or JSON file that belongs to the configuration. */
export function readDocument(workspace: Workspace, path: string): Value {
  const file = workspace.open(path);
  if (!(file instanceof SourceFile)) throw new UsageError(`${path} cannot be read: ${file.reason}.`);
  const { documents, problems } = parseYaml(file, 'go');
  // The help would speak of an installer.
  if (problems[0]) throw mistakeFrom({ ...problems[0], help: undefined });
  const [document, second] = documents.filter((candidate) => !isEmpty(candidate));
  if (second) throw mistake(second, 'A second document starts here, and there may be only one.');
  return document ? asWritten(document) : fromPlain({}, file.span(0, 0));
}

function presetOrPath(workspace: Workspace, name: StringValue): { preset: Preset } | { path: string } {
  const preset = PRESETS.find((candidate) => candidate === name.value);
  if (preset) return { preset };
  if (/[./]/.test(name.value)) return { path: existingPath(workspace, folderOf(name.file.path), name) };
  throw mistake(
    name,
    `${quote(name.value)} is neither a preset (${PRESETS.join(', ')}) nor a path.${suggestion(name.value, PRESETS)}`,
  );
}

/** The configuration and all that it extends, weakest first. */
export function readLayers(workspace: Workspace, source: string | Config | undefined): Layer[] {
  const layers: Layer[] = [];
  const done = new Set<string>();

  function add(config: Value, open: readonly string[]): void {
    const [violation] = validate(config, validateConfig, { name: 'the configuration', nullIsAbsent: true });
    if (violation) throw mistakeFrom(violation);
    for (const name of stringsOf(valueAt(config, 'extends'))) {
      const parent = presetOrPath(workspace, name);
      if ('preset' in parent) layers.push(parent.preset);
      else if (open.includes(parent.path)) throw mistake(name, `${quote(name.value)} extends itself.`);
      else if (!done.has(parent.path)) add(readDocument(workspace, parent.path), [...open, parent.path]);
    }
    done.add(open.at(-1) ?? '');
    layers.push(config);
  }

  if (typeof source === 'object') {
    add(fromPlain(JSON.parse(JSON.stringify(source)) as Plain, new SourceFile(CONFIG_OBJECT, '').span(0, 0)), []);
    return layers;
  }
  const given = source ?? CONFIG_FILES.find((name) => workspace.list('').includes(name));
  if (given === undefined) return layers;
  const path = resolveInside('', given);
  if (path === undefined) throw new UsageError(`The configuration ${quote(given)} is outside the repository.`);
  add(readDocument(workspace, path), [path]);
  return layers;
}
