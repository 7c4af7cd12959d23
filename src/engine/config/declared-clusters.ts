import { patternTerms } from '../../ansible/playbooks/index.js';
import { UsageError } from '../../core/usage-error.js';
import { entriesAt, itemsAt, stringAt, valueAt, type Entry, type StringValue, type Value } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import type { DeclaredCluster } from '../../repo/scope.js';
import { systems } from '../../systems.js';
import type { Workspace } from '../../workspace/workspace.js';
import { parseInstaller } from './installer.js';
import { mistake } from './mistake.js';
import { existingPath, globMatcher, stringsOf } from './paths.js';

function installerOf(written: StringValue | undefined): DeclaredCluster['installer'] {
  if (!written) return undefined;
  const installer = parseInstaller(written.value);
  if ('fault' in installer) throw mistake(written, installer.fault);
  const system = systems.find(({ installers }) => installers?.includes(installer.name));
  return { ...installer, at: written, isNumberedAsKubernetes: system?.isNumberedAsKubernetes };
}

function rolesOf(cluster: Value): DeclaredCluster['roles'] {
  const patterns = [...entriesAt(cluster, 'roles')].flatMap(([role, { key, value }]) => {
    if (value.kind !== 'string') return [];
    if (stringsOf(valueAt(cluster, 'inventory')).length === 0)
      throw mistake(key, 'Roles are patterns over the hosts of an inventory, and this cluster has no "inventory".');
    if (!patternTerms(value))
      throw mistake(value, `${quote(value.value)} is no host pattern. Write it without templates.`);
    return [[role, value] as const];
  });
  return patterns.length > 0 ? new Map(patterns) : undefined;
}

function filesOf(workspace: Workspace, glob: StringValue): string[] {
  const files = workspace.files.filter(globMatcher([glob]));
  if (files.length > 0) return files;
  // A file that git ignores is still there for the installer.
  if (!/[*?[{]/.test(glob.value)) return [existingPath(workspace, '', glob)];
  throw mistake(glob, `${quote(glob.value)} matches no file.`);
}

/** `forgiving` leaves out a source that is missing: the base revision cannot be fixed any more. */
export function declareCluster(workspace: Workspace, { key, value }: Entry, forgiving: boolean): DeclaredCluster {
  function orNothing<T>(find: () => T[]): T[] {
    try {
      return find();
    } catch (error) {
      if (forgiving && error instanceof UsageError) return [];
      throw error;
    }
  }

  const paths = (name: string): string[] =>
    stringsOf(valueAt(value, name)).flatMap((path) => orNothing(() => [existingPath(workspace, '', path)]));
  const files = itemsAt(value, 'files').flatMap((item) => {
    const glob = item.kind === 'string' ? item : stringAt(item, 'glob');
    return orNothing(() => (glob ? filesOf(workspace, glob) : [])).map(
      (path) => [path, stringAt(item, 'role')?.value] as const,
    );
  });
  const live = valueAt(value, 'live');
  const cluster: DeclaredCluster = {
    name: String(key.value),
    at: key,
    inventory: paths('inventory'),
    extraVars: paths('extra-vars'),
    files: new Map(files),
    installer: installerOf(stringAt(value, 'installer')),
    roles: rolesOf(value),
    live: live?.kind === 'boolean' && live.value,
  };
  if (!forgiving && cluster.inventory.length + cluster.files.size === 0) {
    throw mistake(
      key,
      `The cluster ${quote(cluster.name)} has neither "inventory" nor "files", so nothing belongs to it.`,
    );
  }
  return cluster;
}
