import { type Span } from '../../core/source-file.js';
import type { StringValue } from '../../core/value.js';
import type { Extent } from './syntax.js';
/** Where a stretch of a string's value is written. Quotes, folding and indentation lie between the two; failing that, the whole string. */
export declare function spanWithin(text: StringValue, { start, end }: Extent): Span;
