import { textOf } from '../../core/source-file.js';
import { entryAt } from '../../core/value.js';
import { defineFileSearch } from '../../repo/scan.js';
import { defineQuery } from '../../workspace/query.js';
import { documentOf } from '../playbooks/files.js';
import { playbookIndex, type VariableRead } from '../playbooks/index.js';
import { filesByTopLevelKey } from '../playbooks/top-level-keys.js';
import type { Gap } from './gaps.js';
import type { Evidence, Inquiry } from './inquiry.js';
import { isPluralOf, isTypoOf } from './near-names.js';

// Evidence of the right name where its definition is encrypted or kept out of git.

const SAMPLE = /(?:^|[/._-])(?:sample|example)\.ya?ml$|\.ya?ml[._-](?:sample|example|dist|template)$/;
const KEY_AFTER = /^(?:\.|\[['"])(\w+)/;
const FEWEST_USUAL_READS = 3;

const samples = defineFileSearch('samples of variables', (path) => SAMPLE.test(path));
export const samplesByKey = defineQuery('samples by variable', (db) => filesByTopLevelKey(db.get(samples)));

const isUnknown = ({ db, name, catalogue }: Inquiry): boolean =>
  !catalogue.isSetAnywhere(name) && !db.get(samplesByKey).has(name);

export function nameInSample(inquiry: Inquiry): Evidence | undefined {
  const { db, name } = inquiry;
  if (!isUnknown(inquiry)) return undefined;
  for (const [meant, [file]] of db.get(samplesByKey)) {
    const at = isTypoOf(name, meant) && !isPluralOf(name, meant) && entryAt(documentOf(file), meant)?.key;
    if (at)
      return {
        says: `; did you mean ${meant}?`,
        advice: 'Use one name in both places.',
        meant,
        related: [{ at, message: `The sample sets ${meant}` }],
      };
  }
  return undefined;
}

/** `network.domain`, where the variable is `network_domain`. */
export function dotForUnderscore(inquiry: Inquiry, { use, at }: Gap): Evidence | undefined {
  const { db, name, catalogue } = inquiry;
  if (use === undefined || !at.file.text.includes(`${name}.${use}`) || !isUnknown(inquiry)) return undefined;
  const isFlat = (key: string): boolean =>
    catalogue.settingsOf(`${name}_${key}`).length > 0 || db.get(samplesByKey).has(`${name}_${key}`);
  // A mapping from elsewhere is often copied into flat variables, key by key.
  const isCopied = catalogue.settingsOf(`${name}_${use}`).some(({ value }) => value.file === at.file);
  if (!isFlat(use) || isCopied) return undefined;
  return { says: `; did you mean ${name}_${use}?`, advice: `Write "_" in place of the dot in ${name}.${use}.` };
}

/** `network_domain`, where `network` is a mapping with that key, or other reads take it for one. */
export function underscoreForDot(inquiry: Inquiry): Evidence | undefined {
  const { db, name, catalogue } = inquiry;
  if (!isUnknown(inquiry)) return undefined;
  for (const { index: cut } of name.matchAll(/(?<=[^_])_(?=[a-z])/gi)) {
    const [holder, key] = [name.slice(0, cut), name.slice(cut + 1)];
    const meant = `${holder}.${key}`;
    const reads = db.get(playbookIndex).namesRead.has(holder) ? db.get(playbookIndex).readsOf(holder) : [];
    const isOfKey = ({ at: { file, end } }: VariableRead): boolean =>
      KEY_AFTER.exec(file.text.slice(end, end + key.length + 3))?.[1] === key;
    const setting = catalogue
      .settingsOf(holder)
      .map(({ value }) => entryAt(value, key))
      .find(Boolean);
    // A key that takes the flat variable's value is how a secret gets into a mapping.
    if (setting && textOf(setting.value).includes(name)) continue;
    const at = setting?.key ?? reads.find(isOfKey)?.at;
    if (at)
      return {
        says: `; did you mean ${meant}?`,
        advice: `Read ${key} as a key of ${holder}.`,
        meant,
        related: [{ at, message: `${meant} is ${setting ? 'set' : 'read'} here` }],
      };
  }
  return undefined;
}

const isIndexed = ({ at: { file, end } }: VariableRead): boolean => /[.[]/.test(file.text.charAt(end));

export function usualSpelling(inquiry: Inquiry): Evidence | undefined {
  const { db, name, catalogue } = inquiry;
  if (name.split('_').length < 3 || !isUnknown(inquiry)) return undefined;
  const index = db.get(playbookIndex);
  const [read, ...more] = index.readsOf(name);
  if (!read || more.length > 0) return undefined;
  for (const meant of index.namesRead) {
    if (!isTypoOf(name, meant) || catalogue.isSetAnywhere(meant)) continue;
    const usual = index.readsOf(meant);
    // One password and a list of them may well be two variables; two mappings hardly are.
    const isOther = isPluralOf(name, meant) && ![read, ...usual].every(isIndexed);
    if (usual[0] && usual.length >= FEWEST_USUAL_READS && !isOther)
      return {
        says: ` in any file that can be read, and other reads spell it ${meant}`,
        advice: 'Use one name in all places.',
        meant,
        related: [{ at: usual[0].at, message: `${meant} is read here` }],
      };
  }
  return undefined;
}
