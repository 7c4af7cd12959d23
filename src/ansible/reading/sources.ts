import { re2 } from '../../formats/packages.js';
import { LIMITS } from '../../core/limits.js';
import { childOf } from '../../core/paths.js';
import { verdictOn } from '../../core/release.js';
import { SourceFile } from '../../core/source-file.js';
import type { MapValue } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import type { Db } from '../../workspace/query.js';
import { CORE_2_19, shareBefore, type AnsibleRelease } from '../release/index.js';
import type { AnsibleSettings } from '../settings.js';
import { Builder } from './builder.js';
import { nestedTooDeep } from './faults.js';
import { firstLineOf, readSourceFile, type SourceFormat } from './formats.js';
import { splitPort } from './host-pattern.js';
import { undeclaredRefusals, type Undeclared } from './ini.js';
import { Notes, type Refusal } from './notes.js';
import { openText, startOf } from './opening.js';

/** A file that hosts and groups were read from. */
export interface Source {
  readonly file: SourceFile;
  readonly format: SourceFormat;
  /** The parsed document, unless the format is INI or the syntax is broken. */
  readonly root: MapValue | undefined;
}

export interface SourceOptions {
  /** There are further sources, which cannot be seen. */
  readonly incomplete?: boolean;
  /** Picks the files of an inventory folder that are not meant as sources. They are noted and left out. */
  readonly isStray?: (file: SourceFile, path: string) => boolean;
  /** Given where a folder is known to be passed as a whole, since the release decides what is read from it. */
  readonly release?: AnsibleRelease;
}

const NEVER_SOURCES = new Set(['group_vars', 'host_vars', 'vars_plugins']);

const BUILT_IN_PLUGINS = new Set(
  'advanced_host_list auto constructed generator host_list ini script toml yaml aws_ec2 azure_rm gcp_compute openstack'.split(
    ' ',
  ),
);

function matches(pattern: string, name: string): boolean {
  try {
    return re2().RE2JS.compile(pattern).matcher(name).find();
  } catch {
    return false;
  }
}

/** Whether Ansible skips a file or folder of this name inside an inventory folder. */
export function isIgnoredName(name: string, settings: AnsibleSettings): boolean {
  return (
    name.startsWith('.') ||
    NEVER_SOURCES.has(name) ||
    settings.ignoredEndings.some((ending) => name.endsWith(ending)) ||
    settings.ignoredPatterns.some((pattern) => matches(pattern, name))
  );
}

/** The mode bit does not tell: Terraform sets it on plain inventories, and a checkout can lose it. */
function isScript({ text }: SourceFile): boolean {
  return text.startsWith('#!') && !/^\[[\w.:-]+\]\s*$/m.test(text.slice(0, 200));
}

function nothingToRead(folder: string): Refusal {
  return {
    kind: 'wrong-format',
    at: startOf(folder),
    message: 'This inventory folder holds no file that Ansible reads',
    help: 'Ansible warns "No inventory was parsed". In a folder it skips hidden files and extensions such as .cfg, .txt, .md and .bak.',
    // The inventory may be generated into it.
    severity: 'warning',
  };
}

/** Reads sources into a builder, one after another, as `-i` does. */
export class SourceReader {
  readonly sources: Source[] = [];
  readonly notes = new Notes();
  readonly undeclared: Undeclared[] = [];
  private readonly options: SourceOptions;
  private readonly builder: Builder;
  /** A link back to a folder that was read would multiply the work without end. */
  private readonly foldersRead = new Set<string>();
  /** The folder that is being read has nothing but .ini files. */
  private holdsOnlyIni = false;

  constructor(builder: Builder, options: SourceOptions = {}) {
    this.options = options;
    this.builder = builder;
  }

  readPath(db: Db, path: string, inFolder = false): void {
    if (db.kind(path) === 'folder') {
      if (!inFolder && this.options.release) this.holdsOnlyIni = !this.holdsOtherThanIni(db, path);
      this.readFolder(db, path, inFolder);
      return;
    }
    if (path.includes(',') && !db.kind(path) && !inFolder) {
      this.readHostList(path);
      return;
    }
    const file = openText(db, path, this.notes, 'its hosts are unknown');
    if (file && inFolder && path.endsWith('.ini') && !this.admitsIni(file, path)) return;
    if (file && isScript(file))
      this.notes.unseen.set(file.path, 'it is an inventory script, which is never run, so its hosts are unknown');
    else if (file && inFolder && this.options.isStray?.(file, path)) this.noteStray(file, path);
    else if (file) this.readFile(file, path);
  }

