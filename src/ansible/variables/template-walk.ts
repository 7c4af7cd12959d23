import { walk, type StringValue, type Value } from '../../core/value.js';
import {
  hasTemplate,
  parseCondition,
  parseTemplateValue,
  spanWithin,
  unknownAt,
  type Template,
} from '../../formats/jinja/index.js';
import { boundBy, type Body, type StatementOf } from '../../formats/jinja/syntax.js';
import { ExpressionWalk, type Source } from './expression-walk.js';
import { atLeast, binding, REACH, type Path } from './reach.js';

const MOST_ROUNDS = 30;
const MOST_STEPS = 50_000;
const IN_EVERY_MACRO = ['varargs', 'kwargs', 'caller'];

function sourceOf(text: StringValue, template: Template): Source {
  return { template, locate: (extent) => spanWithin(text, extent) };
}

/** Follows Jinja as a run would: through the branches that are taken, the rounds of loops, and the values of variables. */
export class TemplateWalk extends ExpressionWalk {
  private readonly opened = new Set<Template>();
  private steps = 0;

  file(template: Template, path: Path, open: Source['open']): void {
    if (this.opened.has(template)) return;
    this.opened.add(template);
    const source = { template, locate: template.locate, open };
    // A macro sees all that the file sets, even below it.
    const end = atLeast(this.body(template.body, source, path), REACH.doubtful);
    for (const statement of template.body) if (statement.type === 'macro') this.macro(statement, source, end);
    this.opened.delete(template);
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
      else if (statement.type === 'opaque' && statement.tag === 'include') this.include(statement, source, path);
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

  private macro({ name, parameters, body, start, end }: StatementOf<'macro'>, source: Source, path: Path): void {
    const { text } = source.template;
    if (![text.slice(0, start), text.slice(end)].some((part) => part.includes(`${name}(`))) return;
    const unknown = unknownAt(source.locate({ start, end }));
    const names = [...IN_EVERY_MACRO, ...parameters.map(([parameter]) => parameter)];
    this.body(
      body,
      source,
      binding(
        path,
        names.map((each) => [each, unknown]),
      ),
    );
  }

  private include({ reads: [written], binds }: StatementOf<'opaque'>, source: Source, path: Path): void {
    const name = written && !binds.includes('without') ? this.evaluate(written, source, path) : undefined;
    const template = name?.kind === 'string' ? source.open?.(name.value) : undefined;
    if (template) this.file(template, path, source.open);
  }
}
