import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { applyFixes } from '../../src/engine/apply-fixes.js';
import { builtInRules } from '../../src/engine/rule-list.js';
import type { Finding } from '../../src/finding/finding.js';
import { FORMATS, formatReport } from '../../src/report/index.js';
import { encode } from '../../src/source/encoding.js';
import { memoryWorkspace } from '../../src/source/overlay.js';
import { runs } from '../support/properties.js';
import { applyEdits, checkFiles, checkScenario, places } from '../support/rule-tester.js';

// The rules' own examples are the corpus: between them they hold every kind of file and every kind of fault.

type Texts = Record<string, string>;

const corpus = builtInRules.flatMap(({ id, example }) =>
  example && !example.before && !id.startsWith('config/')
    ? [{ id, files: { ...example.given, ...example.wrong } as Texts }]
    : [],
);
const mapTexts = <T>(files: Texts, change: (text: string, path: string) => T) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text, path)]));
const SCRAPS = [
  '',
  ':',
  ' ',
  '\t',
  '\n',
  '"',
  "'",
  '{{',
  '}}',
  '[',
  ']',
  '{',
  '- ',
  '=',
  '#',
  '&a ',
  '*a',
  '!vault ',
  '---\n',
  '\u00a0',
  '0',
  '/',
  '.',
  'null',
  '<X>',
  '${X}',
  '😀',
  '__proto__',
];

const mutated = fc
  .tuple(
    fc.constantFrom(...corpus),
    fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat(12), fc.constantFrom(...SCRAPS)), { minLength: 1, maxLength: 3 }),
  )
  .map(([{ files }, edits]) => {
    const changed = { ...files };
    for (const [which, where, length, scrap] of edits) {
      const path = Object.keys(files)[which % Object.keys(files).length]!;
      const at = where % (changed[path]!.length + 1);
      changed[path] = changed[path]!.slice(0, at) + scrap + changed[path]!.slice(at + (length > 6 ? 0 : length));
    }
    return { original: files, changed };
  });

test('damaged files never crash a check, findings lie inside their files, and two runs agree', async () => {
  await fc.assert(
    fc.asyncProperty(mutated, async ({ original, changed }) => {
      const report = await checkFiles(changed);
      expect(await checkFiles(changed)).toEqual(report);
      for (const range of report.findings.flatMap((finding) => [finding, ...(finding.fix?.edits ?? [])])) {
        const lines = changed[range.file]!.split('\n');
        expect(range.column).toBeLessThanOrEqual(lines[range.line - 1]!.length + 1);
        expect(range.endColumn).toBeLessThanOrEqual(lines[range.endLine - 1]!.length + 1);
      }
      const compared = await checkScenario({ before: original, files: changed });
      for (const format of FORMATS) expect(formatReport(compared, format)).toMatch(/\n$/);
    }),
    runs(400),
  );
});

test('a planted secret appears in no format', async () => {
  const forms = [
    'ansible_password: S',
    'ansible_password S',
    'token: "S',
    'ansible_password=S',
    'secret_key = "S"',
    'ansible_become_pass:S',
  ];
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...corpus),
      fc.nat(),
      fc.constantFrom(...forms),
      async ({ files }, where, form) => {
        const planted = mapTexts(files, (text) => {
          const lines = text.split('\n');
          const at = where % lines.length;
          return lines.toSpliced(at, 0, /^ */.exec(lines[at]!)![0] + form.replace('S', 'Zq7hidden')).join('\n');
        });
        const report = await checkScenario({ before: files, files: planted, options: { scope: 'all' } });
        for (const format of FORMATS) expect(formatReport(report, format).toLowerCase()).not.toContain('zq7');
      },
    ),
    runs(400),
  );
});

test.each([
  ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
  ['no final newline', (text: string) => text.replace(/\n$/, '')],
])('with %s, findings and their positions are those of the clean file', async (_, change) => {
  const positions = async (files: Texts) =>
    (await checkFiles(files)).findings.map(({ rule, file, line, column }) => `${rule} ${file}:${line}:${column}`);
  for (const { files } of corpus)
    expect(await positions(mapTexts(files, (text, path) => (path.endsWith('.sh') ? text : change(text))))).toEqual(
      await positions(files),
    );
});

describe('fixes', () => {
  const isSyntax = ({ rule }: Finding) => rule.startsWith('syntax/');
  const errors = (findings: readonly Finding[]) => findings.filter(({ severity }) => severity === 'error');

  test('each example fix removes its finding and adds no error', async () => {
    let fixes = 0;
    for (const { id, files } of corpus) {
      const { findings } = await checkFiles(files);
      for (const finding of findings.filter(({ fix }) => fix)) {
        const after = (await checkFiles({ ...files, ...applyEdits(files, [finding]) })).findings;
        const old = new Set(findings.map(({ fingerprint }) => fingerprint));
        expect([
          id,
          places({ findings: after.filter(({ fingerprint }) => fingerprint === finding.fingerprint) }),
        ]).toEqual([id, []]);
        expect([id, places({ findings: errors(after).filter(({ fingerprint }) => !old.has(fingerprint)) })]).toEqual([
          id,
          [],
        ]);
        fixes += 1;
      }
    }
    expect(fixes).toBeGreaterThan(20);
  });

  test('on damaged files, fixing breaks no syntax, and a second run changes nothing', async () => {
    await fc.assert(
      fc.asyncProperty(mutated, fc.boolean(), async ({ changed }, unsafe) => {
        const workspace = memoryWorkspace(changed);
        const before = await checkFiles(changed);
        const { report, fixed } = await applyFixes({ workspace, unsafe });
        if (errors(before.findings).length === 0) expect(errors(report.findings).filter(isSyntax)).toEqual([]);
        if (fixed.length === 0) expect(report).toEqual(before);
        expect((await applyFixes({ workspace, unsafe })).fixed).toEqual([]);
      }),
      runs(300),
    );
  });

  test.each(['utf-8', 'utf-8-bom', 'utf-16le', 'utf-16be'] as const)(
    'only the faulty bytes of a %s file change',
    async (encoding) => {
      const text = (colon: string) =>
        `# café\r\nnodes:\r\n  - address: 10.0.0.1 # first\r\n    user:${colon}rke\r\n    role: [controlplane, etcd, worker]`;
      const workspace = memoryWorkspace({ 'cluster.yml': encode(text(''), encoding) });
      expect((await applyFixes({ workspace })).report.findings).toEqual([]);
      expect(Buffer.from(workspace.store.read('cluster.yml', Infinity).bytes)).toEqual(
        Buffer.from(encode(text(' '), encoding)),
      );
    },
  );
});
