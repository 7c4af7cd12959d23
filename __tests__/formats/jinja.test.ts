import { describe, expect, test } from '@jest/globals';
import {
  evaluateCondition,
  evaluateTemplate,
  freeNames,
  parseCondition,
  parseTemplateFile,
  parseTemplateValue,
  renderTemplate,
} from '../../src/formats/jinja/index.js';
import { parseYaml } from '../../src/formats/yaml/index.js';
import { LIMITS } from '../../src/core/limits.js';
import { stringValue } from '../../src/core/make-value.js';
import { SourceFile, textOf } from '../../src/core/source-file.js';
import { toPlain, valueAt } from '../../src/core/value.js';

const [root] = parseYaml(
  new SourceFile(
    'vars.yml',
    `name: web-01
count: 3
nothing:
names: [b, A, c]
pools: [{ name: a, size: 2, auto: true }, { name: b, size: 1 }]
labels: { zone: a, ssd: "true", ranges: [10.0.0.1-10.0.0.9] }
subnet: 10.233.0.0/18
fact: !vault text
`,
  ),
  'ansible',
).documents;
const variables = (name) => valueAt(root, name);
const text = (source) => stringValue(new SourceFile('t', source).span(0, source.length), source);
const evaluate = (source) => evaluateTemplate(parseTemplateValue(text(source)), variables);
const file = (source) => parseTemplateFile(new SourceFile('t.j2', source));
const render = (source) =>
  renderTemplate(file(source), variables)
    .pieces?.map((piece) => ({ hole: '<hole>', gap: '<gap>' })[piece.kind] ?? piece.text)
    .join('');

// The expected values are those of ansible-core 2.20.
describe('an expression', () => {
  test.each([
    ['count + 1', 4],
    ['-7 // 2 ~ " " ~ -7 % 2 ~ " " ~ 4 / 2', '-4 1 2.0'],
    ['(-7 % 0.5) | string', '0.0'],
    ['1 < count <= 3 and "A" in names', true],
    ['nothing', null],
    ['nothing ~ true', 'NoneTrue'],
    ['missing.a.b | default(name)', 'web-01'],
    ['nothing | default(1)', null],
    ['"" | d("x", true)', 'x'],
    ['names[::-1][:2]', ['c', 'A']],
    ['names | sort | join(",")', 'A,b,c'],
    ['pools | selectattr("auto", "defined") | map(attribute="name") | list', ['a']],
    ['pools | items2dict(key_name="name", value_name="size")', { a: 2, b: 1 }],
    ['{"a": {"x": 1}} | combine({"a": {"y": 2}}, recursive=true)', { a: { x: 1, y: 2 } }],
    [String.raw`name | regex_replace('(\w+)-(\d+)', '\2.\1')`, '01.web'],
    ['"1.30.2" is version("1.4", ">=")', true],
    ['"%s-%03d" | format(name, count)', 'web-01-003'],
    ['"no" | bool', false],
    ['labels | to_json', '{"zone": "a", "ssd": "true", "ranges": ["10.0.0.1-10.0.0.9"]}'],
    ['labels | to_nice_yaml(indent=2)', "ranges:\n- 10.0.0.1-10.0.0.9\nssd: 'true'\nzone: a\n"],
    ['pools | to_yaml', '- {auto: true, name: a, size: 2}\n- {name: b, size: 1}\n'],
    ['"" | comment', '#\n# \n#'],
    ['subnet | ansible.utils.ipaddr("net") | ansible.utils.ipaddr(3) | ansible.utils.ipaddr("address")', '10.233.0.3'],
    ['true | ternary(1, fact)', 1],
  ])('%s', (source, expected) => {
    const value = evaluate(`{{ ${source} }}`);
    expect(value.kind).not.toBe('unknown');
    expect(toPlain(value)).toEqual(expected);
  });

  test.each([
    'fact',
    'fact | default(1)',
    'fact is defined',
    '"a" ~ fact',
    'missing',
    'missing == 1',
    'lookup("env", "HOME")',
    'name | community.general.json_query("a")',
    'name | constructor',
    'name.constructor',
    'names | sort(nonsense=1)',
    'name | regex_search("(?<=a)b")',
    '"42" | ansible.utils.ipwrap',
    'pools is subset(pools)',
    '1 / 0',
    '2 ** 64',
    'labels.update({"a": 1})',
  ])('%s is unknown', (source) => {
    expect(evaluate(`{{ ${source} }}`).kind).toBe('unknown');
  });

  test('keeps the place of a value that passes through', () => {
    expect(textOf(evaluate('{{ missing | default(pools[1].name) }}'))).toBe('b');
    expect(textOf(evaluate('{{ name }}.example'))).toBe('{{ name }}.example');
  });

  test('is unknown where releases of Ansible disagree on its type', () => {
    expect(evaluate('[{{ count }}]').kind).toBe('unknown');
    expect(toPlain(evaluate('[{{ count }}]:80'))).toBe('[3]:80');
  });

  test.each([
    ['fact and count > 5', false],
    ['fact or count', true],
    ['fact and count', undefined],
    ['missing is defined and missing', false],
  ])('%s, as a condition, is %s', (source, expected) => {
    expect(evaluateCondition(parseCondition(text(source)), variables)).toBe(expected);
  });
});

