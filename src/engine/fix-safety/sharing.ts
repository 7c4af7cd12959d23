import { inventories } from '../../ansible/index.js';
import { clusters } from '../../cluster/cluster.js';
import { memoize } from '../../source/collections.js';
import type { SourceFile } from '../../source/source-file.js';
import { isCandidate } from '../candidates.js';
import type { Analysis } from '../context.js';
import type { Edit } from './index.js';
import { placesAt } from './places.js';

/** Jinja in its braces, and the task keywords that take it bare. */
const EXPRESSION =
  /\{[{%](?:(?![}%]\}|\{[{%])[^]){1,2000}|^[ \t-]*(?:\w*when|that|until|var):.*(?:\r?\n[ \t]+- [^:\n]*$)*/gm;
/** Any word but a filter. */
const NAME = /(?<![\w|]|\| )[A-Za-z_]\w*/g;

/** Every name that a template of the owner's may read. */
const namesInTemplates = memoize((analysis: Analysis): ReadonlySet<string> => {
  const names = new Set<string>();
  for (const path of analysis.workspace.files) {
    if (!(isCandidate(path) || analysis.checkedFiles.has(path))) continue;
    const file = analysis.checkedFiles.has(path) ? analysis.workspace.open(path) : analysis.workspace.sniff(path);
    for (const [expression] of 'text' in file ? file.text.matchAll(EXPRESSION) : [])
      for (const [name] of expression.matchAll(NAME)) names.add(name);
  }
  return names;
});

const keyNamesIn = memoize(
  ({ text }: SourceFile) => new Set([...text.matchAll(/(?<![\w.-])([\w.-]+)["']? ?[:=]/g)].map(([, name]) => name)),
);

export function isSharedByAnchor({ at }: Edit): boolean {
  return placesAt(at).some(({ isAliased }) => isAliased);
}

export function isSharedByTemplate({ at }: Edit, analysis: Analysis): boolean {
  return placesAt(at).some(({ variable }) => variable !== undefined && namesInTemplates(analysis).has(variable));
}

/** Whether another file of the same cluster or inventory sets the name, so that one of the two would be overridden. */
function isSetElsewhere(name: string, path: string, analysis: Analysis): boolean {
  const wholes = [...analysis.all(clusters), ...analysis.all(inventories)].filter(({ files }) => files.has(path));
  return wholes.some(({ files }) =>
    [...files].some((other) => {
      const file = other === path ? undefined : analysis.workspace.read(other);
      return file !== undefined && keyNamesIn(file).has(name);
    }),
  );
}

export function renamesOntoKey({ at, text }: Edit, analysis: Analysis): boolean {
  return placesAt(at).some(({ at: key, keyOf, variable }) => {
    if (key.file !== at.file || at.start < key.start || at.end > key.end) return false;
    const unquoted = (written: string): string => written.replace(/^["']|["']$/g, '');
    const old = unquoted(key.file.text.slice(key.start, key.end));
    const name = unquoted(key.file.text.slice(key.start, at.start) + text + key.file.text.slice(at.end, key.end));
    if (name === old) return false;
    return keyOf?.entries.has(name) === true || (old === variable && isSetElsewhere(name, at.file.path, analysis));
  });
}
