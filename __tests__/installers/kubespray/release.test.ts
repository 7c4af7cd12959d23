import { describe, expect, test } from '@jest/globals';
import { checkFiles, places } from '../../support/rule-tester.js';
import { copyOf, HOSTS, inventoryOf, on, patchesUpTo, pinned, VARIABLES } from './support.js';

const URL = 'https://github.com/kubernetes-sigs/kubespray';
const COMMITS = {
  tag: 'a20891ab67136f8c92ccad3fad9ad11fc71363d0',
  onBranch: '9a09ac5a40b9de137ad242ae87c2fd8bb6f3e48f',
  onMaster: '66cab154989173b4c557a007e9b7934fa6dfc8c2',
  old: 'e7508d7d215ebcfb1831d4aa0a19aae1f89de514',
  fork: '0123456789012345678901234567890123456789',
};
const submodule = (commit, more = '') => ({
  '.gitmodules': `[submodule "upstream"]\n\tpath = upstream\n\turl = ${URL}.git\n${more}`,
  upstream: { submodule: commit },
});
const collection = (version) => ({
  'requirements.yml': `collections:\n  - { name: "${URL}", type: git, version: ${version} }\n`,
});
const galaxy = (version) => ({ 'galaxy.yml': `namespace: kubernetes_sigs\nname: kubespray\nversion: ${version}\n` });
const OF_2_30 = patchesUpTo('1.32.11', '1.33.7', '1.34.3');

async function clusterOf(files, options?) {
  const { clusters } = await checkFiles({ [HOSTS]: inventoryOf(), ...files }, options);
  expect(clusters).toHaveLength(1);
  return clusters[0];
}

