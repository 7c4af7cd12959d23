import type { Diagnostic } from '../core/diagnostic.js';
import type { Finding } from '../core/finding.js';
import type { SourceFile } from '../core/source-file.js';

/** A finding with what the engine needs to suppress it and to know it again in another revision. */
export interface Detection {
  readonly finding: Finding;
  /** As the rule gave it: not masked, and perhaps in derived text. */
  readonly diagnostic: Diagnostic;
  readonly source: SourceFile;
  readonly identity: string;
  readonly isBuiltIn: boolean;
}
