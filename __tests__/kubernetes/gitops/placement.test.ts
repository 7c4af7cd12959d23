import { applicationWith } from '../../../src/kubernetes/argo/examples.js';
import {
  BOOTSTRAPPED,
  chartSource,
  kustomizationWith,
  namespaceNamed,
  releaseWith,
} from '../../../src/kubernetes/flux/examples.js';
import { objectText } from '../../../src/kubernetes/object-examples.js';
import { testRule } from '../../support/rule-tester.js';

const application = (name, namespace) => ({
  [`${name}.yaml`]: applicationWith(
    name,
    `source: { repoURL: "https://charts.example.com", chart: ${name}, targetRevision: 1.4.0 }`,
  ).replace('namespace: argocd', `namespace: ${namespace}`),
});
const STRAY = { ...application('blog', 'argocd'), ...application('shop', 'shop') };

testRule('argo/application-namespace', {
  valid: {
    'an installation under another name': { ...application('blog', 'cd'), ...application('shop', 'cd') },
    'a second installation': { ...application('blog', 'argocd'), ...application('shop', 'team-gitops') },
    'any namespace': { ...STRAY, 'argo/values.yaml': 'configs:\n  params:\n    application.namespaces: "*"\n' },
  },
  invalid: {
    "its workload's namespace": { files: STRAY, at: ['shop.yaml:5'] },
    'a setting that is left empty': {
      files: { ...STRAY, 'argo/values.yaml': 'configs:\n  params:\n    application.namespaces: ""\n' },
      at: ['shop.yaml:5'],
    },
  },
});

const shopAt = (path) => ({
  ...BOOTSTRAPPED,
  'apps/shop/namespace.yaml': namespaceNamed('shop'),
  [path]: kustomizationWith('shop', 'apps/shop'),
});

testRule('flux/unreached', {
  valid: {
    'one that is parked elsewhere': shopAt('parked/shop.yaml'),
    'one that a script applies': { ...shopAt('clusters/shop.yaml'), 'up.sh': 'kubectl apply -f clusters/shop.yaml\n' },
    'one that the cluster includes': {
      ...shopAt('clusters/shop.yaml'),
      'clusters/prod/kustomization.yaml': 'resources: [flux-system/gotk-sync.yaml, ../shop.yaml]\n',
    },
  },
  invalid: { "one above the cluster's folder": { files: shopAt('clusters/shop.yaml'), at: ['clusters/shop.yaml:4'] } },
});

const account = (namespace) => objectText('v1', 'ServiceAccount', 'app', '', namespace);
const among = (defined, namespace) => ({
  ...BOOTSTRAPPED,
  'clusters/prod/others.yaml': defined.flatMap((name) => [namespaceNamed(name), account(name)]).join('---\n'),
  'clusters/prod/new.yaml': account(namespace),
});
const FOUR = ['blog', 'mail', 'music', 'photos'];
const CHART = 'chartRef: { kind: OCIRepository, name: chart, namespace: flux-system }';

testRule('kubernetes/undefined-namespace', {
  valid: {
    'few namespaces in the files': among(['blog'], 'orders'),
    "an operator's": among(FOUR, 'metallb-system'),
    'one that a script makes': { ...among(FOUR, 'orders'), 'up.sh': 'kubectl create namespace orders\n' },
    'a script that makes them in a loop': { ...among(FOUR, 'orders'), 'up.sh': 'kubectl create namespace "$name"\n' },
    "a release's target": {
      ...among(FOUR, 'orders'),
      'clusters/prod/chart.yaml': chartSource('chart'),
      'clusters/prod/release.yaml': releaseWith('a', CHART, 'targetNamespace: orders'),
    },
  },
  invalid: { 'one among many that are defined': { files: among(FOUR, 'orders'), at: ['clusters/prod/new.yaml:5'] } },
});

const calling = (address, chart = 'app-template', values = '{}') => ({
  ...BOOTSTRAPPED,
  'clusters/prod/chart.yaml': chartSource(chart),
  'clusters/prod/broker.yaml': releaseWith(
    'broker',
    `chartRef: { kind: OCIRepository, name: ${chart} }`,
    `values: ${values}`,
  ),
  'clusters/prod/client.yaml': objectText('v1', 'ConfigMap', 'client', `data:\n  url: ${address}\n`, 'flux-system'),
});
const CLIENT = ['clusters/prod/client.yaml:7'];

testRule('kubernetes/service-address', {
  valid: {
    "a release's name": calling('mqtt://broker.flux-system.svc'),
    'a name that the values give': calling(
      'mqtt://mqtt.flux-system.svc',
      undefined,
      '{ global: { fullnameOverride: mqtt } }',
    ),
    'a name that another chart may give': calling('mqtt://mqtt.flux-system.svc', 'broker'),
    'a host in a domain of that name': calling('https://nas.office.cluster.local'),
    'a namespace as a domain': calling('https://flux-system.svc.cluster.local'),
  },
  invalid: {
    'a name that no release has': { files: calling('mqtt://mqtt.flux-system.svc'), at: CLIENT },
    'no "svc"': { files: calling('broker.flux-system.cluster.local:1883'), at: CLIENT, message: 'lacks "svc"' },
  },
});

testRule('syntax/yaml', {
  valid: { 'a cluster without values': BOOTSTRAPPED },
  invalid: {
    "a ConfigMap's values with a Secret's variable in them": {
      files: {
        ...BOOTSTRAPPED,
        'clusters/prod/shop.yaml': kustomizationWith(
          'shop',
          'apps/shop',
          'postBuild: { substituteFrom: [{ kind: Secret, name: by-hand }] }',
        ),
        'apps/shop/chart.yaml': chartSource('chart'),
        'apps/shop/release.yaml': releaseWith('shop', CHART, 'valuesFrom: [{ kind: ConfigMap, name: shop }]'),
        'apps/shop/map.yaml': objectText(
          'v1',
          'ConfigMap',
          'shop',
          'data:\n  values.yaml: |\n    url: ${URL}\n    a: b: c\n',
          'flux-system',
        ),
      },
      at: ['apps/shop/map.yaml:9'],
    },
  },
});
