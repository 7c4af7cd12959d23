import type { Diagnostic } from '../../core/diagnostic.js';
import type { Span } from '../../core/source-file.js';
import type { Value } from '../../core/value.js';

export type ViolationKind = 'unknown-key' | 'missing-key' | 'type' | 'enum' | 'pattern' | 'range' | 'other';

/** One fault against a schema, in plain words. It does not say what follows from the fault: only the caller knows that. */
export interface Violation extends Diagnostic {
  readonly kind: ViolationKind;
  /** Keys and list positions from the root. For an unknown or missing key, it ends with that key. */
  readonly path: readonly string[];
  /** The value at `path` or, for a missing key, the mapping that lacks it. */
  readonly value: Value;
  /** The key or value that was probably meant. */
  readonly suggestion?: string;
  /** For an unknown key: the places where the schema does have it, such as `services.kubelet`. The top level is ''. */
  readonly belongsUnder?: readonly string[];
}

export interface ValidationOptions {
  /** What messages call the root value; by default "the document". */
  readonly name?: string;
  /** Where a key that the root lacks is reported; by default on the root's first key. */
  readonly at?: Span;
  /** A key with no value counts as not written, as it does for Go's decoders. An unknown one is still reported. */
  readonly nullIsAbsent?: boolean;
  /** A number, boolean or date may stand where text is expected, as it may for go-yaml. */
  readonly scalarsAreText?: boolean;
  /** An unknown key is allowed if its value carries a YAML anchor. */
  readonly allowAnchorHolders?: boolean;
  /** No value is quoted, whatever its name. */
  readonly secret?: boolean;
}

/** The violation with a sentence on what follows from it, before its own advice. */
export function withSymptom(violation: Violation, symptom: string): Violation {
  return { ...violation, help: violation.help === undefined ? symptom : `${symptom} ${violation.help}` };
}
