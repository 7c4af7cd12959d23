import { isIP } from 'node:net';
import { re2 } from '../../formats/packages.js';
import { hasTemplate, spanWithin } from '../../formats/jinja/index.js';
import type { Span } from '../../core/source-file.js';
import type { Value } from '../../core/value.js';
import type { Host, Inventory } from '../inventory.js';

/** One part of a host pattern such as `web:&prod:!web[0]`. */
export interface PatternTerm {
  readonly operator: '' | '&' | '!';
  /** Without the operator and the subscript. */
  readonly name: string;
  readonly at: Span;
  readonly kind: 'name' | 'glob' | 'regex';
  /** The first and last position that it keeps, both inclusive. */
  readonly subscript: readonly [number, number] | undefined;
}

const LONGEST_TERM = 1000;
const SUBSCRIPT = /\[(?:(-?\d+)|(\d+)[:-](\d*))\]$/;

function termOf(text: string, locate: (name: string) => Span): PatternTerm {
  const operator = text.startsWith('&') ? '&' : text.startsWith('!') ? '!' : '';
  const rest = text.slice(operator.length);
  if (rest.startsWith('~')) return { operator, name: rest, at: locate(rest), kind: 'regex', subscript: undefined };
  const found = SUBSCRIPT.exec(rest);
  const name = found?.index ? rest.slice(0, found.index) : rest;
  const [, only, first, last] = found ?? [];
  const subscript =
    name === rest ? undefined : ([Number(only ?? first), Number(only ?? (last === '' ? -1 : last))] as const);
  return { operator, name, at: locate(name), kind: /[*?[]/.test(name) ? 'glob' : 'name', subscript };
}

/** The terms of a play's `hosts`, or nothing if a template decides them. */
export function patternTerms(hosts: Value): PatternTerm[] | undefined {
  if (hosts.kind === 'list') {
    const lists = hosts.items.map(patternTerms);
    return lists.every((terms) => terms !== undefined) ? lists.flat() : undefined;
  }
  if (hosts.kind !== 'string' || hasTemplate(hosts.value) || hosts.value.length > LONGEST_TERM * 100) return undefined;
  const text = hosts.value;
  const split = text.includes(',') || isIP(text) ? text.split(',') : text.match(/(?:[^\s:[\]]|\[[^[\]]*\])+/g);
  let offset = 0;
  const locate = (name: string): Span => {
    const start = text.indexOf(name, offset);
    offset = start + name.length;
    return spanWithin(hosts, { start, end: offset });
  };
  const terms = (split ?? []).map((term) => term.trim()).filter(Boolean);
  return terms.some((term) => term.length > LONGEST_TERM) ? undefined : terms.map((term) => termOf(term, locate));
}

function matcherOf({ name, kind }: PatternTerm): ((candidate: string) => boolean) | undefined {
  const wildcards: Readonly<Record<string, string>> = { '*': '.*', '?': '.', '[!': '[^' };
  const source =
    kind === 'regex'
      ? name.slice(1)
      : `${name.replace(/\[!|[*?.+(){}|^$\\]/g, (part) => wildcards[part] ?? `\\${part}`)}$`;
  try {
    const pattern = re2().RE2JS.compile(source);
    return (candidate) => pattern.matcher(candidate).lookingAt();
  } catch (error) {
    if (error instanceof re2().RE2JSException) return undefined;
    throw error;
  }
}

function hostsNamed(inventory: Inventory, term: PatternTerm): readonly Host[] | undefined {
  if (term.kind === 'name') {
    const host = inventory.hosts.get(term.name);
    return host ? [host] : inventory.hostsOf(term.name);
  }
  const matches = matcherOf(term);
  if (!matches) return undefined;
  const inGroups = [...inventory.groups.keys()].filter(matches).flatMap((group) => inventory.hostsOf(group));
  return [...new Set([...inGroups, ...[...inventory.hosts.values()].filter((host) => matches(host.name))])];
}

/** The hosts that a pattern selects, or nothing if that cannot be known. Ansible's implicit localhost is not among them. */
export function selectHosts(inventory: Inventory, hosts: Value): readonly Host[] | undefined {
  const terms = patternTerms(hosts);
  if (!terms) return undefined;
  const lists: Record<PatternTerm['operator'], (readonly Host[])[]> = { '': [], '&': [], '!': [] };
  for (const term of terms) {
    const named = hostsNamed(inventory, term);
    if (!named) return undefined;
    const [first = 0, last = -1] = term.subscript ?? [];
    lists[term.operator].push(term.subscript ? named.slice(first, last + 1 || undefined) : named);
  }
  if (terms.length === 1 && lists[''][0]) return lists[''][0];
  const required = lists['&'].map((list) => new Set(list));
  const excluded = new Set(lists['!'].flat());
  const chosen = lists[''].length > 0 ? [...new Set(lists[''].flat())] : inventory.hostsOf('all');
  return chosen.filter((host) => !excluded.has(host) && required.every((set) => set.has(host)));
}
