import { memoize } from './collections.js';
import type { SourceFile } from './source-file.js';
import { didYouMean } from './suggest.js';

// What is known to be secret, by name, place or shape. It errs towards hiding, and shapes fingerprints, so it may only grow.
// Reports hide more than this: see engine/masking.

export const MASK = '********';

const SECRET_WORD =
  /passw|passphrase|secret|token|credential|apikey|privatekey|^(pass|pwd|pw|psk|creds|pat|salt|htpasswd|dsn|webhook)$/;
/** A last word that makes the setting describe a secret and not hold one. */
const ABOUT_A_SECRET = new Set(
  'file files path dir name names namespace enabled ref ttl type mode length checking authentication encryption config login policy id user username'.split(
    ' ',
  ),
);
const NOT_A_SECRET_KEY = new Set(
  'public pub topology label host authorized dict sort partition primary foreign lookup cache'.split(' '),
);

/** Words that are often run together with another, as in `peerpass` and `privkey`. */
const SECRET_ENDING =
  /(?<!by|com|sur|tres|over|under|first|multi|one|single)pass$|.pwd?$|.psk$|(?:priv|auth|access|secret|enc|license|shared|master)key$|^(?:pin|passcode|bearer)$/;
const SECRET_KEY_INSIDE =
  /(?:^|_)(?:api|access|auth|encryption|private|license|signing|shared|master)_key_(?!size|bits|alg|usage|rotat)/;
const LONG_SECRET_WORDS = ['password', 'passwd', 'passphrase', 'secret', 'credentials'];

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
}

function isMisspeltSecret(word: string): boolean {
  if (/^(?:tokn|toekn|tokne|tken|toke|tocken|pas|passs|psas|pss)$/.test(word)) return true;
  return (
    /^[psc].{4,11}$/.test(word) &&
    didYouMean(word, LONG_SECRET_WORDS, word.length < 7 ? 1 : 2) !== undefined &&
    !/^(?:passed|passes|passive|secrecy|secured?)$/.test(word)
  );
}

export function isSecretName(name: string): boolean {
  const words = wordsOf(name);
  const [last, joined] = [words.at(-1) ?? '', words.join('_')];
  if (ABOUT_A_SECRET.has(last)) return joined.endsWith('secret_id');
  if (words.some((word) => SECRET_WORD.test(word) || isMisspeltSecret(word)) || words[0] === 'vault') return true;
  if (joined.endsWith('key_data') || SECRET_ENDING.test(last) || SECRET_KEY_INSIDE.test(joined)) return true;
  return /^keys?$/.test(last) && words.length > 1 && !NOT_A_SECRET_KEY.has(words.at(-2) ?? '');
}

/** A name such as `supplementary_addresses_in_ssl_keys` only sounds secret: the addresses under it are not. */
export function namesAddresses(name: string): boolean {
  return /keys$/i.test(name) && !isSecretName(name.slice(0, -'keys'.length));
}

