import { folderOf, nameOf } from '../../../../source/paths.js';
import type { Command } from '../../commands.js';
import type { KubesprayCluster } from '../../model.js';

const INVENTORY_OPTION = /^(?:-i|--inventory(?:-file)?)$/;

/**
 * The commands that run one of Kubespray's playbooks, unless they plainly name another inventory.
 * What is wrong in one is doubtful: a script may be left over from an earlier release.
 */
export function commandsFor({ surroundings, inventory }: KubesprayCluster): Command[] {
  const own = [nameOf(folderOf(inventory.path)), nameOf(inventory.path)].filter(Boolean).join('/');
  return surroundings.commands.filter(({ playbook, words }) => {
    const sources = words.filter((_, index) => INVENTORY_OPTION.test(words[index - 1]?.text ?? ''));
    const mayBeOwn = ({ text }: Command['words'][number]): boolean =>
      /[${]/.test(text) || text.includes(own) || inventory.path.includes(text.replace(/^\.\//, ''));
    return playbook !== undefined && (sources.length === 0 || sources.some(mayBeOwn));
  });
}
