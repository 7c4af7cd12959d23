import { expect, test } from '@jest/globals';
import { formatReport } from '../../src/report/index.js';
import { planPhrases } from '../../src/report/plan.js';
import { kubespray } from '../support/clusters.js';
import { checkScenario } from '../support/rule-tester.js';

const phrases = async (before, files) =>
  (await checkScenario({ before, files })).changes.flatMap((entry) => planPhrases(entry, String));
const HOSTS = 'inventory/prod/hosts.ini';

test('an added host shows its role and address, and one with no role is pointed out', async () => {
  const files = kubespray({ workers: ['w1', 'w2'] });
  expect(await phrases(kubespray(), { ...files, [HOSTS]: `w3 ansible_host=10.0.0.23\n${files[HOSTS]}` })).toEqual([
    'adds 2 hosts: w3 (10.0.0.23) and w2 (worker, 10.0.0.22)',
    'gives w3 no role in the cluster',
  ]);
});

test('a move shows only the groups joined and left', async () => {
  const hosts = (group) => ({ 'hosts.ini': `[linux]\na ansible_host=10.0.0.1\n[${group}]\na\n` });
  expect(await phrases(hosts('web'), hosts('db'))).toEqual(['moves a from web to db']);
});

test('a new release shows the defaults that change, apart from pinned ones', async () => {
  const on = (release) => kubespray({ release, variables: 'kube_version: 1.33.5\ncalico_version: 3.30.3' });
  expect(await phrases(on('2.29.1'), on('2.30.0'))).toEqual([
    'changes containerd_version from 2.1.5 to 2.2.1',
    'changes etcd_version from 3.5.25 to 3.5.26',
    'changes kubespray from 2.29.1 to 2.30.0',
  ]);
});

test('a changed variable names the siblings that keep the old value, unless it is secret', async () => {
  const at = (name, pods, password) =>
    kubespray({ folder: `inventory/${name}`, variables: `kubelet_max_pods: ${pods}\ndb_password: ${password}` });
  const others = { ...at('prod', 100, 'old'), ...at('dev', 50, 'old') };
  const before = { ...others, ...at('staging', 100, 'old') };
  expect(await phrases(before, { ...others, ...at('staging', 120, 'new') })).toEqual([
    'changes db_password on 4 hosts',
    'changes kubelet_max_pods from 100 to 120 on 4 hosts; the old value stays in prod',
  ]);
});

test('changed configuration that was not checked is named beside the verdict, and other files are not', async () => {
  const others = (text) => ({
    'inventory/prod/haproxy.cfg': text,
    'inventory/prod/README.md': text,
    'app/settings.toml': text,
    '.github/labels.yml': text,
  });
  const same = { ...kubespray(), 'inventory/prod/same.cfg': 'a' };
  const report = await checkScenario({ before: { ...same, ...others('a') }, files: { ...same, ...others('b') } });
  expect(report.files.changedUnchecked).toEqual(['inventory/prod/haproxy.cfg']);
  expect(formatReport(report, 'text')).toContain('Changed but not checked: inventory/prod/haproxy.cfg.');
  expect(formatReport(report, 'markdown')).toMatch(/^## ✅.*\n\n.*\n\nChanged but not checked: `inventory/);
});
