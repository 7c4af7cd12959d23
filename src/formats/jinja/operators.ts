import type { Value } from '../../core/value.js';
import { giveUp } from './budget.js';
import { percentFormat } from './formatting.js';
import { areEqual, asInteger, asNumber, asText, compare, contains, isInteger, isNumeric, piecesOf } from './python.js';
import { isTuple, joinPieces, numberAt, tupleAt, type Result, type Site } from './values.js';

type Operator = (site: Site, left: Value, right: Value) => Result;

function arithmetic(compute: (left: number, right: number) => number): Operator {
  return ({ at }, left, right) =>
    numberAt(at, compute(asNumber(left), asNumber(right)), isInteger(left) && isInteger(right));
}

const add = arithmetic((left, right) => left + right);
const multiply = arithmetic((left, right) => left * right);
const remainder = arithmetic((left, right) => {
  const rest = left % right;
  if (rest === 0) return 0 * right;
  return rest < 0 !== right < 0 ? rest + right : rest;
});

function concatenate(site: Site, left: Value, right: Value): Value {
  return joinPieces(site, [...piecesOf(site, left), ...piecesOf(site, right)]);
}

function plus(site: Site, left: Value, right: Value): Result {
  if (left.kind === 'string' && right.kind === 'string') return concatenate(site, left, right);
  if (left.kind !== 'list' || right.kind !== 'list') return add(site, left, right);
  if (isTuple(left) || isTuple(right)) giveUp();
  return [...left.items, ...right.items];
}

function times(site: Site, left: Value, right: Value): Result {
  if (isNumeric(left) && isNumeric(right)) return multiply(site, left, right);
  const [repeated, factor] = isNumeric(left) ? [right, left] : [left, right];
  const count = Math.max(asInteger(factor), 0);
  if (repeated.kind !== 'list') {
    site.budget.spendText(asText(repeated).length * count);
    return asText(repeated).repeat(count);
  }
  site.budget.spend((repeated.items.length + 1) * count);
  const items = Array.from({ length: count }, () => repeated.items).flat();
  return isTuple(repeated) ? tupleAt(site.at, items) : items;
}

const OPERATORS: ReadonlyMap<string, Operator> = new Map<string, Operator>([
  ['==', areEqual],
  ['!=', (site, left, right) => !areEqual(site, left, right)],
  ['<', (site, left, right) => compare(site, left, right) < 0],
  ['<=', (site, left, right) => compare(site, left, right) <= 0],
  ['>', (site, left, right) => compare(site, left, right) > 0],
  ['>=', (site, left, right) => compare(site, left, right) >= 0],
  ['in', (site, left, right) => contains(site, right, left)],
  ['not in', (site, left, right) => !contains(site, right, left)],
  ['~', concatenate],
  ['+', plus],
  ['-', arithmetic((left, right) => left - right)],
  ['*', times],
  ['/', ({ at }, left, right) => numberAt(at, asNumber(left) / asNumber(right), false)],
  ['//', arithmetic((left, right) => Math.floor(left / right))],
  ['**', arithmetic((left, right) => left ** right)],
  [
    '%',
    (site, left, right) =>
      left.kind === 'string'
        ? percentFormat(site, left.value, isTuple(right) ? right.items : [right])
        : remainder(site, left, right),
  ],
]);

export function operate(site: Site, operator: string, left: Value, right: Value): Result {
  return (OPERATORS.get(operator) ?? giveUp())(site, left, right);
}
