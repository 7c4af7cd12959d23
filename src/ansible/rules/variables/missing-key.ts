import { groupBy } from '../../../core/collections.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { isSecretName } from '../../../core/secrets.js';
import { didYouMean } from '../../../core/suggest.js';
import { listOf, quote } from '../../../core/wording.js';
import { defineQuery } from '../../../workspace/query.js';
import { missingKeys, type Gap } from '../../variables/gaps.js';
import type { MissingKey } from '../../variables/reach.js';
import { changing, GROUP_VARS, play } from '../example.js';
import { factKeys, type FactKey } from './fact-keys.js';
import { distinctPlaces, otherReaders } from './wording.js';

const MOST_KEYS = 8;

/** A role may install the control machine's ansible.cfg from a template. */
const mayMerge = defineQuery('a template of ansible.cfg merges mappings', (db): boolean =>
  db.files.some(
    (path) => path.endsWith('ansible.cfg.j2') && /^hash_behaviour *= *merge/m.test(db.read(path)?.text ?? ''),
  ),
);

/** A role's default secrets only stand in for those of an encrypted file, which replaces the mapping whole. */
function isPlaceholderForVault({ container, holder, name, audiences }: Gap<MissingKey>): boolean {
  return (
    /(?:^|\/)defaults\//.test(container.file.path) &&
    [...holder.split('.'), name].some(isSecretName) &&
    audiences.every(({ inventory, hosts: [host] }) => host !== undefined && inventory.hasHiddenVariables(host))
  );
}

/** One fault for a read, however many values lack the key, and one for a value, however many keys it lacks. */
const lackedKeys = defineQuery('keys that values lack', (db) => {
  const gaps = db
    .get(missingKeys)
    .filter((gap) => gap.container.kind !== 'map' || !(db.get(mayMerge) || isPlaceholderForVault(gap)));
  const reads = groupBy(gaps, ({ at, holder, name }) => `${at.file.path}\0${holder}\0${name}`);
  const byValue = groupBy(reads.values(), ([{ container }]) => `${container.file.path}:${container.start}`);
  return [...byValue.values()].map(([first, ...others]): typeof first => [...first, ...others.flat()]);
});

const faults = defineQuery('keys that values and facts lack', (db) => [...db.get(lackedKeys), ...db.get(factKeys)]);

function ofFact({ at, holder, name, type, meant }: FactKey): Diagnostic {
  return {
    at,
    message: `${holder} ${type ? `is ${type}, so it ` : ''}has no key ${quote(name)}${meant ? `; did you mean ${quote(meant)}?` : ''}`,
    help: `The task fails with "has no attribute", or always takes its default. ${type === 'a list' ? 'Take one item, as with [0], or loop over the list.' : 'The setup module shows the keys of each fact.'}`,
    fix: meant === undefined || meant.includes('.') ? undefined : replaceWithin(at, name, meant, 'unsafe'),
    identity: `${holder} ${name}`,
  };
}

export default defineRule({
  id: 'ansible/missing-key',
  on: faults,
  severity: 'warning',
  summary: 'A mapping, a fact or a loop item has each key that a task or a template reads from it.',
  example: changing(GROUP_VARS, 'database:\n  host: db1\n', 'database:\n  host: db1\n  port: 5432\n', {
    'site.yml': play('web', 'debug: msg={{ database.port }}'),
  }),
  check(gaps, report) {
    if ('holder' in gaps) {
      report(ofFact(gaps));
      return;
    }
    const [{ at, name, holder, container }] = gaps;
    const names = [...new Set(gaps.map((gap) => gap.name))];
    // So many suggest `hash_behaviour = merge` in a setting that the files do not show.
    if (names.length > MOST_KEYS) return;
    const meant =
      container.kind === 'map' && names.length === 1 ? didYouMean(name, container.entries.keys()) : undefined;
    const lacking = distinctPlaces(gaps.map((gap) => gap.container));
    const subject = holder.replace(/^an /, 'An ');
    report({
      at,
      message:
        container.kind === 'map'
          ? `${subject} has no key ${listOf(names.map(quote), 'or', 3)}${meant === undefined ? '' : `; did you mean ${quote(meant)}?`}`
          : `${subject} is text, so it has no key ${quote(name)}`,
      help: `The task fails with "has no attribute" or "could not find key". Add the key, or give the read a default. A mapping replaces a weaker one whole; they are not merged.`,
      related: [...lacking.map((place) => ({ at: place, message: 'this value lacks the key' })), ...otherReaders(gaps)],
      fix: meant === undefined ? undefined : replaceWithin(at, name, meant, 'unsafe'),
      identity: `${holder} ${name}`,
      instances: names,
    });
  },
});
