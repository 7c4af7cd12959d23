import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { spanOf } from '../../../src/core/diagnostic.js';
import { parseConfiguration, parseTfvars } from '../../../src/formats/hcl/index.js';
import { SourceFile } from '../../../src/core/source-file.js';
import { toPlain, valueAt, walk } from '../../../src/core/value.js';
import { runs } from '../../support/properties.js';
import { INVALID, VALID } from './tfvars-table.mjs';

const WORDS =
  'a = : , . ... ? => - ! * ( ) [ ] { } " \' \\ \\u ${ %{ ~} $$ <<E <<-E E # /* */ for in if endif null 1 1e variable type object optional \n \r é 😀';
const noise = fc.array(fc.constantFrom(' ', ...WORDS.split(' ')), { maxLength: 25 }).map((words) => words.join(''));
const samples = fc.constantFrom(
  'variable "a" {\n  type = map(object({ b = optional(list(string), []), c = tuple([bool]) }))\n}\n',
  ...Object.values({ ...VALID, ...INVALID }).map(([text]) => String(text)),
);
const damaged = fc.tuple(samples, fc.nat(), fc.nat(4), noise).map(([text, at, length, extra]) => {
  const start = at % text.length;
  return text.slice(0, start) + extra.slice(0, 6) + text.slice(start + length);
});
const texts = fc.oneof(
  noise,
  noise.map((text) => `a = ${text}`),
  noise.map((text) => `variable "a" {\n type = ${text}\n}\n`),
  damaged,
);

test('any text gives a document or problems, with every span inside the file', () => {
  fc.assert(
    fc.property(texts, (text) => {
      const file = new SourceFile('x.tfvars', text);
      const { documents, problems } = parseTfvars(file);
      expect(documents.length).toBe(problems.length > 0 ? 0 : 1);
      const spans = problems.flatMap(({ at, fix }) => [spanOf(at), ...(fix?.edits ?? []).map((edit) => edit.at)]);
      for (const document of documents) walk(document, (value) => void spans.push(value));
      spans.push(...(parseConfiguration(file)?.variables ?? []).map(({ at }) => at));
      expect(spans.filter(({ start, end }) => !(start >= 0 && start <= end && end <= text.length))).toHaveLength(0);
    }),
    runs(2000),
  );
});

const { value: values } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(true, false, null),
    fc.integer(),
    fc.string({ unit: fc.constantFrom(...'ab "\\\n#/*{}é😀') }),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.dictionary(fc.stringMatching(/^[a-z][a-z -]{0,5}$/), tie('value'), { maxKeys: 4, noNullPrototype: true }),
  ),
}));

test('a value written in JSON notation is read back', () => {
  fc.assert(
    fc.property(values, fc.nat(2), (value, indent) => {
      const file = new SourceFile('x.tfvars', `a = ${JSON.stringify(value, null, indent)}\n`);
      expect(toPlain(valueAt(parseTfvars(file).documents[0], 'a'))).toEqual(value);
    }),
    runs(300),
  );
});
