import { unknownIn } from '../../core/classify.js';
import {
  Budget,
  compacted,
  dynamicAt,
  evaluateTemplate,
  hasTemplate,
  parseTemplateValue,
  undefinedAt,
  unknownAt,
  type Variables,
} from '../../formats/jinja/index.js';
import { memoize } from '../../core/collections.js';
import { LIMITS } from '../../core/limits.js';
import { holdsUnknown, withUnknowns } from '../../core/unknowns.js';
import { isEmpty, type StringValue, type Value } from '../../core/value.js';
import type { Definition, Host, Inventory } from '../inventory.js';
import { HOST_NAMES } from './cohorts.js';
import { limitNames, overrunsOf, type CutShort } from './overruns.js';
import { isSetByAnsible, SPECIAL_VARIABLES } from './special-variables.js';

const RESULTS_KEPT = 16;
/** Among a result's inputs, this holds the limit that cut it, or a part of it, short. No variable has such a name. */
const LIMIT_REACHED = ' limit';
/** Once an inventory's steps are used up, short templates still get a few each, for a tenth as long again. */
const RESERVE = { each: 200, until: LIMITS.inventoryTemplateSteps * 1.1 };
const BARE_NAME = /^\{\{\s*\w+\s*\}\}$/;

const printedScalars = new WeakSet<Value>();

/** Before ansible-core 2.19, a null or a number that comes from anything but a bare `{{ name }}` becomes text. */
export function wasTextBefore219(value: Value): boolean {
  return printedScalars.has(value);
}

function asPrintedBy(text: StringValue, value: Value): Value {
  if ((value.kind !== 'null' && value.kind !== 'number') || BARE_NAME.test(text.value)) return value;
  const copy = { ...value };
  printedScalars.add(copy);
  return copy;
}

/** What a play adds to the inventory's variables for one task. */
export interface PlayScope {
  /** The value that wins, as written, given the inventory's best. */
  winner(name: string, fromInventory: Definition | undefined): Value | undefined;
  /** Whether a task may set it, so that no file has the last word. */
  isSetAtRunTime(name: string): boolean;
}

/** A variable that is being evaluated, and the text in it that reads the next. */
export interface Reference {
  readonly name: string | undefined;
  readonly text: StringValue;
}

/** The names that a result depends on, each with the identity of its definition. */
type Inputs = Map<string, unknown>;

interface Result {
  readonly inputs: Inputs;
  readonly value: unknown;
}

const containsTemplate: (value: Value) => boolean = memoize((value: Value) => {
  if (value.kind === 'list') return value.items.some(isTemplated);
  return value.kind === 'map' && [...value.entries.values()].some((entry) => isTemplated(entry.value));
});

/** Whether a value holds a template, or text that another tool fills in. */
export function isTemplated(value: Value): boolean {
  if (value.kind === 'string') return !value.unsafe && (hasTemplate(value.value) || !!unknownIn(value.value));
  return (value.kind === 'list' || value.kind === 'map') && containsTemplate(value);
}

/** Evaluates the variables of an inventory's hosts. Hosts for which the same definitions win share one result. */
export class Resolver {
  /** Each chain of references that was found to lead back to its start. */
  readonly cycles: (readonly Reference[])[] = [];
  private readonly inventory: Inventory;
  private readonly scope: PlayScope | undefined;
  private readonly results = new WeakMap<object, Result[]>();
  private readonly underWay: (Reference & { readonly host: Host })[] = [];
  private readonly unknown: Value;
  private outsidePlays: Resolver | undefined;
  private steps = 0;
  /** The inputs of the innermost evaluation. */
  private current: Inputs = new Map();

  constructor(inventory: Inventory, scope?: PlayScope) {
    this.inventory = inventory;
    this.scope = scope;
    this.unknown = unknownAt(inventory.at);
  }

  /** `name` is the variable that holds the value, if one does. */
  value(host: Host, value: Value, name?: string): Value {
    return this.resolve(host, value, name, new Map());
  }

