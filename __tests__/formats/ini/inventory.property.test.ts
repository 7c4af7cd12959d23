import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { detailsOf, readInventory, readSettings } from '../../../src/ansible/index.js';
import { formatList, valueText } from '../../../src/ansible/listing.js';
import { spanOf } from '../../../src/core/diagnostic.js';
import { splitWords } from '../../../src/formats/shlex.js';
import { parsePythonLiteral } from '../../../src/formats/ini/python-literal.js';
import { Database } from '../../../src/workspace/database.js';
import { memoryWorkspace } from '../../../src/workspace/overlay.js';
import { SourceFile } from '../../../src/core/source-file.js';
import { toPlain } from '../../../src/core/value.js';
import { runs } from '../../support/properties.js';

const PIECES = [
  ...'[]{}(),:;=#"\'\\-+._ \t\n\n\n\r\u00a0\u2028\ufeff“é019abjex',
  ...'\n[a]\n \n[a:vars]\n \n[b:children]\n all [1:3] [a:c] :22 x= {{ }} 0x True \\u \\U hosts: children: vars: --- inventory'.split(
    ' ',
  ),
  '\n  ',
  '\n    ',
];
const soup = fc.array(fc.constantFrom(...PIECES), { maxLength: 40 }).map((pieces) => pieces.join(''));
const whole = (text: string) => ({ ...new SourceFile('hosts', text).span(0, text.length), text });

test('any text gives the same result twice, with every span inside the file', () => {
  fc.assert(
    fc.property(soup, fc.constantFrom('hosts', 'hosts.ini', 'hosts.yml'), (text, path) => {
      const [first, second] = [1, 2].map(() =>
        detailsOf(readInventory(new Database(memoryWorkspace({ [path]: text })), [path])),
      );
      expect(formatList(first!, false)).toBe(formatList(second!, false));
      const diagnostics = [...first!.notes.problems, ...first!.notes.refusals];
      const definitions = [...first!.allDefinitions()];
      const edits = diagnostics.flatMap(({ fix }) => fix?.edits ?? []);
      const spans = [...diagnostics, ...edits, ...definitions, ...first!.hosts.values(), ...first!.groups.values()].map(
        ({ at }) => spanOf(at),
      );
      const outside = [...spans, ...definitions.map(({ value }) => value)].filter(
        ({ file, start, end }) => start < 0 || end < start || end > file.text.length,
      );
      expect(outside).toEqual([]);
    }),
    runs(1500),
  );
});

test('any ansible.cfg names only paths inside the repository', () => {
  fc.assert(
    fc.property(soup, fc.constantFrom('', '../', '../../', '/', '~/'), (text, prefix) => {
      const { inventory } = readSettings(new SourceFile('a/ansible.cfg', `[defaults]\ninventory = ${prefix}${text}`));
      expect(inventory.filter((path) => /^(\/|\.\.(\/|$))/.test(path))).toEqual([]);
    }),
    runs(300),
  );
});

const printable = fc.string({ unit: fc.constantFrom(...'ab #"\'\\=,é{[') });

test('quoted words come back as they were', () => {
  fc.assert(
    fc.property(fc.array(printable), (words) => {
      const line = words.map((word) => `"${word.replace(/["\\]/g, '\\$&')}"`).join(' ');
      expect(splitWords(whole(line)).words.map(({ text }) => text)).toEqual(words);
    }),
    runs(300),
  );
});

test('data that JSON and Python write alike comes back as it was', () => {
  const { data } = fc.letrec((tie) => ({
    data: fc.oneof(
      { maxDepth: 3 },
      fc.integer(),
      printable,
      fc.array(tie('data'), { maxLength: 3 }),
      fc.dictionary(printable, tie('data'), { maxKeys: 3 }),
    ),
  }));
  fc.assert(
    fc.property(data, (value) => {
      const parsed = parsePythonLiteral(whole(JSON.stringify(value)));
      expect(typeof parsed === 'string' ? undefined : [toPlain(parsed), JSON.parse(valueText(parsed))]).toEqual([
        value,
        value,
      ]);
    }),
    runs(300),
  );
});
