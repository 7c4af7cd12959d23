import { memoize } from '../../../../source/collections.js';
import type { Known } from '../../../../source/fact.js';
import { childOf, isWithin } from '../../../../source/paths.js';
import type { Workspace } from '../../../../source/workspace.js';
import type { KubesprayCluster } from '../../model.js';
import { copiesIn } from '../../vendored.js';

// The owner of a copy of Kubespray may have edited its roles, which the release tables do not show.

const DECLARATIONS = /\/(?:defaults|vars)\/.*\.ya?ml$/;

const declarationsIn = memoize((workspace: Workspace): string => {
  const roles = copiesIn(workspace).map((folder) => childOf(folder, 'roles'));
  return workspace.files
    .filter((path) => DECLARATIONS.test(path) && roles.some((folder) => isWithin(path, folder)))
    .map((path) => workspace.read(path)?.text ?? '')
    .join('\n');
});

/** Whether a table in a copy has the version as a key. */
export function copyLists({ surroundings }: KubesprayCluster, version: string): boolean {
  const key = new RegExp(`^ +["']?v?${version.replace(/\W/g, '\\$&')}["']?:`, 'm');
  return key.test(declarationsIn(surroundings.workspace));
}

/** Whether a copy gives the variable another default than upstream does. */
export function copyChanges({ surroundings }: KubesprayCluster, { name, value }: Known<unknown>): boolean {
  const lines = declarationsIn(surroundings.workspace).matchAll(new RegExp(`^${name}: +["']?([^\\s"'{]+)`, 'gm'));
  return [...lines].some(([, text]) => text?.toLowerCase() !== String(value).toLowerCase());
}

/** Whether a copy gives the variable a default. */
export function copyDeclares({ surroundings }: KubesprayCluster, name: string): boolean {
  return new RegExp(`^${name}:`, 'm').test(declarationsIn(surroundings.workspace));
}
