import { describe, expect, test } from '@jest/globals';
import { SourceFile } from '../../src/core/source-file.js';
import { itemsAt, toPlain, valueAt } from '../../src/core/value.js';
import { applyJsonPatch } from '../../src/formats/patch/json-patch.js';
import { mergePatch, type Strategy } from '../../src/formats/patch/merge.js';
import { parseYaml } from '../../src/formats/yaml/index.js';

const read = (text: string, path = 'base.yaml') => parseYaml(new SourceFile(path, text), 'go').documents[0]!;
const BASE = 'a: {b: 1, c/d: 2}\nlist: [p, q]\n';
const patched = (operations: string) => applyJsonPatch(read(BASE), itemsAt(read(`[${operations}]`, 'patch.yaml')));

describe('a JSON patch', () => {
  test.each([
    ['{op: add, path: /list/-, value: r}', { list: ['p', 'q', 'r'] }],
    ['{op: add, path: /list/0, value: r}', { list: ['r', 'p', 'q'] }],
    ['{op: remove, path: /list/-1}', { list: ['p'] }],
    ['{op: replace, path: /a/c~1d, value: 3}', { a: { b: 1, 'c/d': 3 } }],
    ['{op: replace, path: /e, value: 3}', { e: 3 }],
    ['{op: move, from: /list/0, path: /e}', { list: ['q'], e: 'p' }],
    ['{op: test, path: /a/b, value: 1}, {op: copy, from: /a/b, path: /e}', { e: 1 }],
  ])('applies %s', (operations, changes) => {
    expect(toPlain(patched(operations).value)).toEqual({ a: { b: 1, 'c/d': 2 }, list: ['p', 'q'], ...changes });
  });

  test.each([
    ['{op: add, path: /lsit/-, value: r}', { cause: 'missing', meant: 'list' }],
    ['{op: add, path: /list/3, value: r}', { cause: 'missing', step: '3' }],
    ['{op: remove, path: /a/e}', { cause: 'missing', why: '"/a" has no "e"' }],
    ['{op: repalce, path: /a}', { cause: 'malformed', meant: 'replace' }],
    ['{op: test, path: /a/b, value: 2}', { cause: 'test' }],
    [Array.from({ length: 40 }, (_, n) => `{op: copy, from: /a, path: /a/k${n}}`).join(), { cause: 'unknown' }],
  ])('stops at failure %#', (operations, failure) => {
    expect(patched(operations).failure).toMatchObject(failure);
  });

  test('keeps the place of each value', () => {
    const { value } = patched('{op: add, path: /a/e, value: 3}');
    expect(['b', 'e'].map((key) => valueAt(value, 'a', key)?.file.path)).toEqual(['base.yaml', 'patch.yaml']);
  });
});

describe('a strategic merge', () => {
  const RULES = { named: { keys: ['name'] }, set: 'union' } as const;
  const strategy: Strategy = { ruleAt: (path) => RULES[path.at(-1) as keyof typeof RULES] };

  test.each([
    ['a: {b: 1, c: 2}', 'a: {b: null, d: 3}', 'a: {c: 2, d: 3}'],
    ['a: [1]', 'a: [2]', 'a: [2]'],
    ['set: [1, 2]', 'set: [2, 3]', 'set: [2, 3, 1]'],
    ['a: {b: 1}', 'a: {$patch: replace, c: 1}', 'a: {c: 1}'],
    ['named: [{name: a, b: 1}]', 'named: [{name: a, c: 1}, {name: d}]', 'named: [{name: a, b: 1, c: 1}, {name: d}]'],
    ['named: [{name: a}, {name: b}]', 'named: [{name: a, $patch: delete}]', 'named: [{name: b}]'],
    ['named: [{name: a}]', 'named: [{name: b}, {$patch: replace}]', 'named: [{name: b}]'],
  ])('of %s and %s', (base, patch, result) => {
    expect(toPlain(mergePatch(read(base), read(patch), strategy)!)).toEqual(toPlain(read(result)));
  });
});
