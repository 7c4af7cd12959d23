import type { Coverage } from '../core/release.js';
import type { Rule } from '../core/rule.js';
import type { Query, Supply } from '../workspace/query.js';

/** An installer, an add-on or a kind of file. It is only a list of parts: no system runs before or after another. */
export interface System {
  readonly name: string;
  /** The names that `--installer` accepts for it. */
  readonly installers?: readonly string[];
  /** Its releases have the numbers of the Kubernetes that they install. */
  readonly isNumberedAsKubernetes?: boolean;
  /** The releases that our facts cover, by installer name. `--installer` says when it is given another. */
  readonly coverage?: Readonly<Record<string, Coverage>>;
  readonly rules: readonly Rule[];
  /** Its parts of shared collections, such as `fragments`. */
  readonly supplies?: readonly Supply[];
  /** Its further queries that list files or make other notes. They are computed even if their rules are off. */
  readonly reads?: readonly Query<unknown>[];
}
