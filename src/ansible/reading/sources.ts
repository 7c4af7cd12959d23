import { RE2JS } from 're2js';
import { quote } from '../../finding/wording.js';
import { childOf } from '../../source/paths.js';
import type { SourceFile } from '../../source/source-file.js';
import type { MapValue } from '../../source/value.js';
import type { Workspace } from '../../source/workspace.js';
import type { AnsibleSettings } from '../settings.js';
import type { Builder } from './builder.js';
import { firstLineOf, readSourceFile, type SourceFormat } from './formats.js';
import { MOST_PROBLEMS, undeclaredRefusal, type Undeclared } from './ini.js';
import { Notes } from './notes.js';
import { openText, startOf } from './opening.js';

/** A file that hosts and groups were read from. */
export interface Source {
  readonly file: SourceFile;
  readonly format: SourceFormat;
  /** The parsed document, unless the format is INI or the syntax is broken. */
  readonly root: MapValue | undefined;
  /** It was read because it lies in a folder that was given as a source. */
  readonly inFolder: boolean;
}

const NEVER_SOURCES = new Set(['group_vars', 'host_vars', 'vars_plugins']);

function matches(pattern: string, name: string): boolean {
  try {
    return RE2JS.compile(pattern).matcher(name).find();
  } catch {
    return false;
  }
}

/** Whether Ansible passes over a file or folder of this name inside an inventory folder. */
export function isIgnoredName(name: string, settings: AnsibleSettings): boolean {
  return (
    name.startsWith('.') ||
    NEVER_SOURCES.has(name) ||
    settings.ignoredEndings.some((ending) => name.endsWith(ending)) ||
    settings.ignoredPatterns.some((pattern) => matches(pattern, name))
  );
}

/** Reads sources into a builder, one after another, as `-i` does. */
export class SourceReader {
  readonly sources: Source[] = [];
  readonly notes = new Notes();
  private readonly undeclared: Undeclared[] = [];
  private readonly builder: Builder;
  /** A link back to a folder that was read would multiply the work without end. */
  private readonly foldersRead = new Set<string>();

  constructor(builder: Builder) {
    this.builder = builder;
  }

  readPath(workspace: Workspace, path: string, inFolder = false): void {
    if (workspace.kind(path) === 'folder') {
      this.readFolder(workspace, path, inFolder);
      return;
    }
    const file = openText(workspace, path, this.notes, 'its hosts are unknown');
    // The mode bit alone does not make a script: Terraform sets it on plain inventories, and Ansible falls through.
    if (file?.text.startsWith('#!') && workspace.isExecutable(path))
      this.notes.unseen.set(file.path, 'it is an inventory script, which is never run, so its hosts are unknown');
    else if (file) this.readFile(file, path, inFolder);
  }

  readFile(file: SourceFile, name: string, inFolder: boolean): void {
    const { format, root, notes, undeclared } = readSourceFile(file, name, this.builder);
    if (format) this.sources.push({ file, format, root, inFolder });
    if (format && format !== 'dynamic' && !this.builder.settings.plugins.includes(format)) this.refuseDisabled(file, format);
    // An earlier source that failed or cannot be seen may declare them.
    if (!this.notes.rejected && this.notes.unseen.size === 0) this.undeclared.push(...undeclared.slice(0, MOST_PROBLEMS));
    this.notes.absorb(notes);
  }

  finish(): void {
    const { graph } = this.builder;
    const declared = new Set(graph.groups.keys());
    for (const { name } of this.undeclared) declared.delete(name);
    this.builder.notes = this.notes;
    for (const group of this.undeclared) this.builder.refuse(undeclaredRefusal(group, graph, declared));
    graph.reconcile();
  }

  private readFolder(workspace: Workspace, folder: string, inFolder: boolean): void {
    const real = workspace.realPath(folder) ?? folder;
    if (inFolder && this.foldersRead.has(real)) return;
    this.foldersRead.add(real);
    const names = workspace.list(folder).filter((name) => !isIgnoredName(name, this.builder.settings));
    for (const name of names) this.readPath(workspace, childOf(folder, name), true);
    if (names.length === 0 && !inFolder)
      this.notes.refusals.push({
        kind: 'wrong-format',
        at: startOf(folder),
        message: 'this inventory folder holds no file that Ansible reads',
        help: 'Ansible warns "No inventory was parsed". In a folder it passes over hidden files and endings such as .cfg, .txt, .md and .bak.',
      });
  }

  private refuseDisabled(file: SourceFile, plugin: string): void {
    this.builder.notes = this.notes;
    this.builder.refuse({
      kind: 'wrong-format',
      at: firstLineOf(file),
      message: `this inventory needs the ${quote(plugin)} plugin, which enable_plugins in ansible.cfg leaves out`,
      help: `That setting replaces the default list. Add "${plugin}" to it.`,
      // The environment or another ansible.cfg may be in force when it is used.
      severity: 'warning',
    });
  }
}
