import { expect, test } from '@jest/globals';
import { checkFiles } from '../support/rule-tester.js';

const inventory = (name, net, variables) => ({
  [`inventory/${name}/hosts.ini`]: `[web]\nweb${net} ansible_host=10.${net}.0.1\n`,
  [`inventory/${name}/group_vars/all/main.yml`]: variables,
});
const differences = async (files) => (await checkFiles(files, { fleet: true })).fleet.drift[0]?.differences ?? [];
const loading = (name) => ({
  ...inventory('prod', 1, 'env: prod\n'),
  ...inventory('staging', 2, 'env: staging\n'),
  'site.yml': `- hosts: web\n  vars_files: ["${name}"]\n  tasks: []\n`,
  'vars/prod.yml': 'workers: 8\n',
  'vars/staging.yml': 'workers: 2\n',
});

test('drift compares the vars_files that each inventory chooses', async () => {
  expect(await differences(loading('vars/{{ env }}.yml'))).toContainEqual({
    name: 'workers',
    kind: 'differs',
    values: [
      { value: '8', environments: ['prod'] },
      { value: '2', environments: ['staging'] },
    ],
  });
});

test('a file that the command line chooses is no part of an environment', async () => {
  const found = await differences(loading("vars/{{ target | default('staging') }}.yml"));
  expect(found.map(({ name }) => name)).toEqual(['env']);
});

test('a variable that only a vault may set is unknown, not missing', async () => {
  const files = {
    ...inventory('prod', 1, 'port: 80\n'),
    'inventory/prod/group_vars/all/vault.yml': '$ANSIBLE_VAULT;1.1;AES256\n6162636465666768\n',
    ...inventory('staging', 2, 'port: 80\nworkers: 2\n'),
  };
  expect(await differences(files)).toEqual([
    { name: 'workers', kind: 'set-in-some', values: [{ value: '2', environments: ['staging'] }], unknownIn: ['prod'] },
  ]);
});
