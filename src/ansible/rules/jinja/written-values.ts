import { valueAt, type Value } from '../../../core/value.js';
import { hasTemplate, parseTemplateValue, type Expression } from '../../../formats/jinja/index.js';
import type { Db } from '../../../workspace/query.js';
import { variableCatalogue } from '../../variables/catalogue.js';

const isEmptyDefault = (node: Expression | undefined): boolean =>
  (node?.type === 'list' && node.items.length === 0) || (node?.type === 'dict' && node.pairs.length === 0);

/** The expression that is the whole of a value. */
export function soleExpression(value: Value): Expression | undefined {
  if (value.kind !== 'string' || value.unsafe || !hasTemplate(value.value)) return undefined;
  const [first, ...rest] = parseTemplateValue(value).body;
  return first?.type === 'print' && rest.length === 0 ? first.value : undefined;
}

/** Every value that the files give a variable, or a literal key of it. None if a task may give it another. */
export function writtenValuesOf(db: Db, node: Expression): Value[] {
  if (node.type === 'filter')
    return /^d(?:efault)?$/.test(node.name) && isEmptyDefault(node.args.positional[0])
      ? writtenValuesOf(db, node.input)
      : [];
  if (node.type === 'member') {
    const key = node.key.type === 'constant' ? node.key.value : undefined;
    const owners = typeof key === 'string' ? writtenValuesOf(db, node.of) : [];
    return owners.every(({ kind }) => kind === 'map') ? owners.flatMap((map) => valueAt(map, String(key)) ?? []) : [];
  }
  const catalogue = db.get(variableCatalogue);
  if (node.type !== 'name' || catalogue.assignmentsOf(node.name).length > 0) return [];
  return catalogue.settingsOf(node.name).map(({ value }) => value);
}

/** Without the empty ones, which defaults give whatever the real shape is. */
export function filledValuesOf(db: Db, node: Expression): Value[] {
  return writtenValuesOf(db, node).filter(
    (value) =>
      !(
        value.kind === 'null' ||
        (value.kind === 'list' && value.items.length === 0) ||
        (value.kind === 'map' && value.entries.size === 0)
      ),
  );
}
