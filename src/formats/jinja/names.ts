import { GLOBAL_NAMES } from './builtins/functions.js';
import { methodNameOf } from './mutation.js';
import { argumentsOf, boundBy, operandsOf, type Body, type Expression, type Extent, type Template } from './syntax.js';

/** One place where a template reads a variable that it does not bind itself. */
export interface NameUse extends Extent {
  readonly name: string;
  /** It has a `default`, or the template asks whether it is defined. */
  readonly optional: boolean;
  /** Its own truth decides something, with no `| bool` between. */
  readonly testedForTruth: boolean;
  /** It is read as `hostvars[host].name`, so maybe for another host. */
  readonly throughHostvars: boolean;
}

interface Usage {
  readonly optional?: boolean;
  readonly testedForTruth?: boolean;
}

const ASKING_TESTS = ['defined', 'undefined'];
const DEFAULTING_FILTERS = ['default', 'd'];

function isName(node: Expression | undefined, name: string): boolean {
  return node?.type === 'name' && node.name === name;
}

function isHost(node: Expression): boolean {
  return node.type === 'member' && isName(node.of, 'hostvars');
}

function textIn(node: Expression | undefined): string | undefined {
  const first = node?.type === 'list' ? node.items[0] : node;
  return first?.type === 'constant' && typeof first.value === 'string' ? first.value : undefined;
}

/** The variable that an expression names in a string, and whether it is a host's. */
function indirectRead(node: Expression): [name: string | undefined, throughHostvars: boolean] {
  if (node.type === 'member')
    return [isHost(node.of) || isName(node.of, 'vars') ? textIn(node.key) : undefined, isHost(node.of)];
  if (node.type === 'filter') {
    const position = node.args.positional.findIndex((argument) => isName(argument, 'hostvars'));
    return [position < 0 ? undefined : textIn(node.args.positional[position + 1]), true];
  }
  if (node.type !== 'call') return [undefined, false];
  const [first, second] = node.args.positional;
  if (node.callee.type === 'member')
    return [methodNameOf(node.callee) === 'get' && isHost(node.callee.of) ? textIn(first) : undefined, true];
  return [/^(ansible\.builtin\.)?vars$/.test(textIn(first) ?? '') ? textIn(second) : undefined, false];
}

class NameFinder {
  readonly uses: NameUse[] = [];
  /** The names of each enclosing scope. */
  private readonly scopes = [new Set<string>()];

  body(body: Body, topLevel: Usage = {}): void {
    for (const statement of body) {
      switch (statement.type) {
        case 'text':
          break;
        case 'print':
        case 'do':
          this.expression(statement.value, topLevel);
          break;
        case 'if':
          this.expression(statement.condition, { testedForTruth: true });
          this.body(statement.body);
          this.body(statement.otherwise);
          break;
        case 'for':
          this.expression(statement.source);
          this.within(['loop', ...boundBy(statement.target)], () => {
            if (statement.condition) this.expression(statement.condition, { testedForTruth: true });
            this.body(statement.body);
          });
          this.within([], () => this.body(statement.otherwise));
          break;
        case 'set':
          this.expression(statement.value);
          this.bind(boundBy(statement.target));
          break;
        case 'capture':
          this.within([], () => this.body(statement.body));
          this.bind(boundBy(statement.target));
          break;
        case 'macro':
          this.bind([statement.name]);
          this.within(['varargs', 'kwargs', 'caller', ...statement.parameters.map(([name]) => name)], () => {
            for (const [, fallback] of statement.parameters) if (fallback) this.expression(fallback);
            this.body(statement.body);
          });
          break;
        case 'opaque':
          for (const read of statement.reads) this.expression(read);
          if (['import', 'from', 'set'].includes(statement.tag)) this.bind(statement.binds);
          this.within(statement.binds, () => this.body(statement.body));
      }
    }
  }

  private expression(node: Expression, usage: Usage = {}): void {
    const [indirect, throughHostvars] = indirectRead(node);
    if (indirect !== undefined)
      this.add(indirect, node, node.type === 'member' ? usage : { optional: true }, throughHostvars);

    if (node.type === 'name') {
      if (!this.scopes.some((scope) => scope.has(node.name))) this.add(node.name, node, usage, false);
    } else if (node.type === 'filter' || node.type === 'test') {
      const defaults = node.type === 'filter' && DEFAULTING_FILTERS.includes(node.name);
      this.expression(node.input, {
        optional: usage.optional === true || defaults || (node.type === 'test' && ASKING_TESTS.includes(node.name)),
        testedForTruth: defaults ? usage.testedForTruth : node.name === 'ternary',
      });
      for (const argument of argumentsOf(node.args)) this.expression(argument, { optional: defaults });
    } else if (node.type === 'conditional') {
      this.expression(node.condition, { testedForTruth: true });
      for (const branch of operandsOf(node).slice(1)) this.expression(branch, usage);
    } else if (node.type === 'member') {
      this.expression(node.of, { optional: usage.optional });
      this.expression(node.key);
    } else {
      const operator = 'operator' in node ? node.operator : '';
      const testedForTruth = operator === 'not' || (['and', 'or'].includes(operator) && usage.testedForTruth);
      const isGlobalCall = node.type === 'call' && node.callee.type === 'name' && GLOBAL_NAMES.has(node.callee.name);
      for (const operand of operandsOf(node).slice(Number(isGlobalCall))) this.expression(operand, { testedForTruth });
    }
  }

  private add(name: string, { start, end }: Extent, usage: Usage, throughHostvars: boolean): void {
    const { optional = false, testedForTruth = false } = usage;
    this.uses.push({ name, start, end, optional, testedForTruth, throughHostvars });
  }

  private bind(names: readonly string[]): void {
    for (const name of names) this.scopes.at(-1)?.add(name);
  }

  private within(names: readonly string[], visit: () => void): void {
    this.scopes.push(new Set(names));
    visit();
    this.scopes.pop();
  }
}

/** Every read of a variable, in order. In a `condition`, the whole expression is tested for truth. */
export function nameUses(template: Template, role: 'template' | 'condition' = 'template'): NameUse[] {
  const finder = new NameFinder();
  finder.body(template.body, { testedForTruth: role === 'condition' });
  const optional = new Set(finder.uses.filter((use) => use.optional).map((use) => use.name));
  return finder.uses.map((use) => (optional.has(use.name) ? { ...use, optional: true } : use));
}

/** The variables that a template or a bare expression reads. */
export function freeNames(template: Template): Set<string> {
  return new Set(nameUses(template).map((use) => use.name));
}
