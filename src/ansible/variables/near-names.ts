import { didYouMean, mayBeWithin } from '../../core/suggest.js';
import { CONNECTION_VARIABLES } from '../rules/connection-variables.js';

const MAGIC =
  `inventory_hostname inventory_hostname_short inventory_dir inventory_file hostvars group_names groups playbook_dir
  play_hosts role_name role_names role_path`.split(/\s+/);
/** Those that are long enough for a near miss to be a typo, with the real names that lie close to them. */
const FACTS =
  `all_ipv4_addresses all_ipv6_addresses architecture check_mode date_time default_ipv4 default_ipv6 distribution
  distribution_major_version distribution_minor_version distribution_release distribution_version hostname interfaces managed
  memtotal_mb os_family play_batch play_hosts play_hosts_all processor_cores processor_count processor_vcpus service_mgr
  virtualization_role virtualization_type`.split(/\s+/);
const BUILT_IN = [...MAGIC, ...FACTS.map((name) => `ansible_${name}`), ...CONNECTION_VARIABLES];

/** The names of two facts run together, and others that people guess. */
const BLENDS = [
  [/^ansible_os_(?=distribution|architecture$)/, 'ansible_'],
  [/^ansible_(?:distribution_)?family$/, 'ansible_os_family'],
  [/^ansible_(?=(?:inventory_hostname(?:_short)?|inventory_dir|playbook_dir|role_path|group_names|hostvars)$)/, ''],
  [/^inventory_host(?:_name)?$/, 'inventory_hostname'],
  [/^ansible_distribution_codename$/, 'ansible_distribution_release'],
  [/^ansible_(?:distro|distribution_name)$/, 'ansible_distribution'],
  [/^ansible_arch$/, 'ansible_architecture'],
] as const;

/** Words that make a name the counterpart of another, and no other spelling of it. */
const COUNTERPARTS = /^(?:vault|vaulted|secret|encrypted|default|defaults|extra|old|new|no|min|max|\w*\d\w*)$/;

/** Last words that say the same of a value. */
const SYNONYMS = [
  'version ver tag release',
  'dir directory folder path location root home',
  'file filename path',
  'host hostname server fqdn domain address addr ip',
  'url uri endpoint address',
  'user username owner login',
  'group groupname',
  'enabled enable active',
  'config conf cfg configuration settings',
  'options opts args flags params',
  'packages pkgs',
  'interface iface if',
  'repo repository',
  'email mail',
  'database db dbname',
].map((words) => words.split(' '));

/** "unmanaged" is no typo of "managed". */
const NEGATION = /(?<=^|_)(?:un|de|in|re|no)(?=[a-z]{4})/g;

const wordsOf = (name: string): string[] => name.toLowerCase().split('_').filter(Boolean);

/** The magic variable, fact or connection variable that a name is a typo of. */
export function builtInMeant(name: string): string | undefined {
  const blend = BLENDS.find(([pattern]) => pattern.test(name));
  if (blend) return name.replace(blend[0], blend[1]);
  const meant = didYouMean(name, BUILT_IN, 'variable');
  return meant === undefined ||
    (name.startsWith('ansible_') && !didYouMean(name, [meant], 1)) ||
    /^(?:group|group_name|hostvar|play_host)$/.test(name)
    ? undefined
    : meant;
}

export function isTypoOf(name: string, other: string): boolean {
  if (Math.abs(name.length - other.length) > 2 || !mayBeWithin(2, name, other)) return false;
  if (didYouMean(name, [other], 'variable') === undefined) return false;
  return name.replace(NEGATION, '') !== other.replace(NEGATION, '');
}

/** "db_app_password" for "app_db_password". The last word says what a value is, and "to" makes the order count. */
export function isReordered(name: string, other: string): boolean {
  if (name.length !== other.length || !mayBeWithin(0, name, other)) return false;
  const [ours, theirs] = [wordsOf(name), wordsOf(other)];
  const keepsEnd = ours.length > 2 && ours.at(-1) === theirs.at(-1) && !ours.includes('to');
  return keepsEnd && ours.toSorted().join() === theirs.toSorted().join();
}

export function isPluralOf(name: string, other: string): boolean {
  const singular = (text: string): string => text.replace(/e?s(?=_|$)|e(?=_|$)/g, '');
  return singular(name) === singular(other);
}

/** "etcd_version" for "etcd_tag", or "cert_name" for "cert". */
export function endingChange(name: string, other: string): 'synonym' | 'added' | undefined {
  if (!other.startsWith(name.slice(0, 3)) || /\W/.test(other)) return undefined;
  const [ours, theirs] = [wordsOf(name), wordsOf(other)];
  const stem = Math.max(ours.length, theirs.length) - 1;
  const endings = [...ours.slice(stem), ...theirs.slice(stem)];
  if (stem === 0 || ours.slice(0, stem).join() !== theirs.slice(0, stem).join()) return undefined;
  if (endings[0] === endings[1] || endings.some((word) => COUNTERPARTS.test(word))) return undefined;
  if (endings.length === 1) return 'added';
  return SYNONYMS.some((words) => endings.every((word) => words.includes(word))) ? 'synonym' : undefined;
}

/** How two names differ, if one edit of their words turns one into the other. */
export function wordChange(name: string, other: string): 'prefix' | 'word' | undefined {
  if (!other.toLowerCase().includes(name.slice(name.lastIndexOf('_') + 1).toLowerCase())) return undefined;
  const [ours, theirs] = [wordsOf(name), wordsOf(other)];
  const [short, long] = ours.length <= theirs.length ? [ours, theirs] : [theirs, ours];
  const differing = [...ours, ...theirs].filter((word) => !ours.includes(word) || !theirs.includes(word));
  if (short.length === 0 || differing.some((word) => COUNTERPARTS.test(word))) return undefined;
  if (
    long.length > short.length &&
    long.length <= short.length * 2 &&
    long.slice(-short.length).join() === short.join()
  )
    return 'prefix';
  if (long.length < 3 || long.length - short.length > 1) return undefined;
  // The last word says what a value is: a port is no other name for a host.
  const isReordered = differing.length === 0;
  const keepsEnds = short[0] === long[0] && short.at(-1) === long.at(-1);
  return isReordered || (keepsEnds && differing.length === (long.length === short.length ? 2 : 1)) ? 'word' : undefined;
}
