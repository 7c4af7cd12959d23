import { defineSubject } from '../finding/subject.js';
import { written, type Known } from '../source/fact.js';
import { markUnknown } from '../source/unknowns.js';
import { walk, type Value } from '../source/value.js';

/** A sample's stand-in that nobody replaced, such as `<IP1>`. The value is the stand-in alone. */
export interface Placeholder extends Known<string> {
  /** The installer certainly fails on it; false in a free-form name or a file that may be a sample. */
  readonly fatal: boolean;
}

/** Systems add the placeholders of their files here, and leave those values out of their other rules. */
export const placeholders = defineSubject<Placeholder>('placeholders');

const PLACEHOLDER = /(?<![\w(?])<[A-Za-z][\w .:-]{0,60}>/;
/** Text in which angle brackets are syntax: markup, mail addresses, here-documents, several lines. */
const OTHER_USE = /<\/|\/>|@|<<|\n./;

export function placeholderIn(text: string): string | undefined {
  return text.includes('<') && !OTHER_USE.test(text) ? PLACEHOLDER.exec(text)?.[0] : undefined;
}

/** The placeholders in the values beneath `root`; comments and keys are not searched. */
export function findPlaceholders(root: Value, isFatal: (name: string) => boolean): Placeholder[] {
  const found: Placeholder[] = [];
  walk(root, (value, entry) => {
    const text = value.kind === 'string' ? placeholderIn(value.value) : undefined;
    const name = String(entry?.key.value ?? '');
    if (text !== undefined) found.push({ ...written(name, text, value), fatal: isFatal(name) });
  });
  return found;
}

/** A word that a script replaces, such as `_DOMAIN_`, alone or as one part of a name. */
export const SCRIPT_MARK = /(?:^|[.:/])_{1,2}[A-Za-z]\w{0,60}_(?:$|[.:/])/;

/** The same tree with each placeholder or mark made unknown, so that no other rule speaks of it. */
export function withoutPlaceholders(root: Value): Value {
  return markUnknown(root, (text) =>
    placeholderIn(text) !== undefined || SCRIPT_MARK.test(text) ? 'template' : undefined,
  );
}
