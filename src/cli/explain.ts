import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { placeOf, whyBeaten } from '../ansible/explanation.js';
import {
  detailsOf,
  inventories,
  rejectedInventories,
  type Definition,
  type Host,
  type Inventory,
} from '../ansible/index.js';
import { valueText } from '../ansible/listing.js';
import { isTemplated, resolveVariable } from '../ansible/templating/index.js';
import { analyseHead } from '../engine/check.js';
import { suggestion } from '../engine/config/mistake.js';
import type { Analysis } from '../engine/context.js';
import { isSecretName, lineHoldsSecret, MASK, textHoldsSecret } from '../finding/secrets.js';
import { quote } from '../finding/wording.js';
import { inertInLogs, visible } from '../report/plain.js';
import { compareText } from '../source/collections.js';
import { isWithin } from '../source/paths.js';
import { traceToFile, type Span } from '../source/source-file.js';
import { UsageError } from '../source/usage-error.js';
import { isScalar, type Entry, type Value } from '../source/value.js';
import { claims } from '../systems/ansible/index.js';
import { formatRejection } from './inventory.js';
import { findRoot, fromRoot } from './locations.js';

export const help = `Shows a host's effective value, where it is set, and each definition that it beats.

Usage:
  cluster-preflight explain HOST [VARIABLE]

It looks in every inventory of the repository, and includes what a known installer adds: its groups and defaults.

Options:
  -i, --inventory PATH       Only inventories at or under this path, or the declared cluster of this name; repeatable
  --config FILE              In place of .cluster-preflight.yml
  --show-secrets             Do not mask passwords, keys and tokens

Examples:
  cluster-preflight explain node1
  cluster-preflight explain node1 kube_version -i inventory/prod

Exit codes: 0 explained, 1 the variable is not set or Ansible would reject the inventory, 2 the command could not run.`;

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
  if (value.kind === 'list') return { ...value, items: value.items.map((item) => masked(item, isSecret)) };
  if (value.kind === 'map') {
    const entries = [...value.entries].map(([name, entry]): [string, Entry] => [
      name,
      { ...entry, value: masked(entry.value, isSecret === undefined ? undefined : isSecret || isSecretName(name)) },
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

class Explainer {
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

/** Each inventory as its installer sees it, where one does. */
function viewsOf(analysis: Analysis): Inventory[] {
  const claimed = new Map(
    analysis.all(claims).map(({ inventory, asInstallerSeesIt }) => [inventory, asInstallerSeesIt]),
  );
  return [...analysis.all(inventories), ...analysis.all(rejectedInventories)].map((each) => claimed.get(each) ?? each);
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      inventory: { type: 'string', short: 'i', multiple: true, default: [] },
      config: { type: 'string' },
      'show-secrets': { type: 'boolean', default: false },
    },
  });
  const [hostName, variable, ...rest] = positionals;
  if (hostName === undefined || rest.length > 0) throw new UsageError('Give a host, and at most one variable.');
  const typedPaths = values.inventory.filter((path) => existsSync(path));
  const root = findRoot(typedPaths);
  const paths = typedPaths.map((path) => fromRoot(root, path));
  const config = values.config === undefined ? undefined : fromRoot(root, values.config);
  const isWanted = ({ name, files }: Inventory): boolean =>
    values.inventory.length === 0 ||
    values.inventory.includes(name) ||
    paths.some((path) => [...files].some((file) => isWithin(file, path)));
  const views = viewsOf(await analyseHead({ root, paths, config })).filter(isWanted);

  const accepted = views.filter(({ rejected }) => !rejected);
  const found = accepted.flatMap((inventory) => {
    const host = inventory.hosts.get(hostName);
    return host ? [{ inventory, host }] : [];
  });
  // A broken inventory may not have got as far as the host.
  const broken = views.filter(({ rejected, hosts }) => rejected && (hosts.has(hostName) || found.length === 0));
  for (const inventory of broken) process.stderr.write(formatRejection(inventory));
  if (found.length + broken.length === 0) {
    const meant = suggestion(
      hostName,
      accepted.flatMap(({ hosts }) => [...hosts.keys()]),
    );
    throw new UsageError(
      views.length === 0 ? 'No inventory was found.' : `No inventory has the host ${quote(hostName)}.${meant}`,
    );
  }
  const sections = found.map(({ inventory, host }) =>
    new Explainer(inventory, host, values['show-secrets']).lines(variable),
  );
  process.stdout.write(inertInLogs(sections.map((lines) => `${lines.map(visible).join('\n')}\n`).join('\n')));
  const isSet = found.some(({ inventory, host }) => variable === undefined || inventory.variable(host, variable));
  return isSet && broken.length === 0 ? 0 : 1;
}
