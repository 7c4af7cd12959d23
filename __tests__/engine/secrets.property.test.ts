import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { effectiveInventories } from '../../src/ansible/discovery/registry.js';
import { explanationText } from '../../src/cli/explanation-text.js';
import { explainedNodes } from '../../src/cluster/explained-nodes.js';
import { analyseHead } from '../../src/engine/check.js';
import { explain, type Explanation } from '../../src/engine/explain/explanation.js';
import { explainNode } from '../../src/engine/explain/node-explanation.js';
import { summariseFleet } from '../../src/engine/fleet/index.js';
import { fleetSections } from '../../src/report/fleet/markdown.js';
import { fleetText } from '../../src/report/fleet/text.js';
import { FORMATS, formatReport } from '../../src/report/index.js';
import { printJson } from '../../src/report/json.js';
import { UNLINKED } from '../../src/report/markdown/finding.js';
import { fit } from '../../src/report/markdown/sections.js';
import type { Db } from '../../src/workspace/query.js';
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

const plantingIn = (rules: RegExp) =>
  fc.tuple(fc.constantFrom(...corpus.filter(({ id }) => rules.test(id))), fc.nat(), fc.constantFrom(...LINES));
const planting = plantingIn(/./);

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

/** Every explanation that can be asked for: of each host, group and node. */
function explanationsOf(db: Db): Explanation[] {
  const ofInventories = db.get(effectiveInventories).flatMap((inventory) =>
    // The user types the name, so a line that was misread as one is not asked about.
    [...inventory.hosts.keys(), ...inventory.groups.keys()]
      .filter((name) => !name.includes(SECRET))
      .flatMap((name) => explain(db, inventory, name, undefined, false) ?? []),
  );
  return [...ofInventories, ...db.get(explainedNodes).map((node) => explainNode(node, undefined, false))];
}

const withPlays = ({ variables }: Explanation) => variables.some(({ inPlays }) => inPlays);

test.each<[string, RegExp, (explanation: Explanation) => boolean]>([
  ['a host', /./, ({ kind }) => kind === 'host'],
  ['a group', /^(?:ansible|kubespray|k3s)\//, ({ kind }) => kind === 'group'],
  ['what plays give a host', /^ansible\/(?:overridden-by-role|unread-variable|role-argument)/, withPlays],
  ['a Talos node', /^talos\//, ({ kind }) => kind === 'node'],
])('explain shows no planted secret for %s, as text or JSON', async (_, rules, isCovered) => {
  let explained = 0;
  await fc.assert(
    fc.asyncProperty(plantingIn(rules), async ([{ files }, where, form]) => {
      // A line in the playbook mostly breaks it, so half the time only variables files get one.
      const changed = mapTexts(planted(files, where, form), (text, path) =>
        where % 2 === 0 || /vars|defaults/.test(path) ? text : files[path]!,
      );
      const found = explanationsOf(await analyseHead({ workspace: memoryWorkspace(changed) }));
      expect(explanationText(found) + printJson(found)).not.toContain(SECRET);
      explained += found.filter(isCovered).length;
    }),
    runs(140),
  );
  expect(explained).toBeGreaterThan(5);
});

test('fleet-report shows no secret by which two environments differ, in any format', async () => {
  const inFolder = (folder: string, files: Texts) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
  let compared = 0;
  await fc.assert(
    fc.asyncProperty(planting, secretLines, fc.boolean(), async ([{ files }, where, form], lines, isRandom) => {
      const prod = isRandom ? planted(files, where, lines, '%') : planted(files, where, form);
      const workspace = memoryWorkspace({ ...inFolder('envs/staging', files), ...inFolder('envs/prod', prod) });
      const fleet = summariseFleet(await analyseHead({ workspace }), '2026-01-01', () => true);
      const printed = [fleetText(fleet), printJson(fleet), fit(fleetSections(fleet, UNLINKED), Infinity)].join('\n');
      expect(printed.toLowerCase()).not.toContain(SECRET);
      expect(printed).not.toMatch(SECRET_MARK);
      if (fleet.clusters.length > 1) compared += 1;
    }),
    runs(150),
  );
  expect(compared).toBeGreaterThan(20);
});
