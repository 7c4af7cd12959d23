import type { Coverage } from '../finding/release.js';
import type { Rule } from '../finding/rule.js';
import type { Subject } from '../finding/subject.js';
import type { SourceFile, Span } from '../source/source-file.js';
import type { Workspace } from '../source/workspace.js';

/** A cluster that the configuration spells out. Its paths are from the root, and exist. */
export interface DeclaredCluster {
  readonly name: string;
  readonly at: Span;
  /** Inventory sources, in the order of `-i`. */
  readonly inventory: readonly string[];
  readonly extraVars: readonly string[];
  /** Its other files, each with the role that the owner gave it, if any. */
  readonly files: ReadonlyMap<string, string | undefined>;
  readonly installer: { readonly name: string; readonly version: string | undefined; readonly at: Span } | undefined;
  readonly live: boolean;
}

/** What the engine gives a system for one revision. */
export interface Context {
  readonly workspace: Workspace;
  readonly declaredClusters: readonly DeclaredCluster[];
  /** The declared cluster that names this file, or a folder that holds it. */
  declaredClusterOf(path: string): DeclaredCluster | undefined;
  /** The version that the user gives for an installer: by `--installer`, else in the declared cluster of `path`. */
  statedRelease(
    installer: string,
    path: string,
  ): { readonly version: string; readonly evidence: string; readonly at?: Span } | undefined;
  /** Why discovery leaves a path alone (excluded, a sample, vendored), if it does. Such files are never passed to `load`. */
  reasonToLeave(path: string): string | undefined;
  /** Hands a model to the rules of its subject, and to the systems that come later. */
  add<T>(subject: Subject<T>, model: T): void;
  all<T>(subject: Subject<T>): readonly T[];
  /** Lists a file as validated. One that is only read for a hint is not. */
  checked(path: string, kind: string): void;
  /** Lists a file that is validated in passing, such as an application's manifest. The first listing of a file stands. */
  scanned(path: string, kind: string): void;
  /** The kind of each file listed as validated so far. */
  readonly checkedFiles: ReadonlyMap<string, string>;
  /** Lists a likely candidate that was left alone, or could not be seen into, with the reason. */
  skipped(path: string, reason: string): void;
  /** Sends embedded or rendered text through recognition and loading, like any file. */
  derive(document: SourceFile): void;
}

/** An installer or a kind of manifest. The engine calls each stage on every system, in the order of the list of systems. */
export interface System {
  readonly name: string;
  /** The names that `--installer` accepts for it. */
  readonly installers?: readonly string[];
  /** The releases that our facts cover, by installer name. `--installer` says when it is given another. */
  readonly coverage?: Readonly<Record<string, Coverage>>;
  readonly rules: readonly Rule[];
  /** Finds copies of the upstream project in the repository; the result says why a path in one is not the owner's. */
  vendored?(workspace: Workspace): (path: string) => string | undefined;
  /** Stage 1: a quick look at the text, without parsing. It sees every candidate, and only the opening of a large one. */
  recognises?(file: SourceFile, context: Context): boolean;
  /** Stage 2: called with the recognised files, even if there are none, and again with any derived documents that it recognises. */
  load?(files: readonly SourceFile[], context: Context): void | Promise<void>;
  /** Stage 3: derives documents that need other systems' models, such as rendered templates. */
  derive?(context: Context): void | Promise<void>;
  /** Stage 4: with everything loaded, links models and adds cluster fragments. */
  assemble?(context: Context): void | Promise<void>;
}
