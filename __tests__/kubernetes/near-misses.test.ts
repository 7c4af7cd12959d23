import { configMapWith } from '../../src/kubernetes/examples.js';
import { BOOTSTRAPPED, chartSource, namespaceNamed, releaseWith } from '../../src/kubernetes/flux/examples.js';
import { chartAt, valuesWith } from '../../src/kubernetes/helm/examples.js';
import { APPLIED, deployment, objectText } from '../../src/kubernetes/object-examples.js';
import { testRule } from '../support/rule-tester.js';

const D = 'web/deployment.yaml';
const core = (kind, name, body = '') => ({ [`web/${kind}-${name}.yaml`]: objectText('v1', kind, name, body) });
const holding = (key, ...lines) => ({
  'map.yaml': configMapWith('settings', [`${key}: |`, ...lines.map((line) => `  ${line}`)]),
});

testRule('kubernetes/configmap-document', {
  valid: {
    'valid JSON': holding('a.json', '{ "a": [1] }'),
    comments: holding('a.json', '{ // why', '"a": 1, }'),
    'a variable': holding('a.json', '{ "a": ${PORT} }'),
    'a document on each line': holding('a.json', '{ "a": 1 }', '{ "a": 2 }'),
    'a template': holding('a.yaml', '{{ if .a }}', 'a: 1', '{{ end }}'),
    "the reader's own tags": holding('a.yaml', 'a: !include b.yaml'),
    'a repeated key': holding('a.yaml', 'a: 1', 'a: 2'),
    'another ending': holding('a.conf', '{ "a": 1, }'),
  },
  invalid: {
    'a missing comma': { files: holding('a.json', '{ "a": 1 "b": 2 }'), at: ['map.yaml:7'], severity: 'warning' },
    'values that no release reads': { files: holding('values.yaml', 'a: 1', 'b: c: d'), at: ['map.yaml:8'] },
    "YAML with Prometheus's labels": { files: holding('a.yaml', 'a: [__name__]', 'b: c: d'), at: ['map.yaml:8'] },
    'broken YAML': { files: holding('a.yml', 'a: 1', 'b: c: d'), at: ['map.yaml:8'], message: 'not valid YAML' },
  },
});

const source = (url) => ({
  ...APPLIED,
  'web/git.yaml': objectText(
    'source.toolkit.fluxcd.io/v1',
    'GitRepository',
    'web',
    `spec:\n  interval: 1h\n  url: ${url}\n`,
  ),
});

testRule('flux/source-address', {
  valid: {
    'a port': source('ssh://git@example.com:2222/shop/web'),
    'a port that is filled in': source('ssh://git@example.com:${PORT}/shop/web'),
    https: source('https://example.com/shop/web'),
  },
  invalid: {
    'a colon before the path': { files: source('ssh://git@example.com:shop/web'), at: ['web/git.yaml:8'] },
    'the form of scp': { files: source('git@example.com:shop/web.git'), at: ['web/git.yaml:8'], message: 'scp' },
  },
});

const values = (...lines) => ({ ...chartAt('shop', '1.0.0'), ...valuesWith(...lines) });

testRule('helm/ignored-key', {
  valid: {
    "a program's own settings": values('config:', '  secret-name: a', '  log.enabled: true'),
    'the name of a file': values('grafana.ini:', '  a: 1'),
    'prefixed keys on their own': values('selector:', '  example.com/a: b'),
    'a part that is off': values('tls:', '  enabled: false', '  secret-name: a'),
  },
  invalid: {
    hyphens: { files: values('tls:', '  - secret-name: a'), at: ['app/values.yaml:2'], message: 'secretName' },
    'an unindented label': { files: values('podLabels:', 'example.com/a: b'), at: ['app/values.yaml:2'] },
    'a dotted path': { files: values('metrics.enabled: true'), at: ['app/values.yaml:1'] },
  },
});

const CHART = 'apiVersion: v2\nname: shop\nversion: 1.0.0\n';

testRule('helm/chart-file', {
  valid: {
    'a copy beside the real one': { ...values('a: 1'), 'app/Chart.yaml': CHART, 'app/Chart.yml': CHART },
    'a manifest': { ...values('a: 1'), 'app/chart.yaml': namespaceNamed('shop') },
  },
  invalid: { 'lower case': { files: { 'a/chart.yaml': CHART, 'a/values.yaml': 'a: 1\n' }, at: ['a/chart.yaml:1'] } },
});

const R = 'clusters/prod/shop/web/release.yaml';
const releaseIn = (namespace, more = {}) => ({
  ...BOOTSTRAPPED,
  'clusters/prod/source.yaml': chartSource('web'),
  'clusters/prod/namespace.yaml': namespaceNamed('shop'),
  [R]: releaseWith('web', 'chartRef: { kind: OCIRepository, name: web, namespace: flux-system }').replace(
    'flux-system',
    namespace,
  ),
  ...more,
});

testRule('kubernetes/undefined-namespace', {
  valid: {
    'one that is always there': releaseIn('kube-system'),
    'one that its folder is named after': releaseIn('web'),
    'one that other folders use': releaseIn('store', {
      'clusters/prod/account.yaml': objectText('v1', 'ServiceAccount', 'a', '', 'store'),
    }),
  },
  invalid: { "another than its folder's": { files: releaseIn('store'), at: [`${R}:5`], message: '"shop"' } },
});

