import type { ValidationOptions } from '../../formats/schema/index.js';
import type { Value } from '../../core/value.js';

/** One thing that a policy's schema is applied to. */
export interface Candidate {
  readonly value: Value;
  readonly options: ValidationOptions;
  /** Why part of it cannot be seen, so that a key that it seems to lack may be there. */
  readonly mayHoldMore?: string;
}
