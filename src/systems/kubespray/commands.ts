import type { Inventory } from '../../ansible/index.js';
import { memoize } from '../../source/collections.js';
import { folderOf, nameOf } from '../../source/paths.js';
import type { Span } from '../../source/source-file.js';
import type { Context } from '../system.js';
import { automationFiles, matchesIn } from './own-files.js';

/** An `ansible-playbook` command in a script, a Makefile or a CI file. */
export interface Command {
  readonly at: Span;
  /** Its words, without quotes. */
  readonly words: readonly { readonly text: string; readonly at: Span }[];
  /** The Kubespray playbook that it runs, with underscores and no ending; none for another playbook. */
  readonly playbook: string | undefined;
}

/** Up to the end of the line, with continued lines, and lines of a folded YAML string that start with an option. */
const COMMAND = /\bansible-playbook(?:\\\r?\n|\r?\n {1,40}--?[a-z]|[^\n;&|]){1,2000}/dg;
const PLAYBOOK =
  /^(?:kubernetes_sigs\.kubespray\.(\w+)|(?:.*\/)?(cluster|scale|reset|upgrade.cluster|remove.node|recover.control.plane)\.yml)$/;

export const commandsIn = memoize((context: Context): readonly Command[] =>
  automationFiles(context)
    .flatMap((file) => matchesIn(file, COMMAND))
    .map(({ at, text }) => {
      const words = [...text.matchAll(/[^\s"'\\=]+/g)].map(({ 0: word, index }) => ({
        text: word,
        at: at.file.span(at.start + index, at.start + index + word.length),
      }));
      const [, inCollection, file] = words.flatMap((word) => [PLAYBOOK.exec(word.text)]).find(Boolean) ?? [];
      return { at, words, playbook: (inCollection ?? file)?.replaceAll('-', '_') };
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
