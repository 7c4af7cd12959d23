import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { FLUX_ROOT, object, settings, substituting } from '../../../scripts/limits/objects.js';
import { SourceFile } from '../../../src/core/source-file.js';
import { expand } from '../../../src/kubernetes/flux/envsubst.js';
import { expectSound, runs } from '../../support/properties.js';
import { checkFiles } from '../../support/rule-tester.js';

/** A value that names a variable, even its own, is not expanded again. */
const SET = { HOST: 'shop', EMPTY: '', SELF: '${SELF}', PATTERN: '$& $1' };
const at = new SourceFile('settings.yaml', '').span(0, 0);
const variables = {
  byName: new Map(Object.entries(SET).map(([name, text]) => [name, { text, at }])),
  isComplete: true,
};

/** What is written, what it becomes, and the name that it needs in vain. */
const PIECES: [string, string, string?][] = [
  ...['a', ' ', '}', '{', ':', '-', '$HOST', '\n'].map((text): [string, string] => [text, text]),
  ...Object.entries(SET).map(([name, text]): [string, string] => [`\${${name}}`, text]),
  ['$${HOST}', '${HOST}'],
  ['${HOST:=other}', 'shop'],
  ['${EMPTY:-other}', 'other'],
  ['${ABSENT:=}', ''],
  ['${ABSENT:=${HOST}}', 'shop'],
  ['${ABSENT}', '$(ABSENT)', 'ABSENT'],
  ['${EMPTY:=${ABSENT}}', '$(ABSENT)', 'ABSENT'],
];

test('each reference is filled in, whatever stands around it', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...PIECES)), (pieces) => {
      expect(expand(pieces.map(([written]) => written).join(''), variables)).toMatchObject({
        text: pieces.map(([, filled]) => filled).join(''),
        unset: pieces.flatMap(([, , name]) => name ?? []),
      });
    }),
    runs(500),
  );
});

test('any text in a variable, a key and a value is checked to the end', async () => {
  const scraps = [...'${}[]"\':#*&-1 \n', '${', '${A}', '${B}', '${C}', ':=', 'true', '\u{1f600}'];
  const text = fc
    .array(fc.constantFrom(...scraps, '${A}', '${A}'), { maxLength: 5 })
    .map((parts) => JSON.stringify(parts.join('')));
  await fc.assert(
    fc.asyncProperty(text, text, text, text, async (a, b, key, value) => {
      const files = {
        ...FLUX_ROOT,
        'prod/web.yaml': substituting('web'),
        'prod/settings.yaml': settings(`  A: ${a}\n  B: ${b}\n`),
        'web/page.yaml': `${object('v1', 'ConfigMap', 'page')}  labels: { team: "\${A}" }\ndata:\n  ${key}: ${value}\n`,
      };
      expectSound(await checkFiles(files), files);
    }),
    runs(60),
  );
});
