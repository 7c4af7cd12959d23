import type { Known } from '../../../../core/fact.js';
import { childOf, isWithin } from '../../../../core/paths.js';
import { defineQuery } from '../../../../workspace/query.js';
import type { KubesprayCluster } from '../../model.js';
import { kubesprayCopies } from '../../vendored.js';

// The owner of a copy of Kubespray may have edited its roles, which the release tables do not show.

const DECLARATIONS = /\/(?:defaults|vars)\/.*\.ya?ml$/;

const copyDeclarations = defineQuery('copy declarations', (db): string => {
  const roles = db.get(kubesprayCopies).map((folder) => childOf(folder, 'roles'));
  return db.files
    .filter((path) => DECLARATIONS.test(path) && roles.some((folder) => isWithin(path, folder)))
    .map((path) => db.read(path)?.text ?? '')
    .join('\n');
});

/** Whether a table in a copy has the version as a key. */
export function copyLists({ surroundings }: KubesprayCluster, version: string): boolean {
  const key = new RegExp(`^ +["']?v?${version.replace(/\W/g, '\\$&')}["']?:`, 'm');
  return key.test(surroundings.db.get(copyDeclarations));
}

/** Whether a copy gives the variable another default than upstream does. */
export function copyChanges({ surroundings }: KubesprayCluster, { name, value }: Known<unknown>): boolean {
  const lines = surroundings.db.get(copyDeclarations).matchAll(new RegExp(`^${name}: +["']?([^\\s"'{]+)`, 'gm'));
  return [...lines].some(([, text]) => text?.toLowerCase() !== String(value).toLowerCase());
}

/** Whether a copy gives the variable a default. */
export function copyDeclares({ surroundings }: KubesprayCluster, name: string): boolean {
  return new RegExp(`^${name}:`, 'm').test(surroundings.db.get(copyDeclarations));
}
