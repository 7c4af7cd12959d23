import { ancestorsOf, childOf, folderOf, isWithin, nameOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { listSkipped } from '../../repo/listing.js';
import { declaredClusterOf, declaredClusters, reasonToLeave } from '../../repo/scope.js';
import type { Db } from '../../workspace/query.js';
import {
  ansibleRelease,
  detailsOf,
  readInventory,
  readVariablesOnly,
  type Inventory,
  type ReadOptions,
} from '../index.js';
import { folderOfSource, withVariablesFrom } from '../read.js';
import { isIgnoredName } from '../reading/sources.js';
import { groupCandidates } from './grouping.js';
import { ansibleLayout, type Layout } from './layout.js';
import { isStray, reasonToDoubt, recognise, type Candidate } from './recognition.js';

/** The sources of one inventory, before it is read with its variables. */
interface Plan extends ReadOptions {
  readonly sources: readonly string[];
  /** The result, if the only source was already read in this way. */
  readonly known?: Inventory;
}

const TEMPLATE_OR_ROLE = /(?:^|\/)(?:roles\/|templates?(?:\/|$))|\{\{/;
const FILLED_GROUP = /(?:^\[|[ \n])([\w-]{1,60})(?=\]\s+\w|:\s+hosts:)/gm;

/** From the files that look like inventories to the inventories that a repository's owners would run. */
class Discovery {
  private readonly db: Db;
  private readonly layout: Layout;
  /** Files and folders that are sources of a planned inventory. */
  private readonly taken = new Set<string>();

  constructor(db: Db) {
    this.db = db;
    this.layout = db.get(ansibleLayout);
  }

  inventories(files: readonly SourceFile[]): Inventory[] {
    const { db } = this;
    const plans = [...this.declared(), ...this.named(files), ...this.found(files)];
    const playbookFolderOf = this.layout.playbookFolders(
      new Set(plans.flatMap(({ sources }) => sources.map((source) => folderOfSource(db, source)))),
    );
    const inventories = plans.map(({ sources, known, ...options }) => {
      const [first = ''] = sources;
      const settings = options.settings ?? this.layout.settingsFor(first);
      const playbookFolder = playbookFolderOf(folderOfSource(db, first), settings);
      const extraVars = options.extraVars ?? declaredClusterOf(this.db, first)?.extraVars;
      if (known && playbookFolder === undefined && !extraVars?.length) return known;
      const all = {
        ...options,
        settings,
        playbookFolder,
        extraVars,
        isStray: (file: SourceFile, path: string) => isStray(file, path, this.layout),
      };
      if (known) return withVariablesFrom(db, known, all);
      return sources.length === 1 && this.holdsOnlyVariables(first)
        ? readVariablesOnly(db, first, all)
        : readInventory(db, sources, all);
    });
    return [...inventories, ...this.variablesOnly(inventories)];
  }

  private take(plan: Plan): Plan {
    for (const source of plan.sources) this.taken.add(source);
    return plan;
  }

  private isTaken(path: string): boolean {
    return this.taken.size > 0 && [path, ...ancestorsOf(path)].some((step) => this.taken.has(step));
  }

  private holdsOnlyVariables(folder: string): boolean {
    const settings = this.layout.settingsFor(folder);
    return (
      this.layout.variableHolders.has(folder) && this.db.list(folder).every((name) => isIgnoredName(name, settings))
    );
  }

  private declared(): Plan[] {
    return this.db
      .get(declaredClusters)
      .filter(({ inventory }) => inventory.length > 0)
      .map(({ name, inventory, extraVars }) =>
        this.take({
          name,
          sources: inventory,
          extraVars,
          release: ansibleRelease(this.db, inventory[0] ?? ''),
        }),
      );
  }

  private holdsEnvironments(source: string, files: readonly SourceFile[]): boolean {
    if (this.db.kind(source) !== 'folder') return false;
    const holders = [...this.layout.variableHolders].filter((holder) => holder !== source && isWithin(holder, source));
    const { telling, controlPlane } = this.layout.installerGroups;
    const clusters = files.filter(
      ({ path, text }) =>
        isWithin(path, source) &&
        [...text.matchAll(FILLED_GROUP)].some(([, group = '']) => telling(group) && controlPlane(group)),
    );
    return holders.length > 1 || clusters.length > 1;
  }

  /** What each `ansible.cfg` names, unless that is a folder of separate environments. */
  private named(files: readonly SourceFile[]): Plan[] {
    const { db } = this;
    const declared = [...this.taken];
    return [...this.layout.configs].flatMap(([folder, settings]) => {
      if (reasonToLeave(this.db, childOf(folder, 'ansible.cfg')) !== undefined) return [];
      const sources = settings.inventory.filter((source) =>
        db.kind(source) === 'folder' ? db.list(source).some((name) => !isIgnoredName(name, settings)) : db.read(source),
      );
      const isCovered = (source: string): boolean =>
        this.isTaken(source) || [...this.taken].some((path) => isWithin(path, source));
      const isLeft = (source: string): boolean =>
        declared.some((path) => isWithin(path, source) || isWithin(source, path)) ||
        reasonToLeave(this.db, source) !== undefined ||
        this.holdsEnvironments(source, files);
      // Environments may share some of their sources.
      if (sources.every(isCovered) || sources.some(isLeft)) return [];
      const incomplete = settings.inventoryElsewhere || sources.length < settings.inventory.length;
      return this.take({ sources, settings, incomplete, release: ansibleRelease(db, folder) });
    });
  }

  /** Ansible looks for variables beside a link, not beside its target, so a link with variables stands for the file. */
  private pathsOf(files: readonly SourceFile[]): Map<string, SourceFile> {
    const { db } = this;
    const byRealPath = new Map(files.map((file) => [file.path, file]));
    const paths = new Map(byRealPath);
    for (const holder of this.layout.variableHolders)
      for (const path of db.list(holder).map((name) => childOf(holder, name))) {
        const file = byRealPath.get(db.realPath(path) ?? path);
        if (!file || file.path === path || reasonToLeave(this.db, path) !== undefined) continue;
        paths.set(path, file);
        if (!this.layout.hasVariablesBeside(file.path) || reasonToLeave(this.db, file.path) !== undefined)
          paths.delete(file.path);
      }
    return paths;
  }

  private found(files: readonly SourceFile[]): Plan[] {
    const { db, layout } = this;
    const candidates: Candidate[] = [];
    const unseenIn = new Set<string>();
    for (const [path, file] of this.pathsOf(files)) {
      if (this.isTaken(path)) {
        if (!this.taken.has(path) && isIgnoredName(nameOf(path), layout.settingsFor(path)))
          listSkipped(db, path, 'Ansible skips a file with this name in an inventory folder');
        continue;
      }
      const evidence = recognise(file, path, layout) ?? 'shaped';
      const alone = readInventory(db, [path], { settings: layout.settingsFor(path) });
      const candidate = { path, file, evidence, alone };
      const unseen = detailsOf(alone).ingredients.notes.unseen.get(file.path);
      if (unseen !== undefined) unseenIn.add(folderOf(path));
      const reason = unseen ?? (declaredClusterOf(db, path) ? undefined : reasonToDoubt(candidate, layout));
      if (reason !== undefined) listSkipped(db, path, reason);
      else if (evidence !== 'opaque') candidates.push(candidate);
    }
    return groupCandidates(candidates, unseenIn, layout.installerGroups).map(({ members, folder, incomplete }) => {
      const sources = folder === undefined ? members.map(({ path }) => path) : [folder];
      return { sources, incomplete, known: members.length === 1 && !incomplete ? members[0]?.alone : undefined };
    });
  }

  /** Variables that no inventory with hosts reads: Terraform or a plugin may supply the hosts later. */
  private variablesOnly(inventories: readonly Inventory[]): Inventory[] {
    const { db } = this;
    const searched = new Set(
      inventories
        .filter(({ hosts, hostsKnown, rejected }) => hosts.size > 0 || !hostsKnown || rejected)
        .flatMap((inventory) => detailsOf(inventory).folders.map(({ path }) => db.realPath(path))),
    );
    const filesRead = new Set(inventories.flatMap(({ files }) => [...files]));
    return [...this.layout.variableHolders].flatMap((holder) => {
      const folders = ['group_vars', 'host_vars']
        .map((name) => childOf(holder, name))
        .filter((path) => db.kind(path) === 'folder');
      const isWanted = (path: string): boolean =>
        !searched.has(db.realPath(path)) && reasonToLeave(this.db, path) === undefined;
      if (!folders.some(isWanted) || this.isTaken(holder) || TEMPLATE_OR_ROLE.test(holder)) return [];
      const extraVars = declaredClusterOf(this.db, holder)?.extraVars;
      const inventory = readVariablesOnly(db, holder, { settings: this.layout.settingsFor(holder), extraVars });
      // Files that others read through links are only being shared.
      return inventory.files.size > 0 && [...inventory.files].every((path) => filesRead.has(path)) ? [] : inventory;
    });
  }
}

export function discoverInventories(files: readonly SourceFile[], db: Db): Inventory[] {
  return new Discovery(db).inventories(files);
}