  readFile(file: SourceFile, name: string): void {
    const { format, root, notes, undeclared } = readSourceFile(file, name, this.builder);
    // The repository's own plugin may read a format of its own.
    const own = this.builder.settings.plugins.find((plugin) => !plugin.includes('.') && !BUILT_IN_PLUGINS.has(plugin));
    if (
      own !== undefined &&
      format === 'yaml' &&
      notes.problems.length === 0 &&
      notes.refusals.length + notes.oddities.length > 0
    ) {
      this.notes.unseen.set(
        file.path,
        `it may be meant for the inventory plugin ${quote(own)}, which is never run, so its hosts are unknown`,
      );
      return;
    }
    if (format) this.sources.push({ file, format, root });
    if (format && format !== 'dynamic' && own === undefined && !this.builder.settings.plugins.includes(format))
      this.refuseDisabled(file, format);
    // An earlier source that failed or cannot be seen may declare them.
    if (!this.notes.rejected && this.notes.unseen.size === 0 && !this.options.incomplete)
      for (const group of undeclared) this.undeclared.push(group);
    this.notes.absorb(notes);
  }

  finish(): void {
    const { graph } = this.builder;
    const declared = new Set(graph.groups.keys());
    for (const { name } of this.undeclared) declared.delete(name);
    this.builder.notes = this.notes;
    for (const refusal of undeclaredRefusals(this.undeclared, graph, declared)) this.builder.refuse(refusal);
    const isBare = this.sources.length + this.notes.unseen.size + graph.hosts.size === 0 && !this.notes.rejected;
    for (const folder of isBare ? [...this.foldersRead].slice(0, 1) : [])
      this.notes.refusals.push(nothingToRead(folder));
    graph.reconcile((parent, child, at) => this.builder.addChild(parent, child, at));
    const tooDeep = [...graph.groups.values()].filter(({ depth }) => depth > LIMITS.nesting);
    // Cut loose, so that the ancestors of their hosts cost nothing to find.
    for (const group of tooDeep) group.parents.length = 0;
    if (tooDeep[0]) this.notes.problems.push(nestedTooDeep(tooDeep[0].at));
  }

  private readFolder(db: Db, folder: string, inFolder: boolean): void {
    const real = db.realPath(folder) ?? folder;
    if (inFolder && this.foldersRead.has(real)) return;
    this.foldersRead.add(real);
    const names = db.list(folder).filter((name) => !isIgnoredName(name, this.builder.settings));
    for (const name of names) this.readPath(db, childOf(folder, name), true);
  }

  private holdsOtherThanIni(db: Db, folder: string): boolean {
    const folders = new Set([folder]);
    for (const each of folders)
      for (const name of db.list(each).filter((name) => !isIgnoredName(name, this.builder.settings))) {
        const path = childOf(each, name);
        if (db.kind(path) === 'folder') folders.add(db.realPath(path) ?? path);
        else if (!name.endsWith('.ini')) return true;
      }
    return false;
  }

  /** Older releases skip .ini files in a folder. If there is nothing else, they are still what the owner means to run. */
  private admitsIni(file: SourceFile, path: string): boolean {
    const { release, isStray } = this.options;
    if (!release || !this.builder.settings.hasDefaultEndings) return true;
    const older = shareBefore(release, CORE_2_19);
    const isAlone = this.holdsOnlyIni;
    if (older === 'all') {
      if (isStray?.(file, path)) return false;
      this.notes.oddities.push({ kind: 'ignored-ini', file, isAlone });
      return isAlone;
    }
    const verdict = older === 'some' && !isAlone && verdictOn(release, { since: CORE_2_19 });
    if (verdict) this.notes.doubted.set(file, verdict);
    return true;
  }

  /** `-i web1,web2:2222` */
  private readHostList(list: string): void {
    const at = new SourceFile(list, list).span(0, list.length);
    for (const item of list.split(',').map((each) => each.trim()))
      if (item !== '' && !this.builder.graph.hosts.has(splitPort(item).name))
        this.builder.addHosts(item, at, this.builder.graph.ungrouped, []);
  }

  private noteStray(file: SourceFile, path: string): void {
    const trial = new Builder(file.span(0, 0), this.builder.settings);
    const { notes, undeclared } = readSourceFile(file, path, trial);
    const { hosts, groups } = trial.graph;
    const isRefused = notes.rejected || undeclared.length > 0;
    const addsGroups = [...groups.values()].some(({ declared }) => declared);
    if (isRefused || addsGroups || hosts.size > 0 || notes.oddities.length > 0) {
      const effect = hosts.size > 0 ? 'hosts' : addsGroups ? 'groups' : 'warnings';
      this.notes.oddities.push({ kind: 'stray-file', file, effect: isRefused ? 'warnings' : effect });
    }
  }

  private refuseDisabled(file: SourceFile, plugin: string): void {
    this.builder.notes = this.notes;
    this.builder.refuse({
      kind: 'wrong-format',
      at: firstLineOf(file),
      message: `This inventory needs the ${quote(plugin)} plugin, which enable_plugins in ansible.cfg leaves out`,
      help: `That setting replaces the default list. Add "${plugin}" to it.`,
      // The environment or another ansible.cfg may be in force when it is used.
      severity: 'warning',
    });
  }
}
