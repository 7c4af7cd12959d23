import { LIMITS } from '../../core/limits.js';
import { mapValue, stringValue } from '../../core/make-value.js';
import { ancestorsOf, folderOf, nameOf } from '../../core/paths.js';
import { entriesAt, itemsAt, stringAt, toPlain, valueAt, type Value } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { globOf } from '../gitops/glob.js';
import { isOn } from '../gitops/objects.js';
import { manifestsOf, type Manifest } from '../manifest.js';
import { isOwnRevision } from './declared.js';
import { flatten, normalName, render, type Parameters } from './template.js';

/** The generators of one ApplicationSet, and how many have been run. */
interface Run {
  readonly isGo: boolean;
  count: number;
}

/** Argo CD's generator skips hidden folders. */
const allFolders = defineQuery('visible folders', (db) =>
  [...new Set(db.files.flatMap(ancestorsOf))].filter((folder) => folder !== '' && !/(?:^|\/)\./.test(folder)),
);

function pathParameters(folder: string, file: string | undefined, prefix: string, isGo: boolean): [string, string][] {
  const name = prefix === '' ? 'path' : `${prefix}.path`;
  const named = (key: string, text: string): [string, string][] => [
    [`${name}.${key}`, text],
    [`${name}.${key}Normalized`, normalName(text)],
  ];
  return [
    [isGo ? `${name}.path` : name, folder],
    ...named('basename', nameOf(folder)),
    ...(file === undefined ? [] : named('filename', nameOf(file))),
    ...flatten(folder.split('/'), isGo ? `${name}.segments` : name),
  ];
}

function matching(paths: readonly string[], items: readonly Value[]): string[] | undefined {
  const patterns = items.map((item) => {
    const [pattern, exclude] = [stringAt(item, 'path')?.value, valueAt(item, 'exclude')];
    const matches = pattern === undefined || pattern.includes('{{') ? undefined : globOf(pattern, 'within-names');
    return { matches, excludes: exclude?.kind === 'boolean' && exclude.value };
  });
  if (patterns.some(({ matches }) => !matches)) return undefined;
  return paths.filter((path) => {
    const hits = patterns.filter(({ matches }) => matches?.(path));
    return hits.length > 0 && !hits.some(({ excludes }) => excludes);
  });
}

function fromGit(db: Db, git: Value, { isGo }: Run): Parameters[] | undefined {
  if (!isOwnRevision(db, stringAt(git, 'repoURL'), valueAt(git, 'revision'))) return undefined;
  const prefix = stringAt(git, 'pathParamPrefix')?.value ?? '';
  const directories = itemsAt(git, 'directories');
  const found =
    directories.length > 0
      ? matching(db.get(allFolders), directories)?.map((folder) => pathParameters(folder, undefined, prefix, isGo))
      : matching(db.files, itemsAt(git, 'files'))?.flatMap((path) => {
          const file = db.read(path);
          const [content] = file ? parseYaml(file, 'kubernetes').documents : [];
          return (content?.kind === 'list' ? content.items : [content]).map((item) => [
            ...(item ? flatten(toPlain(item)) : []),
            ...pathParameters(folderOf(path), path, prefix, isGo),
          ]);
        });
  const values = valueAt(git, 'values');
  return found?.map(
    (pairs) => new Map([...pairs, ...(values ? flatten(toPlain(render(values, new Map(pairs), isGo)), 'values') : [])]),
  );
}

/** The second generator may use the parameters of the first. */
function fromMatrix(db: Db, matrix: Value, run: Run): Parameters[] | undefined {
  const [first, second, ...more] = itemsAt(matrix, 'generators');
  const rows = first && second && more.length === 0 ? generate(db, first, run) : undefined;
  if (!rows || !second) return undefined;
  const product: Parameters[] = [];
  for (const row of rows) {
    const columns = generate(db, render(second, row, run.isGo), run);
    if (!columns || product.length + columns.length > LIMITS.generatedApplications) return undefined;
    product.push(...columns.map((column) => new Map([...column, ...row])));
  }
  return product;
}

function fromList(_: Db, list: Value): Parameters[] | undefined {
  return valueAt(list, 'elementsYaml')
    ? undefined
    : itemsAt(list, 'elements').map((item) => new Map(flatten(toPlain(item))));
}

const GENERATORS = new Map([
  ['list', fromList],
  ['git', fromGit],
  ['matrix', fromMatrix],
]);

/** Nothing where the files do not decide: the generator asks a cluster or a forge, or has a selector or a template of its own. */
function generate(db: Db, generator: Value, run: Run): Parameters[] | undefined {
  const [first, ...others] = entriesAt(generator);
  if (++run.count > LIMITS.generatorRuns || !first || others.length > 0 || valueAt(first[1].value, 'template'))
    return undefined;
  const rows = GENERATORS.get(first[0])?.(db, first[1].value, run);
  return rows && rows.length <= LIMITS.generatedApplications ? rows : undefined;
}

/** The Applications of an ApplicationSet, and whether these are all. */
export function generatedBy(db: Db, set: Manifest): { applications: Manifest[]; isComplete: boolean } {
  const template = valueAt(set.written, 'spec', 'template');
  const patch = stringAt(set.written, 'spec', 'templatePatch')?.value ?? '';
  if (!template || /\b(?:sources?|destination|project)\b/.test(patch)) return { applications: [], isComplete: false };
  const isGo = isOn(set, 'spec', 'goTemplate');
  const run = { isGo, count: 0 };
  const results = itemsAt(set.written, 'spec', 'generators').map((generator) => generate(db, generator, run));
  const rows = results.flatMap((each) => each ?? []);
  const header = Object.entries({ apiVersion: set.apiVersion, kind: 'Application' }).map(
    ([key, text]) => [stringValue(set.at, key), stringValue(set.at, text)] as const,
  );
  const applications = rows.slice(0, LIMITS.generatedApplications).flatMap((parameters) => {
    const fields = [...entriesAt(render(template, parameters, isGo)).values()];
    return manifestsOf(mapValue(template, [...header, ...fields.map(({ key, value }) => [key, value] as const)]));
  });
  return { applications, isComplete: !results.includes(undefined) && rows.length <= LIMITS.generatedApplications };
}
