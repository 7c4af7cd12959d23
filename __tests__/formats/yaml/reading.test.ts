import { describe, expect, test } from '@jest/globals';
import { embeddedDocument, parseYaml, type Dialect } from '../../../src/formats/yaml/index.js';
import type { Encoding } from '../../../src/core/encoding.js';
import { LIMITS } from '../../../src/core/limits.js';
import { SourceFile, textOf, traceToFile } from '../../../src/core/source-file.js';
import { entryAt, stringAt, toPlain, valueAt } from '../../../src/core/value.js';

// The expected values are what ansible-core 2.20.3 and kubectl made of the same text.

function parse(text: string, dialect: Dialect = 'ansible', encoding?: Encoding) {
  return parseYaml(new SourceFile('a.yml', text, { encoding }), dialect);
}

function read(text: string, dialect?: Dialect) {
  const { documents, problems } = parse(text, dialect);
  expect(problems.map(({ message }) => message)).toEqual([]);
  return documents.map(toPlain);
}

function root(text: string) {
  return parse(text).documents[0];
}

describe('plain scalars', () => {
  test.each([
    ['yes', true, true],
    ['Off', false, false],
    ['y', 'y', true],
    ['N', 'N', false],
    ['~', null, null],
    ['0644', 420, 420],
    ['08', '08', 8],
    ['0o17', '0o17', 15],
    ['0x1F', 31, 31],
    ['-0b11', -3, -3],
    ['1_000', 1000, 1000],
    ['1.20', 1.2, 1.2],
    ['1e3', '1e3', 1000],
    ['1.0e3', '1.0e3', 1000],
    ['1.0e+3', 1000, 1000],
    ['-.5', '-.5', -0.5],
    ['.', '.', '.'],
    ['e3', 'e3', 'e3'],
    ['22:22', 1342, '22:22'],
    ['01:30', '01:30', '01:30'],
    ['1:30.5', 90.5, '1:30.5'],
    ['00:50:56:12:34:56', '00:50:56:12:34:56', '00:50:56:12:34:56'],
    ['10.0.0.1', '10.0.0.1', '10.0.0.1'],
    ['2024-1-5', '2024-1-5', '2024-1-5'],
    ['2024-01-15 10:20:30.5 +2', '2024-01-15T10:20:30.500000+02:00', '2024-01-15 10:20:30.5 +2'],
  ])('%s', (text, python, go) => {
    expect(read(`a: ${text}`)).toEqual([{ a: python }]);
    expect(read(`a: ${text}`, 'go')).toEqual([{ a: go }]);
  });

  test('keeps large integers exact, and floats apart from integers', () => {
    expect(valueAt(root('a: 12345678901234567890'), 'a')).toMatchObject({ exact: 12345678901234567890n });
    expect(valueAt(root('a: 1.0'), 'a')).toMatchObject({ value: 1, integer: false });
    expect(valueAt(root('a: !!float 1'), 'a')).toMatchObject({ value: 1, integer: false });
  });

  test('tries JSON first, unless a byte order mark makes it YAML', () => {
    expect(read('{"a": 1e3}')).toEqual([{ a: 1000 }]);
    expect(read('{"a": 1e3} # note')).toEqual([{ a: '1e3' }]);
    expect(parse('{"a": 1e3}', 'ansible', 'utf-8-bom').documents.map(toPlain)).toEqual([{ a: '1e3' }]);
  });
});

test('an anchor on the line below its key marks the entry', () =>
  expect(entryAt(root('a:\n  &k one\nb: *k\n'), 'a')?.anchored).toBe(true));

test('go-yaml takes a backslash before an apostrophe for an escape', () =>
  expect(read(String.raw`a: "x\'y\\'z"`, 'go')).toEqual([{ a: String.raw`x'y\'z` }]));

describe('what Ansible accepts against the specification', () => {
  test.each([
    ['a:\n  b: [\n1,\n\t2\n]\n', { a: { b: [1, 2] } }],
    ['a:\n  b: "one\ntwo"\n', { a: { b: 'one two' } }],
    ['a: "x"#c\nb: [x]#c\nc: [x,#c\n  y]\n', { a: 'x', b: ['x'], c: ['x', 'y'] }],
    ['a: 1\rb: 2\u0085c: 3', { a: 1, b: 2, c: 3 }],
    ['a: &k?5\nb: *k\n', { a: '?5', b: '?5' }],
    ['a: &k x\nb: {*k: 1}\n', { a: 'x', b: { x: 1 } }],
    ['a: [-]\n', { a: ['-'] }],
    ['a: 1\n...\t\n...\n', { a: 1 }],
    ['%YAML 1.2\n---\na: yes\n', { a: true }],
    ['a: |\n  text', { a: 'text' }],
    ['~: 1\n=: 2\n', { null: 1, '=': 2 }],
    ['a:\tb\t# note\n', { a: 'b' }],
    ['a: b\n \t\nc: d\n', { a: 'b', c: 'd' }],
  ])('%j', (text, expected) => expect(read(text)).toEqual([expected]));

  test('any number of aliases', () => expect(read(`- &a 1\n${'- *a\n'.repeat(500)}`)[0]).toHaveLength(501));

  test('no document in a file of comments, and a null one after ---', () => {
    expect(read('# note\n')).toEqual([]);
    expect(read('---\n# note\n')).toEqual([null]);
  });
});

