import { defineSubject } from '../../finding/subject.js';
import { parseConfiguration } from '../../formats/hcl/index.js';
import { childOf, folderOf } from '../../source/paths.js';
import type { SourceFile } from '../../source/source-file.js';
import type { Entry } from '../../source/value.js';
import type { Context } from '../system.js';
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

export const strayValues = defineSubject<StrayValues>('values in .tf files');

const UNINDENTED_ARGUMENT = /^[A-Za-z_][\w-]{0,100}[ \t]{0,100}=/m;

/** Few files pass the first test: mostly those with a script in a heredoc. */
export function hasStrayValues(file: SourceFile): boolean {
  if (!CONFIGURATION_FILE.test(file.path) || !UNINDENTED_ARGUMENT.test(file.text)) return false;
  return parseConfiguration(file)?.topLevelArguments[0] !== undefined;
}

export function loadStrayValues(file: SourceFile, context: Context): void {
  const { workspace } = context;
  const { topLevelArguments = [], hasBlocks = false } = parseConfiguration(file) ?? {};
  const [first] = topLevelArguments;
  const folder = folderOf(file.path);
  const inModule = workspace
    .list(folder)
    .flatMap((name) => (CONFIGURATION_FILE.test(name) && workspace.read(childOf(folder, name))) || [])
    .some((other) => parseConfiguration(other)?.hasBlocks);
  // Away from a module, any name will do for `-var-file` or `-backend-config`.
  const isKubesprays = providerOf(topLevelArguments.map(({ key }) => String(key.value))) !== undefined;
  if (!first || (!inModule && (!isKubesprays || commandsUsing(workspace, file.path).length > 0))) return;
  context.checked(file.path, 'Terraform variables');
  context.add(strayValues, { first, count: topLevelArguments.length, hasBlocks, inModule });
}
