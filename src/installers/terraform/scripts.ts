import { groupBy } from '../../core/collections.js';
import { nameOf } from '../../core/paths.js';
import { traceToFile, type Span } from '../../core/source-file.js';
import { ROOT, pathsOf, type Word } from '../../formats/shell/index.js';
import { commandsFrom, valuesOf } from '../../repo/commands.js';
import { filesWithRole } from '../../repo/files.js';
import { defineQuery, type Db } from '../../workspace/query.js';

/** A line of a Makefile, script or workflow that gives Terraform a variables file. */
export interface Command {
  readonly at: Span;
  /** The folder that `-chdir` names, if the text decides it. */
  readonly folder: string | undefined;
}

interface Use extends Command {
  /** The last steps of the file's path; `*` stands for a step that a variable fills in. */
  readonly steps: readonly string[];
}

const SET_OUTSIDE = /\bTF_VAR_(\w+)|-var[ =]["']?([\w-]+)=/g;

/** From the folder that a variable or the script's place gives, with `*` for what else is unknown. */
function pathIn({ pieces }: Word): string {
  const path = pieces.map(({ kind, text }) => (kind === 'unknown' ? '*' : text)).join('');
  return path.replace(/^\*\//, '');
}

function chdirOf(db: Db, word: Word | undefined, cwd: readonly string[]): string | undefined {
  const folders = word ? pathsOf({ text: pathIn(word), isKnown: !pathIn(word).includes('*') }, cwd) : [];
  // The module may lie in a submodule that is not checked out.
  const isInSubmodule = (folder: string): boolean =>
    [...db.submodules.keys()].some((sub) => folder.startsWith(`${sub}/`));
  return folders.find((folder) => db.kind(folder) === 'folder') ?? folders.find(isInSubmodule);
}

const usesByName = defineQuery('uses of -var-file', (db) => {
  const uses = commandsFrom(db, '--?(?:chdir|var-file)').flatMap(({ argv, cwd, at }) =>
    valuesOf(argv, '-var-file', '--var-file').map((word): Use => {
      const steps = pathIn(word)
        .replace(`${ROOT}/`, '')
        .split('/')
        .filter((step) => step !== '.');
      const folder = chdirOf(db, valuesOf(argv, '-chdir')[0], cwd);
      return { at: traceToFile(at).span, folder, steps: steps.slice(steps.lastIndexOf('..') + 1) };
    }),
  );
  return groupBy(uses, ({ steps }) => steps.at(-1));
});

const setByScripts = defineQuery(
  'Terraform variables that scripts set',
  (db) =>
    new Set(
      filesWithRole(db, 'automation').flatMap(({ text }) =>
        [...text.matchAll(SET_OUTSIDE)].map((match) => match[1] ?? match[2]),
      ),
    ),
);

/** The commands that pass this file with `-var-file`. They are read as text, and never run. */
export function commandsUsing(db: Db, path: string): Command[] {
  const steps = path.split('/');
  return (db.get(usesByName).get(nameOf(path)) ?? []).filter((use) =>
    use.steps.every((step, index) => step === '*' || step === steps.at(index - use.steps.length)),
  );
}

/** Whether a script gives the variable a value, by `TF_VAR_name` or `-var`. */
export function isSetByScript(db: Db, name: string): boolean {
  return db.get(setByScripts).has(name);
}
