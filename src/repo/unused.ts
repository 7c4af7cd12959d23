import type { Span } from '../core/source-file.js';
import { defineCollection } from '../workspace/query.js';

/** Says in a sentence why nothing runs the text at this place, if a system can tell. */
export type WhyUnused = (at: Span) => string | undefined;

export const unusedCode = defineCollection<WhyUnused>('unused code');