  /** Computes something from a host's variables, unless it has been for a host with the same inputs. Their names are added to `read`. */
  once<T>(
    key: object,
    host: Host,
    read: Map<string, unknown>,
    compute: (variables: Variables, budget: Budget, resolve: (value: Value) => Value) => T,
  ): T {
    return this.cached(key, host, read, (inputs) =>
      this.metered(host, inputs, undefined, (variables, budget) =>
        compute(variables, budget, (value) => this.resolve(host, value, undefined, inputs)),
      ),
    );
  }

  private resolve(host: Host, value: Value, name: string | undefined, outer: Inputs): Value {
    if (!isTemplated(value)) return value;
    if (value.kind === 'string')
      return hasTemplate(value.value) ? this.evaluate(host, { name, text: value }, outer) : withUnknowns(value);
    const build = (inputs: Inputs): Value => {
      const inner = (child: Value): Value => this.resolve(host, child, name, inputs);
      if (value.kind === 'list') return { ...value, items: value.items.map(inner) };
      if (value.kind !== 'map') return value;
      const entries = [...value.entries].map(([key, entry]) => [key, { ...entry, value: inner(entry.value) }] as const);
      return { ...value, entries: new Map(entries) };
    };
    // Seen from one of its own parts, a collection is not complete yet.
    const isPartial = name !== undefined && this.underWay.some((reference) => reference.name === name);
    return isPartial ? build(outer) : this.cached(value, host, outer, build);
  }

  private evaluate(host: Host, reference: Reference, outer: Inputs): Value {
    const { text } = reference;
    const unknown = (): Value => ({ ...unknownAt(text), text: text.value });
    const start = this.underWay.findIndex((earlier) => earlier.text === text && earlier.host === host);
    if (start >= 0) this.cycles.push(this.underWay.slice(start));
    if (start >= 0) return unknown();
    if (this.underWay.length >= LIMITS.variableReferences) {
      this.noteLimit(limitNames().chain, outer, this.underWay[0]);
      return unknown();
    }

    return this.cached(text, host, outer, (inputs) => {
      this.underWay.push({ ...reference, host });
      try {
        const value = this.metered(host, inputs, reference, (variables, budget) =>
          evaluateTemplate(parseTemplateValue(text), variables, budget),
        );
        const limit = inputs.get(LIMIT_REACHED);
        if (typeof limit === 'string' && holdsUnknown(value))
          return { ...unknownAt(text), text: text.value, limit } satisfies CutShort;
        // `{{ name | default('') }}` waits for a value from the command line; nobody means it to be empty.
        const awaitsValue = isEmpty(value) && [...inputs.values()].includes(undefined);
        const isUnfinished = value.kind === 'string' && !value.unsafe && unknownIn(value.value) !== undefined;
        return awaitsValue || isUnfinished || (value.kind === 'unknown' && value.reason === 'template')
          ? unknown()
          : asPrintedBy(text, compacted(value));
      } finally {
        this.underWay.pop();
      }
    });
  }

  private metered<T>(
    host: Host,
    inputs: Inputs,
    reference: Reference | undefined,
    compute: (variables: Variables, budget: Budget) => T,
  ): T {
    const left = Math.max(LIMITS.inventoryTemplateSteps - this.steps, this.steps < RESERVE.until ? RESERVE.each : 0);
    const allowed = Math.min(LIMITS.templateSteps, left);
    const budget = new Budget(allowed, (key, work) =>
      this.cached(key, host, this.current, (inner) => this.recording(inner, work)),
    );
    const result = this.recording(inputs, () => compute((name) => this.read(host, name, this.current), budget));
    this.steps += Math.min(budget.spent, allowed + 1);
    if (budget.wentTooDeep) this.noteLimit(limitNames().nesting, inputs, reference);
    if (budget.isExhausted)
      this.noteLimit(allowed < LIMITS.templateSteps ? limitNames().inventory : limitNames().value, inputs, reference);
    return result;
  }

