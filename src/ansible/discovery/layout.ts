import { groupBy, memoizeByText } from '../../core/collections.js';
import { ancestorsOf, childOf, folderOf, nameOf } from '../../core/paths.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { readSettings, type AnsibleSettings } from '../index.js';
import { installerGroups, type InstallerGroups } from '../installer-groups.js';
import { startsAsList } from '../playbooks/files.js';

const VARIABLES_PATH = /(?:^|\/)(?:group|host)_vars(?:\/|$)/;
const INVENTORY_NAME = /(?:^|[-_.])(?:hosts?|inventory|inventories|inv)(?:[-_.\d]|$)/i;
const INVENTORY_FOLDER = /(?:^|[-_.])(?:hosts|inventory|inventories|inv)(?:\.d)?$/i;
const ROLE_CONTENT = /(?:^|\/)roles\/.+\/(?:templates|files|tasks|defaults|vars|handlers|meta)\//;
const DEFAULT_SETTINGS = forChecking(readSettings());

/** Whoever keeps `NAME.sops.yml` there has the plugin that reads it, wherever that is switched on. */
function forChecking(settings: AnsibleSettings): AnsibleSettings {
  return { ...settings, readsSopsFiles: true };
}

export function isVariablesPath(path: string): boolean {
  return path.includes('_vars') && VARIABLES_PATH.test(path);
}

export function isRoleContent(path: string): boolean {
  return path.includes('roles/') && ROLE_CONTENT.test(path);
}

/** The nearest folder around `path` whose name says that it holds inventories. */
export function inventoryFolderOf(path: string): string | undefined {
  return ancestorsOf(path)
    .slice(0, 3)
    .find((folder) => INVENTORY_FOLDER.test(nameOf(folder)));
}

export function hasInventoryName(path: string): boolean {
  return INVENTORY_NAME.test(nameOf(path)) || inventoryFolderOf(path) !== undefined;
}

/** Where a repository keeps its `ansible.cfg` files, variables and playbooks. */
export class Layout {
  /** By the folder that holds the `ansible.cfg`. */
  readonly configs = new Map<string, AnsibleSettings>();
  /** The folders that hold `group_vars` or `host_vars`. */
  readonly variableHolders = new Set<string>();
  readonly installerGroups: InstallerGroups;
  private readonly namers = new Map<string, AnsibleSettings>();
  private readonly db: Db;

  constructor(db: Db) {
    this.db = db;
    this.installerGroups = db.get(installerGroups);
    for (const path of db.files) {
      if (isVariablesPath(path)) this.variableHolders.add(path.slice(0, path.search(VARIABLES_PATH)));
      const config = nameOf(path) === 'ansible.cfg' ? db.read(path) : undefined;
      if (config) this.configs.set(folderOf(path), forChecking(readSettings(config, folderOf(path))));
    }
    for (const settings of this.configs.values())
      for (const source of settings.inventory) if (!this.namers.has(source)) this.namers.set(source, settings);
  }

  /** Those of the `ansible.cfg` that names this source, or else of the nearest one above it. */
  settingsFor(path: string): AnsibleSettings {
    const steps = [path, ...ancestorsOf(path)];
    const [nearest] = steps.flatMap((step) => this.namers.get(step) ?? this.configs.get(step) ?? []);
    return nearest ?? DEFAULT_SETTINGS;
  }

  /** Whether an `ansible.cfg` names this file, or a folder that holds it. */
  isNamed(path: string): boolean {
    return this.namers.size > 0 && [path, ...ancestorsOf(path)].some((step) => this.namers.has(step));
  }

  hasVariablesBeside(path: string): boolean {
    return this.variableHolders.has(folderOf(path));
  }

  /** Whether the file's name or its neighbours suggest an inventory. */
  hints(path: string): boolean {
    return (
      hasInventoryName(path) || this.hasVariablesBeside(path) || this.isNamed(path) || this.holdsAnsible(folderOf(path))
    );
  }

  /** Whether variables, playbooks or an `ansible.cfg` lie in the file's own folder. */
  isBesideAnsible(path: string): boolean {
    const folder = folderOf(path);
    return this.variableHolders.has(folder) || this.configs.has(folder) || this.holdsPlaybook(folder);
  }

  /** Whether anything beside or above the file shows that Ansible is in use. */
  isInAnsibleProject(path: string): boolean {
    return ancestorsOf(path).some(
      (folder) => this.variableHolders.has(folder) || this.holdsAnsible(folder) || this.holdsPlaybook(folder),
    );
  }

  /**
   * Gives the folder whose playbooks an inventory is most likely run with, if that folder has variables: one above the
   * inventory, or the only one beside those that has no inventory of its own.
   */
  playbookFolders(
    sourceFolders: ReadonlySet<string>,
  ): (sourceFolder: string, settings: AnsibleSettings) => string | undefined {
    const isUsed = (folder: string): boolean =>
      this.variableHolders.has(folder) && (this.configs.has(folder) || this.holdsPlaybook(folder));
    const spare = [...this.variableHolders].filter((folder) => !sourceFolders.has(folder) && !this.configs.has(folder));
    const spareByParent = groupBy(spare.filter(isUsed), folderOf);
    return (sourceFolder, { folder: project }) => {
      for (const folder of [sourceFolder, ...ancestorsOf(sourceFolder)]) {
        if (isUsed(folder)) return folder === sourceFolder ? undefined : folder;
        const beside = spareByParent.get(folder);
        if (beside) return beside.length === 1 ? beside[0] : undefined;
        if (folder === project) return undefined;
      }
      return project !== undefined && isUsed(project) ? project : undefined;
    };
  }

  private readonly holdsAnsible = memoizeByText(
    (folder) =>
      this.configs.has(folder) ||
      /ansible/i.test(nameOf(folder)) ||
      ['playbooks', 'roles', 'site.yml', 'playbook.yml'].some((name) => this.db.kind(childOf(folder, name))),
  );

  private readonly holdsPlaybook = memoizeByText((folder) =>
    this.db.list(folder).some((name) => {
      const file = /\.ya?ml$/.test(name) ? this.db.sniff(childOf(folder, name)) : undefined;
      return (
        file && 'text' in file && startsAsList(file) && /^[ -]{0,6}(?:hosts|[\w.]*import_playbook):/m.test(file.text)
      );
    }),
  );
}

export const ansibleLayout = defineQuery('ansible layout', (db) => new Layout(db));
