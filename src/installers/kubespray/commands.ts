import type { Inventory } from '../../ansible/index.js';
import { folderOf, nameOf, resolveInside } from '../../core/paths.js';
import type { Span } from '../../core/source-file.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { automationFiles, matchesIn } from './own-files.js';
import { playbookNamed, wrappersIn, type Wrapper } from './wrappers.js';

/** An `ansible-playbook` command in a script, a Makefile or a CI file. */
export interface Command {
  readonly at: Span;
  /** Its words, without quotes. */
  readonly words: readonly { readonly text: string; readonly at: Span }[];
  /** The Kubespray playbook that it runs, with underscores and no ending; none for another playbook. */
  readonly playbook: string | undefined;
  /** The owner's playbook through which it does so. */
  readonly wrapper: string | undefined;
}

/** Up to the end of the line, with continued lines, and lines of a folded YAML string that start with an option. */
const COMMAND = /\bansible-playbook(?:\\\r?\n|\r?\n {1,40}--?[a-z]|[^\n;&|]){1,2000}/dg;

/** The owner's playbook that a word of a command names. A script runs in its own folder or in the root. */
function wrapperNamed(db: Db, { text, at }: Command['words'][number]): Wrapper | undefined {
  if (!/\.ya?ml$/.test(text)) return undefined;
  const paths = [folderOf(at.file.path), ''].map((folder) => resolveInside(folder, text));
  return db.get(wrappersIn).find(({ path }) => paths.includes(path));
}

export const playbookCommands = defineQuery('ansible-playbook commands', (db): readonly Command[] =>
  db
    .get(automationFiles)
    .flatMap((file) => matchesIn(file, COMMAND))
    .map(({ at, text }) => {
      const words = [...text.matchAll(/[^\s"'\\=]+/g)].map(({ 0: word, index }) => ({
        text: word,
        at: at.file.span(at.start + index, at.start + index + word.length),
      }));
      const [wrapper] = words.flatMap((word) => wrapperNamed(db, word) ?? []);
      const playbook = wrapper?.playbook ?? words.flatMap((word) => playbookNamed(word.text) ?? [])[0];
      return { at, words, playbook, wrapper: wrapper?.path };
    }),
);

const INVENTORY_OPTION = /^(?:-i|--inventory(?:-file)?)$/;

function sourcesOf({ words }: Command): Command['words'] {
  return words.filter((_, index) => INVENTORY_OPTION.test(words[index - 1]?.text ?? ''));
}

/** Whether a command spells out its inventories, with nothing for a shell or a template to fill in. */
export function namesInventory(command: Command): boolean {
  const sources = sourcesOf(command);
  return sources.length > 0 && sources.every(({ text }) => !/[${]/.test(text));
}

/** The commands that run one of Kubespray's playbooks, unless they plainly name another inventory. */
export function commandsOn(commands: readonly Command[], { path }: Inventory): Command[] {
  const own = [nameOf(folderOf(path)), nameOf(path)].filter(Boolean).join('/');
  const isOwn = ({ text }: Command['words'][number]): boolean =>
    text.includes(own) || path.includes(text.replace(/^\.\//, ''));
  return commands.filter(
    (command) => command.playbook !== undefined && (!namesInventory(command) || sourcesOf(command).some(isOwn)),
  );
}
