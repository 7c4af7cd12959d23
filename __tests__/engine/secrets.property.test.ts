import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { inventories } from '../../src/ansible/discovery/registry.js';
import { Explainer } from '../../src/engine/explain/explainer.js';
import { analyseHead } from '../../src/engine/check.js';
import { FORMATS, formatReport } from '../../src/report/index.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import { corpus, mapTexts, type Texts } from '../support/corpus.js';
import { runs } from '../support/properties.js';
import { checkFiles, checkScenario } from '../support/rule-tester.js';
import { SECRET_MARK, secretLines } from '../support/secrets.js';

/** `%` stands for the secret. Many are slips, since a syntax error draws a finding to its line. */
const LINES = [
  ...['ansible_password: %', 'ansible_password %', 'ansible_become_pass:%', 'password: two %', '# password: %'],
  ...['token: "%', 'password: *%', 'password: !%', 'password: {%', 'password: %: x', 'password: "{{ %"'],
  ...['password: \u201c%\u201d', 'password:\u00a0%', 'ssh_key: |\n  %\n  %', 'ssh_key: |\n%', '"password": "%",'],
  ...['ansible_password=%', 'h9 ansible_password=a %', 'h9 ansible_password = %', 'h9 ansible_password="%'],
  ...['secret_key = "%"', 'vsphere_password = "%', 'vsphere_password = %'],
  ...['http_proxy: http://me:%@proxy:3128', 'datastore-endpoint: mysql://k3s:%@tcp(10.0.0.1:3306)/k3s'],
  ...[`token: K10${'a'.repeat(64)}::server:%`, '- token: %.0123456789abcdef', 'extra_server_args: "--token % --x"'],
];
const SECRET = 'zq7hid';

const planting = fc.tuple(fc.constantFrom(...corpus), fc.nat(), fc.constantFrom(...LINES));

function planted(files: Texts, where: number, form: string, secret = SECRET): Texts {
  return mapTexts(files, (text) => {
    const lines = text.split('\n');
    const at = where % lines.length;
    const added = form.replaceAll('%', secret).replace(/^/gm, /^ */.exec(lines[at]!)![0]);
    return lines.toSpliced(at, 0, added).join('\n');
  });
}

test('a planted secret appears in no format: not in a frame, a message, a fix or the plan', async () => {
  await fc.assert(
    fc.asyncProperty(planting, async ([{ files }, where, form]) => {
      const scenario = { before: files, files: planted(files, where, form), options: { scope: 'all' as const } };
      const report = await checkScenario(scenario);
      for (const format of FORMATS) expect(formatReport(report, format).toLowerCase()).not.toContain(SECRET);
    }),
    runs(250),
  );
});

test('random text under a random name, in any shape, appears in no format', async () => {
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...corpus), fc.nat(), secretLines, async ({ files }, where, lines) => {
      const changed = planted(files, where, lines, '%');
      const report = await checkScenario({ before: files, files: changed, options: { scope: 'all' } });
      for (const format of FORMATS) expect(formatReport(report, format)).not.toMatch(SECRET_MARK);
    }),
    runs(200),
  );
});

test('no fingerprint depends on a secret, so none can confirm a guess at it', async () => {
  await fc.assert(
    fc.asyncProperty(planting, async ([{ files }, where, form]) => {
      const fingerprints = async (secret: string) =>
        (await checkFiles(planted(files, where, form, secret))).findings.map(({ fingerprint }) => fingerprint);
      expect(await fingerprints(SECRET)).toEqual(await fingerprints('zx8jab'));
    }),
    runs(150),
  );
});

test('explain shows no planted secret', async () => {
  let explained = 0;
  await fc.assert(
    fc.asyncProperty(planting, async ([{ files }, where, form]) => {
      const analysis = await analyseHead({ workspace: memoryWorkspace(planted(files, where, form)) });
      for (const inventory of analysis.get(inventories)) {
        // The user types the host's name, so a line that was misread as one is not asked about.
        for (const host of [...inventory.hosts.values()].filter(({ name }) => !name.includes(SECRET))) {
          expect(new Explainer(inventory, host, false).lines(undefined).join('\n')).not.toContain(SECRET);
          explained += 1;
        }
      }
    }),
    runs(250),
  );
  expect(explained).toBeGreaterThan(20);
});
