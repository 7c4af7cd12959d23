import { describe, expect, test } from '@jest/globals';
import { configMapWith } from '../../../src/kubernetes/examples.js';
import {
  BOOTSTRAPPED,
  chartSource,
  kustomizationWith as ks,
  namespaceNamed,
  releaseWith,
} from '../../../src/kubernetes/flux/examples.js';
import { checkFiles, places, testRule } from '../../support/rule-tester.js';

const SHOP = 'clusters/prod/shop.yaml';
const BASE = { ...BOOTSTRAPPED, 'apps/shop/namespace.yaml': namespaceNamed('shop') };
const shop = (...lines) => ({ ...BASE, [SHOP]: ks('shop', 'apps/shop', ...lines) });
const listing = (...entries) => `resources:\n${entries.map((entry) => `  - ${entry}\n`).join('')}`;
const gitSource = (name, url, ref = 'branch: main') =>
  `apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\nmetadata:\n  name: ${name}\n  namespace: flux-system\nspec:\n  interval: 1m\n  url: ${url}\n  ref: { ${ref} }\n`;
const from = (kind, name, more = '') => [
  'postBuild:',
  '  substituteFrom:',
  `    - { kind: ${kind}, name: ${name}${more} }`,
];
const INLINE = ['postBuild:', '  substitute:', '    CLUSTER_DOMAIN: example.com', '    PORT: "80"'];
const reading = (text) => ({ 'apps/shop/settings.yaml': configMapWith('shop', [`host: ${text}`], 'shop') });
const sopsSecret = (name, key) =>
  `apiVersion: v1\nkind: Secret\nmetadata:\n  name: ${name}\n  namespace: flux-system\nstringData:\n  ${key}: ENC[AES256_GCM,data:AAAA,type:str]\nsops:\n  mac: ENC[AES256_GCM,data:AAAA,type:str]\n`;
/** A parent that gives these lines of `spec` to the Kustomization "shop". */
const injecting = (...lines) => ({
  ...BASE,
  'clusters/prod/apps.yaml': ks(
    'apps',
    'children',
    'patches:',
    '  - target: { group: kustomize.toolkit.fluxcd.io, kind: Kustomization }',
    '    patch: |',
    ...['apiVersion: kustomize.toolkit.fluxcd.io/v1', 'kind: Kustomization', 'metadata: { name: any }', 'spec:'].map(
      (line) => `      ${line}`,
    ),
    ...lines.map((line) => `        ${line}`),
  ),
  'children/shop.yaml': ks('shop', 'apps/shop'),
});

testRule('flux/missing-path', {
  valid: {
    'a path that exists': shop(),
    'a path in another repository': {
      ...BASE,
      'clusters/prod/source.yaml': gitSource('podinfo', 'https://git.example.com/podinfo'),
      [SHOP]: ks('shop', 'kustomize').replace('name: flux-system }', 'name: podinfo }'),
    },
    'a Kustomization that is switched off': {
      ...BASE,
      'clusters/prod/apps/kustomization.yaml': 'resources: []\n# - old.yaml\n',
      'clusters/prod/apps/old.yaml': ks('old', 'apps/old'),
    },
  },
  invalid: {
    'a folder too few': {
      files: { ...BASE, [SHOP]: ks('shop', 'shop') },
      at: [`${SHOP}:10`],
      severity: 'error',
      fixed: { [SHOP]: ks('shop', 'apps/shop') },
    },
    'a second name for this repository': {
      files: {
        ...BASE,
        'clusters/prod/sources.yaml': `${gitSource('flux-system', 'ssh://git@git.example.com/ops/fleet')}---\n${gitSource('same', 'https://git.example.com/ops/fleet.git')}`,
        [SHOP]: ks('shop', 'apps/gone').replace('name: flux-system }', 'name: same }'),
      },
      at: [`${SHOP}:10`],
      severity: 'error',
    },
    'a source that is pinned to a tag': {
      files: {
        ...BASE,
        'clusters/prod/source.yaml': gitSource('flux-system', 'https://git.example.com/fleet', 'tag: v1'),
        [SHOP]: ks('shop', 'apps/gone'),
      },
      at: [`${SHOP}:10`],
      severity: 'warning',
    },
  },
});

const STORAGE = {
  'clusters/prod/storage.yaml': ks('storage', 'apps/storage'),
  'apps/storage/namespace.yaml': namespaceNamed('storage'),
};
const needs = (name) => shop('dependsOn:', `  - name: ${name}`);