describe('the release', () => {
  test.each([
    ['a galaxy.yml with no roles beside it', galaxy('2.26.0'), '2.26.0', 'galaxy.yml:3'],
    ['a galaxy.yml that is known to be stale', galaxy('2.22.1'), '2.23', 'galaxy.yml:3'],
    [
      'a variable for the tag of the image',
      { Makefile: 'TAG := v2.28.0\nrun:\n\tdocker run quay.io/kubespray/kubespray:$(TAG)\n' },
      '2.28.0',
      'Makefile:1',
    ],
    [
      'a variable for the branch to clone',
      { 'get.sh': `OTHER=v2.20.0\nREF="v2.29.1"\ngit clone -b "$REF" ${URL}\n` },
      '2.29.1',
      'get.sh:2',
    ],
    ['a file for the version', { '.kubespray-version': 'v2.27.1\n' }, '2.27.1', '.kubespray-version:1'],
    [
      'checksums with no other role beside them',
      Object.fromEntries(Object.entries(copyOf('upstream', OF_2_30)).slice(0, 1)),
      '2.30.0',
      'upstream/roles/kubespray_defaults/vars/main/checksums.yml:1',
    ],
    ['a submodule at a tag', submodule(COMMITS.tag), '2.28.1', '.gitmodules:2'],
    ['a submodule on a release branch', submodule(COMMITS.onBranch), '2.28', '.gitmodules:2'],
    [
      'a submodule between releases, whatever its branch says',
      submodule(COMMITS.onMaster, '\tbranch = release-2.24\n'),
      '2.28',
      '.gitmodules:2',
    ],
    ['a submodule before the tables', submodule(COMMITS.old), '2.18', '.gitmodules:2'],
    ["the branch of a fork's submodule", submodule(COMMITS.fork, '\tbranch = release-2.26\n'), '2.26', '.gitmodules:4'],
    [
      "the files of a fork's submodule",
      { ...submodule(COMMITS.fork), ...copyOf('upstream', OF_2_30, '2.30.0') },
      '2.30.0',
      'upstream/galaxy.yml:3',
    ],
    ['a copy', copyOf('kubespray', OF_2_30, '2.30.0'), '2.30.0', 'kubespray/galaxy.yml:3'],
    [
      'a copy whose galaxy.yml is stale',
      copyOf('kubespray', patchesUpTo('v1.25.13', 'v1.26.8', 'v1.27.5'), '2.22.1'),
      '2.23.0',
      'kubespray/galaxy.yml:3',
    ],
    [
      'a copy with no galaxy.yml',
      copyOf('kubespray', patchesUpTo('v1.23.16', 'v1.24.10', 'v1.25.6')),
      '2.21.0',
      'kubespray/roles/kubespray-defaults/defaults/main/checksums.yml:1',
    ],
    [
      'a copy to which a version was added',
      copyOf('kubespray', [...OF_2_30, '1.34.5'], '2.30.0'),
      '2.30',
      'kubespray/galaxy.yml:3',
    ],
    [
      'a copy before the tables',
      copyOf('kubespray', patchesUpTo('v1.20.7', 'v1.21.1')),
      'before 2.20',
      'kubespray/roles/kubespray-defaults/defaults/main/checksums.yml:1',
    ],
    ['a collection at a tag', collection('v2.29.1'), '2.29.1', 'requirements.yml:2'],
    ['a collection on a branch', collection('release-2.27'), '2.27', 'requirements.yml:2'],
    ['a collection at a commit', collection(COMMITS.tag), '2.28.1', 'requirements.yml:2'],
    [
      'a collection in one string',
      { 'requirements.yml': `collections:\n  - git+${URL}.git,v2.26.0\n` },
      '2.26.0',
      'requirements.yml:2',
    ],
    [
      'an image on any registry',
      { '.gitlab-ci.yml': 'image: mirror.example.com/kubespray/kubespray:v2.25.1\n' },
      '2.25.1',
      '.gitlab-ci.yml:1',
    ],
    [
      'an image in a Dockerfile',
      { Dockerfile: 'FROM quay.io/kubespray/kubespray:v2.31.0\n' },
      '2.31.0',
      'Dockerfile:1',
    ],
    ['a variable of a Makefile', { Makefile: 'KUBESPRAY_VERSION ?= v2.24.1\n' }, '2.24.1', 'Makefile:1'],
    ['a clone', { 'get.sh': `git clone --depth 1 -b v2.28.0 ${URL}\n` }, '2.28.0', 'get.sh:1'],
    [
      'a checkout after a clone',
      { 'get.sh': `git clone ${URL}.git\ncd kubespray\ngit checkout release-2.25\n` },
      '2.25',
      'get.sh:3',
    ],
    ['an archive', { 'get.sh': `curl -LO ${URL}/archive/refs/tags/v2.27.1.tar.gz\n` }, '2.27.1', 'get.sh:1'],
    [
      "a workflow's checkout",
      { '.github/workflows/a.yml': 'with:\n  repository: kubernetes-sigs/kubespray\n  ref: v2.30.0\n' },
      '2.30.0',
      '.github/workflows/a.yml:3',
    ],
    ['a table of versions', { 'versions.yml': 'kubespray:\n  version: v2.30.0\n' }, '2.30.0', 'versions.yml:2'],
    [
      'a pin before a hint',
      { ...collection('v2.29.1'), Makefile: 'KUBESPRAY_VERSION = v2.24.1\n' },
      '2.29.1',
      'requirements.yml:2',
    ],
  ])('is read from %s', async (_, files, version, place) => {
    const cluster = await clusterOf(files);
    expect([cluster.version, `${cluster.evidence?.file}:${cluster.evidence?.line}`]).toEqual([version, place]);
  });

  test.each([
    ['a collection that follows master', { ...collection('master'), Makefile: 'KUBESPRAY_VERSION = v2.24.1\n' }],
    ['a floating image', { Makefile: 'IMAGE = quay.io/kubespray/kubespray:master\n' }],
    ["a fork's commit", submodule(COMMITS.fork)],
    [
      'documents and comments',
      { 'README.md': 'kubespray/kubespray:v2.24.0\n', 'run.sh': '# KUBESPRAY_VERSION=v2.24.0\n' },
    ],
    ['kube_version', { [VARIABLES]: 'kube_version: v1.28.6\n' }],
  ])('stays unknown with %s', async (_, files) => {
    expect(await clusterOf(files)).toMatchObject({ installer: 'kubespray', version: null, evidence: null });
  });

  test('is the nearest pin of each cluster', async () => {
    const { clusters } = await checkFiles({
      'old/hosts.ini': inventoryOf(),
      'old/requirements.yml': pinned('2.26.0')['requirements.yml'],
      'new/hosts.ini': inventoryOf(),
      ...pinned('2.30.0'),
    });
    expect(Object.fromEntries(clusters.map(({ name, version }) => [name, version]))).toEqual({
      old: '2.26.0',
      new: '2.30.0',
    });
  });

  test('justifies only a warning where it is a hint', async () => {
    const report = await checkFiles({
      ...on(undefined, 'kubeadm_patches: { enabled: false }'),
      Makefile: 'KUBESPRAY_TAG = v2.30.0\n',
    });
    expect(places(report)).toEqual([`warning kubespray/kubeadm-patches ${VARIABLES}:1`]);
  });

  test('justifies nothing where two pins disagree on it', async () => {
    const images = 'OLD = quay.io/kubespray/kubespray:v2.26.0\nNEW = quay.io/kubespray/kubespray:v2.27.0\n';
    expect(
      places(await checkFiles({ ...on(undefined, 'kubeadm_patches: { enabled: false }'), Makefile: images })),
    ).toEqual([]);
  });

  test('is not judged by the tables where it is older', async () => {
    const report = await checkFiles(
      on('2.17.1', 'kube_version: v1.21.6', 'kube_network_plugin: canal', 'krew_enabled: true'),
    );
    expect(places(report)).toEqual([]);
    expect(report.clusters[0].evidence.description).toContain('older than the release tables');
  });
});

describe('--installer', () => {
  const files = on('2.26.0', 'kube_version: v1.30.4', 'kubeadm_patches: { enabled: false }', 'krew_enabled: true');

  test('shows what an upgrade would break', async () => {
    expect(places(await checkFiles(files))).toEqual([]);
    expect(places(await checkFiles(files, { installer: ['kubespray@2.28.0'] }))).toEqual([
      `error kubespray/version-prefix ${VARIABLES}:1`,
      `error kubespray/kubeadm-patches ${VARIABLES}:2`,
      `warning kubespray/removed-variable ${VARIABLES}:3`,
    ]);
  });

  test('takes a release after the tables for the newest, says so, and does not hold its versions against it', async () => {
    const report = await checkFiles(on('2.30.0', 'kube_version: 1.60.1', 'kube_network_plugin: antrea'), {
      installer: ['kubespray@2.99.0'],
    });
    expect(report.clusters[0]).toMatchObject({
      version: '2.99.0',
      evidence: { description: expect.stringContaining('the newest known') },
    });
    expect(report.findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  });
});
