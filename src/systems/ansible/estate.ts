import { inventories, rejectedInventories } from '../../ansible/index.js';
import { Estate, estates } from '../../ansible/rules/index.js';
import { groupBy } from '../../source/collections.js';
import { childOf } from '../../source/paths.js';
import type { Context } from '../system.js';
import { isVariablesPath } from './layout.js';
import { claims } from './registry.js';

const VARIABLES_FILE = /(?:^|\/)(?:group|host)_vars\/(?:[^./][^/]*\/)*(?:[^./]+|[^./][^/]*\.(?:ya?ml|json))$/;

/** Files with no ending, as inventories often have, that Vault has encrypted whole. */
function sealedFilesIn({ workspace }: Context, folder: string): string[] {
  return workspace
    .list(folder)
    .filter((name) => !name.includes('.'))
    .map((name) => childOf(folder, name))
    .filter((path) => {
      const file = workspace.sniff(path);
      return 'text' in file && file.text.startsWith('$ANSIBLE_VAULT;');
    });
}

function listUnusedVariables(context: Context): void {
  const { workspace, checkedFiles } = context;
  const own = workspace.files
    .filter(isVariablesPath)
    .filter((path) => VARIABLES_FILE.test(path) && context.reasonToLeave(path) === undefined);
  const isUnused = (path: string): boolean =>
    !checkedFiles.has(workspace.realPath(path) ?? path) && workspace.kind(path) === 'file';
  for (const [home, paths] of groupBy(own, (path) => path.replace(/(^|\/)(group|host)_vars\/.*/, ''))) {
    const sealed = sealedFilesIn(context, home);
    for (const path of sealed) context.skipped(path, 'it is encrypted with Ansible Vault, and may be an inventory');
    const inventory = sealed.length > 0 ? 'inventory that can be read' : 'inventory';
    for (const path of paths.filter(isUnused))
      context.skipped(path, `no ${inventory} has a host, or a group with hosts, for which Ansible would read it`);
  }
}

/** Gathers every inventory, once the installers have said how they see them. */
export function addEstate(context: Context): void {
  const [accepted, rejected] = [context.all(inventories), context.all(rejectedInventories)];
  // A rejected inventory may have stopped short of the groups that would read them.
  if (accepted.length > 0 || rejected.length === 0) listUnusedVariables(context);
  if (accepted.length === 0) return;
  const installed = context.all(claims).map(({ asInstallerSeesIt }) => asInstallerSeesIt);
  const isOwn = (path: string): boolean => context.reasonToLeave(path) === undefined;
  context.add(estates, new Estate({ workspace: context.workspace, accepted, rejected, installed, isOwn }));
}
