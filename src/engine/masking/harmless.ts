import { isIP } from 'node:net';
import { didYouMean } from '../../core/suggest.js';
import { fields, words } from '../../formats/schema/compiled/vocabulary.js';
import { lazy } from '../../core/collections.js';

/** The hosts, groups, nodes, pools and Kubernetes objects of a repository. */
export type Names = ReadonlySet<string>;

const knownWords = lazy(() => new Set(words.split(' ')));
const constrainedFields = lazy(() => new Set(fields.split(' ')));

/** The last word of a key whose value names something. */
const NAMING_WORD =
  /(?:^|[_.-]|(?<=[a-z])(?=[A-Z]))(?:[hH]ostname|[nN]ame(?:space)?|[hH]ost|[gG]roup|[rR]ole|[nN]ode|[uU]ser|[kK]ind|[tT]ype|[mM]ode|[pP]lugin|[iI]nterface|iface|[vV]ersion|[lL]abel|[tT]aint|[tT]ag|[pP]ool|[iI]mage|[pP]ath|[fF]ile|[dD]ir|[rR]esource|[cC]omponent|[bB]ase|[cC]lass|[zZ]one|[rR]egion|[dD]omain|[aA]ddress(?:e)?|[pP]ort|[bB]ranch|[sS]elector|[pP]laybook|[tT]ask|children|notify|listen|delegate_to|override|disable|src|dest|app|identifier|ip|communitie)s?$/;
/** As the end of a longer key, these say nothing. */
const NAMING_KEY = /^(?:register|loop_var|index_var|chart|existingClaim)$/;
const FREE_TEXT_FIELD = /^(?:values?|data|key|env|id)$|args$/i;

/** Whether the values of this key are names, choices or numbers. */
export function takesNames(key: string): boolean {
  return NAMING_WORD.test(key) || NAMING_KEY.test(key) || (constrainedFields().has(key) && !FREE_TEXT_FIELD.test(key));
}

const CHANGE_OF_CASE = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;

function partsOf(text: string): string[] {
  return text
    .split(/[-_.]+/)
    .flatMap((part) => (knownWords().has(part.toLowerCase()) ? part : part.split(CHANGE_OF_CASE)))
    .filter(Boolean);
}

const PLAIN_PART =
  /^(?:\d{0,5}[a-z]{0,3}|[a-z]{1,16}(?:\d{1,4}(?:[a-z]\d{0,2}){0,2})?|[a-z]{3,10}[24][a-z]{3,10}|[A-Z][a-z]{2,15}|[A-Z]\d|v\d(?:alpha|beta)\d)$/;
const UNPRONOUNCEABLE = /[^aeiouy\d]{6}|[aeiou]{4}/i;
const LONGEST_NAME = 100;

function isKnownPart(part: string): boolean {
  return (
    /^\d{0,4}$/.test(part) || [part.toLowerCase(), part.replace(/\d\d?$/, '')].some((word) => knownWords().has(word))
  );
}

function isMadeOf(text: string, accepts: (part: string) => boolean): boolean {
  if (text.length > LONGEST_NAME || !/^[\w.-]*$/.test(text)) return false;
  const parts = partsOf(text);
  // Random text in mixed case falls into scraps, each of which could pass for a word.
  const isScraps = /[a-z\d][A-Z]/.test(text) && parts.length * 3 > text.length;
  return !isScraps && parts.every(accepts);
}

/** Written as people write names, and not as generated secrets are. By itself this does not make text harmless. */
export function readsAsName(text: string): boolean {
  return isMadeOf(text, (part) => (PLAIN_PART.test(part) && !UNPRONOUNCEABLE.test(part)) || isKnownPart(part));
}

function isKnownWords(text: string): boolean {
  return isMadeOf(text, isKnownPart) && !/^[\d_-]{6,}$|(?:pass(?:word)?|secret|admin|root)[-_.]?\d/i.test(text);
}

const NUMBER =
  /^[-+~<>^]?\d{1,5}(?:\.\d{1,3})?(?:[kKMGT]i?[bB]?|[mg]b?|[mnu]s|[shdwy%]|min|sec)?$|^(?:\d{1,4}[hms]){2,3}$|^\d{1,5}[-:]\d{1,5}$/;
const VERSION =
  /^[~^<>]?[vV]?\d{1,4}(?:\.(?:\d{1,4}|[x*])){1,4}\.?(?:[-+~][a-z]{0,10}[\d.]{0,6}(?:[rs][\d.]{1,3})?){0,3}$/;
