import { memoizeByText } from '../core/collections.js';
import { childOf, folderOf, nameOf } from '../core/paths.js';
import type { SourceFile, Span } from '../core/source-file.js';
import { defineQuery, type Db } from '../workspace/query.js';
import type { Inventory } from './inventory.js';
import type { Folders } from './layers.js';
import { Builder } from './reading/builder.js';
import { Notes } from './reading/notes.js';
import { startOf } from './reading/opening.js';
import { SourceReader, type SourceOptions } from './reading/sources.js';
import { readVariablesFile } from './reading/variable-files.js';
import { VariablesFolder, type VariablesKind } from './reading/variable-folders.js';
import { detailsOf, ResolvedInventory, type Ingredients } from './resolved.js';
import { readSettings, type AnsibleSettings } from './settings.js';

export interface ReadOptions extends SourceOptions {
  /** By default, the first source. */
  readonly name?: string;
  /** By default, Ansible's own. */
  readonly settings?: AnsibleSettings;
  /** Where the playbook lies. Its `group_vars` and `host_vars` beat those beside the sources. */
  readonly playbookFolder?: string;
  /** Files as given to `-e @FILE`, in order. */
  readonly extraVars?: readonly string[];
}

const NO_FOLDERS: Folders = { besideSources: [], besidePlaybooks: [] };
const defaultSettings = readSettings();
const variablesFolders = defineQuery('variables folders', (db, settings: AnsibleSettings) =>
  memoizeByText((path) => new VariablesFolder(db, folderOf(path), nameOf(path) as VariablesKind, settings)),
);

function foldersIn(
  db: Db,
  parents: readonly string[],
  kind: VariablesKind,
  settings: AnsibleSettings,
): VariablesFolder[] {
  return (settings.readsVariableFiles ? parents : [])
    .map((parent) => db.get(variablesFolders, settings)(childOf(parent, kind)))
    .filter(({ isEmpty }) => !isEmpty);
}

/** The start of the first file at or under `path`, since a finding needs a file. */
function firstFileAt(db: Db, path: string): Span {
  let first = path;
  for (let depth = 0; depth < 3 && db.kind(first) === 'folder'; depth += 1) {
    const name = db.list(first).find((each) => !/^\.|_vars$/.test(each));
    if (name !== undefined) first = childOf(first, name);
  }
  return db.read(first)?.span(0, 0) ?? startOf(path);
}

type Read = Pick<Ingredients, 'sources' | 'graph' | 'notes' | 'hostsKnown' | 'settings' | 'at' | 'undeclared'>;

function readWith(start: Span, options: ReadOptions, read: (reader: SourceReader) => void): Read {
  const settings = options.settings ?? defaultSettings;
  const builder = new Builder(start, settings);
  const reader = new SourceReader(builder, options);
  read(reader);
  reader.finish();
  const { sources, notes } = reader;
  const at = sources[0]?.file.span(0, 0) ?? start;
  const undeclared = reader.undeclared.map(({ name }) => name);
  return { sources, notes, settings, at, undeclared, graph: builder.graph, hostsKnown: notes.unseen.size === 0 };
}

function resolve(
  db: Db,
  read: Read,
  paths: readonly string[],
  parents: readonly string[],
  options: ReadOptions,
): Inventory {
  const { settings } = read;
  const playbookFolder = settings.playbookFolder ?? options.playbookFolder;
  const folders = (kind: VariablesKind): Folders => ({
    besideSources: foldersIn(db, parents, kind, settings),
    besidePlaybooks: foldersIn(db, playbookFolder === undefined ? [] : [playbookFolder], kind, settings),
  });
  const extraNotes = new Notes();
  const extraFiles = (options.extraVars ?? []).flatMap(
    (path) => readVariablesFile(db, path, settings, extraNotes) ?? [],
  );
  const notes = new Notes();
  notes.absorb(read.notes);
  notes.absorb(extraNotes);
  const path = paths[0] ?? parents[0] ?? '';
  return new ResolvedInventory({
    ...read,
    notes,
    name: options.name ?? (path === '' ? '.' : path),
    path,
    paths,
    db,
    hostsKnown: read.hostsKnown && paths.length > 0 && options.incomplete !== true,
    groupFolders: folders('group_vars'),
    hostFolders: folders('host_vars'),
    extraFiles,
    extraVars: extraFiles.flatMap(({ root }) => root ?? []),
    extraVarsHidden: extraNotes.unseen.size > 0,
    defaults: undefined,
  });
}

/** Where Ansible looks for the variables of each source. */
export function folderOfSource(db: Db, source: string): string {
  return db.kind(source) === 'folder' ? source : folderOf(source);
}

/** A list of host names has no folder. */
function foldersOf(db: Db, sources: readonly string[]): string[] {
  return sources.filter((source) => db.kind(source)).map((source) => folderOfSource(db, source));
}

/** The inventory that `ansible -i SOURCE -i SOURCE ...` sees. Sources are files or folders, from the root. */
export function readInventory(db: Db, sources: readonly string[], options: ReadOptions = {}): Inventory {
  const read = readWith(firstFileAt(db, sources[0] ?? ''), options, (reader) => {
    for (const source of sources) reader.readPath(db, source);
  });
  return resolve(db, read, sources, foldersOf(db, sources), options);
}

/** As `readInventory` with further variables, for sources that were already read without them. */
export function withVariablesFrom(db: Db, inventory: Inventory, options: ReadOptions): Inventory {
  const { ingredients } = detailsOf(inventory);
  return resolve(db, ingredients, ingredients.paths, foldersOf(db, ingredients.paths), options);
}

/** The `group_vars` and `host_vars` in `folder`, for hosts that come from somewhere else. */
export function readVariablesOnly(db: Db, folder: string, options: ReadOptions = {}): Inventory {
  const kind = db.list(childOf(folder, 'group_vars')).length > 0 ? 'group_vars' : 'host_vars';
  const start = firstFileAt(db, childOf(folder, kind));
  return resolve(
    db,
    readWith(start, options, () => undefined),
    [],
    [folder],
    options,
  );
}

/** An inventory that is embedded in another document, and so has no variables files. */
export function inventoryFromDocument(file: SourceFile, name: string): Inventory {
  const read = readWith(file.span(0, 0), {}, (reader) =>
    reader.readFile(file, file.derivation?.name ?? nameOf(file.path)),
  );
  return new ResolvedInventory({
    ...read,
    name,
    path: file.path,
    paths: [file.path],
    db: undefined,
    groupFolders: NO_FOLDERS,
    hostFolders: NO_FOLDERS,
    extraFiles: [],
    extraVars: [],
    extraVarsHidden: false,
    defaults: undefined,
  });
}
