import { defineSubject, type Subject } from '../finding/subject.js';
import { ancestorsOf, isWithin } from '../source/paths.js';
import type { SourceFile } from '../source/source-file.js';
import type { Workspace } from '../source/workspace.js';
import type { Context, DeclaredCluster, System } from '../systems/system.js';
import { Models } from './models.js';
import { setAsideByLayout } from './set-aside.js';

export interface Scope {
  readonly declaredClusters: readonly DeclaredCluster[];
  readonly isExcluded: (path: string) => boolean;
  /** The paths that the user named. */
  readonly askedFor: readonly string[];
  /** Installer versions that override the repository's, by installer. */
  readonly installers: ReadonlyMap<string, string>;
}

export const EXCLUDED = 'the configuration excludes it';

/** The revision as a whole, for rules that choose their own models. */
export const analyses = defineSubject<Analysis>('analyses');

type ReasonToLeave = (path: string) => string | undefined;

/** Naming a path inside a vendored copy says that it is the owner's. Naming a folder that holds the copy does not. */
function unlessAskedFor(reasonFor: ReasonToLeave, askedFor: readonly string[]): ReasonToLeave {
  const owned = askedFor.filter((path) => reasonFor(path) !== undefined);
  return (path) => (owned.some((asked) => isWithin(path, asked)) ? undefined : reasonFor(path));
}

/** What the systems learn of one revision. */
export class Analysis implements Context {
  readonly workspace: Workspace;
  readonly declaredClusters: readonly DeclaredCluster[];
  readonly checkedFiles = new Map<string, string>();
  /** Those of `checkedFiles` that were validated only in passing. */
  readonly scannedFiles = new Set<string>();
  readonly skippedFiles = new Map<string, string>();
  /** Derived documents that no system has been shown yet. */
  readonly pending: SourceFile[] = [];
  private readonly models = new Models();
  private readonly scope: Scope;
  private readonly declarers = new Map<string, DeclaredCluster[]>();
  private readonly reasonsToLeave: readonly ReasonToLeave[];

  constructor(workspace: Workspace, scope: Scope, systems: readonly System[]) {
    this.workspace = workspace;
    this.scope = scope;
    this.declaredClusters = scope.declaredClusters;
    for (const cluster of scope.declaredClusters) {
      for (const path of [...cluster.inventory, ...cluster.extraVars, ...cluster.files.keys()]) {
        this.declarers.set(path, [...(this.declarers.get(path) ?? []), cluster]);
      }
    }
    this.reasonsToLeave = [
      ...systems
        .flatMap((system) => system.vendored?.(workspace) ?? [])
        .map((reasonFor) => unlessAskedFor(reasonFor, scope.askedFor)),
      setAsideByLayout(workspace, scope.askedFor),
    ];
  }

  /** Clusters may share a source, such as a folder of common groups. */
  declaredClustersOf(path: string): readonly DeclaredCluster[] {
    return this.declarers.size === 0
      ? []
      : [path, ...ancestorsOf(path)].flatMap((step) => this.declarers.get(step) ?? []);
  }

  declaredClusterOf(path: string): DeclaredCluster | undefined {
    return this.declaredClustersOf(path)[0];
  }

  statedRelease(installer: string, path: string): ReturnType<Context['statedRelease']> {
    const version = this.scope.installers.get(installer);
    if (version !== undefined) return { version, evidence: `the installer option says ${installer}@${version}` };
    const declared = this.declaredClustersOf(path).find((cluster) => cluster.installer?.name === installer)?.installer;
    return declared?.version === undefined
      ? undefined
      : { version: declared.version, evidence: 'the configuration declares it', at: declared.at };
  }

  reasonToLeave(path: string): string | undefined {
    if (this.scope.isExcluded(path)) return EXCLUDED;
    if (this.declaredClusterOf(path)) return undefined;
    for (const reasonFor of this.reasonsToLeave) {
      const reason = reasonFor(path);
      if (reason !== undefined) return reason;
    }
    return undefined;
  }

  add<T>(subject: Subject<T>, model: T): void {
    this.models.add(subject, model);
  }

  all<T>(subject: Subject<T>): readonly T[] {
    return this.models.all(subject);
  }

  checked(path: string, kind: string): void {
    if (this.scope.isExcluded(path)) this.skipped(path, EXCLUDED);
    else if (!this.checkedFiles.has(path)) this.checkedFiles.set(path, kind);
  }

  scanned(path: string, kind: string): void {
    if (this.scope.isExcluded(path) || this.checkedFiles.has(path)) return;
    this.checkedFiles.set(path, kind);
    this.scannedFiles.add(path);
  }

  skipped(path: string, reason: string): void {
    if (!this.skippedFiles.has(path)) this.skippedFiles.set(path, reason);
  }

  derive(document: SourceFile): void {
    this.pending.push(document);
  }
}
