import { memoize } from '../source/collections.js';
import type { SourceFile } from '../source/source-file.js';

// Errs towards hiding: a masked neighbour costs a reader little, a repeated password a lot.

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

export function isSecretName(name: string): boolean {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
  const last = words.at(-1) ?? '';
  if (ABOUT_A_SECRET.has(last)) return false;
  if (words.some((word) => SECRET_WORD.test(word)) || words[0] === 'vault' || words.join('_').endsWith('key_data'))
    return true;
  return /^keys?$/.test(last) && words.length > 1 && !NOT_A_SECRET_KEY.has(words.at(-2) ?? '');
}

/** Secrets that give themselves away. Each pattern's one group is the secret. */
const SHAPES = [
  /:\/\/[^\s/:@]{0,200}:([^\s/]{1,200})@/dg,
  /\bsshpass\s+-p\s*(\S+)/dg,
  /\b(?:Bearer|Basic) ([\w.~+/=-]{12,})/dg,
  /\b((?:gh[pousr]_|github_pat_|glpat-|xox[abp]-|AKIA|tskey-|eyJ)[\w.-]{16,})/dg,
  /\b(K10[\da-f]{64}::\S+)/dg,
  /(?<![\w.-])((?=[a-z.]{0,22}\d)[a-z\d]{6}\.[a-z\d]{16})(?![\w.-])/dg,
  /(?<![\w$])(\$(?:[156y]|2[aby]|apr1)\$\S{8,})/dg,
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----(.+)/dg,
  /^\s*([A-Za-z\d+/]{40,}={0,2})\s*$/dg,
];
const ANY_SHAPE = new RegExp(SHAPES.map(({ source }) => source).join('|'));
/** A name and what parts it from its value. A blank will do after a flag, or where the colon was forgotten. */
const NAME_AND_SEPARATOR = /(?<![\w.-])([\w.-]{1,100})(?:["']?\s{0,40}(?:=|:)\s*|(\s+))/g;
const NEXT_PAIR = /\s[\w.-]{1,100}=|,\s*["']?[\w.-]{1,100}["']?\s?[:=]\s/;
const NEXT_FLAG = new RegExp(`\\s--[a-z]|${NEXT_PAIR.source}`);
const NO_SECRET =
  /^(["']{2}|null|~|true|false|yes|no|(?:children|vars|hosts)\]|\{\}|\[\]|[|>][-+\d]*|!vault.*|["']?\{\{[^"']*\}\}["']?|["']?\$\{\w+\}["']?)?,?$/i;
const SECRET_DOCUMENT = /^kind:\s*["']?Secret\b/m;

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

function secretsInLine(line: string): Stretch[] {
  const found: Stretch[] = [];
  const opening = line.search(/[^\s#-]/);
  for (const match of line.matchAll(NAME_AND_SEPARATOR)) {
    const [whole, name = '', blank] = match;
    const opensLine = match.index <= opening;
    if (
      match.index < (found.at(-1)?.[1] ?? 0) ||
      (blank && !opensLine && !name.startsWith('--')) ||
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
function opensSecretBlock(line: string, inSecretFile: boolean): boolean {
  const name = /^[\s-]*["']?([\w.-]+)["']?\s*[:=]\s*(?:[|>][-+\d]*|!\w+.*|[[{]|<<.*)?\s*(?:#.*)?$/.exec(
    line.slice(0, 300),
  )?.[1];
  if (name === undefined) return false;
  // Hosts and groups are often called vault-something.
  return (isSecretName(name) && !/^vault/i.test(name)) || (inSecretFile && /^(data|stringData)$/.test(name));
}

const MAY_HOLD_SECRET = /pass|secret|token|cred|key|pw|psk|pat\b|salt|dsn|webhook|vault|@|\$|data|[\w+/.-]{20}/i;

/** The secret stretches of each line that has any. */
const secretsByLine = memoize((file: SourceFile): ReadonlyMap<number, readonly Stretch[]> => {
  const found = new Map<number, Stretch[]>();
  const inSecretFile = SECRET_DOCUMENT.test(file.text);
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
      if (opensSecretBlock(line, inSecretFile)) blockIndent = line.search(/[^\s-]/);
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

function masked(text: string, secrets: readonly Stretch[]): string {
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

/** A line with its secrets hidden. What follows a secret keeps its column where the mask fits. */
export function maskedLine(file: SourceFile, line: number): string {
  return masked(file.lineText(line), secretsOnLine(file, line));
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
