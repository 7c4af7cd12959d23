import { describe, expect, test } from '@jest/globals';
import { spanOf } from '../../../src/core/diagnostic.js';
import { parseConfiguration, parseTfvars } from '../../../src/formats/hcl/index.js';
import { decode } from '../../../src/core/encoding.js';
import { SourceFile, textOf } from '../../../src/core/source-file.js';
import { toPlain, valueAt } from '../../../src/core/value.js';
import { INVALID, INVALID_JSON, VALID, VALID_JSON } from './tfvars-table.mjs';

function parse(name, content) {
  const { text, encoding } = decode(Buffer.from(content));
  return parseTfvars(new SourceFile(name, text, { encoding }));
}

describe.each([
  ['x.tfvars', VALID, INVALID],
  ['x.tfvars.json', VALID_JSON, INVALID_JSON],
])('%s', (name, valid, invalid) => {
  test.each(Object.entries(valid))('reads %s', (_, [text, expected]) => {
    const { documents, problems } = parse(name, text);
    const value = valueAt(documents[0], 'a');
    expect(problems).toEqual([]);
    expect(value.kind === 'unknown' ? undefined : toPlain(value)).toEqual(expected);
  });

  test.each(Object.entries(invalid))('refuses %s', (_, [text, line, message]) => {
    const { documents, problems } = parse(name, text);
    expect(documents).toEqual([]);
    expect(problems).toHaveLength(1);
    const { file, start } = spanOf(problems[0].at);
    expect(file.position(start).line).toBe(line);
    expect(problems[0].message).toMatch(message);
  });
});

test('a value has the span of its text', () => {
  const [root] = parse('x.tfvars', '# é😀\r\na = { "b" = [1, "two"] } # c\r\n').documents;
  expect(textOf(valueAt(root, 'a'))).toBe('{ "b" = [1, "two"] }');
  expect(valueAt(root, 'a', 'b').items.map(textOf)).toEqual(['1', '"two"']);
});

test('a name in capitals that a pipeline fills in is unknown', () => {
  expect(valueAt(parse('x.tfvars', 'a = "${REGION}-1"\n').documents[0], 'a').kind).toBe('unknown');
});

test.each(['[', '(', '{a=', '"${', '-', '!', '1?1:'])('deep nesting of %s meets the limit', (opener) => {
  expect(parse('x.tfvars', `a = ${opener.repeat(50_000)}`).problems.map(({ kind }) => kind)).toEqual(['limit']);
});

describe('a module', () => {
  const read = (text) => parseConfiguration(new SourceFile('main.tf', text));

  test('gives its variables, among other blocks', () => {
    const { variables, topLevelArguments, isLegacy } = read(`
resource "x" "y" {
  for_each = { for k, v in var.pools : k => v if v.size > 0 }
  script   = <<-EOT
    variable "inside" {}
    \${join(",", var.zones[*].name)}
  EOT
}
variable zones { type = list(string) }
variable "pools" {
  type      = map(object({ size = number, disk = optional(string, "ssd") }))
  default   = {}
  nullable  = false
  sensitive = true
  validation {
    condition = provider::x::check(var.pools)
  }
}
`);
    expect([topLevelArguments, isLegacy]).toEqual([[], false]);
    expect(variables).toMatchObject([
      { name: 'zones', type: { kind: 'list', element: { kind: 'string' } }, default: undefined, nullable: true },
      { name: 'pools', default: { kind: 'map' }, nullable: false, sensitive: true },
    ]);
    expect(Object.fromEntries(variables[1].type.element.attributes)).toEqual({
      size: { type: { kind: 'number' }, optional: false },
      disk: { type: { kind: 'string' }, optional: true },
    });
  });

  test('takes any value for a type that is not understood', () => {
    expect(read('variable "a" {\n  type = shape(string)\n}\n').variables[0].type).toEqual({ kind: 'any' });
  });

  test('is legacy if a type is in quotes', () => {
    expect(read('variable "a" {\n  type = "list"\n}\n').isLegacy).toBe(true);
  });

  test('gives nothing if it is broken', () => {
    expect(read('variable "a" {\n')).toBeUndefined();
  });
});

test('a file of too many words meets the limit', () => {
  expect(parse('x.tfvars', `a = [${'1,'.repeat(260_000)}]`).problems.map(({ kind }) => kind)).toEqual(['limit']);
});

test('a name set over and over gives a bounded number of faults', () => {
  expect(parse('x.tfvars', 'a = 1\n'.repeat(500)).problems).toHaveLength(100);
});

test.each([
  ['a = base // the image\n', true],
  ['a = images/base\n', false],
  ['a = "images" / base\n', false],
])('quotes are offered only for a word that is the whole value: %j', (text, isOffered) => {
  const [problem] = parse('x.tfvars', text).problems;
  expect(problem.message).toContain('without quotes');
  expect(problem.fix !== undefined).toBe(isOffered);
});
