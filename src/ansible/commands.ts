import { folderOf, nameOf } from '../core/paths.js';
import { textOf, type Span } from '../core/source-file.js';
import { isSpeltOut, pathsOf, type Word } from '../formats/shell/index.js';
import { commandsFrom, valuesOf, type Command } from '../repo/commands.js';
import type { Link } from '../repo/links.js';
import { defineQuery, type Db } from '../workspace/query.js';
import type { Inventory } from './inventory.js';

/** An `ansible-playbook` command in a script, a CI file, a Dockerfile or a task. */
export interface PlaybookCommand extends Command {
  /** The repository's YAML files that it names as playbooks. */
  readonly playbooks: readonly string[];
  /** The values of `-i`. */
  readonly inventories: readonly Word[];
  /** The repository's files that it passes as `-e @FILE`. */
  readonly variablesFiles: readonly string[];
  /** What it passes as `-e name=value`, as written. */
  readonly variables: readonly { readonly name: Span; readonly value: Span }[];
}

const PAIR = /(?<![\w.$-])(\w+)=\\?["']?([^\s"'\\]*)/dg;

/** A script's variable may have another value in another branch or run, so it names no file for certain. */
function pathNamed(db: Db, word: Word, cwd: readonly string[], text = word.text): string[] {
  return pathsOf({ text, isKnown: isSpeltOut(word) }, cwd)
    .filter((path) => db.kind(path))
    .slice(0, 1);
}

export const playbookCommands = defineQuery('ansible-playbook commands', (db): readonly PlaybookCommand[] =>
  commandsFrom(db, 'ansible-playbook').map((command) => {
    const { argv, cwd } = command;
    const inventories = valuesOf(argv, '-i', '--inventory', '--inventory-file');
    const extra = valuesOf(argv, '-e', '--extra-vars');
    const playbooks = argv.filter((word) => /^[^@-].*\.ya?ml$/.test(word.text) && !inventories.includes(word));
    return {
      ...command,
      inventories,
      playbooks: playbooks.flatMap((word) => pathNamed(db, word, cwd)),
      variablesFiles: extra.flatMap((word) =>
        word.text[0] === '@' ? pathNamed(db, word, cwd, word.text.slice(1)) : [],
      ),
      variables: extra.flatMap(({ at }) =>
        [...textOf(at).matchAll(PAIR)].map(({ indices }) => {
          const group = (index: number): Span => {
            const [start, end] = indices?.[index] ?? [0, 0];
            return at.file.span(at.start + start, at.start + end);
          };
          return { name: group(1), value: group(2) };
        }),
      ),
    };
  }),
);

/** Whether a command spells out its inventories, with nothing for a shell or a template to fill in. */
export function namesInventory({ inventories }: PlaybookCommand): boolean {
  return inventories.length > 0 && inventories.every(isSpeltOut);
}

/** Whether a command may run on an inventory: it does not plainly name another. */
export function mayRunOn(command: PlaybookCommand, { path }: Inventory): boolean {
  const own = [nameOf(folderOf(path)), nameOf(path)].filter(Boolean).join('/');
  const isOwn = ({ text }: Word): boolean => text.includes(own) || path.includes(text.replace(/^\.\//, ''));
  return !namesInventory(command) || command.inventories.some(isOwn);
}

/** The inventories on which commands run each playbook. */
export function playbookLinks(db: Db): Link[] {
  return db
    .get(playbookCommands)
    .flatMap(({ playbooks, inventories, cwd, at }) =>
      inventories
        .flatMap((word) => pathNamed(db, word, cwd))
        .flatMap((to) => playbooks.map((from): Link => ({ from, to, kind: 'runs-on', at }))),
    );
}
