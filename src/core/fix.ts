import { textOf } from './source-file.js';
import { spanOf, type FixProposal, type Located } from './diagnostic.js';

/** `safe` where only one reading is possible, `unsafe` where the fix guesses at intent. */
export type Safety = 'safe' | 'unsafe';

/** Replaces exactly the text at `target`. */
export function replace(target: Located, text: string, safety: Safety): FixProposal {
  return { safe: safety === 'safe', edits: [{ at: spanOf(target), text }] };
}

export function insertAfter(target: Located, text: string, safety: Safety): FixProposal {
  const { file, end } = spanOf(target);
  return replace(file.span(end, end), text, safety);
}

export function insertBefore(target: Located, text: string, safety: Safety): FixProposal {
  const { file, start } = spanOf(target);
  return replace(file.span(start, start), text, safety);
}

/**
 * Replaces `old` inside `target` and keeps the quotes around it.
 * There is no fix unless `old` is written there exactly once: a default or a computed value is not.
 */
export function replaceWithin(target: Located, old: string, text: string, safety: Safety): FixProposal | undefined {
  const span = spanOf(target);
  const writtenText = textOf(span);
  const index = writtenText.indexOf(old);
  if (old === '' || index < 0 || index !== writtenText.lastIndexOf(old)) return undefined;
  return replace(span.file.span(span.start + index, span.start + index + old.length), text, safety);
}
