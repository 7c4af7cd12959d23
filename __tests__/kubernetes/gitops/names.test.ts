import { applicationWith } from '../../../src/kubernetes/argo/examples.js';
import { configMapWith } from '../../../src/kubernetes/examples.js';
import { BOOTSTRAPPED, kustomizationWith, namespaceNamed, releaseWith } from '../../../src/kubernetes/flux/examples.js';
import { APPLIED, objectText } from '../../../src/kubernetes/object-examples.js';
import { testRule } from '../../support/rule-tester.js';

const shop = (files, ...lines) => ({
  ...BOOTSTRAPPED,
  'clusters/prod/shop.yaml': kustomizationWith('shop', 'apps/shop', ...lines),
  ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`apps/shop/${name}`, text])),
});
const CHART =
  'chart: { spec: { chart: app, sourceRef: { kind: GitRepository, name: flux-system, namespace: flux-system } } }';
const BARE = { 'a.yaml': 'apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: shop\n' };

testRule('flux/missing-namespace', {
  valid: {
    'a target namespace': shop(BARE, 'targetNamespace: shop'),
    "the kustomization's": shop({ ...BARE, 'kustomization.yaml': 'namespace: shop\nresources: [a.yaml]\n' }),
    'a cluster-wide kind': shop({ 'a.yaml': namespaceNamed('shop') }),
  },
  invalid: {
    'a generated ConfigMap': {
      files: shop({ 'kustomization.yaml': 'configMapGenerator:\n  - name: shop\n    literals: [a=b]\n' }),
      at: ['apps/shop/kustomization.yaml:2'],
    },
  },
});

const waiting = (kind, name, ...more) =>
  shop(
    { 'a.yaml': releaseWith('web', CHART) },
    `healthChecks: [{ kind: ${kind}, name: ${name}, namespace: flux-system }]`,
    ...more,
  );

testRule('flux/missing-object', {
  valid: {
    'its release': waiting('HelmRelease', 'web'),
    "a chart's workload": waiting('Deployment', 'blog'),
    'checks that "wait" overrides': waiting('HelmRelease', 'blog', 'wait: true'),
  },
  invalid: { 'another release': { files: waiting('HelmRelease', 'blog'), at: ['clusters/prod/shop.yaml:11'] } },
});

const reading = (...lines) =>
  shop({ 'a.yaml': configMapWith('shop', lines, 'shop') }, 'postBuild: { substitute: { DOMAIN: example.com } }');

testRule('flux/variable-form', {
  valid: {
    'another variable': reading('home: $HOME'),
    'an escape': reading('host: $${DOMAIN}'),
    'a script': reading('run.sh: |', '  echo $DOMAIN', '  exit'),
    "the program's own variable": reading('DOMAIN: a', 'host: $DOMAIN'),
  },
  invalid: { 'no dollar sign': { files: reading('host: shop.{DOMAIN}'), at: ['apps/shop/a.yaml:7'] } },
});

const source = (kind, spec) => ({
  ...APPLIED,
  'web/a.yaml': objectText('source.toolkit.fluxcd.io/v1', kind, 'web', `spec: { interval: 1h, ${spec} }\n`),
});

testRule('flux/source-address', {
  valid: {
    'a registry': source('HelmRepository', 'type: oci, url: "oci://example.com/charts"'),
    'a registry with a port': source('OCIRepository', 'url: "oci://example.com:5000/web"'),
  },
  invalid: {
    'no type': { files: source('HelmRepository', 'url: "oci://example.com/charts"'), at: ['web/a.yaml:6'] },
    'a tag': { files: source('OCIRepository', 'url: "oci://example.com/web:1.0"'), at: ['web/a.yaml:6'] },
  },
});

const sentTo = (line) => ({
  'shop.yaml': applicationWith(
    'shop',
    'source: { repoURL: "https://example.com", chart: a, targetRevision: 1.0.0 }',
  ).replace('name: in-cluster', line),
});

testRule('argo/destination', {
  valid: { 'an address': sentTo('server: https://kubernetes.default.svc'), 'a placeholder': sentTo('server: SERVER') },
  invalid: { 'an address as a name': { files: sentTo('name: https://kubernetes.default.svc'), at: ['shop.yaml:9'] } },
});

const within = (namespace) =>
  shop({ 'a.yaml': namespaceNamed('monitoring'), 'b.yaml': objectText('v1', 'ServiceAccount', 'a', '', namespace) });

testRule('kubernetes/undefined-namespace', {
  valid: { 'one that is made by hand': within('logging') },
  invalid: { 'a typo': { files: within('mointoring'), at: ['apps/shop/b.yaml:5'] } },
});

const claim = (name) =>
  objectText(
    'v1',
    'PersistentVolumeClaim',
    name,
    'spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }\n',
    'flux-system',
  );
