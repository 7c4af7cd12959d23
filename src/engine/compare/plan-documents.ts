import type { Cluster } from '../../cluster/cluster.js';
import { isSecretName, maskedName, namesAddresses } from '../../core/secrets.js';
import type { Change } from '../../core/subject.js';
import { parserFor } from '../../formats/by-ending.js';
import { groupBy } from '../../core/collections.js';
import { nameOf } from '../../core/paths.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import { isEmpty, stringAt, type Value } from '../../core/value.js';
import { shownName } from '../masking/names.js';
import type { VariableChange } from '../report.js';
import { shownFacts } from './plan-settings.js';
import { changeOf, meaningOf, type Show } from './plan-values.js';

type Sides = Change<Value | undefined>;
type Parts = ReadonlyMap<string, Value>;

const ITEM_NAMES = [['name'], ['address'], ['ssh', 'address'], ['metadata', 'name']];

/** The items of a list under names that survive reordering, where they have any. */
function named(items: readonly Value[], nameOfItem: (item: Value) => string): Parts {
  return new Map(
    [...groupBy(items, nameOfItem)].flatMap(([name, same]) =>
      same.map((item, index) => [same.length === 1 && name !== '' ? name : `${name}#${index + 1}`, item] as const),
    ),
  );
}

function itemName(item: Value): string {
  return ITEM_NAMES.map((path) => stringAt(item, ...path)?.value).find(Boolean) ?? '';
}

function entriesOf(value: Value | undefined): Parts | undefined {
  if (isEmpty(value)) return new Map();
  return value?.kind === 'map' ? new Map([...value.entries].map(([key, entry]) => [key, entry.value])) : undefined;
}

function itemsOf(value: Value | undefined): Parts | undefined {
  if (isEmpty(value)) return new Map();
  return value?.kind === 'list' && value.items.every(({ kind }) => kind === 'map')
    ? named(value.items, itemName)
    : undefined;
}

/** Whether a value holds the start of one of `spans`. */
function holderOf(spans: readonly Span[]): (value: Value | undefined) => boolean {
  const byFile = groupBy(spans, ({ file }) => file);
  return (value) =>
    (value && byFile.get(value.file)?.some(({ start }) => value.start <= start && start < value.end)) ?? false;
}

function documentsOf(files: readonly SourceFile[]): Value[] | undefined {
  const parsed = files.map((file) => parserFor(file.path)?.(file));
  if (parsed.some((each) => !each || each.problems.length > 0)) return undefined;
  return parsed.flatMap((each) => each?.documents.filter((document) => !isEmpty(document)) ?? []);
}

/**
 * What changes in a cluster's own files beyond what its model holds, key by key.
 * There is no answer if one of them, such as a script or a template, cannot be read as data.
 */
export function documentChanges(
  files: Change<readonly SourceFile[]>,
  clusters: Change<Cluster>,
  show: Show,
): VariableChange[] | undefined {
  const [olds, news] = [documentsOf(files.before), documentsOf(files.after)];
  if (!olds || !news) return undefined;
  if (olds.length + news.length === 0) return [];
  const both = [clusters.before, clusters.after];
  const isTold = holderOf(
    both
      .flatMap(shownFacts)
      .filter(({ isDefault }) => !isDefault)
      .map(({ at }) => at),
  );
  const isMachineOrPool = holderOf(both.flatMap(({ nodes, pools }) => [...nodes, ...pools]).map(({ at }) => at));
  const changes: VariableChange[] = [];

  function add(path: string, { before, after }: Sides, isSecret: boolean): void {
    const text = (value: Value | undefined): string | null | undefined =>
      !value ? null : isSecret ? undefined : show(value, path.slice(path.lastIndexOf('.') + 1));
    changes.push({ ...changeOf(maskedName(path), text(before), text(after)), hosts: [] });
  }

  function eachPart({ before, after }: Change<Parts>, visit: (name: string, sides: Sides) => void): void {
    for (const name of new Set([...before.keys(), ...after.keys()]))
      visit(name, { before: before.get(name), after: after.get(name) });
  }

  function compareItem(path: string, sides: Sides, isSecret: boolean): void {
    if (sides.before && sides.after) compare(path, sides, isSecret);
    else if (!isMachineOrPool(sides.before ?? sides.after)) add(path, sides, isSecret);
  }

  function compare(path: string, sides: Sides, isSecret: boolean): void {
    const { before, after } = sides;
    if (before && after && meaningOf(before) === meaningOf(after)) return;
    const [oldEntries, newEntries] = [entriesOf(before), entriesOf(after)];
    const [oldItems, newItems] = [itemsOf(before), itemsOf(after)];
    if (oldEntries && newEntries)
      eachPart({ before: oldEntries, after: newEntries }, (key, parts) => {
        compare(
          path === '' ? shownName(key) : `${path}.${shownName(key)}`,
          parts,
          isSecret || (isSecretName(key) && !namesAddresses(key)),
        );
      });
    else if (oldItems && newItems)
      eachPart({ before: oldItems, after: newItems }, (name, parts) => {
        compareItem(`${path}[${shownName(name)}]`, parts, isSecret || isSecretName(name));
      });
    else if (!isTold(before) && !isTold(after)) add(path, sides, isSecret);
  }

  const title = (document: Value): string =>
    [stringAt(document, 'kind')?.value ?? nameOf(document.file.path), itemName(document)].filter(Boolean).join('/');
  const holdsSecrets = [...olds, ...news].some((document) => stringAt(document, 'kind')?.value === 'Secret');
  if (olds.length === 1 && news.length === 1) compare('', { before: olds[0], after: news[0] }, holdsSecrets);
  else
    eachPart({ before: named(olds, title), after: named(news, title) }, (name, sides) => {
      compareItem(name, sides, holdsSecrets);
    });
  return changes;
}