/** Mistyped addresses too, since findings are about those. */
const IPV4_LIKE = /^\d{1,4}(?:\.{1,2}[\dxXO*]{0,4}){2}[\d.:/*xX-]{0,40}$/;
const IPV6_LIKE = /^[\da-f:]*::[\da-f:./-]*$/i;
const CODE_POINT = /^U\+[\dA-F]{4,5}$/;
const DATE = /^\d{4}-\d\d-\d\d(?:T[\d:.+Z-]{5,20})?$/;

export function isAddress(text: string): boolean {
  return IPV4_LIKE.test(text) || text.split('-').every((end) => IPV6_LIKE.test(end) || isIP(end.replace(/\/\d+$/, '')));
}

/** A DNS name or a file's name. */
function isDotted(text: string): boolean {
  const ending = /\.([a-z][a-z\d]{0,11})\.?$/.exec(text)?.[1];
  return (
    ending !== undefined &&
    (ending.length <= 3 || knownWords().has(ending) || text.split('.').length > 2) &&
    readsAsName(text.replace('*', ''))
  );
}

function isPath(text: string): boolean {
  // Base64 may end in a slash, so that alone makes no path.
  if (/^[A-Za-z\d]+\/$/.test(text) && /[A-Z\d]/.test(text)) return isKnownWords(text.slice(0, -1));
  const steps = text.replace(/^~/, '').replaceAll('*', '').split('/');
  return steps.length > 1 && steps.every((step) => readsAsName(step) || VERSION.test(step));
}

/** An acronym is no sign of a secret in the name of a YAML file or a template, or of a folder of variables. */
function isSourcePath(text: string): boolean {
  const plain = text.replace(/(?<![^-_./])[A-Z]{2,6}(?![^-_./])/g, (acronym) => acronym.toLowerCase());
  return /\.(?:ya?ml|j2)$|(?:^|\/)(?:host|group)_vars\//.test(text) && (isPath(plain) || isDotted(plain));
}

function isMount(text: string): boolean {
  return text.startsWith('/') && text.split(':').every((part) => isPath(part) || isKnownWords(part));
}

function isLogin(text: string, names: Names): boolean {
  const [, user, host = ''] = /^([a-z][a-z-]*)@([\w.-]+)(?::\d{1,5})?$/.exec(text) ?? [];
  return user !== undefined && isKnownWords(user) && (names.has(host) || isDotted(host) || isAddress(host));
}

/** A URL with a user or a query is never harmless, and its last step may be a webhook's secret. */
function isUrl(text: string, names: Names): boolean {
  const [, host, path = ''] = /^[a-z][a-z\d+]{1,11}:\/\/([^/@?]*)(\/[^@?]*)?$/.exec(text) ?? [];
  if (host === undefined || !(readsAsName(host.replace(/:\d{1,5}$/, '')) || isHarmless(host, names))) return false;
  const last = path.slice(path.lastIndexOf('/') + 1);
  return path === '' || (isPath(path) && isHarmless(last, names));
}

/** An image and its tag, a host and its port, or a group and its section. */
function isTagged(text: string, names: Names): boolean {
  const [, name, tag = '', rest = ''] = /^([^:@]+):([\w.+-]+)(\/[^@]*)?(?:@sha256:[\da-f]{64})?$/.exec(text) ?? [];
  if (name === undefined || (rest !== '' && !isHarmless(rest, names))) return false;
  if (VERSION.test(tag) || /^(?:latest|stable|vars|children|hosts|No[A-Z]\w{5,8})$/.test(tag))
    return readsAsName(name) || isHarmless(name, names);
  if (/^\d{2,5}$/.test(tag) && isKnownWords(name)) return !/^(?:admin|root|user)/i.test(name);
  return (
    (NUMBER.test(tag) || isKnownWords(tag)) && (names.has(name) || isDotted(name) || isPath(name) || isAddress(name))
  );
}

/** As Traefik names a middleware. */
function isFromProvider(text: string): boolean {
  const name = /^([^@]+)@kubernetes[a-z]{0,7}$/.exec(text)?.[1];
  return name !== undefined && readsAsName(name);
}

function isMisspeltBoolean(text: string): boolean {
  return text.length <= 6 && didYouMean(text, ['true', 'false'], 1) !== undefined;
}

/** Whether one word is harmless, whatever key it stands under. */
export function isHarmless(word: string, names: Names): boolean {
  if (word.length > LONGEST_NAME * 3) return false;
  if (!/[\p{L}\p{N}]/u.test(word)) return word.length <= 4 || new Set(word).size <= 2;
  return (
    [NUMBER, VERSION, DATE, CODE_POINT].some((shape) => shape.test(word)) ||
    [isKnownWords, isAddress, isDotted, isPath, isSourcePath, isMisspeltBoolean].some((test) => test(word)) ||
    isUrl(word, names) ||
    isMount(word) ||
    isFromProvider(word) ||
    isLogin(word, names) ||
    isTagged(word, names) ||
    names.has(word)
  );
}

/** Whether a word is a typo of one that we know, or of a name in the repository. */
export function isTypo(word: string, names: Names): boolean {
  const isNear = (text: string, others: Iterable<string>): boolean =>
    text.length > 3 &&
    [...others].some(
      (other) => Math.abs(other.length - text.length) <= 1 && didYouMean(text, [other], 1) !== undefined,
    );
  if (!readsAsName(word)) return false;
  return isMadeOf(word, (part) => isKnownPart(part) || isNear(part.toLowerCase(), knownWords())) || isNear(word, names);
}
