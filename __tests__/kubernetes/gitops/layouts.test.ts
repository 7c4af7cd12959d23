import { describe, expect, test } from '@jest/globals';
import { LIMITS } from '../../../src/core/limits.js';
import { configMapWith } from '../../../src/kubernetes/examples.js';
import {
  BOOTSTRAPPED,
  kustomizationWith as ks,
  namespaceNamed,
  releaseWith,
} from '../../../src/kubernetes/flux/examples.js';
import { globOf } from '../../../src/kubernetes/gitops/glob.js';
import { APPLIED, deployment, ingress, objectText } from '../../../src/kubernetes/object-examples.js';
import { checkFiles, places } from '../../support/rule-tester.js';

const found = async (files) => places(await checkFiles(files));
const UNDER_FLUX = { ...BOOTSTRAPPED, 'clusters/prod/web.yaml': ks('web', 'web') };

describe('a patch for what a Flux component adds', () => {
  const patching = (name, ...lines) => ({
    ...BOOTSTRAPPED,
    'clusters/prod/web.yaml': ks('web', 'web', ...lines),
    'web/kustomization.yaml': 'resources: [shop.yaml]\npatches: [{ path: more.yaml }]\n',
    'web/shop.yaml': namespaceNamed('shop'),
    'web/more.yaml': configMapWith(name, ['a: c'], 'shop'),
    'backup/kustomization.yaml':
      'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: [map.yaml]\n',
    'backup/map.yaml': configMapWith('backup', ['a: b'], 'shop'),
  });

  test('matches', async () => {
    expect(await found(patching('backup', 'components: [../backup]'))).toEqual([]);
  });
  test('fails with another name, or without the component', async () => {
    expect(await found(patching('other', 'components: [../backup]'))).toEqual([
      'error kustomize/patch web/more.yaml:4',
    ]);
    expect(await found(patching('backup'))).toEqual(['error kustomize/patch web/more.yaml:4']);
  });
});

describe('a root that clusters share', () => {
  const rootPatch = (name) =>
    ks('flux-system', 'x', 'postBuild:', `  substitute: { CLUSTER: ${name} }`).replace('  path: ./x\n', '');
  const files = {
    'base/root.yaml': ks('flux-system', 'clusters/${CLUSTER}'),
    'base/web.yaml': ks('web', 'web/${CLUSTER}'),
    'base/tools.yaml': ks('tools', 'tools/all'),
    'base/kustomization.yaml': 'resources: [root.yaml, web.yaml, tools.yaml]\n',
    'tools/all/namespace.yaml': namespaceNamed('tools'),
    'web/prod/namespace.yaml': namespaceNamed('shop'),
    'clusters/prod/kustomization.yaml': 'resources: [../../base]\npatches: [{ path: root.yaml }]\n',
    'clusters/prod/root.yaml': rootPatch('prod'),
  };

  test("takes its path from the cluster's patch, which is no root itself", async () => {
    expect(await found(files)).toEqual([]);
  });
  test('gives its variables to the paths beneath it', async () => {
    expect(await found({ ...files, 'base/web.yaml': ks('web', 'wbe/${CLUSTER}') })).toEqual([
      'error flux/missing-path base/web.yaml:10',
    ]);
  });
});

test('a base that no cluster includes need not be whole', async () => {
  const release = releaseWith('spare', 'valuesFrom: [{ kind: ConfigMap, name: values }]');
  const files = {
    ...BOOTSTRAPPED,
    'spare/kustomization.yaml':
      'resources: [release.yaml]\nconfigMapGenerator: [{ name: values, namespace: flux-system, literals: [a=b] }]\n',
    'spare/release.yaml': release.replace('  interval: 1h\n', ''),
  };
  expect(await found(files)).toEqual([]);
});

test('a transformer that we do not run may tell two copies apart', async () => {
  const overlay = (name) => ({
    [`${name}/kustomization.yaml`]: 'resources: [../base]\ntransformers: [suffix.yaml]\n',
    [`${name}/suffix.yaml`]: `apiVersion: builtin\nkind: PrefixSuffixTransformer\nmetadata: { name: suffix }\nsuffix: -${name}\n`,
  });
  const files = {
    ...overlay('north'),
    ...overlay('south'),
    'kustomization.yaml': 'resources: [north, south]\n',
    'base/kustomization.yaml': 'resources: [map.yaml]\n',
    'base/map.yaml': configMapWith('web', ['a: b']),
  };
  expect(await found(files)).toEqual([]);
  const inline =
    'resources: [../base]\ntransformers:\n  - |\n    apiVersion: builtin\n    kind: NamespaceTransformer\n';
  expect(await found({ ...files, 'north/kustomization.yaml': inline, 'south/kustomization.yaml': inline })).toEqual([]);
});

