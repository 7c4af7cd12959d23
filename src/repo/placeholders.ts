import { placeholderIn, type Expected } from '../core/classify.js';
import { written, type Known } from '../core/fact.js';
import { isSecretName } from '../core/secrets.js';
import { classified } from '../core/unknowns.js';
import { walk, type UnknownValue, type Value } from '../core/value.js';
import { defineNotes, type Db } from '../workspace/query.js';

/** Text that a person was meant to replace, such as `<IP1>`. The value is that text alone. */
export type Placeholder = Known<string>;

export const placeholders = defineNotes<Placeholder>('placeholders');

/** The values that no rule could judge, for the report. */
export const unknownValues = defineNotes<UnknownValue>('unknown values');

/** The placeholders in the values beneath `root`, which is called `rootName`; comments and keys are not searched. */
export function findPlaceholders(root: Value, rootName = ''): Placeholder[] {
  const found: Placeholder[] = [];
  walk(root, (value, entry) => {
    const isMarked = value.kind === 'unknown' && value.reason === 'placeholder';
    const text = placeholderIn(value.kind === 'string' ? value.value : isMarked ? (value.text ?? '') : '');
    if (text === undefined) return;
    const name = String(entry?.key.value ?? rootName);
    // CHANGEME is the usual way to keep a secret out of a repository.
    if (text.startsWith('<') || !isSecretName(name)) found.push(written(name, text, value));
  });
  return found;
}

export function notePlaceholders(db: Db, root: Value, rootName?: string): void {
  if (root.kind === 'string' && placeholderIn(root.value) === undefined) return;
  for (const found of findPlaceholders(root, rootName)) db.note(placeholders, found);
}

export function noteUnknowns(db: Db, root: Value): void {
  walk(root, (value) => {
    if (value.kind === 'unknown') db.note(unknownValues, value);
  });
}

/**
 * A parsed document as rules are to see it: without SOPS's record, and with all text that is not literal made unknown.
 * Its placeholders are reported, and its unknown values listed in the report.
 */
export function loadDocument(db: Db, parsed: Value, expected?: Expected): Value {
  const root = classified(parsed, expected);
  notePlaceholders(db, root);
  noteUnknowns(db, root);
  return root;
}
