import { expect, test } from '@jest/globals';
import { checkFiles, checkScenario, places } from '../../support/rule-tester.js';

const MAIN = 'resource "local_file" "hosts" {\n  content = templatefile("${path.module}/hosts.tftpl", {})\n}\n';
const checkTemplate = (text: string, more = {}) => checkFiles({ 'tf/main.tf': MAIN, 'tf/hosts.tftpl': text, ...more });

const INI = `[kube_control_plane]
%{ for node in servers ~}
\${node.name} ansible_host=\${node.ip}
%{ endfor ~}
[etcd:children]
kube_control_plane
[kube_node]
\${join("\\n", workers)}
[k8s_cluster:children]
kube_control_plane
kube_node
[all:vars]
%{ if private }
ansible_user=a
%{ else }
ansible_user=b
%{ endif }
kube_pods_subnet=\${pods}
kube_service_addresses=10.233.64.0/18
`;

const YAML = `all:
  vars:
    ansible_user: \${user}
  children:
    web:
      hosts:
%{ for name, ip in web ~}
        \${name}:
          ansible_host: \${ip}
%{ endfor ~}
    db:
      hosts: \${jsonencode(db)}
`;

const SPACED = `empty:${'\n'.repeat(60)}${YAML}`;
const COMMENTED = 'web:\r\n# The shop\r\n  hosts:\r\n    web1:\r\n      ansible_host: ${ip}\r\n';

test.each([INI, INI.replaceAll('\n', '\r\n'), YAML, SPACED, COMMENTED])(
  'a healthy template is checked, and quiet',
  async (text) => {
    const report = await checkTemplate(text);
    expect(places(report)).toEqual([]);
    expect(report.files.scanned).toContainEqual({ file: 'tf/hosts.tftpl', kind: 'inventory template' });
  },
);

test.each([
  ['a child group that does not exist', INI.replace('kube_node\n[all', 'kube_nodes\n[all'), 11],
  ['a literal variable', INI.replace('10.233.64.0/18', '10.233.640.0/18'), 19],
  ['a misspelt key', YAML.replace('children', 'childern'), 4],
])('%s is reported on its line', async (_, text, line) => {
  expect(places(await checkTemplate(text))).toEqual([expect.stringMatching(` tf/hosts.tftpl:${line}$`)]);
});

test.each([
  ['computed sections', '[${name}]\nh ansible_host=1\n[all:children]\nweb\n'],
  ['another kind of INI file', '[Service]\nExecStart=/bin/app --port ${port}\nno key\n'],
])('a template with %s is left alone', async (_, text) => {
  const report = await checkTemplate(text);
  expect([report.findings, report.files.checked]).toEqual([[], []]);
});

test('a change that makes the sections computed is a warning that the cluster is no longer checked', async () => {
  const [before, files] = [INI, INI.replace('[kube_node]', '[${name}]')].map((text) => ({
    'tf/main.tf': MAIN,
    'tf/hosts.tftpl': text,
  }));
  expect(places(await checkScenario({ before, files: files! }))).toEqual([
    'warning change/cluster-vanished tf/hosts.tftpl:1',
  ]);
});
