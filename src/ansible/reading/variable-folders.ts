import { childOf, extensionOf } from '../../core/paths.js';
import type { Db } from '../../workspace/query.js';
import type { AnsibleSettings } from '../settings.js';
import { define, type Scope } from './graph.js';
import { Notes } from './notes.js';
import { readVariablesFile, type VariablesFile } from './variable-files.js';

export type VariablesKind = 'group_vars' | 'host_vars';

/** All that one `group_vars` or `host_vars` folder holds for one name. */
export interface VariablesEntry {
  readonly kind: VariablesKind;
  /** The group or host. */
  readonly owner: string;
  /** The `group_vars` or `host_vars` folder. */
  readonly folder: string;
  /** In the order of reading. */
  readonly files: readonly VariablesFile[];
  readonly scope: Scope;
  /** Something in it cannot be seen. */
  readonly hidden: boolean;
  readonly notes: Notes;
}

const SOPS_ENDINGS = ['.sops.yaml', '.sops.yml', '.sops.json'];

/** A `group_vars` or `host_vars` folder. Each entry is read once, and shared by all the inventories that use it. */
export class VariablesFolder {
  readonly kind: VariablesKind;
  readonly path: string;
  private readonly db: Db;
  private readonly settings: AnsibleSettings;
  private readonly names: ReadonlySet<string>;
  private readonly endings: readonly string[];
  private readonly entries = new Map<string, VariablesEntry>();

  constructor(db: Db, parent: string, kind: VariablesKind, settings: AnsibleSettings) {
    this.kind = kind;
    this.path = childOf(parent, kind);
    this.db = db;
    this.settings = settings;
    this.names = new Set(db.list(this.path));
    this.endings = ['', ...settings.yamlExtensions.map((ending) => (ending.includes('.') ? ending : `.${ending}`))];
  }

  get isEmpty(): boolean {
    return this.names.size === 0;
  }

  /** The names that it seems to hold variables for. A file with no extension may be anything, so only `all` counts. */
  owners(): Set<string> {
    const endings = [...SOPS_ENDINGS, ...this.endings.slice(1)];
    const owners = new Set<string>();
    for (const name of this.names) {
      const ending = endings.find((each) => name.endsWith(each));
      if (name.startsWith('.')) continue;
      if (name === 'all' || this.db.kind(childOf(this.path, name)) === 'folder') owners.add(name);
      else if (ending !== undefined) owners.add(name.slice(0, -ending.length));
    }
    return owners;
  }

  /** What may be read where the hosts are unknown. A folder of keys or notes is more likely no group's at all. */
  likelyEntries(): VariablesEntry[] {
    const holdsOtherFiles = ({ owner, notes, files }: VariablesEntry): boolean =>
      owner !== 'all' && notes.rejected && files.some(({ file, root }) => !root && extensionOf(file.path) === '');
    return [...this.owners()].flatMap((owner) => this.entryFor(owner) ?? []).filter((entry) => !holdsOtherFiles(entry));
  }

  entryFor(owner: string): VariablesEntry | undefined {
    const known = this.entries.get(owner);
    if (known) return known;
    const exists = (ending: string): boolean => this.names.has(owner + ending);
    const endings = [
      ...this.endings.filter(exists).slice(0, 1),
      ...(this.settings.readsSopsFiles ? SOPS_ENDINGS.filter(exists) : []),
    ];
    if (endings.length === 0) return undefined;
    const paths = endings.flatMap((ending) => this.filesAt(childOf(this.path, owner + ending), new Set()));
    const entry = this.read(owner, paths);
    this.entries.set(owner, entry);
    return entry;
  }

  private filesAt(path: string, foldersRead: Set<string>): string[] {
    const { db } = this;
    if (db.kind(path) !== 'folder') return [path];
    const real = db.realPath(path) ?? path;
    if (foldersRead.has(real)) return [];
    foldersRead.add(real);
    return db.list(path).flatMap((name) => {
      const [child, extension] = [childOf(path, name), extensionOf(name)];
      if (name.startsWith('.') || name.endsWith('~')) return [];
      const isRead = db.kind(child) === 'folder' ? extension === '' : this.endings.includes(extension);
      return isRead ? this.filesAt(child, foldersRead) : [];
    });
  }

  private read(owner: string, paths: readonly string[]): VariablesEntry {
    const notes = new Notes();
    const scope: Scope = new Map();
    const layer = this.kind === 'group_vars' ? 'group-vars' : 'host-vars';
    const files = paths.flatMap((path) => readVariablesFile(this.db, path, this.settings, notes) ?? []);
    for (const { root } of files)
      for (const [name, { key, value }] of root?.entries ?? []) define(scope, { name, at: key, value, layer, owner });
    return { kind: this.kind, owner, folder: this.path, files, scope, hidden: notes.unseen.size > 0, notes };
  }
}
