import { expect, test } from '@jest/globals';
import { formatReport } from '../../src/index.js';
import { kubespray } from '../support/clusters.js';
import { checkFiles } from '../support/rule-tester.js';

const configMap = (name: string, data: string) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: ${name}, namespace: kube-system }\ndata:\n  ${data}\n`;
const names = (listings = []) => listings.map(({ file }) => file);

test("an application's ConfigMap is scanned, unless it gets a finding or is asked for", async () => {
  const files = {
    'clean.yml': configMap('shop', 'colour: blue'),
    'faulty.yml': configMap('till', 'open: true'),
    'vip.yml': configMap('kubevip', 'range-global: 10.0.0.200-10.0.0.210'),
  };
  const report = await checkFiles(files);
  expect([names(report.files.checked), names(report.files.scanned)]).toEqual([
    ['faulty.yml', 'vip.yml'],
    ['clean.yml'],
  ]);
  expect(formatReport(report, 'text')).toContain('Checked 2 files; scanned 1 other file.');
  expect((await checkFiles(files, { paths: ['clean.yml'] })).files).toEqual({
    checked: [{ file: 'clean.yml', kind: 'configmap' }],
    skipped: [],
  });
});

test('a file whose faults are hidden by an error outside the paths does not pass for clean', async () => {
  const [asked, broken] = ['inventory/prod/group_vars/all.yml', 'inventory/prod/group_vars/etcd.yml'];
  const files = { ...kubespray({ variables: 'kube_version: v1.33.1' }), [broken]: 'a: "b\n' };
  expect((await checkFiles(files, { paths: [asked] })).files).toEqual({
    checked: [],
    skipped: [{ file: asked, reason: expect.stringContaining(broken) }],
  });
  expect(names((await checkFiles(files)).files.checked)).toContain(asked);
});

test('a path inside a vendored installer is checked only if it is named', async () => {
  const own = 'kubespray/contrib/terraform/site.tfvars';
  const files = {
    'kubespray/roles/kubespray_defaults/defaults/main.yml': 'a: 1\n',
    'kubespray/roles/kubernetes/node/tasks/main.yml': '[]\n',
    'kubespray/contrib/terraform/variables.tf': 'variable "site" {}\n',
    [own]: 'site = "north"\n',
  };
  expect(names((await checkFiles(files, { paths: ['kubespray'] })).files.checked)).toEqual([]);
  expect(names((await checkFiles(files, { paths: [own] })).files.checked)).toEqual([own]);
});

test.each(
  Object.entries({
    'plays and roles': { 'site.yml': '- hosts: all\n  roles: [app]\n', 'roles/app/tasks/main.yml': '- ping:\n' },
    kustomizations: {
      'kustomization.yaml': 'resources: [shop.yaml]\n',
      'shop.yaml': 'apiVersion: v1\nkind: Namespace\nmetadata: { name: shop }\n',
    },
  }),
)('a healthy repository of only %s passes, and is not called empty', async (_, files) => {
  const report = await checkFiles(files);
  expect(formatReport(report, 'text')).toBe('No problems. Scanned 2 files.\n');
  expect(formatReport(report, 'markdown')).toContain('✅');
});

test('many files that are skipped for one reason do not hide one that is skipped for another', async () => {
  const samples = Array.from({ length: 12 }, (_, index) => [`examples/${index}/hosts.ini`, '[web]\nweb1\n']);
  const text = formatReport(await checkFiles({ ...Object.fromEntries(samples), 'prod/hosts.ini': '' }), 'text');
  expect(text.split('\n').slice(0, 4)).toEqual([
    'skipped:',
    '  - prod/hosts.ini: it is empty',
    '  - examples/0/hosts.ini and 11 like it: it looks like a sample; name it as a path to check it',
    '',
  ]);
});
