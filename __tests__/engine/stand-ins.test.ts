import { expect, test } from '@jest/globals';
import { ranges, rke } from '../support/clusters.js';
import { checkFiles, places } from '../support/rule-tester.js';

const FILES = { 'cluster.yml': rke(['192.168.1.11'], ranges({ pods: '10.42.0.0/99' })) };

test.each([
  ['up.sh', 'sed -i "s|10.42.0.0/99|${PODS}|" cluster.yml'],
  ['Makefile', "up:\n\tsed -e 's/10\\.42\\.0\\.0\\/99/$(PODS)/g' cluster.yml"],
  ['.github/workflows/up.yml', 'run: sed "s#x#y#; s#cluster_cidr: 10.42.0.0/99#cluster_cidr: $PODS#" cluster.yml'],
])('text that %s replaces is unknown', async (path, text) => {
  expect(places(await checkFiles({ ...FILES, [path]: text }))).toEqual([]);
});

test.each([
  ['up.sh', 'sed -i "s|192.168.1.11|${NODE}|" cluster.yml'],
  ['up.sh', 'sed -i "s|cluster_cidr|${KEY}|" cluster.yml'],
  ['up.sh', 'sed -i "s|10.42.0.0/99|10.42.0.0/98|" other.yml; echo $?'],
  ['README.md', 'sed -i "s|10.42.0.0/99|${PODS}|" cluster.yml'],
])('%s with %j excuses nothing', async (path, text) => {
  expect(places(await checkFiles({ ...FILES, [path]: text }))).toEqual(['error cluster/invalid-address cluster.yml:7']);
});

test('a finding that rests on replaced text elsewhere is silent too', async () => {
  const files = { 'cluster.yml': rke(['10.42.0.11'], ranges({})) };
  expect(places(await checkFiles(files))).toEqual(['warning cluster/address-in-range cluster.yml:7']);
  expect(places(await checkFiles({ ...files, 'up.sh': 'sed "s/10.42.0.11/$NODE/" cluster.yml' }))).toEqual([]);
});
