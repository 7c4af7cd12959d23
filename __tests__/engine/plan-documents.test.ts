import { expect, test } from '@jest/globals';
import { formatReport } from '../../src/index.js';
import { rke } from '../support/clusters.js';
import { checkFiles, checkScenario } from '../support/rule-tester.js';

const NODES = ['10.0.0.1', '10.0.0.2 worker'];
const plan = async (before: string, after: string, path = 'cluster.yml') =>
  (await checkScenario({ before: { [path]: before }, files: { [path]: after } })).changes;
const maxPods = (count: number) => `services:\n  kubelet:\n    extra_args: { max-pods: ${count} }\n`;

test('a key that no model holds is listed by its path', async () => {
  const [entry] = await plan(rke(NODES, maxPods(110)), rke(NODES, maxPods(250)).replace('user: rke', 'user: ops'));
  expect(entry.variables).toEqual([
    { name: 'nodes[10.0.0.1].user', before: 'rke', after: 'ops', hosts: [] },
    { name: 'services.kubelet.extra_args.max-pods', before: '110', after: '250', hosts: [] },
  ]);
});

test.each([
  ['reordered nodes', rke(NODES.toReversed())],
  ['a comment', `# lab\n${rke(NODES)}`],
  ['a default written out', rke(NODES, 'network:\n  plugin: canal\n')],
])('%s change no effective value', async (_, after) => {
  expect(await plan(rke(NODES), after)).toMatchObject([{ status: 'unchanged' }]);
});

test('a new node is told once', async () => {
  expect(await plan(rke(NODES), rke([...NODES, '10.0.0.3 worker']))).toMatchObject([
    { hosts: { added: ['10.0.0.3'] }, variables: [] },
  ]);
});

test('a secret is only "changed"', async () => {
  const registry = (password: string) =>
    rke(NODES, `private_registries:\n  - { url: r.example.com, user: u, password: ${password} }\n`);
  const [entry] = await plan(registry('11112222'), registry('33334444'));
  expect(entry.variables).toEqual([{ name: 'private_registries[#1].password', hosts: [] }]);
});

test('of a script, which cannot be compared, it is not said that nothing changes', async () => {
  const script = (count: number) => `#!/bin/sh\ncat > cluster.yml <<EOF\n${rke(NODES, maxPods(count))}EOF\n`;
  expect((await checkFiles({ 'up.sh': script(110) })).clusters).toHaveLength(1);
  expect(await plan(script(110), script(250), 'up.sh')).toEqual([]);
});

test('a fix that would copy a secret from a neighbouring line is not offered', async () => {
  const report = await checkFiles({
    'kubeadm.yaml':
      'apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\napiServer:\n  extraArgs:\n    oidc-password: zq7hid\n',
  });
  expect(report.findings.map(({ rule }) => rule)).toContain('kubeadm/extra-args');
  expect(formatReport(report, 'json')).not.toContain('zq7hid');
});

test('text of several lines is only "changed"', async () => {
  const [entry] = await plan(rke(NODES, 'addons: |\n  # none\n'), rke(NODES, 'addons: |\n  # one\n  # two\n'));
  expect(entry.variables).toEqual([{ name: 'addons', hosts: [] }]);
});
