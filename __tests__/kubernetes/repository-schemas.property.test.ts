import { expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { base, CHART, definition, FLUX_ROOT, helmRelease, shop } from '../../scripts/limits/objects.js';
import { SourceFile } from '../../src/core/source-file.js';
import { parseJson } from '../../src/formats/json/index.js';
import { checkAgainstSchema } from '../../src/kubernetes/shapes/validate.js';
import { expectSound, runs } from '../support/properties.js';
import { checkFiles } from '../support/rule-tester.js';

const key = fc.constantFrom('port', 'ports', 'name', 'c/d');
const scalar = fc.constantFrom('web', 'db', 0, 1.5, 80, true, null);
const { data } = fc.letrec((tie) => ({
  data: fc.oneof({ maxDepth: 3 }, scalar, fc.array(tie('data'), { maxLength: 3 }), fc.dictionary(key, tie('data'))),
}));

const SIMPLE = [
  ...['string', 'integer', 'number', 'object', 'array', ['null', 'boolean']].map((type) => ({ type })),
  ...[{}, { enum: ['web', 80] }, { const: 'db' }, { minimum: 1 }, { maximum: 1 }, { required: ['port'] }],
];

function schemas(leaves: unknown[], ofOne: string[], ofSeveral: string[]) {
  return fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(...leaves),
      fc.record(
        {
          properties: fc.dictionary(key, tie('schema')),
          additionalProperties: fc.oneof(fc.boolean(), tie('schema')),
          required: fc.uniqueArray(key, { maxLength: 2 }),
        },
        { requiredKeys: ['properties'] },
      ),
      ...ofOne.map((keyword) => tie('schema').map((inner) => ({ [keyword]: inner }))),
      ...ofSeveral.map((keyword) =>
        fc.array(tie('schema'), { minLength: 1, maxLength: 3 }).map((inner) => ({ [keyword]: inner })),
      ),
    ),
  })).schema;
}

const ajv = new Ajv({ strict: false, validateSchema: false, code: { optimize: false } });

/** Whether Ajv accepts each of the values, and whether we do. */
function verdicts(given: unknown, values: unknown[]) {
  const schema = JSON.parse(JSON.stringify({ allOf: [given], definitions: { port: { type: 'integer' } } }));
  const validator = ajv.compile(schema);
  ajv.removeSchema(schema);
  return values.map((plain) => {
    const [value] = parseJson(new SourceFile('values.json', JSON.stringify(plain, null, 1))).documents;
    return { ajv: validator(plain), ours: checkAgainstSchema(value, schema).length === 0 };
  });
}

const several = fc.array(data, { minLength: 5, maxLength: 5 });

test("with the keywords that we follow, a chart's schema gives Ajv's verdict", () => {
  const followed = schemas([...SIMPLE, { $ref: '#/definitions/port' }], ['items'], ['allOf', 'anyOf'])
    // A list or a mapping is never compared with the choices.
    .filter((schema) => !/enum|const/.test(JSON.stringify(schema)));
  fc.assert(
    fc.property(followed, several, (schema, values) => {
      for (const { ajv, ours } of verdicts(schema, values)) expect(ours).toBe(ajv);
    }),
    runs(200),
  );
});

test('with any keywords, values that Ajv accepts have no fault', () => {
  const others = [true, false, { pattern: '^w' }, { patternProperties: { '^p': {} }, additionalProperties: false }];
  const any = schemas([...SIMPLE, ...others], ['items', 'not', 'contains'], ['allOf', 'anyOf', 'oneOf', 'items']);
  fc.assert(
    fc.property(any, several, (schema, values) => {
      expect(verdicts(schema, values)).not.toContainEqual({ ajv: true, ours: false });
    }),
    runs(200),
  );
});

test('a malformed or circular schema, in a CRD or a chart, is checked to the end', async () => {
  const keywords = ['type', 'properties', 'required', 'items', 'enum', 'anyOf', '$ref', 'minimum', 'format'];
  const malformed = [
    ...keywords.flatMap((keyword) => [null, 7, 'port', [null], { port: 1 }].map((value) => ({ [keyword]: value }))),
    ...['#', '#/properties/port', '#/__proto__', '../other.json'].map(($ref) => ({ $ref })),
  ];
  const any = schemas([...SIMPLE, ...malformed], ['items'], ['allOf', 'anyOf']);
  await fc.assert(
    fc.asyncProperty(any, fc.dictionary(key, data), async (given, plain) => {
      const [schema, values] = [JSON.stringify(given), JSON.stringify(plain)];
      const files = {
        ...base('web', `${definition(`{ properties: { spec: ${schema} } }`)}---\n${shop('web', values)}`),
        ...FLUX_ROOT,
        ...CHART,
        'chart/values.schema.json': schema,
        'prod/shop.yaml': `${helmRelease('shop')}  values: ${values}\n`,
      };
      expectSound(await checkFiles(files), files);
    }),
    runs(60),
  );
});
