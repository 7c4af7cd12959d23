import { groupBy, lazy, memoizeByText } from '../../core/collections.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import { entryAt, type Value } from '../../core/value.js';
import { filesAt, filesWithRole } from '../../repo/files.js';
import { reasonToLeave } from '../../repo/scope.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { fileInventories } from '../discovery/registry.js';
import { nodesIn } from '../playbooks/actions.js';
import { assignmentsOfNode } from '../playbooks/assignments.js';
import { documentOf, isInventoryVariablesPath, isTemplatePath, isYamlPath, startsAsList } from '../playbooks/files.js';
import { playbookIndex, type Assignment } from '../playbooks/index.js';
import { ROLE_MAIN_FILE } from '../playbooks/search.js';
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

const TOP_LEVEL_KEY = /^(?:\w+(?= *:)| {0,4}"\w+(?=" *:))/gm;
const OTHER_TOOL = /^(?:apiVersion|jobs|services|repos):/m;
const EXTRA_VARIABLES = /(?:\s-e|--extra[-_]vars|extra_vars)\b.*(?:\\\r?\n.*)*/g;
const ASSIGNED = /\b\w+(?=\\?["']? ?[=:])/g;
const QUOTED = /(?<=["'])\w+(?=["'=])/g;

/** Where the repository sets each name, whichever hosts and plays that reaches. */
export class Catalogue {
  private readonly db: Db;

  constructor(db: Db) {
    this.db = db;
  }

  private readonly dataFiles = lazy(() =>
    filesAt(
      this.db,
      this.db.files.filter(
        (path) =>
          (isYamlPath(path) || path.endsWith('.json') || isInventoryVariablesPath(path)) && !isTemplatePath(path),
      ),
    ),
  );

  /** By a look at the text, so that only the files of a name that is asked for are parsed. */
  private readonly filesByKey = lazy(() =>
    groupBy(
      this.dataFiles()
        .filter(
          (file) =>
            isInventoryVariablesPath(file.path) || /vars|defaults/.test(file.path) || !OTHER_TOOL.test(file.text),
        )
        .flatMap((file) =>
          [...new Set(file.text.match(TOP_LEVEL_KEY))].map((key) => ({ file, name: key.replace(/^ *"/, '') })),
        ),
      ({ name }) => name,
    ),
  );

  private readonly inInventories = lazy(() =>
    groupBy(
      new Set(this.db.get(fileInventories).flatMap((inventory) => [...detailsOf(inventory).allDefinitions()])),
      ({ name }) => name,
    ),
  );

  private readonly inventoryFiles = lazy(
    () => new Set(this.db.get(fileInventories).flatMap(({ files }) => [...files])),
  );

  private readonly varsFiles = lazy(
    () =>
      new Set(
        this.db
          .get(playbookIndex)
          .plays.flatMap(({ varsFiles }) => varsFiles.flatMap((each) => (each.state === 'found' ? each.target : []))),
      ),
  );

  /** The `vars` of an imported playbook reach plays that do not show them, as a fact does. */
  private readonly assignments = lazy(() =>
    groupBy(
      this.dataFiles()
        .filter(startsAsList)
        .flatMap((file) => nodesIn(documentOf(file)))
        .flatMap((node): Assignment[] => {
          const isImport = [...node.entries.keys()].some((key) => key.endsWith('import_playbook'));
          return assignmentsOfNode(node).map((each) => (isImport ? { ...each, kind: 'set' } : each));
        }),
      ({ name }) => name,
    ),
  );

  private readonly inputs = lazy(() => {
    const tools = filesWithRole(this.db, 'script', 'terraform', 'program').filter(({ text }) => /ansible/i.test(text));
    const shown = filesWithRole(this.db, 'automation', 'docs', 'yaml').flatMap(
      ({ text }) => text.match(EXTRA_VARIABLES) ?? [],
    );
    const given = [...shown, ...tools.map(({ text }) => text)].flatMap((text) => text.match(ASSIGNED) ?? []);
    return new Set([...given, ...tools.flatMap(({ text }) => text.match(QUOTED) ?? [])]);
  });

  readonly names = lazy(() => [
    ...new Set([...this.filesByKey().keys(), ...this.inInventories().keys(), ...this.assignments().keys()]),
  ]);

  /** Those in the owner's files. */
  readonly settingsOf = memoizeByText((name): readonly Setting[] => {
    const inFiles = (this.filesByKey().get(name) ?? []).flatMap(({ file }): Setting[] => {
      const source = this.sourceOf(file);
      const entry = source && entryAt(documentOf(file), name);
      return source && entry ? [{ name, at: entry.key, value: entry.value, source }] : [];
    });
    const listed = this.inInventories().get(name) ?? [];
    return [...listed.map(({ at, value }): Setting => ({ name, at, value, source: 'inventory' })), ...inFiles];
  });

  readonly looseSettingsOf = memoizeByText((name) => this.settingsOf(name).filter(({ source }) => source === 'loose'));

  readonly looseFiles = lazy(() => this.dataFiles().filter((file) => this.sourceOf(file) === 'loose'));

  /** The name of Ansible's own that this one is a typo of, if nothing sets it. */
  readonly builtInMeantBy = memoizeByText((name) => (this.isSetAnywhere(name) ? undefined : builtInMeant(name)));

  assignmentsOf(name: string): readonly Assignment[] {
    return this.assignments().get(name) ?? [];
  }

  isSetInInventory(name: string): boolean {
    return this.inInventories().has(name);
  }

  /** Broken files, samples and vendored code count too. */
  isSetAnywhere(name: string): boolean {
    return this.filesByKey().has(name) || this.inInventories().has(name) || this.assignments().has(name);
  }

  /** A syntax error hides the definition, and is the fault to report. */
  isInBrokenFile(name: string): boolean {
    return (this.filesByKey().get(name) ?? []).some(({ file }) => !documentOf(file));
  }

  /** Whether a script, a wrapper program or a usage note gives the name to Ansible. */
  isInput(name: string): boolean {
    return this.inputs().has(name);
  }

  private sourceOf(file: SourceFile): Setting['source'] | undefined {
    if (this.inventoryFiles().has(file.path) || reasonToLeave(this.db, file.path) !== undefined) return undefined;
    if (ROLE_MAIN_FILE.test(file.path)) return 'role';
    return this.varsFiles().has(file) ? 'vars-file' : 'loose';
  }
}

export const variableCatalogue = defineQuery('catalogue of variables', (db) => new Catalogue(db));
