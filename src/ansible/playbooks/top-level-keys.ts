import { memoize } from '../../core/collections.js';
import type { SourceFile } from '../../core/source-file.js';

const TOP_LEVEL_KEY = /^(?:\w[\w-]*(?= *:)| {0,4}"\w+(?=" *:))/gm;

const keysIn = memoize(({ text }: SourceFile) =>
  [...new Set(text.match(TOP_LEVEL_KEY))].map((key) => key.replace(/^ *"/, '')),
);

/** By a look at the text, so that only the files of a name that is asked for need be parsed. */
export function filesByTopLevelKey(files: readonly SourceFile[]): ReadonlyMap<string, readonly SourceFile[]> {
  const byKey = new Map<string, SourceFile[]>();
  for (const file of files)
    for (const key of keysIn(file)) {
      const known = byKey.get(key);
      if (known) known.push(file);
      else byKey.set(key, [file]);
    }
  return byKey;
}