testRule('flux/missing-dependency', {
  valid: {
    'one that exists': { ...needs('storage'), ...STORAGE },
    'a name that a variable decides': needs('${OTHER}'),
    'a part of a repository whose root is elsewhere': {
      'apps/shop/namespace.yaml': namespaceNamed('shop'),
      'apps/shop.yaml': needs('storage')[SHOP],
    },
  },
  invalid: {
    'a typo': {
      files: { ...needs('storgae'), ...STORAGE },
      at: [`${SHOP}:12`],
      severity: 'error',
      message: 'did you mean "storage"',
    },
    'a file that nothing applies': {
      files: { ...needs('storage'), 'parked/storage.yaml': ks('storage', 'apps/shop') },
      at: [`${SHOP}:12`],
      message: 'does not apply',
    },
    'another namespace': {
      files: { ...shop('dependsOn:', '  - { name: storage, namespace: data }'), ...STORAGE },
      at: [`${SHOP}:12`],
      message: 'but it is in "flux-system"',
    },
    'a HelmRelease that waits for a Kustomization': {
      files: {
        ...BASE,
        ...STORAGE,
        'clusters/prod/chart.yaml': chartSource('web'),
        [SHOP]: releaseWith('web', 'chartRef: { kind: OCIRepository, name: web }', 'dependsOn: [{ name: storage }]'),
      },
      at: [`${SHOP}:9`],
      message: 'the name of a Kustomization',
    },
  },
});

testRule('flux/dependency-cycle', {
  valid: { 'a chain': { ...needs('storage'), ...STORAGE } },
  invalid: {
    itself: { files: needs('shop'), at: [`${SHOP}:12`] },
    'two that wait for each other': {
      files: {
        ...needs('storage'),
        ...STORAGE,
        'clusters/prod/storage.yaml': ks('storage', 'apps/storage', 'dependsOn: [{ name: shop }]'),
      },
      at: ['clusters/prod/storage.yaml:11'],
      message: 'through "shop"',
    },
  },
});

const release = (...lines) => ({
  ...BOOTSTRAPPED,
  'clusters/prod/chart.yaml': chartSource('web'),
  [SHOP]: releaseWith('web', 'chartRef: { kind: OCIRepository, name: web }', ...lines),
});

testRule('flux/missing-source', {
  valid: { 'a source that exists': release(), "the root's own source": shop() },
  invalid: {
    "the root's source, named from another namespace": {
      files: { ...shop(), [SHOP]: shop()[SHOP].replace('namespace: flux-system', 'namespace: shop') },
      at: [`${SHOP}:9`],
      severity: 'warning',
    },
    'another kind': {
      files: { ...release(), [SHOP]: releaseWith('web', 'chartRef: { kind: HelmChart, name: web }') },
      at: [`${SHOP}:8`],
      message: 'OCIRepository',
    },
    'a release that targetNamespace takes away from its source': {
      files: {
        ...shop('targetNamespace: shop'),
        'clusters/prod/chart.yaml': chartSource('web'),
        'apps/shop/release.yaml': release()[SHOP],
      },
      at: ['apps/shop/release.yaml:8'],
      severity: 'error',
      message: 'in the namespace "shop"',
    },
  },
});

const VALUES = { 'clusters/prod/values.yaml': configMapWith('web-values', ['web.yaml: "replicas: 2"'], 'flux-system') };

testRule('flux/missing-values', {
  valid: {
    'a key that exists': {
      ...release('valuesFrom: [{ kind: ConfigMap, name: web-values, valuesKey: web.yaml }]'),
      ...VALUES,
    },
    'an optional item': release('valuesFrom: [{ kind: ConfigMap, name: extra, optional: true }]'),
    'a Secret that is made by hand': release('valuesFrom: [{ kind: Secret, name: credentials }]'),
  },
  invalid: {
    'the default key': {
      files: { ...release('valuesFrom: [{ kind: ConfigMap, name: web-values }]'), ...VALUES },
      at: [`${SHOP}:9`],
      severity: 'error',
    },
    'an absent ConfigMap': {
      files: release('valuesFrom: [{ kind: ConfigMap, name: extra }]'),
      at: [`${SHOP}:9`],
      severity: 'warning',
    },
  },
});

const SETTINGS = {
  'clusters/prod/settings.yaml': configMapWith('settings', ['CLUSTER_DOMAIN: example.com'], 'flux-system'),
};

testRule('flux/missing-settings', {
  valid: {
    'one that exists': { ...shop(...from('ConfigMap', 'settings')), ...SETTINGS },
    'an optional one': shop(...from('ConfigMap', 'settings', ', optional: true')),
    'one that a script makes': {
      ...shop(...from('ConfigMap', 'settings')),
      'setup.sh': 'kubectl create configmap settings\n',
    },
    'one that is applied before Flux starts': {
      ...shop(...from('Secret', 'keys')),
      'bootstrap/keys.yaml': sopsSecret('keys', 'A'),
    },
  },
  invalid: {
    'the wrong kind': {
      files: { ...shop(...from('Secret', 'settings')), ...SETTINGS },
      at: [`${SHOP}:13`],
      message: 'name of a ConfigMap',
    },
  },
});

