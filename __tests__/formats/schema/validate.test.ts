import { describe, expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import { spanOf } from '../../../src/core/diagnostic.js';
import { validate } from '../../../src/formats/schema/index.js';
import { parseYaml } from '../../../src/formats/yaml/index.js';
import { LIMITS } from '../../../src/core/limits.js';
import { SourceFile, textOf } from '../../../src/core/source-file.js';
import { withUnknowns } from '../../../src/core/unknowns.js';

const ajv = new Ajv({ allErrors: true, verbose: true, messages: false, inlineRefs: false, strict: false });

function violations(schema, text, options?) {
  const [document] = parseYaml(new SourceFile('a.yml', text), 'go').documents;
  return validate(withUnknowns(document), ajv.compile(structuredClone(schema)), options);
}

/** Each violation as "kind [text that it sits on] message". */
function faults(schema, text, options?) {
  return violations(schema, text, options).map(({ kind, at, message }) => `${kind} [${textOf(spanOf(at))}] ${message}`);
}

function mended(schema, text) {
  const { safe, edits } = violations(schema, text)[0].fix;
  return [text.slice(0, edits[0].at.start) + edits[0].text + text.slice(edits[0].at.end), safe];
}

const closed = (properties, rest = {}) => ({ type: 'object', additionalProperties: false, properties, ...rest });
const key = (schema) => ({ properties: { a: schema } });

const SITE = {
  ...closed({
    name: { type: 'string' },
    old_name: { deprecated: true },
    network: closed({ plugin: { enum: ['calico', 'canal', ''] }, mtu: { type: 'integer' } }),
    hosts: { type: 'array', items: { $ref: '#/definitions/host' } },
  }),
  definitions: {
    host: closed(
      { address: { type: 'string' }, roles: { type: 'array' }, drain: { type: 'boolean' } },
      { required: ['address'] },
    ),
  },
};

describe('keys', () => {
  test.each([
    ['netwrok: {}', 'unknown-key [netwrok] "netwrok" is not a known key at the top level; did you mean "network"?'],
    ['mtu: 1', 'unknown-key [mtu] "mtu" is not a known key at the top level; it belongs under "network"'],
    ['network: {name: a}', 'unknown-key [name] "name" is not a known key in "network"; it belongs at the top level'],
    ['roles: []', 'unknown-key [roles] "roles" is not a known key at the top level; it belongs in an item of "hosts"'],
    ['old_nam: 1', 'unknown-key [old_nam] "old_nam" is not a known key at the top level'],
    ['constructor: 1', 'unknown-key [constructor] "constructor" is not a known key at the top level'],
    ['hosts:\n- roles: []\n  drain: true', 'missing-key [roles] an item of "hosts" has no "address"'],
    [
      'hosts:\n- adress: a',
      'unknown-key [adress] "adress" is not a known key in an item of "hosts"; did you mean "address"?',
    ],
  ])('%j', (text, expected) => expect(faults(SITE, text)).toEqual([expected]));

  test('an open mapping points at the slip for a required key', () => {
    expect(mended({ required: ['zone'] }, 'rack: 1\nZone: a')).toEqual(['rack: 1\nzone: a', false]);
  });

  test('a key is not renamed to one that is written too', () => {
    expect(violations(SITE, 'name: a\nName: b')).toMatchObject([{ suggestion: 'name', path: ['Name'] }]);
    expect(violations(SITE, 'name: a\nName: b')[0].fix).toBeUndefined();
  });

  test('keys with slashes and tildes are found', () => {
    expect(faults({ additionalProperties: { type: 'string' } }, 'a/b~c: [1]')).toEqual([
      'type [a/b~c] "a/b~c" must be text, but is a list',
    ]);
  });
});

describe('values', () => {
  test.each([
    [{ type: 'integer' }, 'a: 30s', 'type [30s] "a" must be a whole number, but is the text "30s"'],
    [{ type: ['array', 'null'] }, 'a:\n  b: 1', 'type [a] "a" must be a list, but is a mapping'],
    [{ type: 'string' }, 'a:', 'type [a] "a" must be text, but is empty'],
    [{ type: 'string', enum: ['x', 'y'] }, 'a: z', 'enum [z] "a" is "z", but must be "x" or "y"'],
    [{ type: 'string', enum: ['x'] }, 'a: [x]', 'type [a] "a" must be text, but is a list'],
    [{ minimum: 1 }, 'a: 0', 'range [0] "a" is 0, but must be at least 1'],
    [{ minItems: 1 }, 'a: []', 'range [a] "a" must not be empty'],
    [{ pattern: '^\\d+h$', examples: ['12h'] }, 'a: x', 'pattern [x] "a" is "x", but must be written like "12h"'],
    [{ uniqueItems: true }, 'a: [x, y, "x"]', 'other ["x"] "a" lists "x" twice'],
    [{ contains: { const: 'x' } }, 'a: [y, z]', 'other [a] "a" lacks an item that it must have'],
    [{ propertyNames: { pattern: '^x' } }, 'a: {z: 1}', 'pattern [z] "z" is not allowed as a key in "a"'],
    [{ not: { required: ['b', 'c'] } }, 'a: {b: 1, c: 1}', 'other [c] "a" must not have "b" and "c" together'],
    [{ dependencies: { b: ['c'] } }, 'a: {b: 1}', 'missing-key [a] "a" has no "c", which "b" needs'],
    [false, 'a: 1', 'other [a] "a" is not allowed here'],
  ])('%j refuses %j', (schema, text, expected) => expect(faults(key(schema), text)).toEqual([expected]));

  test.each([
    ['network: {plugin: "calcio"}', 'network: {plugin: "calico"}', false],
    ['network: {mtu: "1450"}', 'network: {mtu: 1450}', true],
    ['hosts: [{address: a, drain: "True"}]', 'hosts: [{address: a, drain: true}]', true],
    ['hosts: [{address: a, roles: etcd}]', 'hosts: [{address: a, roles: [etcd]}]', false],
    ['name: 1.20', 'name: "1.20"', false],
  ])('mends %j', (text, expected, safe) => expect(mended(SITE, text)).toEqual([expected, safe]));

  test.each([
    { type: 'integer' },
    { enum: ['hunter22'] },
    { pattern: '^x', examples: ['hunter22'] },
    { type: 'array' },
  ])('a secret that fails %j is not repeated', (schema) => {
    const found = violations({ properties: { password: schema } }, 'password: hunter2');
    expect(found).toHaveLength(1);
    const { message, help, fix, suggestion } = found[0];
    expect(JSON.stringify([message, help, fix?.edits[0].text, suggestion])).not.toContain('hunter');
  });
});

describe('alternatives and conditions', () => {
  const textOrHost = { anyOf: [{ type: 'string' }, { $ref: '#/definitions/host' }] };
  const byKind = {
    oneOf: [
      closed({ kind: { const: 'ssh' }, user: { type: 'string' }, port: { type: 'integer' } }),
      closed({ kind: { const: 'local' }, user: {}, port: {} }),
    ],
  };
  const conditional = { if: { properties: { mode: { const: 'a' } } }, else: { required: ['key'] } };
  const check = (schema, text) => faults({ ...key(schema), definitions: SITE.definitions }, `a: ${text}`);

  test.each([
    [textOrHost, '1', ['type [1] "a" must be text or a mapping, but is the number 1']],
    [textOrHost, '{drain: true}', ['missing-key [a] "a" has no "address"']],
    [{ anyOf: [{ const: 'x' }, { enum: ['y'] }] }, 'z', ['enum [z] "a" is "z", but must be "x" or "y"']],
    [{ anyOf: [{ required: ['b'] }, { required: ['c'] }] }, '{}', ['missing-key [a] "a" has no "b" or "c"']],
    [byKind, '{kind: ssh, port: x}', ['type [x] "port" must be a whole number, but is the text "x"']],
    [conditional, '{mode: b}', ['missing-key [a] "a" has no "key"']],
    [
      { allOf: [{ required: ['b'] }, { anyOf: [{ required: ['c'] }, { required: ['d'] }] }] },
      '{}',
      ['missing-key [a] "a" has no "b"', 'missing-key [a] "a" has no "c" or "d"'],
    ],
  ])('%j with %s', (schema, text, expected) => expect(check(schema, text)).toEqual(expected));

  test.each([
    [{ type: 'integer', enum: [1] }, '${X}'],
    [textOrHost, '{address: "${X}"}'],
    [byKind, '{kind: "${X}"}'],
    [conditional, '{mode: "${X}"}'],
    [{ uniqueItems: true }, '["${X}", "${Y}"]'],
    [{ contains: { const: 'x' } }, '[y, "${Y}"]'],
    [{ const: ['x'] }, '["${Y}"]'],
    [{ not: { properties: { b: { minLength: 3 } } } }, '{b: "${Y}"}'],
  ])('%j passes the unknown in %s', (schema, text) => expect(check(schema, text)).toEqual([]));

  test('an unknown value does not hide a fault beside it', () => {
    expect(check(conditional, '{mode: b, other: "${X}"}')).toHaveLength(1);
  });
});

describe('options', () => {
  test.each([
    ['nullIsAbsent', 'network:\nhosts:\n- {address: a, roles: ~}'],
    ['scalarsAreText', 'name: 1.20'],
    ['allowAnchorHolders', 'x-base: &base {a: 1}'],
  ])('%s', (option, text) => {
    expect(faults(SITE, text)).not.toEqual([]);
    expect(faults(SITE, text, { [option]: true })).toEqual([]);
  });

  test('with nullIsAbsent, an empty key may still be unknown or needed', () => {
    expect(faults(SITE, 'extra:\nhosts:\n- address:', { nullIsAbsent: true })).toEqual([
      'unknown-key [extra] "extra" is not a known key at the top level',
      'missing-key [address] "address" has no value',
    ]);
  });
});

test('no more faults are reported than the limit', () => {
  const text = `[${'1,'.repeat(LIMITS.violations + 5)}]`;
  expect(violations({ items: { type: 'string' } }, text)).toHaveLength(LIMITS.violations);
});
