import { expect, test } from '@jest/globals';
import { edited, talconfigFor, talconfigWith } from '../../src/installers/talos/example.js';
import { checkFiles, places } from '../support/rule-tester.js';

const STALE = talconfigFor('all')['talos/talconfig.yaml'];
const TASKS = { 'Taskfile.yaml': "vars:\n  TALOS_DIR: '{{.ROOT_DIR}}/talos'\n" };
const found = async (files: Record<string, string>) => places(await checkFiles(files));

test.each(['talconfig.yaml', 'setup/old/talos/talconfig.yaml'])('skips the old copy %s', async (path) => {
  const report = await checkFiles({ ...talconfigWith(), ...TASKS, [path]: STALE });
  expect(places(report)).toEqual([]);
  expect(JSON.stringify(report)).toContain('it looks like an old copy of');
});

test.each([
  ['no script names either', { 'spare/talconfig.yaml': STALE }],
  ['scripts name both', { ...TASKS, 'up.sh': 'cd ./spare\n', 'spare/talconfig.yaml': STALE }],
  ['the endpoints differ', { ...TASKS, 'spare/talconfig.yaml': STALE.replaceAll('10.0.0.', '10.1.0.') }],
])('checks both talconfigs where %s', async (_, files) => {
  expect(await found({ ...talconfigWith(), ...files })).toContain('error talos/missing-file spare/talconfig.yaml:8');
});

test.each([
  ['1.12.6', []],
  ['1.13.0', ['warning']],
  ['1.14.0', ['error']],
])('a talconfig for Talos %s without kubernetesVersion', async (release, expected) => {
  const { findings } = await checkFiles(edited(talconfigWith(), '1.12.6\nkubernetesVersion: v1.34.2', release));
  expect(findings.filter(({ rule }) => rule === 'talos/missing-setting').map(({ severity }) => severity)).toEqual(
    expected,
  );
});

test('a foreign key on every node is reported once', async () => {
  const text = talconfigWith()['talos/talconfig.yaml'].replaceAll('/dev/sda', '/dev/sda, rack: left');
  expect(await found({ 'talos/talconfig.yaml': text })).toEqual(['warning talos/ignored-key talos/talconfig.yaml:6']);
});

test.each([
  ['10.0.0.11', 1],
  ['10.1.0.11', 2],
])('a talconfig and a whole configuration for %s are %i clusters', async (address, count) => {
  const whole = `version: v1alpha1\nmachine:\n  type: controlplane\n  token: $TOKEN\n  ca: { crt: $CRT }\n  install: { disk: /dev/sda }\ncluster:\n  clusterName: home\n  controlPlane:\n    endpoint: https://${address}:6443\n`;
  const report = await checkFiles({ ...talconfigWith(), 'output/home-cp1.yaml': whole });
  expect(report.clusters).toHaveLength(count);
});