const endpoints = core('Endpoints', 'nas', 'subsets: [{ addresses: [{ ip: 10.0.0.9 }] }]\n');
const bare = (name, more = '') => core('Service', name, `spec:\n  ports: [{ port: 80 }]\n${more}`);

testRule('kubernetes/stray-endpoints', {
  valid: {
    'its Service': { ...endpoints, ...bare('nas'), ...bare('storage') },
    'a Service with a selector': { ...endpoints, ...bare('storage', '  selector: { app: a }\n') },
  },
  invalid: { 'another name': { files: { ...endpoints, ...bare('storage') }, at: ['web/Endpoints-nas.yaml:4'] } },
});

const mounting = (name, subPath = 'a.conf') =>
  deployment(
    [`volumeMounts: [{ name: files, mountPath: /a, subPath: ${subPath} }]`],
    [`volumes: [{ name: files, configMap: { name: ${name} } }]`],
  );
const generating = (name, more = '', resource = 'deployment.yaml') => ({
  'web/kustomization.yaml': `namespace: shop\nresources: [${resource}]\nconfigMapGenerator:\n  - { name: ${name}, literals: [a.conf=1]${more} }\n`,
});

testRule('kubernetes/missing-key', {
  valid: { 'a subPath that is a key': { ...mounting('web'), ...generating('web') } },
  invalid: {
    'a subPath that is none': {
      files: { ...mounting('web', 'b.conf'), ...generating('web') },
      at: [`${D}:18`],
      help: 'empty folder',
    },
  },
});

const persisting = (more = '') => ({
  'web/release.yaml': objectText(
    'helm.toolkit.fluxcd.io/v2',
    'HelmRelease',
    'web',
    `spec:\n  interval: 1h\n  values:\n    persistence: { dns: { type: configMap, name: web-dns } }\n${more}`,
  ),
  ...generating('dns', ', options: { disableNameSuffixHash: true }', 'release.yaml'),
});
const gateway = (kind, name, body) => ({
  [`web/${name}.yaml`]: objectText('gateway.networking.k8s.io/v1', kind, name, body),
});
const routesTo = (...names) =>
  Object.assign(
    {
      ...APPLIED,
      ...deployment(),
      ...gateway('Gateway', 'envoy-internal', 'spec: { gatewayClassName: envoy, listeners: [] }\n'),
    },
    ...names.map((name, index) => gateway('HTTPRoute', `r${index}`, `spec:\n  parentRefs: [{ name: ${name} }]\n`)),
  );
const USUAL = Array(3).fill('envoy-internal');

testRule('kubernetes/wrong-reference', {
  valid: {
    'a generated ConfigMap that a sidecar finds': {
      ...mounting('other'),
      ...generating('board', ', options: { labels: { dashboard: a } }'),
    },
    'an unrelated ConfigMap': { ...mounting('other'), ...core('ConfigMap', 'web', 'data: { a.conf: a }\n') },
    'a volume that the chart makes': persisting('    configMaps: { dns: {} }\n'),
    'an unrelated gateway that few name': routesTo('public', 'envoy-internal'),
    'a gateway that several name': routesTo('internal', 'internal', ...USUAL),
  },
  invalid: {
    'the only generated ConfigMap': {
      files: { ...mounting('test'), ...generating('nginx') },
      at: [`${D}:19`],
      help: '"nginx"',
    },
    'another ending': {
      files: { ...mounting('web-config'), ...core('ConfigMap', 'web-configmap', 'data: { a.conf: a }\n') },
      at: [`${D}:19`],
    },
    "a chart's volume": { files: persisting(), at: ['web/release.yaml:9'] },
    'a gateway whose name is a key elsewhere': {
      files: { ...routesTo('internal'), 'Taskfile.yaml': 'tasks:\n  a:\n    internal: true\n' },
      at: ['web/r0.yaml:7'],
    },
    'a gateway of a similar name': { files: routesTo('internal'), at: ['web/r0.yaml:7'] },
    'a gateway that one names': { files: routesTo('public', ...USUAL), at: ['web/r0.yaml:7'], help: 'envoy-internal' },
  },
});

const patching = (text) => ({
  'kustomization.yaml': 'resources: [https://example.com/base.yaml]\npatches:\n  - path: map.yaml\n',
  'map.yaml': text,
});

testRule('kubernetes/configmap-value', {
  valid: { 'a patch that may feed replacements': patching(configMapWith('a', ['hosts: [a, b]'])) },
  invalid: {
    'a list beside a file, in a patch': {
      files: patching(configMapWith('a', ['hosts: [a, b]', 'a.conf: |', '  a'])),
      at: ['map.yaml:6'],
      severity: 'warning',
    },
  },
});

testRule('kubernetes/configmap-field', {
  valid: { 'a patch of labels': patching(configMapWith('a', ['labels: { a: b }']).replace('\ndata:', '')) },
  invalid: {
    'a patch without its data line': {
      files: patching(configMapWith('a', ['a.conf: b']).replace('\ndata:', '')),
      at: ['map.yaml:5'],
    },
  },
});
