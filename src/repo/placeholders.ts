import { written, type Known } from '../core/fact.js';
import { isSecretName } from '../core/secrets.js';
import { markUnknown } from '../core/unknowns.js';
import { walk, type Value } from '../core/value.js';
import { defineNotes } from '../workspace/query.js';

/** Text that a person was meant to replace, such as `<IP1>`. The value is that text alone. */
export type Placeholder = Known<string>;

/** Systems note the placeholders of their files here, and leave those values out of their other rules. */
export const placeholders = defineNotes<Placeholder>('placeholders');

const IN_BRACKETS = /(?<![\w(?])<[A-Za-z][\w .:-]{0,60}>/;
/** Text in which angle brackets are syntax: markup, mail addresses, here-documents, several lines. */
const OTHER_USE = /<\/|\/>|@|<<|\n./;
/** A whole value that asks to be replaced, or a range with `x` for a number. */
const WHOLE_VALUE =
  /^(?:(?:CHANGE|REPLACE)[_-]?(?:ME|THIS)\w*|TODO|FIXME|TBD|YOUR_[A-Z\d_]+|(?=.*[xX])(?:[\dxX]{1,3}\.){3}[\dxX]{1,3}\/[\dxX]{1,2})$/;
/**
 * A word that a script replaces, alone or as one part of a name: `_DOMAIN_`, `__IP__`, `$IP`, `@IP@` or `%IP%`.
 * Not so `$HOME/.ssh`, which people expect the installer to expand.
 */
const SCRIPT_MARK =
  /(?:^|[.:/,])(?:_{1,2}[A-Za-z]\w{0,60}_|\$[A-Z][A-Z\d_]{0,60}(?!\/\D)|([@%]{1,2})[A-Za-z]\w{0,60}\1)(?:$|[.:/,])/;

export function placeholderIn(text: string): string | undefined {
  if (!text.includes('<')) return WHOLE_VALUE.exec(text)?.[0];
  return OTHER_USE.test(text) ? undefined : IN_BRACKETS.exec(text)?.[0];
}

/** Whether a person or a script has yet to put the real value here. No rule judges such text. */
export function isUnfilled(text: string): boolean {
  return SCRIPT_MARK.test(text) || placeholderIn(text) !== undefined;
}

/** The placeholders in the values beneath `root`, which is called `rootName`; comments and keys are not searched. */
export function findPlaceholders(root: Value, rootName = ''): Placeholder[] {
  const found: Placeholder[] = [];
  walk(root, (value, entry) => {
    const text = value.kind === 'string' ? placeholderIn(value.value) : undefined;
    if (text === undefined) return;
    const name = String(entry?.key.value ?? rootName);
    // CHANGEME is the usual way to keep a secret out of a repository.
    if (text.startsWith('<') || !isSecretName(name)) found.push(written(name, text, value));
  });
  return found;
}

/** The same tree with each placeholder or mark made unknown, so that no other rule speaks of it. */
export function withoutPlaceholders(root: Value): Value {
  return markUnknown(root, (text) => (isUnfilled(text) ? 'template' : undefined));
}
