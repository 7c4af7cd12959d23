import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import { editedLines, linesTouched } from '../../src/report/edited-lines.js';
import { formatFindings, formatReport } from '../../src/report/index.js';
import { prose } from '../../src/report/markdown/escape.js';
import { truncate } from '../../src/report/plain.js';
import { planPhrases } from '../../src/report/plan.js';
import { cluster, edit, finding, planEntry, report, reportQuoting } from '../support/reports.js';

const many = <T>(length: number, make: (index: number) => T): T[] => Array.from({ length }, (_, index) => make(index));

describe('text', () => {
  test('frames a finding, and ends with what was checked', () => {
    const related = [{ file: 'prod/all.yml', line: 2, message: 'it is used here' }];
    expect(formatReport(report({ findings: [finding({ related })], clusters: [cluster()] }), 'text')).toBe(
      `error[syntax/yaml]: "db3" has no colon after it
  --> prod/hosts.yml:12:5
   |
11 |     db2:
12 |     db3
   |     ^^^
   = note: prod/all.yml:2: it is used here
   = help: Ansible would skip this whole inventory.
   = fix: db3:

1 error. Checked 1 file describing 1 cluster.
`,
    );
  });

  test.each([
    [report(), 'No problems. Checked 1 file.\n'],
    [
      report({ files: { checked: [], skipped: [{ file: 'a.yml', reason: 'it is a sample' }] } }),
      'skipped:\n  - a.yml: it is a sample\n\nNothing to check. Found no Ansible, Kubernetes or installer files; skipped 1 file.\n',
    ],
    [
      report({ existing: { errors: 2, warnings: 0, notices: 1 }, configuration: { changed: false, silenced: [] } }),
      'No new problems. The base already had 2 errors and 1 notice. Checked 1 file.\n',
    ],
  ])('says what a run without findings covered (%#)', (given, expected) => {
    expect(formatReport(given, 'text')).toBe(expected);
  });

  test('is coloured only on request', () => {
    expect(formatFindings([finding()])).not.toContain('\u001b');
    expect(formatFindings([finding()], { colour: true })).toContain('\u001b[1;31merror[syntax/yaml]\u001b[0m');
  });

  test.each([
    ['a tab', '\tdb3', 2, '12 | →db3\n   |  ^^^\n'],
    ['wide characters', '名前: db3', 5, '12 | 名前: db3\n   |       ^^^\n'],
    ['a long line', `${'x'.repeat(300)} db3`, 302, `12 | …${'x'.repeat(38)} db3\n   | ${' '.repeat(40)}^^^\n`],
  ])('keeps the carets under the fault after %s', (_, line, column, expected) => {
    const given = finding({ column, endColumn: column + 3, fix: undefined, excerpt: { line: 12, lines: [line] } });
    expect(formatFindings([given])).toContain(expected);
  });

  test.each([
    [{ safe: false, edits: [edit(12, 5, 12, 8, 'db4:')] }, '= possible fix: db4:'],
    [{ safe: true, edits: [edit(12, 1, 13, 1, '')] }, '= fix: remove the line'],
    [{ safe: true, edits: [edit(12, 1, 12, 5, '  ')] }, '= fix: indent the line to column 3, with spaces'],
    [{ safe: true, edits: [edit(40, 1, 40, 1, '#')] }, '= fix: available with --fix\n'],
  ])('describes a fix (%#)', (fix, expected) => {
    expect(formatFindings([finding({ fix })])).toContain(expected);
  });

  test('does not preview an edit inside a mask', () => {
    const masked = finding({
      excerpt: { line: 12, lines: ['pass: ********'] },
      fix: { safe: true, edits: [edit(12, 9, 12, 9, '"')] },
    });
    expect(formatFindings([masked])).toContain('= fix: available with --fix');
  });
});

test('the plan has a phrase for each kind of change', () => {
  const entry = planEntry({
    hosts: {
      added: ['w8', 'w9'],
      removed: ['w1'],
      readdressed: [{ host: 'w2', before: '10.0.0.2', after: '10.0.0.20' }],
      moved: ['w3', 'w4'].map((host) => ({ host, before: ['worker'], after: ['etcd', 'worker'] })),
    },
    variables: [
      { name: 'kube_version', before: '1.31.4', after: '1.32.5', hosts: many(12, String) },
      { name: 'zone', before: null, after: 'a', hosts: ['w2'] },
      { name: 'proxy', before: '', after: null, hosts: [] },
      { name: 'ansible_password', hosts: ['w2', 'w3'] },
    ],
  });
  expect(planPhrases(entry, String)).toEqual([
    'adds 2 hosts: w8 and w9',
    'removes 1 host: w1',
    'readdresses w2 from 10.0.0.2 to 10.0.0.20',
    'puts w3 and w4 in etcd',
    'changes kube_version from 1.31.4 to 1.32.5 on 12 hosts',
    'sets zone to a on w2',
    'unsets proxy (was empty)',
    'changes ansible_password on w2 and w3',
  ]);
});

