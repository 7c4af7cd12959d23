import { describe, expect, test } from '@jest/globals';
import { spanOf } from '../../src/core/diagnostic.js';
import { parseAnsibleJson, parseJson } from '../../src/formats/json/index.js';
import type { Parsed } from '../../src/formats/problem.js';
import { parseToml } from '../../src/formats/toml/index.js';
import { SourceFile, textOf } from '../../src/core/source-file.js';
import { toPlain, valueAt } from '../../src/core/value.js';

const file = (text: string) => new SourceFile('a', text);

function said({ problems }: Parsed) {
  return problems
    .map(({ kind, at, message }) => `${kind} ${spanOf(at).file.position(spanOf(at).start).line} ${message}`)
    .join('\n');
}

describe('JSON', () => {
  test('keeps positions and the kinds of numbers', () => {
    const [root] = parseJson(file('{"a": [1.0, 12345678901234567890], "b": "x\\n"}')).documents;
    expect(valueAt(root, 'a')).toMatchObject({ items: [{ integer: false }, { exact: 12345678901234567890n }] });
    expect(textOf(valueAt(root, 'b')!)).toBe('"x\\n"');
  });

  test('only Ansible knows NaN and its markers', () => {
    const text = '{"a": NaN, "b": {"__ansible_vault": "x"}, "c": {"__ansible_unsafe": "y"}}';
    const [root] = parseAnsibleJson(file(text)).documents;
    expect(['a', 'b', 'c'].map((key) => valueAt(root, key))).toMatchObject([
      { value: NaN },
      { reason: 'vault' },
      { value: 'y', unsafe: true },
    ]);
    expect(parseJson(file(text)).documents).toEqual([]);
  });

  test.each([
    ['{\n"a": 1\n"b": 2}', /^json 2 A comma is missing/],
    ['{\n"a": 1,\n}', /^json 2 JSON allows no comma/],
    ['{\n"a" 1}', /^json 2 "a" has no colon/],
    ['{\n"a": "b\n}', /^json 2 This quote is not closed/],
    ['{\n"a": [1\n', /^json 2 This "\[" is never closed/],
    ['{\n// note\n}', /^json 2 JSON allows no comments/],
    ['{\n\u201ca\u201d: 1}', /^json 2 This is a curly quote/],
    ['["C:\\Users"]', /^json 1 This backslash/],
    ['', /^json 1 The file ends/],
    ['['.repeat(100_000), /^limit 1 .*nesting/],
  ])('rejects text %#', (text, expected) => expect(said(parseJson(file(text)))).toMatch(expected));
});

describe('TOML', () => {
  test('reads tables, dotted keys, arrays of tables and dates', () => {
    const text =
      'a.b = 0x10\n[web.hosts."w.1"]\nwhen = 2024-01-15 10:20:30.5Z\n[[n]]\nx = { y = [1.5] }\n[[n]]\n[n.z]\n';
    const [root] = parseToml(file(text)).documents;
    expect(toPlain(root!)).toEqual({
      a: { b: 16 },
      web: { hosts: { 'w.1': { when: '2024-01-15T10:20:30.500000+00:00' } } },
      n: [{ x: { y: [1.5] } }, { z: {} }],
    });
    expect(textOf(valueAt(root, 'a', 'b')!)).toBe('0x10');
  });

  test.each([
    ['a = 1\nb = deploy\n', /^toml 2 /],
    ['a = 1\na = 2\n', /^toml 2 /],
    ['a = \u201cb\u201d\n', /curly quote/],
    [`a = ${'['.repeat(300)}${']'.repeat(300)}`, /^limit .*nesting/],
    [`# ${'x'.repeat(1_000_000)}`, /^limit .*characters/],
  ])('rejects text %#', (text, expected) => expect(said(parseToml(file(text)))).toMatch(expected));

  test('rejects a byte order mark', () =>
    expect(said(parseToml(new SourceFile('a', 'a = 1', { encoding: 'utf-8-bom' })))).toMatch(
      /^encoding 1 .*byte order mark/,
    ));
});
