import type { Diagnostic } from '../../core/diagnostic.js';
import { defineNotes, type Db } from '../../workspace/query.js';

/** Each is reported by the rule `kustomize/KIND`. */
export type FaultKind =
  | 'duplicate-key'
  | 'duplicate-object'
  | 'generator'
  | 'invalid-field'
  | 'invalid-resource'
  | 'missing-file'
  | 'outside-folder'
  | 'patch'
  | 'unmatched-target'
  | 'wrong-include';

export interface Fault extends Diagnostic {
  readonly kind: FaultKind;
  readonly identity: string;
  /** For `missing-file`: the path, from the root. */
  readonly path?: string;
  /** For `missing-file`: the path as it is written. */
  readonly entry?: string;
  /** For `missing-file`: a person who builds by hand may have a checkout there. */
  readonly isAboveRoot?: boolean;
  /** For an entry that matches nothing: the folder that was built on its own. */
  readonly unmatchedIn?: string;
  /** Kustomize 4 takes it. */
  readonly isSinceVersion5?: boolean;
  /** The file holds another kind of object, which `kubectl apply -f` takes under any name. */
  readonly isForeign?: boolean;
}

export const faults = defineNotes<Fault>('faults of Kustomize builds');

/** What the steps of a build work with. */
export interface Site {
  readonly db: Db;
  /** Paths are relative to it. */
  readonly folder: string;
  /** It is applied to many builds, so an entry that matches nothing in one of them is no fault. */
  readonly isShared: boolean;
}
