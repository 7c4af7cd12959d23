import { mapValue, stringValue } from '../../core/make-value.js';
import { loopOf, type PlaybookIndex, type Task } from '../playbooks/index.js';
import { isSetByAnsible } from '../templating/index.js';
import {
  evaluateCondition,
  freeNames,
  hasTemplate,
  parseCondition,
  type Budget,
  type Variables,
  type Whitespace,
} from '../../formats/jinja/index.js';
import { isEmpty, type MapValue, type Value } from '../../core/value.js';

/** A condition on facts or on an earlier result holds on some run; any other that cannot be known may be a switch that is off. */
function mayHold(condition: Value, variables: Variables, budget: Budget, index: PlaybookIndex): boolean {
  if (condition.kind !== 'string' || hasTemplate(condition.value))
    return condition.kind === 'boolean' && condition.value;
  const expression = parseCondition(condition);
  const holds = evaluateCondition(expression, variables, budget);
  if (holds !== undefined) return holds;
  const open = [...freeNames(expression)].filter(
    (name) => name !== 'groups' && (variables(name)?.kind ?? 'unknown') === 'unknown',
  );
  const isObserved = (name: string): boolean =>
    (name !== 'item' && isSetByAnsible(name)) || index.assignmentsOf(name).some(({ kind }) => kind === 'result');
  return open.length > 0 && open.every(isObserved);
}

export function mayRun(task: Task, variables: Variables, budget: Budget, index: PlaybookIndex): boolean {
  return task.conditions.every((condition) => mayHold(condition, variables, budget, index));
}

/** What a task or an include loops over: nothing if it does not loop, and no items if they cannot be known. */
export function loopItems(node: MapValue, resolve: (value: Value) => Value): readonly Value[] | undefined {
  const loop = loopOf(node);
  if (!loop) return undefined;
  const value = resolve(loop.value);
  if (value.kind === 'map' && loop.keyword === 'with_dict')
    return [...value.entries.values()].map(({ key, value: item }) =>
      mapValue(key, [
        [stringValue(key, 'key'), key],
        [stringValue(key, 'value'), item],
      ]),
    );
  if (value.kind !== 'list' || !/^(loop|with_items|with_list)$/.test(loop.keyword)) return [];
  return loop.keyword === 'with_items'
    ? value.items.flatMap((item) => (item.kind === 'list' ? item.items : item))
    : value.items;
}

/** The task's white space settings, or nothing if it changes the syntax in a way that is not followed. */
export function whitespaceOf({ args }: Task): Whitespace | undefined {
  const [trim, lstrip] = [args.get('trim_blocks'), args.get('lstrip_blocks')];
  const changesSyntax = [...args.keys()].some((name) => /_(start|end)_string$/.test(name));
  if (changesSyntax || [trim, lstrip].some((value) => !isEmpty(value) && value?.kind !== 'boolean')) return undefined;
  return {
    trimBlocks: trim?.kind !== 'boolean' || trim.value,
    lstripBlocks: lstrip?.kind === 'boolean' && lstrip.value,
  };
}
