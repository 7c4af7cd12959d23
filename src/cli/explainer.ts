import { placeOf, whyBeaten } from '../ansible/explanation.js';
import { detailsOf, type Definition, type Host, type Inventory } from '../ansible/index.js';
import { valueText } from '../ansible/listing.js';
import { isTemplated, resolveVariable } from '../ansible/templating/index.js';
import { suggestion } from '../engine/config/mistake.js';
import { isSecretName, lineHoldsSecret, MASK, textHoldsSecret } from '../core/secrets.js';
import { flagBefore, nameOfEntry } from '../engine/masking/keys.js';
import { compareText } from '../core/collections.js';
import { traceToFile, type Span } from '../core/source-file.js';
import { isScalar, type Entry, type Value } from '../core/value.js';

function lineOf(at: Span): string {
  const { file, start } = traceToFile(at).span;
  return `${file.path}:${file.position(start).line}`;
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

/** Words what one host of one inventory is given, and why. */
export class Explainer {
  private readonly inventory: Inventory;
  private readonly host: Host;
  private readonly showSecrets: boolean;

  constructor(inventory: Inventory, host: Host, showSecrets: boolean) {
    this.inventory = inventory;
    this.host = host;
    this.showSecrets = showSecrets;
  }

  lines(variable: string | undefined): string[] {
    const { inventory, host } = this;
    const names = variable === undefined ? [...inventory.variables(host).keys()].sort(compareText) : [variable];
    const groups = inventory.groupsOf(host).map(({ name }) => name);
    const hidden = detailsOf(inventory)
      .entriesOf(host)
      .flatMap(({ notes }) => [...notes.unseen.keys()]);
    return [
      `${host.name} in ${inventory.name} (${lineOf(host.at)})`,
      `groups, weakest first: ${groups.join(', ')}`,
      ...[...new Set(hidden)].map((path) => `${path} cannot be read, and may set or override any of this`),
      ...names.flatMap((name) => ['', ...this.variable(name)]),
    ];
  }

  private variable(name: string): string[] {
    const { inventory, host } = this;
    const winner = inventory.variable(host, name);
    if (!winner) return [`${name} is not set for this host.${suggestion(name, inventory.variables(host).keys())}`];
    const resolved = isTemplated(winner.value) ? resolveVariable(inventory, host, name) : undefined;
    const merges = detailsOf(inventory).ingredients.settings.mergesMappings && winner.value.kind === 'map';
    return [
      `${name} = ${this.text(name, winner.value)}`,
      ...(resolved ? [`  evaluates to ${this.text(name, resolved, this.readsSecret(winner.value))}`] : []),
      `  set ${this.origin(winner)}`,
      ...inventory
        .definitions(host, name)
        .slice(1)
        .flatMap((beaten) => [
          `  ${merges && beaten.value.kind === 'map' ? 'merged over' : 'beats'} ${this.text(name, beaten.value)}, set ${this.origin(beaten)}`,
          `    because ${whyBeaten(inventory, host, winner, beaten)}`,
        ]),
    ];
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

  private origin(definition: Definition): string {
    return definition.layer === 'default'
      ? `by ${placeOf(definition)}`
      : `at ${lineOf(definition.at)} (${placeOf(definition)})`;
  }

  private text(name: string, value: Value, isSecret = false): string {
    return valueText(masked(value, this.showSecrets ? undefined : isSecret || isSecretName(name)));
  }
}
