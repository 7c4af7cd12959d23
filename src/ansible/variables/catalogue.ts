import { groupBy, memoize, memoizeByText } from '../../core/collections.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import { entriesAt, entryAt, itemsAt, valueAt, type Value } from '../../core/value.js';
import { filesWithRole } from '../../repo/files.js';
import { defineFileSearch } from '../../repo/scan.js';
import { reasonToLeave } from '../../repo/scope.js';
import { defineQuery, defineView, type Db } from '../../workspace/query.js';
import { fileInventories } from '../discovery/registry.js';
import { mapsIn, nodesIn } from '../playbooks/actions.js';
import { assignmentsOfNode } from '../playbooks/assignments.js';
import { documentOf, isInventoryVariablesPath, isTemplatePath, isYamlPath, startsAsList } from '../playbooks/files.js';
import { playbookIndex, type Assignment } from '../playbooks/index.js';
import { ROLE_MAIN_FILE } from '../playbooks/search.js';
import { filesByTopLevelKey } from '../playbooks/top-level-keys.js';
import { detailsOf } from '../resolved.js';
import { builtInMeant } from './near-names.js';

/** A variable at the top of a file, or in an inventory. */
export interface Setting {
  readonly name: string;
  readonly at: Span;
  readonly value: Value;
  /** A `loose` file is one that nothing plainly loads, so `-e` or `include_vars` may. */
  readonly source: 'inventory' | 'role' | 'vars-file' | 'loose';
}

