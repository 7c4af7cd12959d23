import { expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { spanOf } from '../../../src/core/diagnostic.js';
import { parseJson } from '../../../src/formats/json/index.js';
import { validate } from '../../../src/formats/schema/index.js';
import { SourceFile } from '../../../src/core/source-file.js';
import { runs } from '../../support/properties.js';

const key = fc.constantFrom('a', 'b', 'c/d', '0');
const scalar = fc.constantFrom('x', 'y', '', 0, 1.5, true, null);
const { data, schema } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(tie('data'), { maxLength: 3 }),
    fc.dictionary(key, tie('data'), { noNullPrototype: true }),
  ),
  several: fc.array(tie('schema'), { minLength: 1, maxLength: 3 }),
  schema: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(
      true,
      false,
      { type: 'string' },
      { type: 'object' },
      { enum: ['x', 0] },
      { const: 'y' },
      { minLength: 1 },
      { uniqueItems: true },
      { required: ['a'] },
    ),
    fc.record(
      { properties: fc.dictionary(key, tie('schema')), additionalProperties: tie('schema') },
      { noNullPrototype: true },
    ),
    ...['items', 'contains', 'not', 'propertyNames'].map((keyword) =>
      tie('schema').map((inner) => ({ [keyword]: inner })),
    ),
    ...['anyOf', 'oneOf', 'allOf'].map((keyword) => tie('several').map((inner) => ({ [keyword]: inner }))),
    fc.record({ if: tie('schema'), then: tie('schema'), else: tie('schema') }),
  ),
}));

test('any schema draws a violation exactly where Ajv refuses the data, inside the file and the same each time', () => {
  const ajv = new Ajv({ allErrors: true, verbose: true, messages: false, strict: false });
  fc.assert(
    fc.property(schema, data, (given, plain) => {
      const text = JSON.stringify(plain, null, 1);
      const [value] = parseJson(new SourceFile('a.json', text)).documents;
      const validator = ajv.compile(JSON.parse(JSON.stringify({ allOf: [given] })));
      const found = validate(value, validator);
      expect(found.length === 0).toBe(validator(plain));
      expect(found.filter(({ at }) => spanOf(at).end > text.length)).toEqual([]);
      expect(validate(value, validator).map(({ message }) => message)).toEqual(found.map(({ message }) => message));
    }),
    runs(1000),
  );
});
