import type { UnknownReason } from './value.js';

export type TextKind = 'literal' | Exclude<UnknownReason, 'expression'>;

/**
 * What belongs in a place. The narrower that is, the more text stands out as not yet filled in.
 * `expanded` is any text in a file that goes through the shell or envsubst.
 */
export type Expected = 'text' | 'expanded' | 'name' | 'address' | 'secret';

type Sign = readonly [kind: Exclude<TextKind, 'literal'>, pattern: RegExp, ...only: Expected[]];

/** No tool is ever given these as they stand. */
const CERTAIN: readonly Sign[] = [
  ['encrypted', /^ENC\[|^VAULT;/],
  ['vault', /^\s*\$ANSIBLE_VAULT;/],
  ['template', /\{\{|\{%|%\{|<%/],
  ['environment', /\$\{|\$\(/],
  // References that the command line of 1Password, and vals, replace.
  ['environment', /^(?:op|ref\+\w+):\/\//],
  // Argo CD's Vault plugin.
  ['environment', /<path:[^#<>\s]{1,300}#[^<>]{1,200}>/],
];

const ANY_CERTAIN = new RegExp(CERTAIN.map(([, { source }]) => source).join('|'));

const IN_BRACKETS = /(?<![\w(?])<[A-Za-z][\w .:-]{0,60}>/;
/** Text in which angle brackets are syntax: markup, mail addresses, here-documents, several lines. */
const OTHER_USE = /<\/|\/>|@|<<|\n./;
/** A whole value that asks to be replaced, or a range with `x` or `*` for a number. */
const WHOLE_VALUE =
  /^(?:(?:CHANGE|REPLACE)[_-]?(?:ME|THIS)\w*|TODO|FIXME|TBD|YOUR_[A-Z\d_]+|(?=.*[xX*])(?:[\dxX*]{1,3}\.){3}[\dxX*]{1,3}\/[\dxX*]{1,2})$/;

/** An address or a version, of which a large inventory has tens of thousands. No sign fits one. */
const NUMBERS = /^\d{1,9}(?:\.\d{1,9}){0,3}$/;

/** The first that matches. */
const LIKELY: readonly Sign[] = [
  // `10.0.x.x` and `***`, but not the version `1.28.x`.
  ['redacted', /^(?!v\d|1\.\d+\.x$|.$)(?:.{0,99}\.)?(?:x{1,3}|\*{1,3})(?:\.\d+){0,3}(?:[:/]\d+)?$/i],
  ['redacted', /\.x{1,3}\b|\.\*|^x{1,3}\.[\dx]/i, 'address'],
  // What a public mirror, or a tool that cleans history, leaves in place of a part of a value.
  ['redacted', /(?<![A-Za-z])REDACTED(?![A-Za-z])|\*{3}REMOVED\*{3}|\[redacted\]/],
  // `_DOMAIN_`, `$IP`, `@IP@` or `%IP%`, alone or as a part of a name. People expect an installer to expand `$HOME/.ssh`.
  [
    'token',
    /(?:^|[.:/,])(?:_{1,2}[A-Za-z]\w{0,60}_|\$[A-Z][A-Z\d_]{0,60}(?!\/\D)|([@%]{1,2})[A-Za-z]\w{0,60}\1)(?:$|[.:/,])/,
  ],
  ['token', /__[A-Za-z]\w{0,80}__|^\{\w+\}|^\$[a-z_]\w*$/],
  ['token', /\$\w/, 'expanded'],
  ['token', /[$%{}<>[\]()*]|@\w{1,80}@|\.\.\.|placeholder|change.?me|replace.?me(?!nt)/i, 'name', 'address'],
  // Capitals that are not hexadecimal digits.
  ['token', /^_\w+_$|[A-Z]_[A-Z]|[A-Z]{2}[G-WYZ]|[G-WYZ][A-Z]{2}/, 'address'],
  ['placeholder', /[_@]|^[A-Z][A-Z\d-]*$/, 'address'],
  // References that a plugin or a webhook looks up in a store of secrets.
  ['token', /^~\w+:\S+~$|^>{0,2}(?:vault|bao):\S+#/, 'secret'],
  ['redacted', /^[x*.]+$|xxx|\*\*\*|\.\.\.|redacted|removed/i, 'secret'],
  ['placeholder', /^todo$|^your|^change[-_ ]?(?:me|this)|replace|(?:[-_ ]|token)here$/i, 'secret'],
  ['placeholder', /^\$\w+$|^[A-Z_-]+$|^[A-Z]+(?:_[A-Z\d]+)+$|^[[<{%@_].*[\]>}%@_]$/, 'secret'],
];

/** Why another tool will certainly replace this text before the installer sees it, if one will. */
export function unknownIn(text: string): Sign[0] | undefined {
  return ANY_CERTAIN.test(text) ? CERTAIN.find(([, pattern]) => pattern.test(text))?.[0] : undefined;
}

/** The opening of a whole file as age, PGP, OpenSSL, Strongbox or Ansible Vault leaves it. */
export const CIPHERTEXT =
  /^(?:-----BEGIN (?:AGE ENCRYPTED FILE|PGP MESSAGE)|U2FsdGVk|# STRONGBOX ENCRYPTED|\$ANSIBLE_VAULT;)/;

/** The part of the text that a person was meant to replace, such as `<IP1>`. */
export function placeholderIn(text: string): string | undefined {
  if (!text.includes('<')) return WHOLE_VALUE.exec(text)?.[0];
  return OTHER_USE.test(text) ? undefined : IN_BRACKETS.exec(text)?.[0];
}

/** Whether text is the real value and, if not, why. Add a new form to the tables above, never to a rule. */
export function classify(text: string, expected: Expected = 'text'): TextKind {
  if (NUMBERS.test(text)) return 'literal';
  const fits = ([, pattern, ...only]: Sign): boolean =>
    (only.length === 0 || only.includes(expected)) && pattern.test(text);
  return unknownIn(text) ?? (placeholderIn(text) ? 'placeholder' : (LIKELY.find(fits)?.[0] ?? 'literal'));
}

/** Whether the real value has yet to be put here, by a tool or a person. */
export function isUnfilled(text: string, expected?: Expected): boolean {
  return classify(text, expected) !== 'literal';
}

/** Whether a tool, and not a person, is to put the real value here. */
export function isSubstituted(text: string, expected?: Expected): boolean {
  return !['literal', 'placeholder', 'redacted'].includes(classify(text, expected));
}
