import type { ValidationOptions } from '../../formats/schema/index.js';
import type { Value } from '../../core/value.js';

/** One thing that a policy's schema is applied to. */
export interface Candidate {
  readonly value: Value;
  readonly options: ValidationOptions;
  /** For a host: its inventory's name. */
  readonly within?: string;
  /** For a host: the address that Ansible uses where `ansible_host` is not set. */
  readonly address?: Value;
  /** Keys that it lacks, and to which its installer may give a default that our data does not hold. */
  readonly mayDefault?: readonly string[];
  /** Why part of it cannot be seen, so that a key that it seems to lack may be there. */
  readonly mayHoldMore?: string;
}
