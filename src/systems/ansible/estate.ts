import { inventories, rejectedInventories } from '../../ansible/index.js';
import { Estate, estates } from '../../ansible/rules/index.js';
import type { Context } from '../system.js';
import { isVariablesPath } from './layout.js';
import { claims } from './registry.js';

const VARIABLES_FILE = /(?:^|\/)(?:group|host)_vars\/(?:[^./][^/]*\/)*(?:[^./]+|[^./][^/]*\.(?:ya?ml|json))$/;

function listUnusedVariables(context: Context): void {
  const { workspace, checkedFiles } = context;
  for (const path of workspace.files.filter(isVariablesPath))
    if (
      VARIABLES_FILE.test(path) &&
      !checkedFiles.has(workspace.realPath(path) ?? path) &&
      workspace.kind(path) === 'file' &&
      context.reasonToLeave(path) === undefined
    )
      context.skipped(path, 'no inventory has a host, or a group with hosts, for which Ansible would read it');
}

/** Gathers every inventory, once the installers have said how they see them. */
export function addEstate(context: Context): void {
  const [accepted, rejected] = [context.all(inventories), context.all(rejectedInventories)];
  if (accepted.length === 0) return;
  listUnusedVariables(context);
  const installed = context.all(claims).map(({ asInstallerSeesIt }) => asInstallerSeesIt);
  const isOwn = (path: string): boolean => context.reasonToLeave(path) === undefined;
  context.add(estates, new Estate({ workspace: context.workspace, accepted, rejected, installed, isOwn }));
}
