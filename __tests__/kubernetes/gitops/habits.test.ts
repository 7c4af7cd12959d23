import { expect, test } from '@jest/globals';
import { applicationOf, applicationWith, REPOSITORY } from '../../../src/kubernetes/argo/examples.js';
import { configMapWith } from '../../../src/kubernetes/examples.js';
import { BOOTSTRAPPED, chartSource, kustomizationWith, releaseWith } from '../../../src/kubernetes/flux/examples.js';
import { chartAt, valuesWith } from '../../../src/kubernetes/helm/examples.js';
import { APPLIED, deployment, objectText, service } from '../../../src/kubernetes/object-examples.js';
import { checkFiles, type Files } from '../../support/rule-tester.js';

const listing = (...entries: string[]) => `resources:\n${entries.map((entry) => `  - ${entry}\n`).join('')}`;
const secret = (name: string, annotations = '') =>
  objectText('v1', 'Secret', name, `${annotations}stringData:\n  DOMAIN: example.com\n`, 'flux-system');

const overlaid = (base: string, source: string): Files => ({
  'argo/base/kustomization.yaml': listing('shop.yaml'),
  'argo/base/shop.yaml': base,
  'argo/prod/kustomization.yaml': `${listing('../base')}patches:\n  - path: shop.yaml\n`,
  'argo/prod/shop.yaml': objectText(
    'argoproj.io/v1alpha1',
    'Application',
    'shop',
    `spec:\n  source: ${source}\n`,
    'argocd',
  ),
  'shop/prod/settings.yaml': configMapWith('shop', ['title: Shop'], 'shop'),
});

const substituting = (settings: string): Files => ({
  ...BOOTSTRAPPED,
  'clusters/prod/settings.yaml': settings,
  'clusters/prod/shop.yaml': kustomizationWith(
    'shop',
    'shop',
    'postBuild: { substituteFrom: [{ kind: Secret, name: vars }] }',
  ),
  'shop/settings.yaml': configMapWith('shop', ['host: ${PRINTER_ADDRESS}'], 'shop'),
});
const EXTERNAL = objectText(
  'external-secrets.io/v1',
  'ExternalSecret',
  'vars',
  'spec:\n  secretStoreRef: { name: vault }\n  dataFrom: [{ extract: { key: vars } }]\n',
  'flux-system',
);

const sourceWrittenIn = (namespace: string): Files => ({
  ...BOOTSTRAPPED,
  'clusters/prod/web/kustomization.yaml': `namespace: default\n${listing('chart.yaml', 'release.yaml')}`,
  'clusters/prod/web/chart.yaml': chartSource('web').replace('flux-system', namespace),
  'clusters/prod/web/release.yaml': releaseWith(
    'web',
    'chartRef: { kind: OCIRepository, name: web, namespace: flux-system }',
  ),
});

const rivals = (...policy: string[]): Files =>
  Object.fromEntries(
    ['cpu', 'gpu'].flatMap((name) => [
      [
        `applications/${name}.yaml`,
        applicationWith(
          name,
          `source: { repoURL: "${REPOSITORY}", path: ${name} }`,
          ...(name === 'cpu' ? policy : ['syncPolicy: { automated: {} }']),
        ),
      ],
      [`${name}/settings.yaml`, configMapWith('model', [`device: ${name}`], 'default')],
    ]),
  );

const routed = (setting: string): Files => {
  const release = (name: string, more: string) =>
    releaseWith(
      name,
      'chartRef: { kind: OCIRepository, name: web }',
      `values: { route: { hostnames: [shop.test], parentRefs: [{ name: edge }], ${more} } }`,
    );
  return {
    ...BOOTSTRAPPED,
    'clusters/prod/web.yaml': [chartSource('web'), release('site', ''), release('api', setting)].join('---\n'),
  };
};

const KEPT = ['a', 'b', 'c', 'd'].map((letter) => `kept-${letter}`);
const needing = (values: string, comment = ''): Files => ({
  ...BOOTSTRAPPED,
  'clusters/prod/kept.yaml': [
    chartSource('web'),
    ...KEPT.flatMap((name, index) => [
      secret(name),
      releaseWith(
        `user${index}`,
        'chartRef: { kind: OCIRepository, name: web }',
        `values: { existingSecret: ${name} }`,
      ),
    ]),
  ].join('---\n'),
  'clusters/prod/shop.yaml': comment + releaseWith('shop', 'chartRef: { kind: OCIRepository, name: web }', values),
});

const calling = (more: Files = {}): Files => ({
  ...BOOTSTRAPPED,
  'clusters/prod/settings.yaml': configMapWith(
    'alerts',
    ['hook: http://pager.paging.svc.cluster.local/hook'],
    'flux-system',
  ),
  ...more,
});

const BROKEN = { 'spare/web/kustomization.yaml': listing('gone.yaml') };
const BAD_NAME = service('web', '80', 'web_shop')['web/service.yaml'];
const MISSPELT = {
  ...deployment([], ['serviceAccountName: web-acount']),
  'web/account.yaml': objectText('v1', 'ServiceAccount', 'web-account'),
};
const applied = (text: string): Files => ({ ...APPLIED, 'web/object.yaml': text });
const labelled = (key: string) => applied(objectText('v1', 'ServiceAccount', 'web', `  labels:\n    ${key}: web\n`));
const holding = (value: string) => applied(objectText('v1', 'Secret', 'web', `data:\n  key: "${value}"\n`));
const listeners = (group: string) =>
  applied(`${secret('a')}---\n${objectText(`${group}/v1alpha1`, 'XListenerSet', 'web')}`);