test.each([
  ['an insertion', [edit(2, 2, 2, 2, ':')], ['b:']],
  ['two edits in any order', [edit(3, 1, 3, 2, 'C'), edit(2, 1, 2, 2, 'B')], ['B', 'C']],
  ['a removed line', [edit(2, 1, 3, 1, '')], []],
  ['a new line with a Windows ending', [edit(2, 2, 2, 2, '\r\nx')], ['b', 'x']],
  ['joined lines', [edit(2, 2, 3, 1, ' ')], ['b c']],
  ['lines joined by removing the break', [edit(2, 2, 3, 1, '')], ['bc']],
  ['overlapping edits', [edit(2, 1, 2, 2, 'x'), edit(2, 1, 2, 2, 'y')], undefined],
])('whole lines are rebuilt after %s', (_, edits, expected) => {
  const { first, last } = linesTouched(edits);
  expect(editedLines({ line: first, lines: ['a', 'b', 'c', 'd'].slice(first - 1, last) }, edits)).toEqual(expected);
});

test('truncation counts bytes and keeps characters whole', () => {
  expect(truncate('ééé', 6)).toBe('ééé');
  expect(truncate('a😀😀', 8)).toBe('a😀…');
  expect(truncate('a😀😀', 7)).toBe('a…');
});

describe('workflow commands', () => {
  test('escape their properties and their message', () => {
    const given = finding({ file: 'a,b:c%.yml', message: '100% "x"', help: 'Why.', fix: undefined });
    expect(formatReport(report({ findings: [given] }), 'github').split('\n')[0]).toBe(
      '::error file=a%2Cb%3Ac%25.yml,line=12,endLine=12,col=5,endColumn=7,title=syntax/yaml::100%25 "x"%0A%0AWhy.',
    );
  });

  test('leave out the columns of several lines, and count what GitHub will not show', () => {
    const text = formatReport(report({ findings: many(13, () => finding({ endLine: 14 })) }), 'github');
    expect(text).toContain('line=12,endLine=14,title=');
    expect(text).toContain('leaves out 3 findings');
  });
});

describe('markdown', () => {
  test.each([
    ['"db3" has no colon (see "a b").', '`db3` has no colon (see `a b`).'],
    ['set kube_version, or ask @acme/ops: #12', 'set `kube_version`, or ask `@acme/ops`: `#12`'],
    [
      'www.example.com https://example.com GH-1 :tada: $x$',
      '`www.example.com` `https://example.com` `GH-1` `:tada`: `$x$`',
    ],
    ['a "``" b `', 'a ``` `` ``` b `` ` ``'],
    ["it doesn't start at 10.0.0.0/8.", "it doesn't start at 10.0.0.0/8."],
  ])('sets as code what GitHub would act on: %s', (given, expected) => {
    expect(prose(given)).toBe(expected);
  });

  test('names the nodes of a small cluster, and counts those of a large one', () => {
    const nodes = { 'control-plane': ['cp1'], etcd: [], worker: many(300, (index) => `w${index}`) };
    const text = formatReport(report({ clusters: [cluster({ nodes })] }), 'markdown');
    expect(text).toContain('| Workers | 300: `w0`, `w1`, `w2`, `w3`, `w4` and 295 more |');
    expect(text).toContain('  control["Control plane<br>cp1"]\n  workers["Workers<br>300 nodes"]\n');
    expect(text).not.toContain('etcd');
  });

  test('fits 10,000 findings in a job summary without losing the other sections', () => {
    const findings = many(10_000, (line) => finding({ line: line + 1, message: `"${'é'.repeat(80)}" is wrong` }));
    const text = formatReport(
      report({ findings, clusters: [cluster()], changes: [planEntry({ status: 'unchanged' })] }),
      'markdown',
    );
    const shown = text.split('is wrong').length - 1;
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(2 ** 20);
    expect(shown).toBeGreaterThan(3000);
    expect(text).toContain(`No room for ${10_000 - shown} more`);
    expect(text).toContain('no effective value changes');
    expect(text).toContain('```mermaid');
  });
});

describe('JSON', () => {
  const schema = JSON.parse(readFileSync('schemas/report.schema.json', 'utf8'));
  const validate = new Ajv({ allowUnionTypes: true }).compile(schema);

  test('follows the published schema', () => {
    validate(JSON.parse(formatReport(reportQuoting('x'), 'json')));
    expect(validate.errors).toBeNull();
    expect(validate(report({ findings: [finding({ line: 0 })] }))).toBe(false);
  });
});