test('a reference to Vault is filled in later', async () => {
  const labelled = (value) => ({
    ...APPLIED,
    'web/account.yaml': objectText('v1', 'ServiceAccount', 'web', `  labels:\n    site: ${value}\n`),
  });
  expect(await found(labelled('web-<path:secret/data/web#site>'))).toEqual([]);
  expect(await found(labelled('web/north'))).toEqual(['error kubernetes/invalid-value web/account.yaml:7']);
});

test('under Flux, an unknown field is an error only where a setting is lost', async () => {
  const withField = (line) => found({ ...UNDER_FLUX, ...deployment([line]) });
  expect(await withField('imagePullPolcy: Always')).toEqual(['error kubernetes/unknown-field web/deployment.yaml:18']);
  expect(await withField('sparkle: true')).toEqual(['warning kubernetes/unknown-field web/deployment.yaml:18']);
});

describe('a manifest with broken YAML', () => {
  const broken = deployment(['args: "unclosed']);

  test.each([
    ['kubectl', APPLIED],
    ['Fleet', { 'web/fleet.yaml': 'namespace: shop\n' }],
  ])('is an error where %s applies it', async (_, applier) => {
    expect(await found({ ...applier, ...broken })).toEqual(['error syntax/yaml web/deployment.yaml:18']);
  });
  test('is listed as skipped where nothing does', async () => {
    const report = await checkFiles(broken);
    expect(places(report)).toEqual([]);
    expect(report.files.skipped.map(({ file }) => file)).toEqual(['web/deployment.yaml']);
  });
});

describe('limits', () => {
  test('a root is followed to so many Kustomizations', async () => {
    const many = Array.from({ length: LIMITS.deliveries }, (_, index) => ks(`app-${index}`, 'web'));
    const { findings } = await checkFiles({
      ...BOOTSTRAPPED,
      'clusters/prod/apps.yaml': many.join('---\n'),
      'web/kustomization.yaml': 'resources: []\n',
    });
    expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining('was not followed')]);
  }, 120_000);

  test('a pattern has few wildcards, and is short', () => {
    expect(globOf('*a*a*a*', 'anywhere')?.('banana')).toBe(true);
    expect(globOf('*a*a*a*a*', 'anywhere')).toBeUndefined();
    expect(globOf('a'.repeat(1001), 'anywhere')).toBeUndefined();
  });
});

test('a path that leaves the repository is an error only where a tool fetches it', async () => {
  const files = { 'web/kustomization.yaml': 'resources:\n  - ../../base\n' };
  expect(await found(files)).toEqual([]);
  expect(await found({ ...UNDER_FLUX, ...files })).toEqual(['error kustomize/missing-file web/kustomization.yaml:2']);
});

test('a second document in a kustomization is ignored', async () => {
  const ending = (text) => found({ 'web/kustomization.yaml': `---\nresources: []\n---\n${text}` });
  expect(await ending('# namespace: shop\n')).toEqual([]);
  expect(await ending('namespace: shop\n')).toEqual(['warning kustomize/invalid-field web/kustomization.yaml:4']);
});

describe('the metadata of a kind that we do not know', () => {
  const widget = (name, body = '', group = 'example.com') => ({
    'web/widget.yaml': objectText(`${group}/v1`, 'Widget', name, body),
  });

  test('lies under metadata', async () => {
    const stray = widget('web', 'labels: { a: b }\n');
    expect(await found({ ...APPLIED, ...stray })).toEqual(['warning kubernetes/unknown-field web/widget.yaml:6']);
    expect(await found(stray)).toEqual([]);
  });
  test('has a DNS name, if a CRD serves it', async () => {
    expect(await found({ ...APPLIED, ...widget('my_web') })).toEqual([
      'warning kubernetes/object-name web/widget.yaml:4',
    ]);
    expect(await found({ ...APPLIED, ...widget('my_web', '', 'user.openshift.io') })).toEqual([]);
  });
});

test('a message shows a secret variable as it is written', async () => {
  const { findings } = await checkFiles({
    ...BOOTSTRAPPED,
    'clusters/prod/web.yaml': ks('web', 'web', 'postBuild:', '  substituteFrom: [{ kind: Secret, name: settings }]'),
    'web/ingress.yaml': ingress('web', 'shop.${DOMAIN}', '"blog.${DOMAIN}"'),
  });
  expect(findings.find(({ rule }) => rule === 'kubernetes/tls-host')?.message).toContain('"blog.${DOMAIN}"');
});

test('a field that lies one level too high is one fault', async () => {
  const spec = 'spec:\n  generators: []\n  template:\n    metadata: { name: web }\n  spec: { project: default }\n';
  const files = { ...APPLIED, 'web/set.yaml': objectText('argoproj.io/v1alpha1', 'ApplicationSet', 'web', spec) };
  expect(await found(files)).toEqual(['error kubernetes/unknown-field web/set.yaml:10']);
});
