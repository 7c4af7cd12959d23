import { describe, expect, test } from '@jest/globals';
import { soundCluster, operationWith, playbook } from '../../../src/installers/kubean/examples.js';
import { openstackFile } from '../../../src/installers/terraform/rules/examples.js';
import { variablesWith } from '../../../src/installers/viya4/examples.js';
import { checkFiles } from '../../support/rule-tester.js';
import { on, pinned } from './support.js';

const NEW_PLUGIN = on(undefined, 'kube_network_plugin: antrea');
const collection = (version) => ({ 'requirements.yml': pinned('0')['requirements.yml'].replace('v0', version) });
const job = (tag) => ({
  ...soundCluster(),
  ...operationWith(playbook('rotate-keys.yml'), { image: `ghcr.io/kubean-io/spray-job${tag}` }),
});
const HOST_WITHOUT_ZONE = openstackFile({ k8s_nodes: '{ a = { flavor = "7", floating_ip = false } }' });

async function findingOf(rule, files, installer?) {
  return (await checkFiles(files, { installer })).findings.find((finding) => finding.rule === rule);
}

describe('a value outside a closed list', () => {
  const CHOICE = 'kubespray/invalid-value';
  test.each([
    ['Kubespray with no pin', CHOICE, NEW_PLUGIN],
    ['a known Kubespray', CHOICE, { ...NEW_PLUGIN, ...pinned('2.31.0') }],
    ['a known kubean', 'kubean/unknown-playbook', job(':v0.37.0')],
    ['viya4 with no pin', 'viya4/invalid-setting', variablesWith({ kubernetes_cni: 'cilium' })],
    ['a known OpenStack module', 'terraform/host-entry', { ...HOST_WITHOUT_ZONE, ...pinned('2.31.0') }],
  ])('is an error for %s', async (_, rule, files) => expect((await findingOf(rule, files))?.severity).toBe('error'));

  test.each([
    ['a newer Kubespray', CHOICE, { ...NEW_PLUGIN, ...pinned('2.60.0') }, undefined],
    ['master', CHOICE, { ...NEW_PLUGIN, ...collection('master') }, undefined],
    ['a range', CHOICE, { ...NEW_PLUGIN, ...collection('">=2.28.0"') }, undefined],
    ['an unknown commit', CHOICE, { ...NEW_PLUGIN, ...collection('abcdef0123') }, undefined],
    ['the latest image', CHOICE, { ...NEW_PLUGIN, 'run.sh': 'docker run kubespray/kubespray:latest\n' }, undefined],
    ['a newer Kubernetes', CHOICE, on(undefined, 'kube_network_plugin: antrea', 'kube_version: 1.60.0'), undefined],
    ['a newer kubean', 'kubean/unknown-playbook', job(':v0.90.0'), undefined],
    ['the latest kubean', 'kubean/unknown-playbook', job(':latest'), undefined],
    ['a newer viya4', 'viya4/invalid-setting', variablesWith({ kubernetes_cni: 'cilium' }), 'viya4@9.0.0'],
    ['a newer OpenStack module', 'terraform/host-entry', { ...HOST_WITHOUT_ZONE, ...pinned('2.60.0') }, undefined],
  ])('is a warning that says why for %s', async (_, rule, files, installer) => {
    expect(await findingOf(rule, files, installer)).toMatchObject({
      severity: 'warning',
      help: expect.stringContaining('Our data covers'),
    });
  });
});

test('what no release can accept stays an error on a newer one', async () => {
  const files = on('2.60.0', 'cluster_name: Prod_EU', 'kube_pods_subnet: 10.233.64.0');
  expect((await checkFiles(files)).findings.map(({ severity }) => severity)).toEqual(['error', 'error']);
});
