import { execFileSync } from 'node:child_process';
import { SourceFile } from '../../src/core/source-file.js';
import { entriesAt, type Value } from '../../src/core/value.js';
import { compareVersions } from '../../src/core/version.js';
import { parseYaml } from '../../src/formats/yaml/index.js';
import { git, type Draft, type Kinds } from '../shape-tables/draft.js';
import { flatten, type JsonSchema } from './flatten.js';

const OLDEST = '1.13';
const FIRST_WITH_SCHEMA = '1.16';
const maxBuffer = 2 ** 28;

function pathsIn(value: Value | undefined): string[][] {
  return [...entriesAt(value)].flatMap(([name, entry]) => [
    [name],
    ...pathsIn(entry.value).map((rest) => [name, ...rest]),
  ]);
}

/** The chart accepts any key. Its mappings are closed here so that near misses are found. */
function addPath(draft: Draft, [name, ...rest]: readonly string[]): void {
  if (name === undefined) return;
  draft.additionalProperties ??= false;
  addPath(((draft.properties ??= {})[name] ??= {}), rest);
}

function draftOf(clone: string, version: string): Draft {
  const input = execFileSync('git', ['-C', clone, 'show', `HEAD:cilium-${version}.tgz`], { maxBuffer });
  const read = (path: string): string =>
    execFileSync('tar', ['-xzOf', '-', `cilium/${path}`], { input, encoding: 'utf8', maxBuffer });
  const hasSchema = compareVersions(version, FIRST_WITH_SCHEMA) >= 0;
  const draft = hasSchema ? flatten(JSON.parse(read('values.schema.json')) as JsonSchema, () => ({})) : {};
  const [defaults] = parseYaml(new SourceFile('values.yaml', read('values.yaml')), 'kubernetes').documents;
  // Many keys are only comments in values.yaml.
  const used = [...read('templates').matchAll(/\.Values((?:\.\w+)+)|hasKey \$?\.Values((?:\.\w+)*) "(\w+)"/g)].map(
    ([, path, parent = '', key = '']) => (path ?? `${parent}.${key}`).split('.').slice(1),
  );
  for (const path of [...pathsIn(defaults), ...used]) addPath(draft, path);
  return draft;
}

/** By minor release, from its last patch release. */
export function ciliumReleases(clone: string): Kinds {
  const versions = git(clone, 'ls-tree', '--name-only', 'HEAD').match(/(?<=^cilium-)\d+\.\d+\.\d+(?=\.tgz$)/gm) ?? [];
  const covered = versions.filter((version) => compareVersions(version, OLDEST) >= 0).sort(compareVersions);
  const last = new Map(covered.map((version) => [version.replace(/\.\d+$/, ''), version]));
  return Object.fromEntries([...last].map(([minor, version]) => [minor, draftOf(clone, version)]));
}
