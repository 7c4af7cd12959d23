import { listValue } from '../../core/make-value.js';
import type { Span } from '../../core/source-file.js';
import type { Value } from '../../core/value.js';
import { ABANDONED, attempt, giveUp, type Budget } from './budget.js';
import { builtinOf } from './builtins/builtin.js';
import { FILTERS } from './builtins/filters.js';
import { FUNCTIONS, GLOBAL_NAMES } from './builtins/functions.js';
import { METHODS } from './builtins/methods.js';
import { TESTS } from './builtins/tests.js';
import { memberOf, sliceOf } from './members.js';
import { expressionMutates, methodNameOf, MUTATING_METHODS, OwnedContainers } from './mutation.js';
import { operate } from './operators.js';
import { asNumber, isInteger, isTrue, truthOf } from './python.js';
import { compacted, keyOf } from './sharing.js';
import type { Arguments, Expression, ExpressionOf, Template } from './syntax.js';
import {
  callableAt,
  isCallable,
  isOpaque,
  mapAt,
  numberAt,
  toValue,
  tupleAt,
  undefinedAt,
  unknownAt,
  type Call,
  type Site,
} from './values.js';

/** The value of a variable, with its own templates evaluated; nothing if it is undefined. */
export type Variables = (name: string) => Value | undefined;

/** The names that a template has bound, inside those of an enclosing loop or macro. */
export interface Frame {
  readonly names: Map<string, Value>;
  readonly parent: Frame | undefined;
  /** Set on the outermost frame once nothing more is changed in place, so that results can be shared. */
  isSettled?: boolean;
}

/** Evaluates the expressions of one run of one template. */
export class Evaluator {
  private readonly template: Template;
  private readonly variables: Variables;
  private readonly budget: Budget;
  private readonly owned = new OwnedContainers();

  constructor(template: Template, variables: Variables, budget: Budget) {
    this.template = template;
    this.variables = variables;
    this.budget = budget;
  }

  evaluate(node: Expression, frame: Frame): Value {
    const { share } = this.budget;
    const mayBeLong =
      node.type === 'filter' || (node.type === 'member' && node.of.type === 'name' && node.of.name === 'groups');
    return share && frame.isSettled && mayBeLong
      ? share(keyOf(node, frame.names), () => compacted(this.evaluateAfresh(node, frame)))
      : this.evaluateAfresh(node, frame);
  }

  private evaluateAfresh(node: Expression, frame: Frame): Value {
    const at = this.template.locate(node);
    const site = { at, budget: this.budget };
    const value = attempt(() => this.budget.nested(() => this.compute(node, frame, site)));
    if (!value && expressionMutates(node)) throw ABANDONED;
    return value ?? unknownAt(at);
  }

  /** Nothing, if it cannot be known. The commonest causes are tested for, since giving up is slow. */
  private compute(node: Expression, frame: Frame, site: Site): Value | undefined {
    const valueOf = (operand: Expression): Value => this.evaluate(operand, frame);
    switch (node.type) {
      case 'constant':
        return toValue(site, node.value);
      case 'number':
        return numberAt(site.at, node.value, node.integer);
      case 'name':
        return this.lookUp(node.name, frame, site.at);
      case 'list':
        return this.owned.adopt(listValue(site.at, node.items.map(valueOf)));
      case 'tuple':
        return tupleAt(site.at, node.items.map(valueOf));
      case 'dict': {
        const pairs = node.pairs.map(([key, value]) => [valueOf(key), valueOf(value)] as const);
        return this.owned.adopt(mapAt(site.at, pairs));
      }
      case 'member': {
        const [container, key] = [valueOf(node.of), valueOf(node.key)];
        return isOpaque(container) ? undefined : memberOf(site, container, key, node.dotted);
      }
      case 'slice': {
        const sequence = valueOf(node.of);
        const bounds = node.bounds.map((bound) => bound && valueOf(bound));
        return toValue(site, sliceOf(site, sequence, bounds), sequence);
      }
      case 'call':
        return this.call(node, frame, site);
      case 'filter':
      case 'test': {
        const input = this.paidFor(valueOf(node.input));
        const call = this.arguments(node.args, frame, site);
        return toValue(site, builtinOf(node.type === 'filter' ? FILTERS : TESTS, node.name)(call, input), input);
      }
      case 'unary': {
        const operand = valueOf(node.operand);
        if (isOpaque(operand)) return undefined;
        if (node.operator === 'not') return toValue(site, !isTrue(operand));
        return numberAt(site.at, (node.operator === '-' ? -1 : 1) * asNumber(operand), isInteger(operand));
      }
      case 'binary': {
        const left = valueOf(node.left);
        if (node.operator === 'and' || node.operator === 'or')
          return isTrue(left) === (node.operator === 'or') ? left : valueOf(node.right);
        const right = valueOf(node.right);
        return isOpaque(left) && !node.operator.endsWith('in')
          ? undefined
          : toValue(site, operate(site, node.operator, left, right));
      }
      case 'conditional':
        if (isTrue(valueOf(node.condition))) return valueOf(node.whenTrue);
        return node.whenFalse ? valueOf(node.whenFalse) : undefinedAt(site.at, 'lenient');
    }
  }

  /** Whether a condition holds. `fact and false` is false, though the value of the expression is unknown. */
  truth(node: Expression, frame: Frame): boolean | undefined {
    if (node.type !== 'binary' || (node.operator !== 'and' && node.operator !== 'or') || expressionMutates(node))
      return truthOf(this.evaluate(node, frame));
    const deciding = node.operator === 'or';
    const left = this.truth(node.left, frame);
    if (left === deciding) return left;
    const right = this.truth(node.right, frame);
    return right === deciding || left !== undefined ? right : undefined;
  }

  private lookUp(name: string, frame: Frame, at: Span): Value {
    for (let scope: Frame | undefined = frame; scope; scope = scope.parent) {
      const value = scope.names.get(name);
      if (value) return value;
    }
    if (!GLOBAL_NAMES.has(name)) return this.variables(name) ?? undefinedAt(at);
    const value = this.variables(name);
    if (value && value.kind !== 'unknown') return value;
    return callableAt(at, (call) => (FUNCTIONS.get(name) ?? giveUp())(call));
  }

  private call({ callee, args }: ExpressionOf<'call'>, frame: Frame, site: Site): Value {
    const method = methodNameOf(callee);
    if (callee.type !== 'member' || method === undefined) {
      const target = this.evaluate(callee, frame);
      const call = this.arguments(args, frame, site);
      return isCallable(target) ? target.invoke(call) : giveUp();
    }
    const receiver = this.paidFor(this.evaluate(callee.of, frame));
    const call = this.arguments(args, frame, site);
    if (!MUTATING_METHODS.has(method))
      return toValue(site, builtinOf(METHODS[receiver.kind] ?? {}, method)(call, receiver), receiver);
    this.owned.change(receiver, method, call);
    return toValue(site, null);
  }

  private arguments({ positional, keywords, spread }: Arguments, frame: Frame, site: Site): Call {
    if (spread.length > 0) giveUp();
    return {
      at: site.at,
      budget: site.budget,
      positional: positional.map((node) => this.evaluate(node, frame)),
      keywords: new Map(keywords.map(([name, node]) => [name, this.evaluate(node, frame)])),
    };
  }

  /** A builtin may scan or copy all of its input, however little it returns. */
  private paidFor(value: Value): Value {
    if (value.kind === 'string') this.budget.spendText(value.value.length);
    if (value.kind === 'list') this.budget.spendText(value.items.length);
    return value;
  }
}