describe('what Ansible rejects against the specification', () => {
  test.each([
    ['a: {{ b }}', /needs quotes/],
    ['a: &k [b]\n*k : 1', /can be a key/],
    ['a: =', /lone "="/],
    ['a: <<', /lone "<<"/],
    ['a: 2024-02-30', /no such date/],
    ['a: &x 1\nb: &x 2', /second time/],
    ['a: &x.y 1', /needs quotes/],
    ['a: &x [*x]', /inside the value/],
    ['a: &base 1\nb: *bsae', /did you mean "\*base"/],
    ['a: 1\n\t\nb: 2', /blank line holds a tab/],
    ['a: "x"\n\t# note', /tab/],
    ['-\ta', /tab follows this dash/],
    ['a: |\n\tb', /tab/],
    ['a: {b:}', /needs quotes/],
    ['a: [fe80::]', /needs quotes/],
    ['a: [::1]', /needs quotes/],
    [': a', /no key/],
    [`a: {${'k'.repeat(1030)}: 1}`, /1024/],
    ['a: \u001b[0m', /control character U\+001B/],
    ['a: "\\ud83d\\ude00"', /backslash/],
    ['%FOO\n---\na: 1', /directive/],
    ['a: !secret b', /no tag "!secret"/],
    ['a: !!int b', /"!!int"/],
    ['a: !vault 42', /"!vault"/],
    ['<<: 1', /merge only/],
    ['a: 1\n---\nb: 2', /second document/],
    ['a: 1\n---\n', /second document/],
    ['a: 1\n...\nb: 2', /more text follows/],
  ])('%j', (text, message) => {
    const { documents, problems } = parse(text);
    expect(documents).toEqual([]);
    expect(problems).toEqual([expect.objectContaining({ kind: 'yaml', message: expect.stringMatching(message) })]);
  });

  test.each(['password: *Hunter22', 'password: !Hunter22', 'password: !hunter'])('never repeats %s', (text) =>
    expect(parse(text).problems[0]?.message).toMatch(/^(?!.*hunter).*needs quotes/i),
  );
});

describe('tags, merges and repeated keys', () => {
  test('!vault is unknown, and !unsafe marks every string beneath it', () => {
    const document = root('a: !vault |\n  $ANSIBLE_VAULT;1.1\nb: !unsafe\n  - "{{ x }}"\nc: !unsafe "42"\n');
    expect(valueAt(document, 'a')).toMatchObject({ kind: 'unknown', reason: 'vault', text: '$ANSIBLE_VAULT;1.1\n' });
    expect(valueAt(document, 'b')).toMatchObject({ items: [{ value: '{{ x }}', unsafe: true }] });
    expect(valueAt(document, 'c')).toMatchObject({ value: 42 });
  });

  const BASES = 'a: &a {x: 1, p: 1}\nb: &b {x: 2, q: 2}\n';
  test.each([
    ['  own: 0\n  <<: [*a, *b]\n', '{"x":1,"q":2,"p":1,"own":0}'],
    ['  <<: *a\n  <<: *b\n', '{"x":2,"p":1,"q":2}'],
    ['  x: 0\n  <<: *a\n', '{"x":0,"p":1}'],
  ])('merges %j', (body, expected) =>
    expect(JSON.stringify(toPlain(valueAt(root(`${BASES}c:\n${body}`), 'c')!))).toBe(expected),
  );

  test('go-yaml lets a merge override the keys above it', () =>
    expect(read('x: 1\n<<: {x: 2}\n', 'go')).toEqual([{ x: 2 }]));

  test('a repeated key keeps its first place and its last value', () => {
    const document = root('a: 1\nb: 2\na: 3\n');
    expect(JSON.stringify(toPlain(document!))).toBe('{"a":3,"b":2}');
    expect(document).toMatchObject({ replaced: [{ value: { value: 1 } }] });
  });

  test('says which entries hold an anchor', () =>
    expect(['a', 'b'].map((key) => entryAt(root('a: &x 1\nb: *x\n'), key)?.anchored)).toEqual([true, undefined]));
});

describe('go-yaml', () => {
  test.each([
    ['a: [!foo 1, =, <<, 2024-02-30, fe80::]', { a: ['1', '=', '<<', '2024-02-30', 'fe80::'] }],
    ['a: &x 1\nb: &x 2\nc: *x', { a: 1, b: 2, c: 2 }],
    ['a: 1\n...\nb: 2\n', { a: 1 }],
  ])('accepts %j', (text, expected) => expect(read(text, 'go')).toMatchObject([expected]));

  test.each(['a: [b?c]', 'a: "\\/"', '~: 1', 'a: 1\n--- b'])('Kubernetes rejects %j', (text) =>
    expect(parse(text, 'kubernetes').problems).toHaveLength(1),
  );

  test('only Kubernetes ends a block on the last line with a line break', () =>
    expect([read('a: |\n b', 'go'), read('a: |\n b', 'kubernetes')]).toEqual([[{ a: 'b' }], [{ a: 'b\n' }]]));

  test('an error in one document leaves the others readable', () => {
    const { documents, problems } = parse('a: 1\n---\nb: "2\n---\nc: 3\n', 'kubernetes');
    expect(documents.map(toPlain)).toEqual([{ a: 1 }, { c: 3 }]);
    expect(problems).toHaveLength(1);
  });
});

