import { memoize } from '../../../core/collections.js';
import { listValue, mapValue, stringValue } from '../../../core/make-value.js';
import type { SourceFile, Span } from '../../../core/source-file.js';
import { stringAt, valueAt, type Entry, type MapValue, type Value } from '../../../core/value.js';
import { problems } from '../../../formats/problem.js';
import { parseYaml } from '../../../formats/yaml/index.js';
import { listChecked, listSkipped } from '../../../repo/listing.js';
import { loadDocument } from '../../../repo/placeholders.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { ANY, childOf, fits, isComputedKey, MAIN, placesIn, shapeOfKind, type Place, type Shape } from '../shapes.js';
import { kindOfDocument } from './config.js';
import { decoded } from './decoding.js';
import { HAS_TEMPLATE, literalPart } from './templates.js';

/** A patch, or a whole machine configuration. */
export interface Patch {
  readonly at: Span;
  /** Its documents but the empty ones. A list is a JSON patch. */
  readonly roots: readonly Value[];
  /** False where more may apply than can be seen, or less. */
  readonly isComplete: boolean;
}

/** One that is applied, but cannot be read. */
export function unseenPatch(at: Span): Patch {
  return { at, roots: [], isComplete: false };
}

/** `substitute` fills in variables as the tool that loads the patch does. */
export function patchOf(db: Db, parsed: readonly Value[], at: Span, substitute?: (root: Value) => Value): Patch {
  const roots = parsed
    .filter(({ kind }) => kind !== 'null')
    .map((root) => substitute?.(root) ?? root)
    .map((root) => loadDocument(db, decoded(root, shapeOfKind(kindOfDocument(root)))));
  const isSeen = (root: Value): boolean => root.kind !== 'unknown' && kindOfDocument(root) !== '';
  return { at, roots: roots.filter(isSeen), isComplete: roots.every(isSeen) };
}

export function readPatch(db: Db, source: SourceFile, substitute?: (root: Value) => Value): Patch {
  const isTemplate = HAS_TEMPLATE.test(source.text.replace(/^[ \t]*#.*/gm, ''));
  const { file, hasLogic } = isTemplate
    ? literalPart(source, substitute !== undefined)
    : { file: source, hasLogic: false };
  const parsed = parseYaml(file, 'go');
  const isRead = parsed.problems.length === 0;
  // What a template prints may be valid although its literal part is not.
  const mayRenderValid = file !== source || hasLogic || /^[^\n[{]*[[{][^\n]*\$\{/m.test(source.text);
  if (isRead || !mayRenderValid) {
    for (const problem of parsed.problems) db.note(problems, problem);
    listChecked(db, source.path, 'talos');
  } else listSkipped(db, source.path, 'it is a template that is not YAML until it is rendered');
  const patch = patchOf(db, parsed.documents, source.lineSpan(1), substitute);
  return { ...patch, isComplete: patch.isComplete && isRead && !hasLogic };
}

export const patchIn = defineQuery('Talos patch', (db, file: SourceFile) => readPatch(db, file));

function unescaped(value: Value): Value {
  if (value.kind === 'list') return { ...value, items: value.items.map(unescaped) };
  if (value.kind !== 'map') return value;
  const entries = [...value.entries].map(([name, entry]): [string, Entry] => [
    name === '$$patch' ? '$patch' : name,
    { ...entry, value: unescaped(entry.value) },
  ]);
  return { ...value, entries: new Map(entries) };
}

/** One whose reader is not known. That may be talhelper, envsubst or make, for which `$patch` is written `$$patch`. */
export const lonePatchIn = defineQuery('lone Talos patch', (db, file: SourceFile) =>
  file.text.includes('$$patch') ? readPatch(db, file, unescaped) : db.get(patchIn, file),
);

export function operationsOf({ roots: [first] }: Patch): readonly Value[] | undefined {
  return first?.kind === 'list' ? first.items : undefined;
}

function nested(value: Value, [step, ...rest]: readonly string[], shape: Shape, at: Span): Value {
  if (step === undefined) return value;
  const inner = nested(value, rest, childOf(shape, step) ?? ANY, at);
  return shape.type === 'list' && /^(?:-|\d+)$/.test(step)
    ? listValue(at, [inner])
    : mapValue(at, [[stringValue(at, step.replaceAll('~1', '/').replaceAll('~0', '~')), inner]]);
}

/** What an operation writes, as the strategic patch that would write the same. */
function asDocument(operation: Value): Value[] {
  const [path, value] = [stringAt(operation, 'path'), valueAt(operation, 'value')];
  if (!path || !value || !['add', 'replace'].includes(stringAt(operation, 'op')?.value ?? '')) return [];
  return [nested(value, path.value.split('/').slice(1), shapeOfKind(MAIN) ?? ANY, path)];
}

/** All that a patch of either form writes. */
export const documentsOf = memoize((patch: Patch): MapValue[] =>
  (operationsOf(patch)?.flatMap(asDocument) ?? patch.roots).filter((root) => root.kind === 'map'),
);

export const placesOf = memoize((document: MapValue): Place[] => {
  const kind = kindOfDocument(document);
  // Without a kind, its keys are another document's.
  const shape = kind === MAIN && document.entries.has('apiVersion') ? undefined : shapeOfKind(kind);
  return shape ? placesIn(document, shape) : [];
});

/** Whether every key is known and every value of the right kind, so that what seems absent is absent. */
export const isLegible = memoize((patch: Patch): boolean =>
  documentsOf(patch).every((document) => {
    const places = placesOf(document);
    const isClear = ({ value, shape }: Place): boolean =>
      shape !== undefined &&
      fits(value, shape) &&
      (value.kind === 'map'
        ? ![...value.entries.keys()].some(isComputedKey)
        : value.kind !== 'unknown' || !(shape.keys ?? shape.of));
    return shapeOfKind(kindOfDocument(document)) !== undefined && places.every(isClear);
  }),
);