testRule('flux/unset-variable', {
  valid: {
    'defaults, escapes and bare names': { ...shop(...INLINE), ...reading('${A:=a}.$${B}.$C.${CLUSTER_DOMAIN}') },
    'no substitution at all': { ...shop(), ...reading('${A}') },
    'a source that we cannot read': { ...shop(...from('Secret', 'by-hand')), ...reading('${A}') },
    "a SOPS Secret's key": {
      ...shop(...from('Secret', 'secrets')),
      ...reading('${SECRET_DOMAIN}'),
      'clusters/prod/vars.yaml': ks('vars', 'vars', 'decryption: { provider: sops }'),
      'vars/secrets.yaml': sopsSecret('secrets', 'SECRET_DOMAIN'),
    },
    'an object that opts out': {
      ...shop(...INLINE),
      'apps/shop/settings.yaml': configMapWith('shop', ['a: ${A}'], 'shop').replace(
        'metadata:',
        'metadata:\n  labels: { kustomize.toolkit.fluxcd.io/substitute: disabled }',
      ),
    },
    "a component's object that the folder's own patch deletes": {
      ...shop(...INLINE, 'components: [../../extra]'),
      'apps/shop/kustomization.yaml': `${listing('namespace.yaml')}patches:\n  - target: { kind: ConfigMap }\n    patch: '{ $patch: delete, apiVersion: v1, kind: ConfigMap, metadata: { name: any } }'\n`,
      'extra/kustomization.yaml': `apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n${listing('map.yaml')}`,
      'extra/map.yaml': configMapWith('extra', ['a: ${A}']),
    },
  },
  invalid: {
    'a script, once for the file': {
      files: { ...shop(...INLINE), ...reading('|\n    echo ${CLUSTER_DOMAIN}\n    echo ${FIRST} ${SECOND}') },
      at: ['apps/shop/settings.yaml:9'],
      severity: 'error',
      message: '"FIRST" and "SECOND"',
    },
    'settings that a parent injects': {
      files: { ...injecting(...from('ConfigMap', 'settings')), ...SETTINGS, ...reading('${CLUSTER_DOMIAN}') },
      at: ['apps/shop/settings.yaml:7'],
      fixed: reading('${CLUSTER_DOMAIN}'),
    },
    'a variable that the change renames': {
      before: { ...shop(...INLINE, '    TIMEZONE: UTC'), ...reading('${TIMEZONE}') },
      files: { ...shop(...INLINE, '    TZ: UTC'), ...reading('${TIMEZONE}') },
      at: ['apps/shop/settings.yaml:7'],
      fixed: reading('${TZ}'),
    },
    'a variable that the change removes, without offering to escape it': {
      before: { ...shop(...INLINE, '    TIMEZONE: UTC'), ...reading('${TIMEZONE}') },
      files: { ...shop(...INLINE), ...reading('${TIMEZONE}') },
      at: ['apps/shop/settings.yaml:7'],
      help: /removes or renames it\. Use its new name, or set it again\.$/,
      fixed: {},
    },
    'an optional source that is absent': {
      files: { ...shop(...INLINE, ...from('ConfigMap', 'user', ', optional: true').slice(1)), ...reading('${A}') },
      at: ['apps/shop/settings.yaml:7'],
      severity: 'warning',
    },
  },
});

const OTHER_READER = {
  ...SETTINGS,
  ...STORAGE,
  'clusters/prod/storage.yaml': ks('storage', 'apps/storage', ...from('ConfigMap', 'settings')),
};

testRule('flux/literal-variable', {
  valid: {
    'a name that is no setting': { ...shop(), ...OTHER_READER, ...reading('${HOME}') },
    'a postBuild that a parent injects': {
      ...injecting(...from('ConfigMap', 'settings')),
      ...OTHER_READER,
      ...reading('${CLUSTER_DOMAIN}'),
    },
  },
  invalid: {
    'no postBuild': {
      files: { ...shop(), ...OTHER_READER, ...reading('${CLUSTER_DOMAIN}') },
      at: ['apps/shop/settings.yaml:7'],
    },
  },
});

const DOTTED = { 'clusters/prod/settings.yaml': configMapWith('settings', ['app.conf: x'], 'flux-system') };

testRule('flux/variable-name', {
  valid: { 'a ConfigMap that is no source': { ...shop(), ...DOTTED } },
  invalid: {
    'a dot': { files: { ...shop(...from('ConfigMap', 'settings')), ...DOTTED }, at: ['clusters/prod/settings.yaml:7'] },
  },
});