const mounting = (name) => releaseWith(`app${name.length}`, CHART, `values: { existingClaim: ${name} }`);
const claims = (...names) => ({ 'all.yaml': names.flatMap((name) => [claim(name), mounting(name)]).join('---\n') });
const FOUR = claims('tv', 'web', 'mail', 'music');

testRule('kubernetes/undefined-object', {
  valid: {
    'few claims in the files': shop({ ...claims('tv'), 'a.yaml': mounting('orders') }),
    'one that a script makes': {
      ...shop({ ...FOUR, 'a.yaml': mounting('orders') }),
      'setup.sh': 'kubectl create pvc orders\n',
    },
  },
  invalid: {
    'the only one absent': { files: shop({ ...FOUR, 'a.yaml': mounting('orders') }), at: ['apps/shop/a.yaml:9'] },
    'an unlisted file': {
      files: shop({
        'a.yaml': mounting('orders'),
        'b.yaml': claim('orders'),
        'kustomization.yaml': 'resources: [a.yaml]\n',
      }),
      at: ['apps/shop/a.yaml:9'],
      also: ['kustomize/unlisted'],
    },
  },
});

const SECRET = objectText('v1', 'Secret', 'web-secrets', 'stringData: { a: b }\n', 'flux-system');
const fromFile = (name) =>
  shop({
    'a.yaml': releaseWith('blog', CHART, 'valuesFrom: [{ kind: ConfigMap, name: blog }]'),
    'b.yaml': SECRET,
    'c.yaml': configMapWith('blog', ['values.yaml: |', `  existingSecret: ${name}`], 'flux-system'),
  });

testRule('kubernetes/wrong-reference', {
  valid: { 'the right name': fromFile('web-secrets') },
  invalid: { 'in values from a ConfigMap': { files: fromFile('web-secret'), at: ['apps/shop/c.yaml:8'] } },
});

const app = (name, folder, namespace = folder) => [
  `${folder}/${name}/a.yaml`,
  releaseWith(name, CHART).replace('flux-system', namespace),
];
const apps = (names, stray) =>
  shop({
    'all.yaml': ['home', 'media'].map(namespaceNamed).join('---\n'),
    ...Object.fromEntries([
      ...names.split('').map((name) => app(name, 'home')),
      app('tv', 'media'),
      app('films', 'media', stray),
    ]),
  });

testRule('kubernetes/odd-namespace', {
  valid: { 'too few to show a habit': apps('ab', 'home'), 'a system component': apps('abcdefgh', 'kube-system') },
  invalid: { 'a copy': { files: apps('abcdefgh', 'home'), at: ['apps/shop/media/films/a.yaml:5'] } },
});

const writing = (target) => ({
  'web/kustomization.yaml': 'resources: [secret.yaml]\n',
  'setup.sh': `#!/bin/sh\nenvsubst > "${target}"\n`,
});

testRule('kustomize/missing-file', {
  valid: {
    'its path': writing('${ROOT}/web/secret.yaml'),
    'any folder': writing('$(dirname $0)/$app/secret.yaml'),
    'its name': writing('./secret.yaml'),
  },
  invalid: {
    "another folder's file": { files: writing('${ROOT}/blog/secret.yaml'), at: ['web/kustomization.yaml:1'] },
  },
});

const repository = (name, spec) =>
  objectText('source.toolkit.fluxcd.io/v1', 'HelmRepository', name, `spec: { ${spec} }\n`, 'flux-system');
const from = (name, chart) =>
  releaseWith('web', `chart: { spec: { chart: ${chart}, sourceRef: { kind: HelmRepository, name: ${name} } } }`);
const WEB = 'url: "https://example.com"';

testRule('flux/chart-name', {
  valid: {
    'a registry': shop({
      'a.yaml': from('shop', 'charts/web'),
      'b.yaml': repository('shop', 'type: oci, url: "oci://example.com"'),
    }),
  },
  invalid: {
    'a repository': {
      files: shop({ 'a.yaml': from('shop', 'shop/web'), 'b.yaml': repository('shop', WEB) }),
      at: ['apps/shop/a.yaml:8'],
    },
  },
});

const unrooted = (...names) => ({
  'clusters/prod/shop.yaml': kustomizationWith('shop', 'apps/shop'),
  'apps/shop/a.yaml': from('charts', 'web'),
  'apps/shop/b.yaml': names.map((name) => repository(name, WEB)).join('---\n'),
});

testRule('flux/missing-source', {
  valid: { 'no root, and few sources': unrooted('blog') },
  invalid: {
    'no root, but many sources': {
      files: unrooted('blog', 'mail', 'music'),
      at: ['apps/shop/a.yaml:8'],
      severity: 'warning',
    },
  },
});

const LIST = 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources: []\n';

testRule('kustomize/misnamed-file', {
  valid: { 'beside the real one': { 'web/kustomization.yaml': LIST, 'web/kustomize.yaml': LIST } },
  invalid: { 'a capital': { files: { 'web/Kustomization.yaml': LIST }, at: ['web/Kustomization.yaml:1'] } },
});
