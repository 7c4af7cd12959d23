import type { Definition, Host, Inventory } from '../../ansible/index.js';
import { resolveVariable } from '../../ansible/templating/index.js';
import { isUnfilled } from '../../core/classify.js';
import { isKnown, mapFact, UNKNOWN, unknownFrom, type Fact, type Known } from '../../core/fact.js';
import { isEmpty, type Value } from '../../core/value.js';
import type { Surroundings } from './surroundings.js';

/** A variable with no default that nothing sets. */
export type Unset = undefined;

export function asText(value: Value | undefined): string | undefined {
  return value?.kind === 'string' || value?.kind === 'number' ? String(value.value) : undefined;
}

/** The text "false" is false after `| bool` and true in a bare condition, so it is neither. */
export function asFlag(value: Value): boolean | undefined {
  if (value.kind === 'boolean' || value.kind === 'number') return Boolean(value.value);
  if (isEmpty(value)) return false;
  return value.kind === 'string' && /^(true|yes|on|1)$/i.test(value.value) ? true : undefined;
}

/** One host's variables as Kubespray sees them: with its defaults applied and templates evaluated. */
export class Settings {
  readonly host: Host;
  private readonly inventory: Inventory;
  private readonly surroundings: Surroundings;

  constructor(inventory: Inventory, host: Host, surroundings: Surroundings) {
    this.inventory = inventory;
    this.host = host;
    this.surroundings = surroundings;
  }

  /** The winning definition, unless that is a default. */
  definition(name: string): Definition | undefined {
    const definition = this.inventory.variable(this.host, name);
    return definition?.layer === 'default' ? undefined : definition;
  }

  /** What the inventory does not set is unknown if an encrypted file or something outside the inventory may set it. */
  get(name: string): Fact<Value> | Unset {
    const isDefault = !this.definition(name);
    if (isDefault && (this.inventory.hasHiddenVariables(this.host) || this.surroundings.supplies(name))) return UNKNOWN;
    const value = resolveVariable(this.inventory, this.host, name);
    if (!value) return undefined;
    const isSeen = value.kind !== 'unknown' && (value.kind !== 'string' || !isUnfilled(value.value));
    return isSeen ? { known: true, name, value, at: value, isDefault } : unknownFrom(isDefault ? undefined : value);
  }

  /** The value, if the inventory sets it and it can be seen. */
  written(name: string): Known<Value> | undefined {
    const fact = this.definition(name) && this.get(name);
    return isKnown(fact) ? fact : undefined;
  }

  /** Whether it is certain that the inventory leaves the variable alone. */
  leavesAlone(name: string): boolean {
    return !this.definition(name) && !this.inventory.hasHiddenVariables(this.host) && !this.surroundings.supplies(name);
  }

  /** Certainly unset, or empty. */
  lacks(name: string): boolean {
    const fact = this.get(name);
    return !fact || (fact.known && isEmpty(fact.value));
  }

  text(name: string): Fact<string> {
    return mapFact(this.get(name) ?? UNKNOWN, asText);
  }

  number(name: string): Fact<number> {
    return mapFact(this.text(name), (text) => (/^\d+$/.test(text) ? Number(text) : undefined));
  }

  /** The setting, if it is certainly one of `values`. */
  is(name: string, ...values: readonly string[]): Known<string> | undefined {
    const fact = this.text(name);
    return fact.known && values.includes(fact.value) ? fact : undefined;
  }

  /** The setting, if it is certainly none of `values`. */
  isNot(name: string, ...values: readonly string[]): Known<string> | undefined {
    const fact = this.text(name);
    return fact.known && !values.includes(fact.value) ? fact : undefined;
  }

  /** The switch, if it is certainly on. */
  on(name: string): Known<boolean> | undefined {
    const fact = mapFact(this.get(name) ?? UNKNOWN, asFlag);
    return fact.known && fact.value ? fact : undefined;
  }

  /** The switch, if it is certainly off or unset. */
  off(name: string): Known<boolean> | undefined {
    const value = this.get(name);
    if (!value) return { known: true, name, value: false, at: this.inventory.at, isDefault: true };
    const fact = mapFact(value, asFlag);
    return fact.known && !fact.value ? fact : undefined;
  }
}