describe('a template', () => {
  test.each([
    ['a\n  {% if count %}\nb\n  {% endif %}\nc\n', 'a\n  b\n  c\n'],
    ['#jinja2: lstrip_blocks: True\na\n  {% if count %}\nb\n  {% endif %}\nc\n', 'a\nb\nc\n'],
    ['a\r\n{% if count %}\r\nb\r\n{% endif %}\r\n', 'a\r\nb\r\n'],
    ['a {{- count -}} b{# note #}\nc', 'a3bc'],
    ['{% raw %}{{ x }}{% endraw %}', '{{ x }}'],
    ['{% for n in names if n != "A" %}{{ n }}{{ "," if not loop.last }}{% else %}-{% endfor %}', 'b,c'],
    ['{% for k, v in pools[1].items() %}{{ k }}={{ v }} {% endfor %}', 'name=b size=1 '],
    ['{% for n in names %}{% set count = 0 %}{% endfor %}{{ count }}', '3'],
    ['{% set all = [] %}{% for n in names %}{{ all.append(n) }}{% endfor %}{{ all }}', "['b', 'A', 'c']"],
    ['{% set s = namespace(n=0) %}{% for n in names %}{% set s.n = s.n + 1 %}{% endfor %}{{ s.n }}', '3'],
    ['{% macro m(a, b=2) %}{{ a }}\n{{ b }}{% endmacro %}{{ m(1) | indent(2) }}', '1\n  2'],
    ['a: {{ fact }}\nb: {{ nothing }}\n', 'a: <hole>\nb: \n'],
    ['{% if fact %}\n{% set count = 1 %}\n{% endif %}\n{{ count }}', '<gap><hole>'],
    ['{% include "other.j2" %}\na', '<gap>a'],
  ])('%j', (source, expected) => {
    expect(render(source)).toBe(expected);
  });

  test.each([
    ['a change under an unknown condition', '{% set a = [] %}{% if fact %}{{ a.append(1) }}{% endif %}{{ a }}'],
    ['another syntax', '#jinja2: variable_start_string: "[%"\n{{ a }}'],
    ['endless recursion', '{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}'],
    ['long loops', '{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}'],
    ['a huge range', '{{ range(10 ** 12) | length }}'],
    ['huge text', '{{ "a" * 10 ** 9 }}'],
    ['doubling text', `{% set a = "aa" %}${'{% set a = a ~ a %}'.repeat(40)}`],
    ['a list that holds itself', '{% set a = [] %}{{ a.append(a) }}{{ a }}'],
    ['deep nesting', `{{ ${'('.repeat(5000)}1${')'.repeat(5000)} }}`],
    ['a long chain', `{{ 1${' + 1'.repeat(5000)} }}`],
  ])('is given up for %s', (_, source) => {
    expect(render(source)).toBeUndefined();
  });

  test('says where each piece came from', () => {
    const { pieces } = renderTemplate(file('x: {{ names[:2] | join(" ") | indent }}'), variables);
    expect(pieces.map(({ text, from }) => [text, from.file.path, textOf(from)])).toEqual([
      ['x: ', 't.j2', 'x: '],
      ['b', 'vars.yml', 'b'],
      [' ', 't.j2', 'names[:2] | join(" ")'],
      ['A', 'vars.yml', 'A'],
    ]);
  });

  test.each([
    ['a {{ b', 'unclosed', 2],
    ['{{ a } and {{ b }}', 'unclosed', 0],
    ['{% if a %}b', 'unclosed', 0],
    ['${#items[@]}', 'unclosed', 1],
    ['{{ $labels.job }}', 'invalid', 3],
    ['{{ a({{ b }}) }}', 'invalid', 10],
    ['{% endfor %}', 'invalid', 3],
    ['{% trans %}a{% endtrans %}', 'unsupported', 3],
  ])('%s is %s', (source, kind, start) => {
    expect(file(source).fault).toMatchObject({ kind, start });
  });

  test('has free names apart from those that it binds', () => {
    const source = `{% import "m" as m %}{% set a = b %}{% for c in range(d) %}{{ a ~ c ~ loop.index ~ m.x(e) }}{% endfor %}
      {{ c ~ hostvars[f].g ~ lookup('vars', 'h') }}{% with i = j %}{{ i | map('extract', hostvars, 'k') }}{% endwith %}`;
    expect([...freeNames(file(source))].sort().join(' ')).toBe('b c d e f g h hostvars j k');
  });
});

describe('limits', () => {
  const limitOf = (text: string) =>
    renderTemplate(parseTemplateFile(new SourceFile('a.j2', text)), () => undefined).limit?.message;

  test.each([
    ['steps', '{% for a in range(999) %}{% for b in range(999) %}{{ b }}{% endfor %}{% endfor %}', /template steps/],
    ['nesting', `{{ ${'['.repeat(300)}1${']'.repeat(300)} }}`, /nesting limit/],
    ['tokens', `{{ [${'1,'.repeat(LIMITS.templateTokens / 2)}] }}`, /words and symbols/],
  ])('the limit on %s is named', (_, text, message) => expect(limitOf(text)).toMatch(message));

  test('long plain text, such as a bundle of definitions, is no fault', () =>
    expect(limitOf('a: b\n'.repeat(1_000_000))).toBeUndefined());
});
