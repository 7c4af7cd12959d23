import { inventories, rejectedInventories } from '../../ansible/index.js';
import { Estate, estates } from '../../ansible/rules/index.js';
import type { Context } from '../system.js';
import { claims } from './registry.js';

/** Gathers every inventory, once the installers have said how they see them. */
export function addEstate(context: Context): void {
  const [accepted, rejected] = [context.all(inventories), context.all(rejectedInventories)];
  if (accepted.length === 0) return;
  const installed = context.all(claims).map(({ asInstallerSeesIt }) => asInstallerSeesIt);
  const isOwn = (path: string): boolean => context.reasonToLeave(path) === undefined;
  context.add(estates, new Estate({ workspace: context.workspace, accepted, rejected, installed, isOwn }));
}
