import { nameOf } from '../../core/paths.js';
import { filesWithRole } from '../../repo/files.js';
import type { Db } from '../../workspace/query.js';

/** `-e` is a flag of many tools, so it counts only beside Ansible's name or in a variable of arguments. */
const PASSES_ARGUMENTS = /ansible|extra.?(?:vars|arg)|(?:args|opts|options|flags)\w* *[?+:]?[=:]/i;
const EXTRA_VARS =
  /(?<![\w-])(?:-e|--extra[-_]vars)(?:["'], *|[ =]*)("(?:\\.|[^"\\]){0,2000}"|'[^']{0,2000}'|\S{1,2000})/g;
const NAME = /(?<![\w.$-])([A-Za-z_]\w*)\\?["']? *[=:]/g;

export interface ExtraVariables {
  readonly names: ReadonlySet<string>;
  /** The names of the files that are given as `@FILE`. */
  readonly files: ReadonlySet<string>;
}

/** Without comments, and with continued lines and lines that start with an option joined to the one before. */
function commandsIn(text: string): string[] {
  return text
    .replace(/(?:^|[ \t])#.*/gm, '')
    .replace(/\\\r?\n|\r?\n[ \t]{1,80}(?=--?[a-z])/g, ' ')
    .split('\n');
}

/** What may be passed with `-e`. It only raises doubt, so it also counts arguments that are gathered far from any command. */
export function extraVariablesIn(db: Db): ExtraVariables {
  const given = filesWithRole(db, 'automation', 'program')
    .filter(({ text }) => /ansible/i.test(text))
    .flatMap(({ text }) => commandsIn(text))
    .filter((command) => PASSES_ARGUMENTS.test(command))
    .flatMap((command) => [...command.matchAll(EXTRA_VARS)].map(([, argument = '']) => argument));
  return {
    names: new Set(given.flatMap((argument) => [...argument.matchAll(NAME)].map(([, name = '']) => name))),
    files: new Set(given.flatMap((argument) => /^["']?@([^"']+)/.exec(argument)?.[1] ?? []).map(nameOf)),
  };
}