const CASES: Record<string, [Files, ...expected: string[]]> = {
  'a patch of an Application': [overlaid(applicationOf('shop', 'shop'), '{ path: shop/prod }')],
  'an Application that its overlay completes': [
    overlaid(applicationWith('shop', 'source: { path: shop/prod }'), `{ repoURL: "${REPOSITORY}" }`),
  ],
  'an Application that its overlay leaves incomplete': [
    overlaid(applicationWith('shop', 'source: { path: shop }'), '{ path: shop/prod }'),
    'error kubernetes/missing-field',
  ],

  'variables from a Secret that lacks one': [substituting(secret('vars')), 'error flux/unset-variable'],
  'variables from a Secret that an operator fills too': [substituting(`${secret('vars')}---\n${EXTERNAL}`)],
  'variables from a Secret that Flux only creates': [
    substituting(secret('vars', '  annotations:\n    kustomize.toolkit.fluxcd.io/ssa: IfNotPresent\n')),
  ],

  'a source that only the build moves away': [sourceWrittenIn('flux-system'), 'warning flux/missing-source'],
  'a source that never is in that namespace': [sourceWrittenIn('default'), 'error flux/missing-source'],

  'rival Applications that both sync': [rivals('syncPolicy: { automated: {} }'), 'warning gitops/duplicate-object'],
  'an alternative that is synced by hand': [rivals(), 'notice gitops/duplicate-object'],

  'two routes for one path': [routed('enabled: true'), 'warning kubernetes/ingress-conflict'],
  'a route with matches of its own': [routed('matches: [{ path: { type: PathPrefix, value: /api } }]')],
  'a route with a path of its own': [routed('path: /api')],

  'a Secret that nothing makes': [needing('values: { existingSecret: login }'), 'notice kubernetes/undefined-object'],
  'a pull secret': [needing('values: { imagePullSecrets: [{ name: login }] }')],
  'a Secret that a comment explains': [
    needing('values: { existingSecret: login }', '# login is created by the operator\n'),
  ],
  'a Secret among the same values': [
    needing(
      'values:\n    existingSecret: login\n    extraObjects:\n      - apiVersion: v1\n        kind: Secret\n        metadata:\n          name: login',
    ),
  ],

  'an address in an unknown namespace': [calling(), 'warning kubernetes/service-address'],
  'the same beside another repository': [
    calling({
      'clusters/prod/private.yaml': [
        objectText(
          'source.toolkit.fluxcd.io/v1',
          'GitRepository',
          'private',
          'spec:\n  interval: 1h\n  url: https://git.example.com/private\n',
          'flux-system',
        ),
        kustomizationWith('private', 'hidden').replace('name: flux-system', 'name: private'),
      ].join('---\n'),
    }),
  ],

  'a broken folder that nothing names': [{ ...BOOTSTRAPPED, ...BROKEN }, 'warning kustomize/missing-file'],
  'a broken folder whose Kustomization is commented out': [
    {
      ...BOOTSTRAPPED,
      ...BROKEN,
      'clusters/prod/kustomization.yaml': `${listing('flux-system/gotk-sync.yaml')}# - web.yaml\n`,
      'clusters/prod/web.yaml': kustomizationWith('web', 'spare/web'),
    },
    'notice kustomize/missing-file',
  ],
  'a wrong name in a loose manifest': [MISSPELT, 'warning kubernetes/wrong-reference'],
  'the same where Flux deploys all': [{ ...BOOTSTRAPPED, ...MISSPELT }, 'notice kubernetes/wrong-reference'],
  'the same where a script names the folder': [
    { ...BOOTSTRAPPED, ...MISSPELT, 'up.sh': 'deploy web\n' },
    'warning kubernetes/wrong-reference',
  ],
  'a fault in a loose manifest': [{ 'web/service.yaml': BAD_NAME }, 'warning kubernetes/object-name'],
  'the same, commented out': [
    {
      'web/service.yaml': BAD_NAME,
      'web/a.yaml': secret('a'),
      'web/kustomization.yaml': `${listing('a.yaml')}# - service.yaml\n`,
    },
    'notice kubernetes/object-name',
  ],
  'the same in a retired folder': [{ 'inactive/web/service.yaml': BAD_NAME }],
  'the same as the input of a policy test': [
    { 'names/bad.yaml': BAD_NAME, 'names/kyverno-test.yaml': 'resources: [bad.yaml]\n' },
  ],

  'a label with capitals in its domain': [labelled('Shop.Example/name'), 'error kubernetes/invalid-value'],
  'a label whose domain is redacted': [labelled('REDACTED/name')],
  'data that is not base64': [holding('plain text'), 'error kubernetes/invalid-value'],
  'data that a plugin looks up': [holding('~vault:shop/web:key~')],
  'a misspelt group': [listeners('gateway.networking.k8.io'), 'warning kubernetes/unknown-kind'],
  'an experimental group': [listeners('gateway.networking.x-k8s.io')],
  "a chart's own form of affinity": [
    { ...chartAt('shop', '1.0.0'), ...valuesWith('affinity:', '  podAntiAffinity:', '    topologyKey: zone') },
  ],
};

test.each(Object.entries(CASES))('%s', async (_, [files, ...expected]) => {
  const report = await checkFiles(files);
  expect(report.findings.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual(expected);
  expect(Object.values(report.files).flat()).not.toEqual([]);
});
