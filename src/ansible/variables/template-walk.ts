import type { Span } from '../../core/source-file.js';
import { walk, type MapValue, type StringValue, type Value } from '../../core/value.js';
import { GLOBAL_NAMES } from '../../formats/jinja/builtins/functions.js';
import {
  evaluateCondition,
  evaluateTemplate,
  freeNames,
  hasTemplate,
  parseCondition,
  parseTemplateValue,
  spanWithin,
  unknownAt,
  type Template,
} from '../../formats/jinja/index.js';
import {
  argumentsOf,
  boundBy,
  operandsOf,
  type Body,
  type Expression,
  type ExpressionOf,
  type Extent,
  type StatementOf,
} from '../../formats/jinja/syntax.js';
import type { Setting } from './catalogue.js';
import type { HostView } from './host-view.js';

/** How sure it is that a run comes to a read: `likely` hangs on facts or results, `doubtful` on a switch that may be off. */
export const REACH = { certain: 0, likely: 1, doubtful: 2 } as const;

/** A read of a variable that nothing known sets. */
export interface UnsetRead {
  readonly kind: 'variable';
  readonly name: string;
  readonly at: Span;
  readonly reach: number;
  /** It has a default, or is asked whether it is defined. */
  readonly optional: boolean;
  /** The key or the test that is applied to it. */
  readonly use: string | undefined;
  readonly rivals: readonly Setting[];
  readonly throughHostvars?: boolean;
}

/** A read of a key that a literal value lacks. */
export interface MissingKey {
  readonly kind: 'key';
  readonly name: string;
  readonly at: Span;
  readonly reach: number;
  /** The expression before the key, as written. */
  readonly holder: string;
  readonly container: MapValue | StringValue;
}

/** A place in a template, with what must hold for a run to come there. */
export interface Path {
  readonly reach: number;
  /** The text of the conditions that could not be evaluated. */
  readonly guards: string;
  readonly locals: ReadonlyMap<string, Value>;
}

interface Source {
  readonly template: Template;
  readonly locate: (extent: Extent) => Span;
}

