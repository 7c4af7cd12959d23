import { inventories } from '../../ansible/discovery/registry.js';
import { clusters } from '../../cluster/assemble.js';
import { memoize } from '../../core/collections.js';
import type { ProposedEdit } from '../../core/diagnostic.js';
import type { SourceFile } from '../../core/source-file.js';
import { isCandidate } from '../../repo/candidates.js';
import { listedFiles } from '../../repo/listing.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { placesAt } from './places.js';

/** Jinja in its braces, and the task keywords that take it bare. */
const EXPRESSION =
  /\{[{%](?:(?![}%]\}|\{[{%])[^]){1,2000}|^[ \t-]*(?:\w*when|that|until|var):.*(?:\r?\n[ \t]+- [^:\n]*$)*/gm;
/** Any word but a filter. */
const NAME = /(?<![\w|]|\| )[A-Za-z_]\w*/g;

/** Every name that a template of the owner's may read. */
const namesInTemplates = defineQuery('names in templates', (db): ReadonlySet<string> => {
  const names = new Set<string>();
  for (const path of db.files) {
    if (!(isCandidate(path) || db.get(listedFiles).validated.has(path))) continue;
    const file = db.get(listedFiles).validated.has(path) ? db.open(path) : db.sniff(path);
    for (const [expression] of 'text' in file ? file.text.matchAll(EXPRESSION) : [])
      for (const [name] of expression.matchAll(NAME)) names.add(name);
  }
  return names;
});

const keyNamesIn = memoize(
  ({ text }: SourceFile) => new Set([...text.matchAll(/(?<![\w.-])([\w.-]+)["']? ?[:=]/g)].map(([, name]) => name)),
);

export function isSharedByAnchor({ at }: ProposedEdit): boolean {
  return placesAt(at).some(({ isAliased }) => isAliased);
}

export function isSharedByTemplate({ at }: ProposedEdit, db: Db): boolean {
  return placesAt(at).some(({ variable }) => variable !== undefined && db.get(namesInTemplates).has(variable));
}

/** Whether another file of the same cluster or inventory sets the name, so that one of the two would be overridden. */
function isSetElsewhere(name: string, path: string, db: Db): boolean {
  const wholes = [...db.get(clusters), ...db.get(inventories)].filter(({ files }) => files.has(path));
  return wholes.some(({ files }) =>
    [...files].some((other) => {
      const file = other === path ? undefined : db.read(other);
      return file !== undefined && keyNamesIn(file).has(name);
    }),
  );
}

export function renamesOntoKey({ at, text }: ProposedEdit, db: Db): boolean {
  return placesAt(at).some(({ at: key, keyOf, variable }) => {
    if (key.file !== at.file || at.start < key.start || at.end > key.end) return false;
    const unquoted = (written: string): string => written.replace(/^["']|["']$/g, '');
    const old = unquoted(key.file.text.slice(key.start, key.end));
    const name = unquoted(key.file.text.slice(key.start, at.start) + text + key.file.text.slice(at.end, key.end));
    if (name === old) return false;
    return keyOf?.entries.has(name) === true || (old === variable && isSetElsewhere(name, at.file.path, db));
  });
}
