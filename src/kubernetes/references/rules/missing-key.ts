import { replaceWithin } from '../../../core/fix.js';
import { isUnfilled } from '../../../core/classify.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { itemsAt, stringAt, valueAt, type StringValue } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { APPLIED, deployment, objectText } from '../../object-examples.js';
import { containersOf, podTemplateOf, titleOf } from '../../objects.js';
import { keysOf } from '../keys.js';
import { idOf, type Reference } from '../names.js';
import { definitionsOf, scopes } from '../scopes.js';

/** The files that containers mount singly from a volume which holds all of the object's keys. */
function subPathsOf({ object, at }: Reference): StringValue[] {
  const template = podTemplateOf(object);
  const volume = itemsAt(template, 'spec', 'volumes').find((each) =>
    [stringAt(each, 'configMap', 'name'), stringAt(each, 'secret', 'secretName')].some((name) => name === at),
  );
  const name = stringAt(volume, 'name')?.value;
  if (name === undefined || valueAt(volume, 'configMap', 'items') || valueAt(volume, 'secret', 'items')) return [];
  return containersOf(template)
    .flatMap((container) => itemsAt(container, 'volumeMounts'))
    .flatMap((mount) => (stringAt(mount, 'name')?.value === name ? (stringAt(mount, 'subPath') ?? []) : []));
}

const WORDS = {
  key: ['key', `What reads it does not start, with "couldn't find key".`],
  file: ['key', 'An empty folder is mounted in place of the file.'],
  listener: ['listener', 'The route is not accepted, with "NoMatchingParent".'],
} as const;

const reading = (key: string): ExampleFiles =>
  deployment([
    'env:',
    '  - name: MODE',
    '    valueFrom:',
    '      configMapKeyRef:',
    '        name: web',
    `        key: ${key}`,
  ]);

export default defineRule({
  id: 'kubernetes/missing-key',
  on: scopes,
  severity: 'warning',
  summary: 'A key that is read from a ConfigMap or a Secret is one that it has, as is the listener that a route names.',
  example: {
    given: { ...APPLIED, 'web/settings.yaml': objectText('v1', 'ConfigMap', 'web', 'data:\n  mode: live\n') },
    wrong: reading('MODE'),
    right: reading('mode'),
  },
  check(scope, report) {
    for (const reference of scope.references) {
      const subPaths = [...subPathsOf(reference), ...reference.subPaths].filter(({ value }) =>
        /^\.?\w[\w.-]*$/.test(value),
      );
      const read = [...reference.keys, ...subPaths];
      const found = read.length === 0 || reference.isOptional ? [] : definitionsOf(reference, scope);
      const [first, keyLists] = [found[0], found.map(keysOf)];
      if (!first || keyLists.some(({ length }) => length === 0)) continue;
      const keys = [...new Set(keyLists.flat())];
      for (const at of read.filter(({ value }) => !keys.includes(value) && !isUnfilled(value))) {
        const meant = didYouMean(at.value, keys);
        const [what, symptom] =
          WORDS[reference.kind === 'Gateway' ? 'listener' : subPaths.includes(at) ? 'file' : 'key'];
        report({
          at,
          message: `${titleOf(reference)} has no ${what} ${quote(at.value)}`,
          help: `${symptom} ${meant === undefined ? `It has ${listOf(keys.map(quote))}.` : `Did you mean ${quote(meant)}?`}`,
          related: [{ at: first, message: 'It is defined here' }],
          fix: meant === undefined ? undefined : replaceWithin(at, at.value, meant, 'unsafe'),
          identity: `${idOf(reference)} ${at.value}`,
        });
      }
    }
  },
});
