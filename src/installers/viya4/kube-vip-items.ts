import { embeddedDocument, parseYaml } from '../../formats/yaml/index.js';
import { isEmpty, type Entry, type StringValue, type Value } from '../../core/value.js';

/** What one item of the address list is once the template has printed it under the ConfigMap's `data`. */
export type Line =
  | { readonly kind: 'entry'; readonly item: StringValue; readonly entry: Entry }
  | { readonly kind: 'bare'; readonly item: StringValue }
  /** Unquoted, so that Ansible prints a Python dictionary. */
  | { readonly kind: 'mapping'; readonly item: Value }
  | { readonly kind: 'unreadable'; readonly item: Value }
  | { readonly kind: 'unknown'; readonly item: Value };

/** The same value with its place in the file that holds the item, so that a fix can be made there. */
function inFile<T extends Value>(value: T): T {
  return { ...value, ...value.file.derivation?.trace(value.start, value.end).span };
}

function readText(item: StringValue): Line | undefined {
  if (item.value.trimEnd().includes('\n')) return { kind: 'unknown', item };
  const { documents, problems } = parseYaml(embeddedDocument(item, 'item'), 'kubernetes');
  const [document] = documents;
  if (problems.length > 0 || document?.kind === 'list') return { kind: 'unreadable', item };
  if (!document || isEmpty(document)) return undefined;
  const [entry] = document.kind === 'map' ? document.entries.values() : [];
  return entry
    ? { kind: 'entry', item, entry: { key: inFile(entry.key), value: inFile(entry.value) } }
    : { kind: 'bare', item };
}

/** An item that prints nothing, or only a comment, is left out. */
export function linesOf(items: readonly Value[]): Line[] {
  return items.flatMap((item): Line | Line[] => {
    if (item.kind === 'null') return [];
    if (item.kind === 'string') return readText(item) ?? [];
    return { kind: item.kind === 'map' ? 'mapping' : item.kind === 'unknown' ? 'unknown' : 'unreadable', item };
  });
}

export function entriesOf(line: Line): Entry[] {
  if (line.kind === 'entry') return [line.entry];
  return line.item.kind === 'map' ? [...line.item.entries.values()] : [];
}
