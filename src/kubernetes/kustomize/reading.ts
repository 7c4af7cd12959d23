import { groupBy, lazy } from '../../core/collections.js';
import { spanOf } from '../../core/diagnostic.js';
import { textOf, type SourceFile } from '../../core/source-file.js';
import { didYouMean } from '../../core/suggest.js';
import { mapValue, stringValue } from '../../core/make-value.js';
import { isEmpty, isScalar, itemsAt, repeatedKeysIn, valueAt, type Scalar, type Value } from '../../core/value.js';
import { kindOf, quote } from '../../core/wording.js';
import { problems, type Problem } from '../../formats/problem.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { listScanned, listSkipped } from '../../repo/listing.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { isTemplate } from '../templating.js';
import { faults } from './faults.js';
import { textOfFile } from './paths.js';
import { NOTHING, resourceOf, textAt, withGap, type Accumulation, type Resource } from './resource.js';

/** Kustomize reads these as text, where kubectl reads booleans. */
const OLD_BOOLEAN = /(?:[:,[-] *|^ *)(?:y|n|yes|no|on|off) *(?:$|[#:,\]}])/im;
const TEMPLATE_LINE = /^\s*(?:\{\{|\{%|<%|#@|\$\{\w+\}\s*$)|(?:^\s*-|:) +\{\{/;
/** Inside quotes, it is text for Helm or a dashboard. */
const MARKER = /^[^"']*(?:\{\{|\{%|<%)/;

function isInTemplate(file: SourceFile, { at }: Problem): boolean {
  const line = file.lineText(file.position(spanOf(at).start).line);
  return isTemplate(file.text, TEMPLATE_LINE) || isTemplate(line, MARKER);
}

function asWord(value: Scalar): Scalar {
  const text = value.kind === 'boolean' ? textOf(value) : '';
  return /^(?:y|n|yes|no|on|off)$/i.test(text) ? stringValue(value, text) : value;
}

function withWords(value: Value): Value {
  if (value.kind === 'list') return { ...value, items: value.items.map(withWords) };
  if (value.kind !== 'map') return isScalar(value) ? asWord(value) : value;
  const pairs = [...value.entries.values()].map((entry): [Scalar, Value] => [
    asWord(entry.key),
    withWords(entry.value),
  ]);
  return { ...value, entries: mapValue(value, pairs).entries };
}

const REPEATS = {
  manifest: 'Kustomize would stop with "mapping key already defined".',
  kustomization: 'Kustomize silently keeps only the last one.',
  'plain-manifest': 'Argo CD silently keeps only the last one.',
  'helm-values': 'Helm silently keeps only the last one.',
};

function noteRepeatedKeys(db: Db, root: Value, kind: keyof typeof REPEATS): void {
  const repeats = repeatedKeysIn(root).filter(
    ({ earlier, last }) => textOf(earlier.key) === textOf(last.key) || last.key.kind === 'string',
  );
  for (const [{ name, earlier, last }] of groupBy(repeats, ({ last }) => last).values())
    db.note(faults, {
      kind: 'duplicate-key',
      at: last.key,
      severity: kind === 'helm-values' || kind === 'plain-manifest' ? 'warning' : undefined,
      message: `${quote(name)} is set twice in this mapping`,
      help: `${REPEATS[kind]} Merge the two, or remove one.`,
      related: [{ at: earlier.key, message: 'The first one' }],
      identity: name,
    });
}

/** Lists a file and notes its syntax errors and repeated keys. It gives nothing if the file cannot be read. */
export function readYaml(db: Db, file: SourceFile, kind: keyof typeof REPEATS): readonly Value[] | undefined {
  const parsed = parseYaml(file, 'kubernetes');
  const [problem] = parsed.problems;
  if (/^[ \t]*#@/m.test(file.text) || (problem && isInTemplate(file, problem))) {
    if (!file.derivation) listSkipped(db, file.path, 'it is a template, not YAML as it stands');
    return undefined;
  }
  listScanned(db, file.path, kind);
  for (const each of parsed.problems) db.note(problems, each);
  if (problem) return undefined;
  const documents =
    kind === 'manifest' && OLD_BOOLEAN.test(file.text) ? parsed.documents.map(withWords) : parsed.documents;
  for (const root of documents) noteRepeatedKeys(db, root, kind);
  return documents.filter((root) => root.kind !== 'null');
}

/** As `readYaml` for a manifest or a patch, once for each file. */
export const documentsIn = defineQuery('documents that Kustomize reads', (db, file: SourceFile) =>
  readYaml(db, file, 'manifest'),
);

export const helmValuesIn = defineQuery('Helm values that Kustomize reads', (db, file: SourceFile) =>
  readYaml(db, file, 'helm-values'),
);

function lackOf(document: Value): string | undefined {
  if (document.kind !== 'map') return 'kind';
  return textAt(document, 'kind') ? (textAt(document, 'metadata', 'name') ? undefined : 'metadata.name') : 'kind';
}

function noteInvalid(db: Db, document: Value, lack: string): void {
  const holder = (lack === 'kind' ? undefined : valueAt(document, 'metadata')) ?? document;
  const keys = holder.kind === 'map' ? [...holder.entries.values()].map(({ key }) => key) : [];
  const wanted = lack === 'kind' ? lack : holder === document ? 'metadata' : 'name';
  const typo = keys.find(({ value }) => didYouMean(String(value), [wanted]));
  db.note(faults, {
    kind: 'invalid-resource',
    at: typo ?? keys[0] ?? holder,
    message:
      document.kind === 'map'
        ? `This object has no "${lack}"${typo ? `; did you mean "${wanted}"?` : ''}`
        : `This document is ${kindOf(document)}, not a Kubernetes object`,
    help: `The build would stop with "missing ${lack}". Every document in a listed file needs apiVersion, kind and metadata.name.`,
    identity: lack,
  });
}

/** The objects in some documents, with the items of each `List`. */
export function objectsAmong(documents: readonly Value[]): Value[] {
  return documents.flatMap((document) => {
    if (document.kind === 'list') return objectsAmong(document.items);
    if (document.kind === 'null' || (document.kind === 'map' && isEmpty(document))) return [];
    if (!textAt(document, 'kind').endsWith('List')) return document;
    return valueAt(document, 'items') ? objectsAmong(itemsAt(document, 'items')) : lackOf(document) ? [] : document;
  });
}

/** The objects of one file that is listed as a resource. */
export const resourcesIn = defineQuery('resources in a file', (db, path: string): Accumulation | undefined => {
  const file = textOfFile(db, path);
  if (!file) return undefined;
  const documents = db.get(documentsIn, file);
  const resources: Resource[] = [];
  let isWhole = documents !== undefined;
  const isTemplated = lazy(() => isTemplate(file.text, TEMPLATE_LINE));
  for (const document of objectsAmong(documents ?? [])) {
    const lack = lackOf(document);
    if (lack === undefined && document.kind === 'map') resources.push(resourceOf(document));
    else {
      // SOPS can encrypt a whole file, and `name: {{ x }}` parses as a mapping.
      if (!valueAt(document, 'sops') && !isTemplated()) noteInvalid(db, document, lack ?? 'kind');
      isWhole = false;
    }
  }
  return isWhole ? { ...NOTHING, resources } : withGap({ ...NOTHING, resources }, 'broken', file.span(0, 0));
});
