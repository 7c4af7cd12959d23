import { isUnfilled } from '../../core/classify.js';
import type { ToolRelease } from '../../core/release.js';
import { keyText } from '../../formats/building.js';
import { defaulted, isKnown, mapFact, UNKNOWN, written, unknownFrom, type Fact, type Known } from '../../core/fact.js';
import { splitAtCommas } from '../../core/settings.js';
import type { Span } from '../../core/source-file.js';
import { isEmpty, isScalar, type Value } from '../../core/value.js';
import { optionsOf, type Product } from './product.js';

export type NodeRole = 'server' | 'agent';

/** One key of a configuration file, or one command-line flag. */
export interface Option {
  readonly name: string;
  readonly at: Span;
  readonly value: Value;
  readonly appends: boolean;
  readonly isArgument: boolean;
}

export interface NodeDescription {
  readonly product: Product;
  /** The files show which of the two products it is. */
  readonly productCertain: boolean;
  readonly name: string;
  readonly at: Span;
  readonly role: NodeRole | undefined;
  /** Something better than a name gives the role. */
  readonly roleCertain: boolean;
  /** Weakest first. */
  readonly options: readonly Option[];
  /** False where options may come from a place that we cannot see. */
  readonly complete: boolean;
  /** A playbook adds the token and the server's address. */
  readonly managed: boolean;
  readonly version: Fact<string>;
  readonly release: ToolRelease;
}

export interface NodeConfig extends NodeDescription {
  /** The values of each option, after replacing and appending. */
  readonly values: ReadonlyMap<string, readonly Value[]>;
}

/** The nodes of one cluster, the first server first. Of like hosts in an inventory, one stands for all. */
export interface NodeGroup {
  readonly nodes: readonly NodeConfig[];
  /** More than the layout shows that they belong together. */
  readonly certain: boolean;
  /** A file that could not be read may be one more of them. */
  readonly mayLackNodes?: boolean;
  /** The playbooks are told of an external datastore, which no option need show. */
  readonly externalDatastore?: boolean;
}

/** In written order, with a key that is written twice given twice. */
export function optionsIn(document: Value | undefined): Option[] {
  if (document?.kind !== 'map') return [];
  return [...(document.replaced ?? []), ...document.entries.values()]
    .sort((left, right) => (document.replaced ? left.key.start - right.key.start : 0))
    .map(({ key, value }) => ({
      name: keyText(key).replace(/\+$/, ''),
      at: key,
      value,
      appends: keyText(key).endsWith('+'),
      isArgument: false,
    }));
}

export function itemsOf(value: Value): readonly Value[] {
  return value.kind === 'list' ? value.items : [value];
}

export function configure(node: NodeDescription): NodeConfig {
  const values = new Map<string, readonly Value[]>();
  for (const { name, value, appends } of node.options)
    values.set(name, [
      ...((appends && values.get(name)) || []),
      ...itemsOf(value).filter((item) => item.kind === 'map' || !isEmpty(item)),
    ]);
  return { ...node, values };
}

export function isSet({ values }: NodeConfig, name: string): boolean {
  return (values.get(name)?.length ?? 0) > 0;
}

/** Each value as the flag receives it. */
export function textsOf({ values }: NodeConfig, name: string): Fact<string>[] {
  return (values.get(name) ?? []).map((value) =>
    isScalar(value) && !isUnfilled(String(value.value))
      ? written(name, String(value.value), value)
      : unknownFrom(value),
  );
}

/** As `textsOf`, for an option that also takes its values with commas between them. */
export function partsOf(node: NodeConfig, name: string): Fact<string>[] {
  return textsOf(node, name)
    .flatMap(splitAtCommas)
    .map((part) => (part.known ? { ...part, value: part.value.trim() } : part));
}

export function knownParts(node: NodeConfig, name: string): Known<string>[] {
  return partsOf(node, name).filter(isKnown);
}

/** The value in effect, with a switch as "true" or "false" and a list joined by commas. */
export function settingOf(node: NodeConfig, name: string, fallback?: string): Fact<string> {
  const kind = optionsOf(node.product.validator).get(name)?.kind;
  const texts = kind === 'list' ? partsOf(node, name) : textsOf(node, name).slice(-1);
  const [first] = texts;
  if (!first) return node.complete && fallback !== undefined ? defaulted(name, fallback, node.at) : UNKNOWN;
  if (!first.known || !texts.every(isKnown)) return texts.find((text) => !text.known) ?? UNKNOWN;
  return {
    ...first,
    value: kind === 'switch' ? String(/^(1|t|true)$/i.test(first.value)) : texts.map(({ value }) => value).join(),
  };
}

/** Undefined where it cannot be told. */
export function isOn(node: NodeConfig, name: string): boolean | undefined {
  const setting = settingOf(node, name, 'false');
  return setting.known ? setting.value === 'true' : undefined;
}

/** k3s-ansible's sample token reads as a placeholder, but works, and is often left in. */
export function isRealToken(token: string): boolean {
  return token === 'changeme!' || !isUnfilled(token, 'secret');
}

/** A full token is `K10<hash>::<user>:<password>`, and the password alone does as well. */
export function passwordOf(node: NodeConfig): Fact<string> {
  return mapFact(settingOf(node, 'token'), (token) =>
    !isRealToken(token) ? undefined : token.replace(/^K10[\da-f]*::[^:]*:/, ''),
  );
}

/** Where the option that is in effect is named. */
export function placeOf(node: NodeConfig, name: string): Span {
  return node.options.findLast((option) => option.name === name)?.at ?? node.at;
}

/** The host and port that the node registers at. */
export function joinTargetOf(node: NodeConfig): (Known<string> & { readonly port: string }) | undefined {
  const server = settingOf(node, 'server');
  const [, host, port = '443'] =
    (server.known && /^(?:\w+:\/\/)?(\[[\da-f:.]+\]|[\w.-]+)(?::(\d+))?(?:\/|$)/i.exec(server.value)) || [];
  return server.known && host !== undefined
    ? { ...server, value: host.replace(/[[\]]/g, '').toLowerCase(), port }
    : undefined;
}

/** The names and addresses that a server's certificate holds, as far as its options show them. */
export function namesOf(node: NodeConfig): string[] {
  return ['node-ip', 'node-external-ip', 'node-name', 'advertise-address', 'bind-address', 'tls-san']
    .flatMap((name) => knownParts(node, name))
    .map(({ value }) => value.toLowerCase());
}
