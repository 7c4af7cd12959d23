import { textOf, type Span } from '../../core/source-file.js';
import type { StringValue } from '../../core/value.js';
import type { Extent } from './syntax.js';

/** Where a stretch of a string's value is written. Quotes, folding and indentation lie between the two; failing that, the whole string. */
export function spanWithin(text: StringValue, { start, end }: Extent): Span {
  const part = text.value.slice(start, end);
  const written = textOf(text);
  let [inValue, inFile] = [text.value.indexOf(part), written.indexOf(part)];
  while (part !== '' && inFile >= 0 && inValue < start)
    [inValue, inFile] = [text.value.indexOf(part, inValue + 1), written.indexOf(part, inFile + 1)];
  return part === '' || inFile < 0
    ? text.file.span(text.start, text.end)
    : text.file.span(text.start + inFile, text.start + inFile + part.length);
}
