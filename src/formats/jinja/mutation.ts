import { listValue } from '../../core/make-value.js';
import type { Entry, Value } from '../../core/value.js';
import { ABANDONED, attempt } from './budget.js';
import { pairsIn } from './builtins/functions.js';
import { itemsOf } from './python.js';
import { operandsOf, type Body, type Expression, type Statement } from './syntax.js';
import { entryOf, mapAt, type Call } from './values.js';

export const MUTATING_METHODS: ReadonlySet<string> = new Set(
  'append extend update insert pop popitem remove setdefault clear sort reverse __setitem__'.split(' '),
);

/** The lists and mappings that a template made itself. It may change those; a variable's are shared. */
export class OwnedContainers {
  private readonly lists = new WeakMap<Value, Value[]>();
  private readonly maps = new WeakMap<Value, Map<string, Entry>>();

  /** A copy of a new container that can be changed. */
  adopt(value: Value): Value {
    if (value.kind === 'list') {
      const items = [...value.items];
      const list = listValue(value, items);
      this.lists.set(list, items);
      return list;
    }
    if (value.kind !== 'map') return value;
    const entries = new Map(value.entries);
    const map = { ...mapAt(value, []), entries };
    this.maps.set(map, entries);
    return map;
  }

  /** A change that cannot be followed would make all later output a guess, so it ends the evaluation. */
  change(container: Value, method: string, call: Call): void {
    const [list, map] = [this.lists.get(container), this.maps.get(container)];
    const [argument] = call.positional;
    const followed = attempt(() => {
      if (list && argument && method === 'append') list.push(argument);
      else if (list && method === 'extend') {
        call.budget.spend(itemsOf(call, argument).length);
        for (const item of [...itemsOf(call, argument)]) list.push(item);
      } else if (map && method === 'update') for (const pair of pairsIn(call)) map.set(...entryOf(...pair));
      else return false;
      return true;
    });
    if (!followed) throw ABANDONED;
  }
}

export function methodNameOf(callee: Expression): string | undefined {
  return callee.type === 'member' && callee.key.type === 'constant' ? String(callee.key.value) : undefined;
}

/** Whether evaluating this may change something that outlives it. */
export function expressionMutates(node: Expression): boolean {
  if (node.type === 'call' && MUTATING_METHODS.has(methodNameOf(node.callee) ?? '')) return true;
  return operandsOf(node).some(expressionMutates);
}

function statementMutates(statement: Statement): boolean {
  switch (statement.type) {
    case 'text':
      return false;
    case 'print':
    case 'do':
      return expressionMutates(statement.value);
    case 'set':
      return statement.target.type === 'member' || expressionMutates(statement.value);
    case 'if':
      return expressionMutates(statement.condition) || mutates(statement.body) || mutates(statement.otherwise);
    case 'for':
      return (
        [statement.source, statement.condition].some((node) => node && expressionMutates(node)) ||
        mutates(statement.body) ||
        mutates(statement.otherwise)
      );
    default:
      return mutates(statement.body);
  }
}

export function mutates(body: Body): boolean {
  return body.some(statementMutates);
}
