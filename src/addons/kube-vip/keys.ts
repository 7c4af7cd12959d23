import { isDnsName } from '../../core/names.js';
import { didYouMean } from '../../core/suggest.js';

export interface Option {
  /** The first release of the provider that reads it. */
  readonly since: string;
  /** The values that mean what they say, where only some do. */
  readonly values?: readonly string[];
}

const GO_BOOLEANS = ['true', 'false', 'True', 'False', 'TRUE', 'FALSE', 't', 'f', 'T', 'F', '1', '0'];
const PLAIN_OPTIONS = new Map<string, Option>([
  ['search-order', { since: '0.0.8', values: ['desc', 'asc'] }],
  ['skip-end-ips-in-cidr', { since: '0.0.10', values: ['true', 'false'] }],
]);
/** A namespace, or `global`, follows each. */
const SCOPED_OPTIONS = new Map<string, Option>([
  ['allow-share', { since: '0.0.10', values: GO_BOOLEANS }],
  ['interface', { since: '0.0.10' }],
]);
const PREFIXES = ['cidr', 'range', ...SCOPED_OPTIONS.keys()];
const LONGEST_NAMESPACE = 63;

function isScope(text: string): boolean {
  const isNamespace = text.length <= LONGEST_NAMESPACE && !text.includes('.') && isDnsName(text);
  return isNamespace && (text.includes('-') || text.startsWith('global') || didYouMean(text, ['global']) === undefined);
}

export function optionOf(key: string): Option | undefined {
  return PLAIN_OPTIONS.get(key) ?? [...SCOPED_OPTIONS].find(([prefix]) => key.startsWith(`${prefix}-`))?.[1];
}

export function isKnownKey(key: string): boolean {
  return (
    PLAIN_OPTIONS.has(key) ||
    PREFIXES.some((prefix) => key.startsWith(`${prefix}-`) && isScope(key.slice(prefix.length + 1)))
  );
}

/** The key that an unknown one was most likely meant to be. */
export function keyMeantBy(key: string): string | undefined {
  const tidy = key.toLowerCase().replace(/[_. ]/g, '-');
  const [first = '', ...rest] = tidy.split('-');
  const candidates = [
    didYouMean(key, [...PLAIN_OPTIONS.keys(), ...PREFIXES.map((prefix) => `${prefix}-global`)]),
    tidy,
    `${tidy}-global`,
    [...rest.slice(-1), first, ...rest.slice(0, -1)].join('-'),
    [didYouMean(first, PREFIXES), ...rest].join('-'),
  ];
  return candidates.find((candidate) => candidate !== undefined && isKnownKey(candidate));
}
