import { childOf, folderOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import type { Entry } from '../../core/value.js';
import { parseConfiguration } from '../../formats/hcl/index.js';
import { findFiles } from '../../repo/documents.js';
import { listChecked } from '../../repo/listing.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { CONFIGURATION_FILE } from './module.js';
import { providerOf } from './providers.js';
import { commandsUsing } from './scripts.js';

/** A `.tf` file with `name = value` outside any block. */
export interface StrayValues {
  readonly first: Entry;
  readonly count: number;
  /** The file holds blocks too, so that renaming it is no cure. */
  readonly hasBlocks: boolean;
  /** Terraform runs in this folder, and so certainly reads the file as configuration. */
  readonly inModule: boolean;
}

const UNINDENTED_ARGUMENT = /^[A-Za-z_][\w-]{0,100}[ \t]{0,100}=/m;

/** Few files pass the first test: mostly those with a script in a heredoc. */
function hasStrayValues(file: SourceFile): boolean {
  if (!CONFIGURATION_FILE.test(file.path) || !UNINDENTED_ARGUMENT.test(file.text)) return false;
  return parseConfiguration(file)?.topLevelArguments[0] !== undefined;
}

function strayValuesIn(db: Db, file: SourceFile): StrayValues[] {
  const { topLevelArguments = [], hasBlocks = false } = parseConfiguration(file) ?? {};
  const [first] = topLevelArguments;
  const folder = folderOf(file.path);
  const inModule = db
    .list(folder)
    .flatMap((name) => (CONFIGURATION_FILE.test(name) && db.read(childOf(folder, name))) || [])
    .some((other) => parseConfiguration(other)?.hasBlocks);
  // Away from a module, any name will do for `-var-file` or `-backend-config`.
  const isKubesprays = providerOf(topLevelArguments.map(({ key }) => String(key.value))) !== undefined;
  if (!first || (!inModule && (!isKubesprays || commandsUsing(db, file.path).length > 0))) return [];
  listChecked(db, file.path, 'Terraform variables');
  return [{ first, count: topLevelArguments.length, hasBlocks, inModule }];
}

export const strayValues = defineQuery('values in .tf files', (db) =>
  findFiles(db, hasStrayValues).flatMap((file) => strayValuesIn(db, file)),
);
