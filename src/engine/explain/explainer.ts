import { placeOf, whyBeaten, type PlayedValue, type PlaysOfHost } from '../../ansible/explanation.js';
import { detailsOf, type Definition, type Host, type Inventory } from '../../ansible/index.js';
import type { Level } from '../../ansible/playbooks/scope.js';
import { valueText } from '../../ansible/listing.js';
import { isTemplated, resolveVariable } from '../../ansible/templating/index.js';
import { isSecretName, lineHoldsSecret, MASK, textHoldsSecret } from '../../core/secrets.js';
import { flagBefore, nameOfEntry } from '../masking/keys.js';
import { traceToFile, type Span } from '../../core/source-file.js';
import { isScalar, type Entry, type Value } from '../../core/value.js';

export function lineOf(at: Span): { file: string; line: number } {
  const { file, start } = traceToFile(at).span;
  return { file: file.path, line: file.position(start).line };
}

/** Ciphertext is left out as noise, and secrets unless they are asked for. */
function masked(value: Value, isSecret: boolean | undefined): Value {
  const replaced = (text: string): Value => ({ ...value, kind: 'string', value: text, style: 'plain' });
  if (value.kind === 'unknown')
    return replaced(
      value.reason === 'vault' || value.reason === 'encrypted' ? '(encrypted)' : '(known only at run time)',
    );
  const under = (name: string): boolean | undefined =>
    isSecret === undefined ? undefined : isSecret || isSecretName(name);
  if (value.kind === 'list')
    return { ...value, items: value.items.map((item, index) => masked(item, under(flagBefore(value, index)))) };
  if (value.kind === 'map') {
    const entries = [...value.entries].map(([name, entry]): [string, Entry] => [
      name,
      { ...entry, value: masked(entry.value, under(nameOfEntry(value, name))) },
    ]);
    return { ...value, entries: new Map(entries) };
  }
  const isHidden =
    isSecret !== undefined && value.kind !== 'boolean' && value.kind !== 'null' && (isSecret || looksSecret(value));
  return isHidden ? replaced(MASK) : value;
}

/** A host line may hold a secret beside other values, so there only the value's own name counts. */
function looksSecret(value: Value): boolean {
  const { line } = value.file.position(value.start);
  if (isScalar(value) && textHoldsSecret(String(value.value))) return true;
  return lineHoldsSecret(value.file, line) && !/\s\w+=/.test(value.file.lineText(line));
}

/** A variable's value as JSON text, without its secrets. */
export function maskedText(name: string, value: Value): string {
  return valueText(masked(value, isSecretName(name)));
}

/** One definition. Values are JSON text, masked. */
export interface Origin {
  readonly value: string;
  readonly layer: Level | 'patch';
  readonly place: string;
  /** Absent for an installer's default. */
  readonly file?: string;
  readonly line?: number;
}

export interface ExplainedVariable {
  readonly name: string;
  /** Null where it is not set. */
  readonly set: Origin | null;
  readonly evaluated?: string;
  readonly overrides: readonly (Origin & { readonly merged: boolean; readonly because: string })[];
  /** What plays and their roles give it, over the inventory's value or for lack of one. */
  readonly inPlays?: readonly (Origin & { readonly playbooks: readonly string[] })[];
  /** Only where one variable is asked for. */
  readonly readAt?: readonly { readonly file: string; readonly line: number }[];
}

/** Finds what one host of one inventory is given, and why. */
export class Explainer {
  private readonly inventory: Inventory;
  private readonly host: Host;
  private readonly plays: PlaysOfHost;
  private readonly showSecrets: boolean;

  constructor(inventory: Inventory, host: Host, plays: PlaysOfHost, showSecrets: boolean) {
    this.plays = plays;
    this.inventory = inventory;
    this.host = host;
    this.showSecrets = showSecrets;
  }

  variable(name: string, withReads: boolean): ExplainedVariable {
    const own = this.inInventory(name);
    const inPlays = this.plays.valuesOf(name).map((each) => ({ ...this.inPlay(each), playbooks: each.playbooks }));
    const defaults = own.set && own.set.layer !== 'default' ? this.plays.beatenDefaultsOf(name) : [];
    const because = "the inventory beats a role's defaults";
    const reads = withReads ? this.plays.readsOf(name).map(lineOf) : [];
    const readAt = [...new Map(reads.map((read) => [`${read.file}:${read.line}`, read])).values()];
    return {
      ...own,
      overrides: [...own.overrides, ...defaults.map((each) => ({ ...this.inPlay(each), merged: false, because }))],
      ...(inPlays.length > 0 && { inPlays }),
      ...(readAt.length > 0 && { readAt }),
    };
  }

  private inPlay({ name, value, layer, place, at }: PlayedValue): Origin {
    return { value: this.text(name, value), layer, place, ...lineOf(at) };
  }

  private inInventory(name: string): ExplainedVariable {
    const { inventory, host } = this;
    const winner = inventory.variable(host, name);
    if (!winner) return { name, set: null, overrides: [] };
    const resolved = isTemplated(winner.value) ? resolveVariable(inventory, host, name) : undefined;
    const merges = detailsOf(inventory).ingredients.settings.mergesMappings && winner.value.kind === 'map';
    return {
      name,
      set: this.origin(winner),
      ...(resolved && { evaluated: this.text(name, resolved, this.readsSecret(winner.value)) }),
      overrides: inventory
        .definitions(host, name)
        .slice(1)
        .map((beaten) => ({
          ...this.origin(beaten),
          merged: merges && beaten.value.kind === 'map',
          because: whyBeaten(inventory, host, winner, beaten),
        })),
    };
  }

  /** Whether a template names a secret, directly or through other variables. */
  private readsSecret(value: Value): boolean {
    const names = new Set(valueText(value).match(/\w+/g));
    for (const name of names) {
      const other = this.inventory.variable(this.host, name)?.value;
      if (other && (isSecretName(name) || valueText(masked(other, false)).includes(MASK))) return true;
      if (other && isTemplated(other)) for (const word of valueText(other).match(/\w+/g) ?? []) names.add(word);
    }
    return false;
  }

  private origin(definition: Definition): Origin {
    const { name, value, layer, at } = definition;
    return { value: this.text(name, value), layer, place: placeOf(definition), ...(layer !== 'default' && lineOf(at)) };
  }

  private text(name: string, value: Value, isSecret = false): string {
    return valueText(masked(value, this.showSecrets ? undefined : isSecret || isSecretName(name)));
  }
}