test.each<[Encoding, Dialect, RegExp | undefined]>([
  ['utf-8-bom', 'ansible', undefined],
  ['utf-16le', 'ansible', /UTF-16/],
  ['latin1', 'ansible', /Latin-1/],
  ['utf-16be', 'go', undefined],
  ['latin1', 'go', /Latin-1/],
  ['latin1', 'kubernetes', undefined],
])('%s for %s', (encoding, dialect, message) =>
  expect(parse('a: 1 # caf\xe9\n', dialect, encoding).problems).toMatchObject(
    message ? [{ kind: 'encoding', message: expect.stringMatching(message) }] : [],
  ),
);

describe('text that the fast path reads', () => {
  test.each([
    ['|\n  x\n\n   y\n\n', 'x\n\n y\n'],
    ['|-\n  x \n  # y\n # comment\n', 'x \n# y'],
    ['>\n  x\n  y\n\n  z\n', 'x y\nz\n'],
    ['>-\n  x\n   y\n  z\n', 'x\n y\nz'],
    ['|+\n  x\n\n', 'x\n\n'],
    ['|\n\n  x\n', '\nx\n'],
    ['|\n', ''],
    ['"x\\\\n\\t\\"\\n"\n', 'x\\n\t"\n'],
    ["'it''s \\n'''\n", "it's \\n'"],
  ])('%j', (written, value) => expect(read(`a: ${written}b: 1\n`)).toEqual([{ a: value, b: 1 }]));
});

describe('limits', () => {
  const lines = (count: number, line: (index: number) => string) =>
    Array.from({ length: count }, (_, i) => line(i)).join('\n');
  test.each([
    ['brackets', `a: ${'['.repeat(100_000)}`, /nesting limit/],
    ['brackets in the general parser', `? a\n: ${'[\n'.repeat(100_000)}`, /nesting limit/],
    ['dashes', '- '.repeat(100_000), /nesting limit/],
    ['a chain of aliases', `a0: &a0 []\n${lines(300, (i) => `a${i + 1}: &a${i + 1} [*a${i}]`)}`, /nesting limit/],
    [
      'doubling aliases',
      `a0: &a0 [x]\n${lines(60, (i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`)}`,
      /alias expansion/,
    ],
    ['one key again and again', 'a:\n'.repeat(LIMITS.keysInMapping + 1), /keys in one mapping/],
    ['a vast block scalar', `a: |\n x${'\n'.repeat(LIMITS.yamlTokens * 5)} y`, /tokens/],
  ])('%s', (_, text, message) =>
    expect(parse(text).problems).toMatchObject([{ kind: 'limit', message: expect.stringMatching(message) }]),
  );

  test('nesting up to the limit is read', () =>
    expect(parse(`a: ${'['.repeat(LIMITS.nesting - 1)}${']'.repeat(LIMITS.nesting - 1)}`).problems).toEqual([]));
});

describe('embedded documents', () => {
  test.each([
    ['a literal block', 'data:\n  f: |\n    top:\n\n      name: word\n', true],
    ['CRLF and a comment on the header', 'data:\r\n  f: |- # note\r\n    top:\r\n      name: word\r\n', true],
    ['a stated indentation', 'data:\n  f: |2\n      top:\n        name: word\n', true],
    ['double quotes with escapes', 'data:\n  f: "top:\\n  a: \\"\\u00e9\\"\\\n    \\n  name: word\\n"\n', false],
    ['single quotes', "data:\n  f: '{top: {a: ''b'',\n    name: word}}'\n", false],
    ['a folded block', 'data:\n  f: >\n    {top:\n    {name: word}}\n', false],
  ])('%s leads back to the file', (_, text, isExact) => {
    const inner = embeddedDocument(stringAt(root(text), 'data', 'f')!, 'f');
    const { span, exact } = traceToFile(valueAt(parseYaml(inner, 'ansible').documents[0], 'top', 'name')!);
    expect([span.start, textOf(span), exact]).toEqual([text.indexOf('word'), 'word', isExact]);
  });
});

test.each(['{ net:: 1 }', '!!map { net:: 1 }', '{ net::\n  1 }'])('a key in braces may end in a colon: %j', (flow) => {
  expect(read(`a: ${flow}\nb: !unsafe x\n`)).toEqual([{ a: { 'net:': 1 }, b: 'x' }]);
});

test.each(['{ b: -, c: [-] }', '!!map { b: -, c: [-] }', '{ c: [&x -],\n  b: -}'])(
  'a lone dash in braces is text: %j',
  (flow) => {
    expect(read(`a: ${flow}\n`)).toEqual([{ a: { b: '-', c: ['-'] } }]);
  },
);