/** Secrets that give themselves away. Each pattern's one group is the secret. */
const SHAPES = [
  /:\/\/[^\s/:@]{0,200}:([^\s/]{1,200})@/dg,
  /:\/\/[^\s/:]{0,200}:(?!\d{1,5}\/)([^\s"']{1,200})@/dg,
  /\bhttps?:\/\/(?!git@)([^\s/:@{$]{1,200})@(?![^\s/]*@)/dg,
  /(\${1,2}(?:apr1|2[aby])\${1,2}[^\s"']{8,})/dg,
  /\{\{\s*["']([^"']{1,200})["']\s*\|\s*(?:password_hash|hash|b64encode|vault)\b/dg,
  /["']?name["']?: ?["']?\w{0,60}(?:PASS|SECRET|TOKEN|KEY)\w{0,20}["']?, ?["']?value["']?: ?([^}]{1,200})/dg,
  /--[a-z-]{0,30}(?:token|password|secret)["']?,\s*([^\s,\]]{1,200})/dg,
  /\b(?:auth|stringData)["']?: ?(?!\{\{)(\{[^}]{1,200}|[^\s{}"',]{1,200}(?=\s?[,}]))/dg,
  /\bsshpass\s+-p\s*(\S+)/dg,
  /\b(?:Bearer|Basic) ([\w.~+/=-]{12,})/dg,
  /\b((?:gh[pousr]_|github_pat_|glpat-|xox[abp]-|AKIA|tskey-|eyJ)[\w.-]{16,})/dg,
  /\b(K10[\da-f]{64}::\S+)/dg,
  /(?<![\w.-])((?=[a-z.]{0,22}\d)[a-z\d]{6}\.[a-z\d]{16})(?![\w.-])/dg,
  /(?<![\w$])(\$(?:[156y]|2[aby]|apr1)\$\S{8,})/dg,
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----(.+)/dg,
  // A line of base64, but not a path in small letters.
  /^\s*(?![a-z]+\/[a-z/]*\s*$)([A-Za-z\d+/]{40,}={0,2})\s*$/dg,
];
const ANY_SHAPE = new RegExp(SHAPES.map(({ source }) => source).join('|'));
/** A name and what separates it from its value. A space will do after a flag, or where the colon was forgotten. */
const NAME_AND_SEPARATOR = /(?<![\w.-])([\w.-]{1,100})(?:["']?\s{0,40}(?:=|:)\s*|(\s+))/g;
const NEXT_PAIR = /\s[\w.-]{1,100}=|,\s*["']?[\w.-]{1,100}["']?\s?[:=]\s/;
const NEXT_FLAG = new RegExp(`\\s--[a-z]|${NEXT_PAIR.source}`);
const NO_SECRET =
  /^(["']{2}|null|~|true|false|yes|no|(?:children|vars|hosts)\]|\{\}|\[\]|[|>][-+\d]*|!vault.*|["']?\{\{[^"']*\}\}["']?|["']?\$\{\w+\}["']?)?,?$/i;
const SECRET_DOCUMENT = /^([ -]*)kind:\s*["']?Secret\b/gm;

/** Offsets within a line; the end is exclusive. */
export type Stretch = readonly [start: number, end: number];

function valueFrom(line: string, start: number, endsAt?: RegExp): Stretch[] {
  const rest = line.slice(start).trimEnd();
  const quoted = /^(["']).*?\1(?=[\s,}]|$)/.exec(rest)?.[0].length ?? 0;
  const next = endsAt ? rest.slice(quoted).search(endsAt) : -1;
  const value = next < 0 ? rest : rest.slice(0, quoted + next);
  return NO_SECRET.test(value.replace(/(^|\s)#\s.*/, '').trim()) ? [] : [[start, start + value.length]];
}

function secretShapesIn(line: string): Stretch[] {
  if (!ANY_SHAPE.test(line)) return [];
  return SHAPES.flatMap((shape) =>
    [...line.matchAll(shape)].flatMap(({ indices }) => (indices?.[1] ? [indices[1]] : [])),
  );
}

/** A variable on a host line, with a space where its equals sign should be. */
function lostItsEquals(name: string, line: string): boolean {
  return name.includes('_') && /^\s*[\w.[\]-]+\s+[a-z]\w+[= ]/.test(line) && !/:\s|\{[{%]/.test(line);
}

function secretsInLine(line: string): Stretch[] {
  if (!/[\s=:]/.test(line)) return secretShapesIn(line);
  const found: Stretch[] = [];
  const opening = line.search(/[^\s#-]/);
  for (const match of line.matchAll(NAME_AND_SEPARATOR)) {
    const [whole, name = '', blank] = match;
    const opensLine = match.index <= opening;
    if (
      match.index < (found.at(-1)?.[1] ?? 0) ||
      (blank && !opensLine && !name.startsWith('--') && !lostItsEquals(name, line)) ||
      !isSecretName(name)
    )
      continue;
    const start = match.index + whole.length;
    // A host called "vault-1" or "token-server" is followed by its variables, not by a secret.
    if (blank && /^[\w.-]+=./.test(line.slice(start, start + 100))) continue;
    found.push(...valueFrom(line, start, name.startsWith('--') ? NEXT_FLAG : opensLine ? undefined : NEXT_PAIR));
  }
  return [...found, ...secretShapesIn(line)];
}

/** Whether what is indented beneath this line is secret. */
function opensSecretBlock(line: string, secretIndents: ReadonlySet<number | undefined>): boolean {
  const name = /^[\s-]*["']?([\w.-]+)["']?\s*[:=]\s*(?:[|>][-+\d]*|!\w+.*|[[{]|<<.*)?\s*(?:#.*)?$/.exec(
    line.slice(0, 300),
  )?.[1];
  if (name === undefined) return false;
  // Hosts and groups are often called vault-something.
  if (isSecretName(/:\s*[|>]/.test(line) ? name : name.replace(/^vault/i, ''))) return !/^vault[-.]/i.test(name);
  return (
    name === 'stringData' || (name === 'data' && (secretIndents.has(0) || secretIndents.has(line.search(/[^\s-]/))))
  );
}

const MAY_HOLD_SECRET =
  /pas|ps[as]|pss|s[ec]{2}r|sere|to?c?[ke]|cred|key|pw|psk|pin|auth|bearer|hash|b64|pat\b|salt|dsn|webhook|vault|@|\$|data|[\w+/.-]{20}/i;

/** The secret stretches of each line that has any. */
const secretsByLine = memoize((file: SourceFile): ReadonlyMap<number, readonly Stretch[]> => {
  const found = new Map<number, Stretch[]>();
  const secretIndents = new Set([...file.text.matchAll(SECRET_DOCUMENT)].map(([, indent]) => indent?.length));
  let blockIndent = Infinity;
  let inKey = false;
  let valueIsSecret = false;
  for (let number = 1; number <= file.lineCount; number += 1) {
    const line = file.lineText(number);
    const indent = line.search(/\S/);
    if (indent < 0) continue;
    // A lone word below a secret's name is its value, even where the paste lost its indentation.
    const isStrayValue = blockIndent < Infinity && /^\s*[^\s:#[\]{}]+\s*$/.test(line) && !/^(---|EOF)/.test(line);
    if (isStrayValue) blockIndent = Math.min(blockIndent, indent);
    else if (indent < blockIndent || (indent === blockIndent && !line.startsWith('- ', indent))) blockIndent = Infinity;
    inKey &&= !line.includes('-----END');

    let stretches: Stretch[] = [];
    if (inKey || (isStrayValue && indent === blockIndent)) stretches = [[indent, line.length]];
    else if (blockIndent < Infinity || (valueIsSecret && /^\s*value\s*:/.test(line))) {
      stretches = valueFrom(line, /^[\s-]*(?:["']?[\w.-]+["']?\s*(?::(?:\s+|$)|=\s+))?/.exec(line)?.[0].length ?? 0);
    } else if (MAY_HOLD_SECRET.test(line)) {
      stretches = secretsInLine(line);
      if (opensSecretBlock(line, secretIndents)) blockIndent = line.search(/[^\s-]/);
    }
    if (stretches.length > 0) found.set(number, stretches);
    inKey ||= line.includes('PRIVATE KEY-----') && !line.includes('-----END');
    valueIsSecret = line.includes('name') && isSecretName(/^[\s-]*name\s*:\s*["']?([\w.-]+)/.exec(line)?.[1] ?? '');
  }
  return found;
});

export function secretsOnLine(file: SourceFile, line: number): readonly Stretch[] {
  return secretsByLine(file).get(line) ?? [];
}

export function lineHoldsSecret(file: SourceFile, line: number): boolean {
  return secretsOnLine(file, line).length > 0;
}

/** Whether a value, whatever its name, holds something that looks like a secret. */
export function textHoldsSecret(text: string): boolean {
  return text.includes('PRIVATE KEY-----') || text.split('\n').some((line) => secretsInLine(line).length > 0);
}

/** Text with stretches of it hidden. What follows one keeps its column. */
export function masked(text: string, secrets: readonly Stretch[]): string {
  let shown = '';
  let shownTo = 0;
  const textEnd = text.trimEnd().length;
  for (const [start, end] of secrets.toSorted(([left], [right]) => left - right)) {
    if (end <= shownTo) continue;
    const from = Math.max(start, shownTo);
    shown += text.slice(shownTo, from) + (end >= textEnd ? MASK : '*'.repeat(end - from));
    shownTo = end;
  }
  return shown + text.slice(shownTo);
}

/** For a name or an address: a stray `password=...` line becomes a host, and a URL may stand where an address should. */
export function maskedName(name: string): string {
  return MAY_HOLD_SECRET.test(name) ? masked(name, secretsInLine(name)) : name;
}

const ASSIGNMENT = /=(?<=(?<![\w.-])([\w.-]{1,100})=)([^\s"'{$<][^\s"\]]*)/dg;

/** For a sentence, in which a word such as "token" tells nothing: only `name=value` and telltale shapes are hidden. */
export function maskedProse(text: string): string {
  const assigned = [...text.matchAll(ASSIGNMENT)].flatMap(({ 1: name = '', 2: value = '', indices }) =>
    indices?.[2] && isSecretName(name) && !NO_SECRET.test(value) ? [indices[2]] : [],
  );
  return masked(text, [...assigned, ...secretShapesIn(text)]);
}