const MOST_ROUNDS = 30;
const MOST_STEPS = 50_000;
const ASKING = /^(?:default|d|defined|undefined|mandatory|type_debug)$/;
/** These tests are false for an undefined value before ansible-core 2.19, and do not fail. */
const TYPE_TESTS = /^(?:none|string|mapping|number|boolean|integer|float|sameas|true|false|sequence|iterable)$/;
const MUTATES = /\.(?:update|setdefault|append|extend|__setitem__)\(/;

export function atLeast(path: Path, reach: number): Path {
  return path.reach >= reach ? path : { ...path, reach };
}

export function binding(path: Path, entries: Iterable<readonly [string, Value]>): Path {
  return { ...path, locals: new Map([...path.locals, ...entries]) };
}

function mentions(text: string, word: string): boolean {
  return text.includes(word) && text.split(/\W+/).includes(word);
}

function printing({ template }: Source, value: Expression): Template {
  return { ...template, body: [{ type: 'print', value, start: value.start, end: value.end }] };
}

function sourceOf(text: StringValue, template: Template): Source {
  return { template, locate: (extent) => spanWithin(text, extent) };
}

/** Follows Jinja as a run would: through the branches that are taken, the rounds of loops, and the values of variables. */
export class TemplateWalk {
  readonly found: (UnsetRead | MissingKey)[] = [];
  private readonly view: HostView;
  private readonly isSetAnywhere: (name: string) => boolean;
  private readonly followed = new Map<Value, number>();
  private outermost: ReadonlyMap<string, Value> = new Map();
  private steps = 0;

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

  file(template: Template, path: Path): void {
    this.body(template.body, { template, locate: template.locate }, path);
  }

  value(root: Value, path: Path): void {
    walk(root, (text) => {
      if (text.kind !== 'string' || text.unsafe || !hasTemplate(text.value)) return;
      const template = parseTemplateValue(text);
      this.body(template.body, sourceOf(text, template), path);
    });
  }

  /** Reads a `when`, unless it is only `asked` about, and gives the path beyond it; none if it is false. */
  condition(condition: Value, path: Path, mode: 'read' | 'asked' = 'read'): Path | undefined {
    if (condition.kind === 'boolean') return condition.value ? path : undefined;
    if (condition.kind !== 'string') return atLeast(path, REACH.doubtful);
    const template = hasTemplate(condition.value) ? parseTemplateValue(condition) : parseCondition(condition);
    const [only, ...others] = template.body;
    if (only?.type !== 'print' || others.length > 0)
      return { ...path, reach: REACH.doubtful, guards: `${path.guards} ${condition.value}` };
    const source = sourceOf(condition, template);
    if (mode === 'read') this.expression(only.value, source, path);
    return this.branches(only.value, source, path)[0];
  }

  /** The paths on which a condition holds, and on which it does not. */
  private branches(node: Expression, source: Source, path: Path): [Path | undefined, Path | undefined] {
    const template = printing(source, node);
    const variables = this.variables(path);
    const holds = evaluateCondition(template, variables);
    if (holds !== undefined) return holds ? [path, undefined] : [undefined, path];
    const open = [...freeNames(template)].filter((name) => name !== 'groups' && variables(name).kind === 'unknown');
    const isObserved =
      open.length > 0 && open.every((name) => !path.locals.has(name) && this.view.lookUp(name).state === 'observed');
    const either = {
      ...atLeast(path, isObserved ? REACH.likely : REACH.doubtful),
      guards: `${path.guards} ${template.text.slice(node.start, node.end)}`,
    };
    return [either, either];
  }

  /** Gives the path after the statements, with the names that they have set. */
  private body(body: Body, source: Source, start: Path): Path {
    let path = start;
    const unknown = (names: readonly string[]): Path =>
      binding(
        path,
        names.map((name) => [name, unknownAt(source.template.locate({ start: 0, end: 0 }))]),
      );
    for (const statement of body) {
      if (++this.steps > MOST_STEPS) break;
      if (statement.type === 'print' || statement.type === 'do') this.expression(statement.value, source, path);
      else if (statement.type === 'for') this.loop(statement, source, path);
      else if (statement.type === 'if') {
        this.expression(statement.condition, source, path);
        const sides = this.branches(statement.condition, source, path);
        const ends = [statement.body, statement.otherwise].map((part, index) => {
          const side = sides[index];
          return side ? [...this.body(part, source, side).locals] : [];
        });
        const set = ends.flat().filter(([name, value]) => path.locals.get(name) !== value);
        if (set.length > 0) path = unknown(set.map(([name]) => name));
      } else if (statement.type === 'set') {
        // An undefined value fails only where it is used.
        const { target, value } = statement;
        const isAlias = value.type === 'name' || value.type === 'member';
        this.expression(value, source, atLeast(path, REACH.doubtful), isAlias);
        path =
          isAlias && target.type === 'name'
            ? binding(path, [[target.name, this.evaluate(value, source, path)]])
            : unknown(boundBy(target));
      } else if (statement.type === 'capture') {
        this.body(statement.body, source, path);
        path = unknown(boundBy(statement.target));
      } else if (statement.type === 'macro') path = unknown([statement.name]);
      else if (statement.type === 'opaque') {
        path = unknown(statement.binds);
        this.body(statement.body, source, atLeast(path, REACH.doubtful));
      }
    }
    return path;
  }

  private loop(statement: StatementOf<'for'>, source: Source, path: Path): void {
    const { target, condition, body } = statement;
    this.expression(statement.source, source, path);
    const over = this.evaluate(statement.source, source, path);
    const unknown = unknownAt(over);
    const keys = over.kind === 'map' ? [...over.entries.values()].map(({ key }) => key) : undefined;
    const items = over.kind === 'list' ? over.items : keys;
    const names = boundBy(target);
    // A loop over `x | default([])` asks whether `x` is there, as a condition would.
    const words = source.template.text.slice(statement.source.start, statement.source.end).split(/\W+/);
    const text = words.filter((word) => !path.locals.has(word)).join(' ');
    const entered = items ? path : { ...atLeast(path, REACH.doubtful), guards: `${path.guards} ${text}` };
    for (const item of items?.slice(0, MOST_ROUNDS) ?? [unknown]) {
      const parts = target.type === 'name' ? [item] : item.kind === 'list' ? item.items : [];
      const round = binding(entered, [
        ['loop', unknown],
        ...names.map((name, index) => [name, parts[index] ?? unknown] as const),
      ]);
      if (condition) this.expression(condition, source, round);
      const inside = condition ? this.branches(condition, source, round)[0] : round;
      if (inside) this.body(body, source, inside);
    }
  }

  private evaluate(node: Expression, source: Source, path: Path): Value {
    return evaluateTemplate(printing(source, node), this.variables(path));
  }

  private expression(node: Expression, source: Source, path: Path, optional = false, use?: string): void {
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
      for (const argument of argumentsOf(node.args))
        visit(argument, callee.type === 'member' ? atLeast(path, REACH.likely) : path);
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
    const read = { kind: 'variable', reach: path.reach, optional, use: keys[0] ?? use, rivals: [] } as const;
    if (name === 'hostvars' && members[1]?.key.type === 'constant' && keys[1] !== undefined) {
      const other = keys[1];
      if (
        !optional &&
        !mentions(path.guards, other) &&
        !this.isSetAnywhere(other) &&
        this.view.lookUp(other).state === 'unset'
      )
        this.found.push({
          ...read,
          name: other,
          use: keys[2],
          at: source.locate(members[1].key),
          throughHostvars: true,
        });
      return;
    }
    if (!path.locals.has(name)) {
      if (GLOBAL_NAMES.has(name) || name === 'groups') return;
      const knowledge = this.view.lookUp(name);
      const isGuarded = mentions(path.guards, name);
      if (knowledge.state === 'unset' && !isGuarded && !(optional && this.isSetAnywhere(name)))
        this.found.push({ ...read, name, at: source.locate(root), rivals: knowledge.rivals });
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
      const isGuarded = mentions(path.guards, key) || mentions(path.guards, name);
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
    if ((this.followed.get(value) ?? Infinity) <= path.reach || this.followed.size > MOST_STEPS / 100) return;
    this.followed.set(value, path.reach);
    this.value(value, { ...path, locals: this.outermost });
  }
}
