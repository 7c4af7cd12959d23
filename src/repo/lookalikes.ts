import type { SourceFile } from '../core/source-file.js';
import { defineCollection } from '../workspace/query.js';

/** How to tell a system's file that has a typo, and so was not recognised. It is far laxer than recognition. */
export interface Lookalike {
  /** A name by which a reader would expect a file to be checked. */
  readonly name?: RegExp;
  /** All of these are in the text of such a data file, whichever line has the typo. */
  readonly signs?: readonly RegExp[];
  /** For a YAML file or its template that needs a closer look. */
  readonly isDamaged?: (file: SourceFile) => boolean;
  /** Why such a file is skipped, if it would be neither an inventory nor an installer's file. */
  readonly reason?: string;
}

export const lookalikes = defineCollection<Lookalike>('lookalikes');
