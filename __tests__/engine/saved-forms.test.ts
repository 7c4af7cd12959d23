import { describe, expect, test } from '@jest/globals';
import { TALCONFIG } from '../../scripts/limits/objects.js';
import { applyFixes } from '../../src/engine/apply-fixes.js';
import { encode, type Encoding } from '../../src/core/encoding.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import { corpus, mapTexts } from '../support/corpus.js';
import { checkFiles, places, type Files } from '../support/rule-tester.js';

// Files as people save them.

const positions = async (files: Files) =>
  (await checkFiles(files)).findings.map(({ rule, file, line, column }) => `${rule} ${file}:${line}:${column}`);

test('line endings, trailing spaces and the name of the folder change no finding of any example', async () => {
  const FOLDER = 'mon dépôt/';
  for (const { files } of corpus) {
    const untidy = mapTexts(files, (text, path) =>
      path.endsWith('.sh') ? text : text.replace(/\n$/, '').replace(/(?<!EOF)\n/g, ' \r\n'),
    );
    const moved = Object.fromEntries(Object.entries(untidy).map(([path, text]) => [FOLDER + path, text]));
    // The configuration, Flux and Argo CD give paths from the repository's root.
    const isRooted =
      '.cluster-preflight.yml' in files || /fluxcd\.io|argoproj\.io/.test(Object.values(files).join('\n'));
    if (isRooted) expect(await positions(untidy)).toEqual(await positions(files));
    else expect((await positions(moved)).map((place) => place.replace(FOLDER, ''))).toEqual(await positions(files));
  }
});

const CAUSES: Partial<Record<Encoding, RegExp>> = {
  'utf-8-bom': /byte order mark/,
  'utf-16le': /UTF-16/,
  latin1: /Latin-1/,
};

/** For each kind of file: a rule whose example has one, the file, and the encodings that its tool cannot read. */
describe.each<[string, string, RegExp, Encoding[]]>([
  ['an INI inventory', 'ansible/invalid-port', /\.ini$/, ['utf-8-bom', 'utf-16le']],
  ['a YAML inventory', 'syntax/pasted-character', /\.yml$/, ['utf-16le', 'latin1']],
  ['group_vars', 'template/unclosed', /group_vars/, ['utf-16le', 'latin1']],
  ['RKE', 'rke/network-plugin', /cluster\.yml/, ['latin1']],
  ['K3s', 'k3s/unknown-option', /config\.yaml/, ['latin1']],
  ['kubeadm', 'kubeadm/invalid-value', /kubeadm\.yaml/, ['utf-16le', 'latin1']],
  ['k0s', 'k0s/host-role', /k0sctl\.yaml/, ['latin1']],
  ['kubean', 'kubean/unknown-field', /Operation/, []],
  ['a ConfigMap', 'kubernetes/configmap-value', /\.yaml$/, []],
  ['MetalLB', 'metallb/invalid-field', /\.yaml$/, []],
  ['tfvars', 'terraform/network-zone', /\.tfvars$/, ['utf-16le']],
  ['Viya', 'viya4/invalid-setting', /ansible-vars/, ['utf-16le', 'latin1']],
])('%s', (_, rule, name, refused) => {
  test.each(Object.entries(CAUSES) as [Encoding, RegExp][])('saved as %s', async (encoding, cause) => {
    const { files } = corpus.find(({ id }) => id === rule)!;
    const path = Object.keys(files).find((each) => name.test(each))!;
    const saved = { ...files, [path]: encode(`${files[path]!}# café\n`, encoding) };
    const [clean, found] = [await positions(files), await positions(saved)];
    if (!refused.includes(encoding)) return expect(found).toEqual(clean);
    const added = (await checkFiles(saved)).findings.filter((_, index) => !clean.includes(found[index]!));
    expect(added).toMatchObject([{ file: path, severity: 'error', message: expect.stringMatching(cause) }]);
  });
});

test.each([
  ['indentation', '    user: rke', '\u00a0\u00a0\u00a0\u00a0user: rke', 3],
  ['a separator', 'plugin: canal', 'plugin:\u00a0canal', 6],
  ['an end of line', 'plugin: canal', 'plugin: canal\u00a0', 6],
  ['quotes', 'plugin: canal', 'plugin: \u201ccanal\u201d', 6],
])('pasted %s is the one finding, though other rules object too', async (_, plain, pasted, line) => {
  const text =
    'nodes:\n  - address: 10.0.0.1\n    user: rke\n    role: [controlplane, etcd, worker]\nnetwork:\n  plugin: canal\n';
  const report = await checkFiles({ 'cluster.yml': text.replace(plain, pasted) });
  expect(places(report)).toEqual([expect.stringMatching(new RegExp(`^error syntax/.* cluster.yml:${line}$`))]);
  expect(report.findings[0]!.message).toMatch(/non-breaking space|curly quote/);
});

const rke = (gap: string) =>
  `# café\r\nnodes:\r\n  - address: 10.0.0.1 # first\r\n    user:${gap}rke\r\n    role: [controlplane, etcd, worker]`;
const ini = (gap: string) => `# café\r\n[web]\r\nweb1 ansible_user${gap}=deploy\r\n`;

test.each<[string, Encoding, string, string]>([
  ['cluster.yml', 'utf-8', rke(''), rke(' ')],
  ['cluster.yml', 'utf-8-bom', rke(''), rke(' ')],
  ['cluster.yml', 'utf-16le', rke(''), rke(' ')],
  ['cluster.yml', 'utf-16be', rke(''), rke(' ')],
  ['hosts.ini', 'latin1', ini(' '), ini('')],
])('fixing %s in %s changes only the faulty bytes', async (path, encoding, wrong, right) => {
  const workspace = memoryWorkspace({ 'ansible.cfg': '[defaults]\n', [path]: encode(wrong, encoding) });
  expect((await applyFixes({ workspace })).report.findings).toEqual([]);
  expect(Buffer.from(workspace.store.read(path, Infinity).bytes)).toEqual(Buffer.from(encode(right, encoding)));
});

test('a playbook that was pasted with its Markdown fence is reported', async () => {
  const report = await checkFiles({ 'site.yml': '```yaml\n- hosts: web\n  tasks: []\n```\n' });
  expect(places(report)).toEqual([expect.stringMatching(/^error syntax\/.* site.yml:1$/)]);
});

test('a Talos patch with CR line endings is checked', async () => {
  const report = await checkFiles({ 'talos/patch.yaml': 'machine:\r  network:\r    hostnme: a\r' });
  expect(places(report)).toEqual(['error talos/unknown-key talos/patch.yaml:3']);
});

test("a chart's schema that does not parse is listed as skipped, and the Application as read", async () => {
  const { files } = corpus.find(({ id }) => id === 'helm/values-schema')!;
  const report = await checkFiles({ ...files, 'charts/web/values.schema.json': '{ "type": "object", }' });
  expect(report.files).toMatchObject({
    scanned: [{ file: 'web.yaml' }],
    skipped: [{ file: 'charts/web/values.schema.json', reason: expect.stringContaining('not valid JSON') }],
  });
});

test('a Talos operation in capitals is reported', async () => {
  const report = await checkFiles({
    'talconfig.yaml': `${TALCONFIG.replace('v1.12.6', 'v1.11.5')}patches: ["@patch.yaml"]\n`,
    'patch.yaml': '- { op: ADD, path: /machine/certSANs, value: [] }\n',
  });
  expect(places(report)).toEqual(['error talos/patch-fails patch.yaml:1']);
});