  /** What `work` reads counts for the enclosing evaluation too, even if it is abandoned. */
  private recording<T>(inputs: Inputs, work: () => T): T {
    const outer = this.current;
    this.current = inputs;
    try {
      return work();
    } catch (error) {
      for (const [name, identity] of inputs) outer.set(name, identity);
      throw error;
    } finally {
      this.current = outer;
    }
  }

  private noteLimit(limit: string, inputs: Inputs, reference: Reference | undefined): void {
    inputs.set(LIMIT_REACHED, limit);
    if (reference) overrunsOf(this.inventory).set(reference.text, { at: reference.text, name: reference.name, limit });
  }

  private cached<T>(key: object, host: Host, outer: Inputs, compute: (inputs: Inputs) => T): T {
    let results = this.results.get(key);
    if (!results) this.results.set(key, (results = []));
    let result = results.find(({ inputs }) => this.hasInputs(host, inputs));
    if (!result) {
      const inputs: Inputs = new Map();
      result = { inputs, value: compute(inputs) };
      // What holds for one host alone would only push out what holds for many.
      if (results[0] && this.isForOneHost(results[0])) results[0] = result;
      else if (results.unshift(result) > RESULTS_KEPT) results.pop();
    }
    for (const [name, identity] of result.inputs) outer.set(name, identity);
    return result.value as T;
  }

  private isForOneHost({ inputs }: Result): boolean {
    return HOST_NAMES.some((name) => inputs.has(name));
  }

  private hasInputs(host: Host, inputs: Inputs): boolean {
    for (const [name, identity] of inputs) {
      if (name === LIMIT_REACHED) continue;
      const special = SPECIAL_VARIABLES.get(name);
      if ((special ? special.identity(this.inventory, host) : this.written(host, name)) !== identity) return false;
    }
    return true;
  }

  private read(host: Host, name: string, inputs: Inputs): Value | undefined {
    if (name === 'hostvars') return dynamicAt(this.inventory.at, (other) => this.variablesOf(other));
    const special = SPECIAL_VARIABLES.get(name);
    if (special) {
      inputs.set(name, special.identity(this.inventory, host));
      return special.value(this.inventory, host);
    }
    const value = this.written(host, name);
    inputs.set(name, value);
    if (name === 'ansible_host' && value === this.unknown && !this.inventory.hasHiddenVariables(host)) {
      const alias = this.read(host, 'ansible_ssh_host', inputs);
      return alias === this.unknown ? this.read(host, 'inventory_hostname', inputs) : alias;
    }
    return value && this.resolve(host, value, name, inputs);
  }

  private written(host: Host, name: string): Value | undefined {
    const definition = this.inventory.variable(host, name);
    if (definition?.layer !== 'extra-vars' && this.scope?.isSetAtRunTime(name)) return this.unknown;
    const value = this.scope ? this.scope.winner(name, definition) : definition?.value;
    if (value) return value;
    const { inventory } = this;
    return isSetByAnsible(name) || !inventory.hostsKnown || inventory.hasHiddenVariables(host)
      ? this.unknown
      : undefined;
  }

  /** `hostvars[name]`, which holds nothing of the play's. */
  private variablesOf(hostName: string): Value {
    const { inventory, scope } = this;
    const host = inventory.hosts.get(hostName);
    if (!host) return this.unknown;
    const resolver = scope
      ? (this.outsidePlays ??= new Resolver(inventory, { ...scope, winner: (_, definition) => definition?.value }))
      : this;
    return dynamicAt(host.at, (name) => {
      const layer = inventory.variable(host, name)?.layer;
      if (layer === 'default' || (name === 'ansible_host' && !layer)) return this.unknown;
      const inputs: Inputs = new Map();
      const value = resolver.read(host, name, inputs);
      if (inputs.has(LIMIT_REACHED)) this.current.set(LIMIT_REACHED, inputs.get(LIMIT_REACHED));
      return value ?? undefinedAt(host.at);
    });
  }
}