testRule('flux/substituted-type', {
  valid: { 'other text in the value': { ...shop(...INLINE), ...reading('web:${PORT}') } },
  invalid: {
    'a quoted number': { files: { ...shop(...INLINE), ...reading('"${PORT}"') }, at: ['apps/shop/settings.yaml:7'] },
  },
});

const SECRET = { 'apps/shop/secret.yaml': sopsSecret('shop', 'token') };

testRule('flux/missing-decryption', {
  valid: { 'decryption that a parent injects': { ...injecting('decryption: { provider: sops }'), ...SECRET } },
  invalid: { none: { files: { ...shop(), ...SECRET }, at: [`${SHOP}:4`], severity: 'error' } },
});

testRule('flux/duration', {
  valid: { 'hours and minutes': shop('timeout: 1h30m') },
  invalid: {
    days: {
      files: shop('timeout: 2d'),
      at: [`${SHOP}:11`],
      fixed: { [SHOP]: ks('shop', 'apps/shop', 'timeout: 48h') },
    },
  },
});

const definition = (served) => ({
  'clusters/prod/flux-system/gotk-components.yaml': `apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: { name: kustomizations.kustomize.toolkit.fluxcd.io }\nspec:\n  group: kustomize.toolkit.fluxcd.io\n  scope: Namespaced\n  names: { kind: Kustomization, plural: kustomizations }\n  versions:\n    - { name: v1, served: true, storage: true }\n    - { name: v1beta2, served: ${served}, storage: false }\n`,
});
const OLD = { ...BASE, [SHOP]: ks('shop', 'apps/shop').replace('/v1', '/v1beta2') };

testRule('flux/unserved-version', {
  valid: { 'a version that is served': { ...OLD, ...definition(true) }, 'no definition in the files': OLD },
  invalid: { 'one that is not': { files: { ...OLD, ...definition(false) }, at: [`${SHOP}:1`] } },
});

const twice = (one, other) => ({
  ...shop(),
  ...STORAGE,
  'apps/shop/map.yaml': configMapWith('same', [one], 'web'),
  'apps/storage/map.yaml': configMapWith('same', [other], 'web'),
});

testRule('gitops/duplicate-object', {
  valid: {
    'equal copies under two Kustomizations': twice('a: b', 'a: b'),
    'copies that go to different namespaces': { ...twice('a: b', 'a: c'), ...shop('targetNamespace: shop') },
  },
  invalid: {
    'different copies under two Kustomizations': {
      files: twice('a: b', 'a: c'),
      at: ['apps/storage/map.yaml:4'],
      severity: 'warning',
    },
    'equal copies in one scanned path': {
      files: { ...shop(), 'apps/shop/sub/again.yaml': namespaceNamed('shop') },
      at: ['apps/shop/sub/again.yaml:4'],
      severity: 'error',
    },
  },
});

describe('a path without a kustomization', () => {
  const STRAY = { ...shop(), 'apps/shop/values.yaml': 'replicas: 2\n' };

  test('has each of its files read', async () => {
    const report = await checkFiles({ ...STRAY, 'apps/shop/deep/broken.yaml': 'a: [\n' });
    expect(report.findings.map(({ file }) => file)).toEqual(['apps/shop/deep/broken.yaml', 'apps/shop/values.yaml']);
    expect(report.files.scanned).toContainEqual({ file: 'apps/shop/namespace.yaml', kind: 'manifest' });
  });

  test('leaves out what .sourceignore names', async () => {
    expect(
      places(
        await checkFiles({
          ...STRAY,
          'apps/.sourceignore': 'values.yaml\n',
          'apps/shop/.sops.yaml': 'creation_rules: []\n',
        }),
      ),
    ).toEqual([]);
  });
});

describe('limits', () => {
  test('a chain of Kustomizations is followed 20 deep', async () => {
    const chain = Object.fromEntries(
      Array.from({ length: 25 }, (_, index) => [`steps/s${index}/ks.yaml`, ks(`s${index + 1}`, `steps/s${index + 1}`)]),
    );
    expect(places(await checkFiles({ ...BOOTSTRAPPED, [SHOP]: ks('s0', 'steps/s0'), ...chain }))).toEqual([
      'error syntax/limit steps/s18/ks.yaml:4',
    ]);
  });

  test('Kustomizations that apply each other end', async () => {
    const files = {
      ...shop(),
      'apps/shop/back.yaml': ks('back', 'apps/other'),
      'apps/other/again.yaml': ks('shop', 'apps/shop'),
    };
    expect(places(await checkFiles(files))).toEqual([]);
  });
});