const OTHER_TOOL = /^(?:apiVersion|jobs|services|repos):/m;
const EXTRA_VARIABLES = /(?:\s-e|--extra[-_]vars|extra_vars)\b.*(?:\\\r?\n.*)*/g;
const ASSIGNED = /\b\w+(?=\\?["']? ?[=:])/g;
/** Terraform and scripts fill these in, to make an inventory or a variables file. */
const GENERATOR_TEMPLATE = /(?:vars|variables|inventory|hosts)[^/]*(?:\/[^/]+)?\.(?:tftpl|tmpl|tpl)$/;
const GENERATED = /\b\w+(?=[ \t]*[=:])/g;
const QUOTED = /(?<=["'])\w+(?=["'=])/g;

function isDataPath(path: string): boolean {
  return (isYamlPath(path) || path.endsWith('.json') || isInventoryVariablesPath(path)) && !isTemplatePath(path);
}

const dataFiles = defineFileSearch('files that may hold variables', isDataPath);
const listFiles = defineFileSearch('files that may hold tasks', isDataPath, startsAsList);
const metaFiles = defineFileSearch('metadata of roles', (path) => /(?:^|\/)meta\/main\.ya?ml$/.test(path));
const generatorTemplates = defineFileSearch('templates of variables files', (path) => GENERATOR_TEMPLATE.test(path));
const keyedFiles = defineFileSearch(
  'files whose keys may be variables',
  isDataPath,
  ({ path, text }) => isInventoryVariablesPath(path) || /vars|defaults/.test(path) || !OTHER_TOOL.test(text),
);
const filesByKey = defineQuery('files by variable', (db) => filesByTopLevelKey(db.get(keyedFiles)));
const filesWithKey = defineQuery('files with a variable', (db, name: string) => db.get(filesByKey).get(name) ?? []);

const inInventories = defineQuery('definitions in inventories', (db) =>
  groupBy(
    new Set(db.get(fileInventories).flatMap((inventory) => [...detailsOf(inventory).allDefinitions()])),
    ({ name }) => name,
  ),
);

const inventoryFiles = defineQuery(
  'files of inventories',
  (db) => new Set(db.get(fileInventories).flatMap(({ files }) => [...files])),
);

const varsFiles = defineQuery(
  'files that plays load',
  (db) =>
    new Set(
      db
        .get(playbookIndex)
        .plays.flatMap((play) => play.varsFiles.flatMap((each) => (each.state === 'found' ? each.target : []))),
    ),
);

/** The `vars` of an imported playbook reach plays that do not show them, as a fact does. */
const assignmentsInList = memoize((file: SourceFile) =>
  nodesIn(documentOf(file)).flatMap((node): Assignment[] => {
    const isImport = [...node.entries.keys()].some((key) => key.endsWith('import_playbook'));
    return assignmentsOfNode(node).map((each) => (isImport ? { ...each, kind: 'set' } : each));
  }),
);
const parametersInMeta = memoize((file: SourceFile) =>
  mapsIn(itemsAt(documentOf(file), 'dependencies'))
    .flatMap((entry) => [...entry.entries, ...entriesAt(valueAt(entry, 'vars'))])
    .map(([name, { key }]): Assignment => ({ name, at: key, kind: 'vars' })),
);
const assignments = defineQuery('assignments by name', (db) =>
  groupBy(
    [...db.get(listFiles).flatMap(assignmentsInList), ...db.get(metaFiles).flatMap(parametersInMeta)],
    ({ name }) => name,
  ),
);
const assignmentsOf = defineQuery('tasks that set a name', (db, name: string) => db.get(assignments).get(name) ?? []);

const kindsOfAssignment = defineQuery(
  'how tasks set a name',
  (db, name: string) => new Set(db.get(assignmentsOf, name).map(({ kind }) => kind)),
);

const inputs = defineQuery('names that are given to Ansible', (db) => {
  const tools = filesWithRole(db, 'script', 'terraform', 'program').filter(({ text }) => /ansible/i.test(text));
  const shown = filesWithRole(db, 'automation', 'docs', 'yaml').flatMap(
    ({ text }) => text.match(EXTRA_VARIABLES) ?? [],
  );
  const given = [...shown, ...tools.map(({ text }) => text)].flatMap((text) => text.match(ASSIGNED) ?? []);
  const generated = db.get(generatorTemplates).flatMap(({ text }) => text.match(GENERATED) ?? []);
  return new Set([...given, ...generated, ...tools.flatMap(({ text }) => text.match(QUOTED) ?? [])]);
});

const names = defineQuery('names that are set', (db) => [
  ...new Set([...db.get(filesByKey).keys(), ...db.get(inInventories).keys(), ...db.get(assignments).keys()]),
]);

const isSetAnywhere = defineQuery(
  'a name is set somewhere',
  (db, name: string) =>
    db.get(filesByKey).has(name) || db.get(inInventories).has(name) || db.get(assignments).has(name),
);

function sourceOf(db: Db, file: SourceFile): Setting['source'] | undefined {
  if (db.get(inventoryFiles).has(file.path) || reasonToLeave(db, file.path) !== undefined) return undefined;
  if (ROLE_MAIN_FILE.test(file.path)) return 'role';
  return db.get(varsFiles).has(file) ? 'vars-file' : 'loose';
}

const settingsOf = defineQuery('settings of a name', (db, name: string): readonly Setting[] => {
  const inFiles = db.get(filesWithKey, name).flatMap((file): Setting[] => {
    const source = sourceOf(db, file);
    const entry = source && entryAt(documentOf(file), name);
    return source && entry ? [{ name, at: entry.key, value: entry.value, source }] : [];
  });
  const listed = db.get(inInventories).get(name) ?? [];
  return [...listed.map(({ at, value }): Setting => ({ name, at, value, source: 'inventory' })), ...inFiles];
});

const looseSettingsOf = defineQuery('loose settings of a name', (db, name: string) =>
  db.get(settingsOf, name).filter(({ source }) => source === 'loose'),
);

const looseFiles = defineQuery('loose files of variables', (db) =>
  db.get(dataFiles).filter((file) => sourceOf(db, file) === 'loose'),
);

const builtInMeantBy = defineQuery('the built-in name that is meant', (db, name: string) =>
  db.get(isSetAnywhere, name) ? undefined : builtInMeant(name),
);

/** Where the repository sets each name, whichever hosts and plays that reaches. */
export class Catalogue {
  // A play asks these at each read of a name.
  readonly looseSettingsOf = memoizeByText((name): readonly Setting[] => this.db.get(looseSettingsOf, name));
  readonly kindsOfAssignment = memoizeByText((name): ReadonlySet<Assignment['kind']> =>
    this.db.get(kindsOfAssignment, name),
  );
  private readonly db: Db;

  constructor(db: Db) {
    this.db = db;
  }

  names(): readonly string[] {
    return this.db.get(names);
  }

  /** Those in the owner's files. */
  settingsOf(name: string): readonly Setting[] {
    return this.db.get(settingsOf, name);
  }

  looseFiles(): readonly SourceFile[] {
    return this.db.get(looseFiles);
  }

  /** The name of Ansible's own that this one is a typo of, if nothing sets it. */
  builtInMeantBy(name: string): string | undefined {
    return this.db.get(builtInMeantBy, name);
  }

  assignmentsOf(name: string): readonly Assignment[] {
    return this.db.get(assignmentsOf, name);
  }

  isSetInInventory(name: string): boolean {
    return this.db.get(inInventories).has(name);
  }

  /** Broken files, samples and vendored code count too. */
  isSetAnywhere(name: string): boolean {
    return this.db.get(isSetAnywhere, name);
  }

  /** A syntax error hides the definition, and is the fault to report. */
  isInBrokenFile(name: string): boolean {
    return this.db.get(filesWithKey, name).some((file) => !documentOf(file));
  }

  /** Whether a script, a wrapper program, a generated file or a usage note gives the name to Ansible. */
  isInput(name: string): boolean {
    return this.db.get(inputs).has(name);
  }
}

export const variableCatalogue = defineView('catalogue of variables', (db) => new Catalogue(db));
