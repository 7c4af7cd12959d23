import { memoize } from '../../core/collections.js';
import type { Span } from '../../core/source-file.js';
import type { Value } from '../../core/value.js';
import { GLOBAL_NAMES } from '../../formats/jinja/builtins/functions.js';
import { evaluateCondition, evaluateTemplate, freeNames, type Template } from '../../formats/jinja/index.js';
import {
  argumentsOf,
  operandsOf,
  type Expression,
  type ExpressionOf,
  type Extent,
} from '../../formats/jinja/syntax.js';
import type { HostView } from './host-view.js';
import { atLeast, REACH, type Path, type Shortfall } from './reach.js';

export interface Source {
  readonly template: Template;
  readonly locate: (extent: Extent) => Span;
  /** Finds a template that this one includes. */
  readonly open?: (name: string) => Template | undefined;
}

const MOST_VALUES = 500;
const ASKING = /^(?:default|d|defined|undefined|mandatory|type_debug)$/;
/** These tests are false for an undefined value before ansible-core 2.19, and do not fail. */
const TYPE_TESTS = /^(?:none|string|mapping|number|boolean|integer|float|sameas|true|false|sequence|iterable)$/;
const MUTATES = /\.(?:update|setdefault|append|extend|__setitem__)\(/;

function mentions(text: string, word: string): boolean {
  return text.includes(word) && text.split(/\W+/).includes(word);
}

const printed = new WeakMap<Expression, Template>();

/** A template that prints one expression of its source. */
function printing({ template }: Source, value: Expression): Template {
  let alone = printed.get(value);
  if (!alone) {
    alone = { ...template, body: [{ type: 'print', value, start: value.start, end: value.end }] };
    printed.set(value, alone);
  }
  return alone;
}

const namesIn = memoize((template: Template) => [...freeNames(template)].filter((name) => name !== 'groups'));

/** Follows an expression through the operands that are evaluated, and on into the values of its variables. */
export abstract class ExpressionWalk {
  readonly found: Shortfall[] = [];
  private readonly view: HostView;
  private readonly isSetAnywhere: (name: string) => boolean;
  private readonly followed = new Map<Value, number>();
  private outermost: ReadonlyMap<string, Value> = new Map();

  constructor(view: HostView, isSetAnywhere: (name: string) => boolean) {
    this.view = view;
    this.isSetAnywhere = isSetAnywhere;
  }

  /** Sets the loop variables of the task, which the values of variables see too. */
  startRound({ locals }: Path): void {
    this.outermost = locals;
  }

  variables({ locals }: Path): (name: string) => Value {
    return (name) => locals.get(name) ?? this.view.valueOf(name);
  }

  /** Follows each template in a value. */
  abstract value(root: Value, path: Path): void;

  /** The paths on which a condition holds, and on which it does not. */
  protected branches(node: Expression, source: Source, path: Path): [Path | undefined, Path | undefined] {
    const template = printing(source, node);
    const variables = this.variables(path);
    const holds = evaluateCondition(template, variables);
    if (holds !== undefined) return holds ? [path, undefined] : [undefined, path];
    const open = namesIn(template).filter((name) => variables(name).kind === 'unknown');
    const isObserved =
      open.length > 0 && open.every((name) => !path.locals.has(name) && this.view.lookUp(name).state === 'observed');
    const either = {
      reach: Math.max(path.reach, isObserved ? REACH.likely : REACH.doubtful),
      guards: `${path.guards} ${template.text.slice(node.start, node.end)}`,
      locals: path.locals,
      picksItems: path.picksItems === true || open.some((name) => path.locals.has(name)),
    };
    return [either, either];
  }

  protected evaluate(node: Expression, source: Source, path: Path): Value {
    return evaluateTemplate(printing(source, node), this.variables(path));
  }

  protected expression(node: Expression, source: Source, path: Path, optional = false, use?: string): void {
    const visit = (operand: Expression | undefined, at: Path | undefined, lenient = optional): void => {
      if (operand && at) this.expression(operand, source, at, lenient);
    };
    if (node.type === 'name' || node.type === 'member') this.access(node, source, path, optional, use);
    else if (node.type === 'filter' || node.type === 'test') {
      const asks = ASKING.test(node.name) || (node.type === 'test' && TYPE_TESTS.test(node.name));
      this.expression(node.input, source, path, optional || asks, node.name);
      const isChoice = node.name === 'ternary';
      for (const argument of argumentsOf(node.args)) visit(argument, path, optional || asks || isChoice);
    } else if (node.type === 'conditional') {
      visit(node.condition, path, false);
      const [whenTrue, whenFalse] = this.branches(node.condition, source, path);
      visit(node.whenTrue, whenTrue);
      visit(node.whenFalse, whenFalse);
    } else if (node.type === 'binary' && (node.operator === 'and' || node.operator === 'or')) {
      visit(node.left, path, false);
      visit(node.right, this.branches(node.left, source, path)[Number(node.operator === 'or')]);
    } else if (node.type === 'call') {
      const { callee } = node;
      // A method may use any part of its receiver, or none.
      if (callee.type === 'member') visit(callee.of, path, false);
      // A macro may ask whether its argument is defined.
      const isMacro = callee.type === 'name' && path.locals.has(callee.name);
      for (const argument of argumentsOf(node.args))
        if (isMacro && argument.type === 'name' && !this.isSetAnywhere(argument.name)) visit(argument, path, true);
        else visit(argument, callee.type === 'member' ? atLeast(path, REACH.likely) : path);
    } else
      for (const operand of operandsOf(node)) visit(operand, path, optional && /^(list|dict|tuple)$/.test(node.type));
  }

  /** A name with the keys after it. */
  private access(node: Expression, source: Source, path: Path, optional: boolean, use: string | undefined): void {
    const members: ExpressionOf<'member'>[] = [];
    let root = node;
    for (; root.type === 'member'; root = root.of) members.unshift(root);
    for (const { key } of members) this.expression(key, source, path, optional);
    if (root.type !== 'name') {
      this.expression(root, source, path, optional);
      return;
    }
    const keys = members.map(({ key }) => {
      const value = key.type === 'constant' || key.type === 'number' ? key : this.evaluate(key, source, path);
      return 'value' in value ? String(value.value) : undefined;
    });
    const { name } = root;
    const read = { kind: 'variable', reach: path.reach, optional } as const;
    if (name === 'hostvars' && members[1]?.key.type === 'constant' && keys[1] !== undefined) {
      const other = keys[1];
      if (
        !optional &&
        !mentions(path.guards, other) &&
        !this.isSetAnywhere(other) &&
        this.view.lookUp(other).state === 'unset'
      )
        this.found.push({
          name: other,
          use: keys[2],
          at: source.locate(members[1].key),
          rivals: [],
          throughHostvars: true,
          ...read,
        });
      return;
    }
    if (!path.locals.has(name)) {
      if (GLOBAL_NAMES.has(name) || name === 'groups') return;
      const knowledge = this.view.lookUp(name);
      const isGuarded = mentions(path.guards, name);
      if (knowledge.state === 'unset' && !isGuarded && !(optional && this.isSetAnywhere(name)))
        this.found.push({ name, use: keys[0] ?? use, at: source.locate(root), rivals: knowledge.rivals, ...read });
      if (knowledge.state !== 'set') return;
      if (!optional && !isGuarded) this.follow(knowledge.value, keys, path);
    }
    if (!optional && members.length > 0) this.checkKeys(name, members, keys, source, path);
  }

  private checkKeys(
    name: string,
    members: readonly ExpressionOf<'member'>[],
    keys: readonly (string | undefined)[],
    { template, locate }: Source,
    path: Path,
  ): void {
    let container: Value | undefined = this.variables(path)(name);
    for (const [index, { of, key: written }] of members.entries()) {
      const key = keys[index];
      if (key === undefined || !container) return;
      const next: Value | undefined =
        container.kind === 'map'
          ? container.entries.get(key)?.value
          : container.kind === 'list'
            ? container.items[Number(key)]
            : undefined;
      const isItemText = container.kind === 'string' && path.locals.has(name) && written.type === 'constant';
      const isFilled = container.kind === 'map' && container.entries.size > 0;
      const isGuarded = path.picksItems === true || mentions(path.guards, key) || mentions(path.guards, name);
      if (!next && (container.kind === 'map' || container.kind === 'string') && (isFilled || isItemText))
        if (!isGuarded && !MUTATES.test(template.text)) {
          const holder = template.text.slice(of.start, of.end);
          this.found.push({ kind: 'key', name: key, at: locate(written), reach: path.reach, holder, container });
        }
      container = next;
    }
  }

  /** From ansible-core 2.19 only the parts of a mapping or list that are used are evaluated. */
  private follow(whole: Value, keys: readonly (string | undefined)[], from: Path): void {
    let [value, path] = [whole, from];
    for (const key of keys) {
      if (value.kind !== 'map' && value.kind !== 'list') break;
      if (key === undefined) {
        path = atLeast(path, REACH.doubtful);
        break;
      }
      const part = value.kind === 'map' ? value.entries.get(key)?.value : value.items[Number(key)];
      if (!part) return;
      value = part;
    }
    if (value.kind !== 'string') path = atLeast(path, REACH.likely);
    if ((this.followed.get(value) ?? Infinity) <= path.reach || this.followed.size > MOST_VALUES) return;
    this.followed.set(value, path.reach);
    this.value(value, { ...path, locals: this.outermost });
  }
}
