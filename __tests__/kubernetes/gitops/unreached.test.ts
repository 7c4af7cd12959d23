import { expect, test } from '@jest/globals';
import { applicationOf, applicationWith } from '../../../src/kubernetes/argo/examples.js';
import { configMapWith } from '../../../src/kubernetes/examples.js';
import {
  BOOTSTRAPPED,
  chartSource,
  kustomizationWith as ks,
  namespaceNamed,
  releaseWith,
} from '../../../src/kubernetes/flux/examples.js';
import { checkFiles, places, type Files } from '../../support/rule-tester.js';

const listing = (...entries: string[]) => `resources:\n${entries.map((entry) => `  - ${entry}\n`).join('')}`;
const source = (name: string) =>
  `apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\nmetadata: { name: ${name}, namespace: flux-system }\nspec: { interval: 1m, url: "https://git.example.com/ops/cluster" }\n---\n`;
const sync = (path: string) => source('flux-system') + ks('flux-system', path);
const own = (text: string) => text.replace('name: flux-system }', 'name: cluster }');
const release = (name: string, ...lines: string[]) =>
  releaseWith(name, 'chartRef: { kind: OCIRepository, name: web }', ...lines);
const SECRET =
  'apiVersion: v1\nkind: Secret\nmetadata: { name: shop, namespace: flux-system }\nstringData:\n  token: ENC[AES256_GCM,data:AAAA,type:str]\nsops:\n  mac: ENC[AES256_GCM,data:AAAA,type:str]\n';
const SHOP = {
  ...BOOTSTRAPPED,
  'clusters/prod/shop.yaml': ks('shop', 'apps/shop'),
  'apps/shop/namespace.yaml': namespaceNamed('shop'),
};
const substituting = (files: Files) => ({
  ...SHOP,
  'clusters/prod/shop.yaml': ks('shop', 'apps/shop', 'postBuild: { substitute: { ZONE: north } }'),
  ...files,
});
const dashboard = (name: string) =>
  configMapWith(name, ['board.json: |', '  { "panels": [{ "datasource": "${source}" }] }'], 'shop');
const BARE_PATCH = {
  'web/kustomization.yaml': `${listing('namespace.yaml')}patches: [patch.yaml]\n`,
  'web/namespace.yaml': namespaceNamed('web'),
  'web/patch.yaml': namespaceNamed('web'),
};
const argoAt = (version: string) => ({
  'install.sh': `kubectl apply -f https://example.com/argoproj/argo-cd/${version}/install.yaml\n`,
});

const CASES: Record<string, [Files, ...string[]]> = {
  'sources that are installed with the root': [
    {
      'install/kustomization.yaml': listing('gotk-sync.yaml', 'chart.yaml'),
      'install/gotk-sync.yaml': sync('deploy'),
      'install/chart.yaml': chartSource('web'),
      'deploy/web.yaml': release('web'),
    },
  ],
  'a source that may be applied by hand, once for all its users': [
    {
      ...SHOP,
      'sources/web.yaml': chartSource('web'),
      'clusters/prod/a.yaml': release('a'),
      'clusters/prod/b.yaml': release('b'),
    },
    'warning flux/missing-source',
  ],
  'a root that only its bootstrap folder patches': [
    {
      'clusters/prod/kustomization.yaml': listing('secret.yaml'),
      'clusters/prod/secret.yaml': SECRET,
      'clusters/prod/flux-system/gotk-sync.yaml': sync('clusters/prod'),
      'clusters/prod/flux-system/kustomization.yaml': `${listing('gotk-sync.yaml')}patches:\n  - target: { kind: Kustomization }\n    patch: '[{ op: add, path: /spec/decryption, value: { provider: sops } }]'\n`,
    },
  ],
  'a root that another has replaced': [
    {
      'cluster/flux-system/gotk-sync.yaml': sync('cluster'),
      'cluster/flux/root.yaml': source('cluster') + own(ks('cluster', 'cluster/flux')),
      'cluster/flux/apps.yaml': own(ks('apps', 'cluster/apps', 'decryption: { provider: sops }')),
      'cluster/apps/secret.yaml': SECRET,
    },
  ],
  "a template's root": [{ ...SHOP, 'tmpl/gotk-sync.yaml': sync('cluster/base') }],
  'a key that a controller generates': [
    {
      ...SHOP,
      'clusters/prod/chart.yaml': chartSource('web'),
      'clusters/prod/web.yaml': release(
        'web',
        'valuesFrom: [{ kind: Secret, name: client, valuesKey: made, targetPath: a }]',
      ),
      'clusters/prod/client.yaml':
        'apiVersion: v1\nkind: Secret\nmetadata:\n  name: client\n  namespace: flux-system\n  annotations: { secret-generator.v1.mittwald.de/autogenerate: made }\nstringData: { id: web }\n',
    },
  ],
  'a variable in a comment of a script': [
    substituting({
      'apps/shop/map.yaml': configMapWith('shop', ['run.sh: |', '  # Escape ${NAME}', '  echo $${NAME}'], 'shop'),
    }),
    'warning flux/unset-variable',
  ],
  'a variable in a comment and in the script': [
    substituting({
      'apps/shop/map.yaml': configMapWith('shop', ['run.sh: |', '  # Prints ${NAME}', '  echo ${NAME}'], 'shop'),
    }),
    'error flux/unset-variable',
  ],
  'dashboards, once for all': [
    substituting({ 'apps/shop/a.yaml': dashboard('a'), 'apps/shop/b.yaml': dashboard('b') }),
    'warning flux/unset-variable',
  ],
  'Flux objects in a kustomization.yaml that nothing builds': [
    {
      'flux/kustomization.yaml': sync('apps').split('---\n').reverse().join('---\n'),
      'apps/namespace.yaml': namespaceNamed('shop'),
    },
  ],
  'Flux objects in a kustomization.yaml that Flux builds': [
    { ...SHOP, 'apps/shop/kustomization.yaml': release('web') },
    'error kustomize/invalid-field',
  ],
  'a fault under a Kustomization that no root reaches': [
    { ...SHOP, 'apps/old/ks.yaml': ks('old', 'apps/old/app'), 'apps/old/app/kustomization.yaml': 'namespcae: old\n' },
    'warning kustomize/invalid-field',
  ],
  'a fault in a folder that is commented out': [
    {
      ...SHOP,
      'apps/shop/kustomization.yaml': `${listing('namespace.yaml')}  # - old\n`,
      'apps/shop/old/kustomization.yaml': listing('gone.yaml'),
    },
  ],
  'an empty kustomization that nothing builds': [{ ...SHOP, 'apps/later/kustomization.yaml': 'kind: Kustomization\n' }],
  'a bare patch under Kustomize 4': [{ ...BARE_PATCH, ...argoAt('v2.2.5') }],
  'a bare patch under Kustomize 5': [{ ...BARE_PATCH, ...argoAt('v2.12.0') }, 'error kustomize/invalid-field'],
  'a source that is left blank for an overlay': [
    { 'base/shop.yaml': applicationWith('shop', 'source: { repoURL: "", path: null }') },
  ],
  'an Application that the kustomization of its neighbours leaves out': [
    {
      'argo/kustomization.yaml': listing('base/shop.yaml'),
      'argo/base/shop.yaml': applicationOf('shop', 'apps/shop'),
      'argo/base/old.yaml': applicationOf('old', 'apps/old'),
      'apps/shop/namespace.yaml': namespaceNamed('shop'),
    },
  ],
};

test.each(Object.entries(CASES))('%s', async (_, [files, ...expected]) => {
  const report = await checkFiles(files);
  const found = places(report).filter((place) => !place.startsWith('notice'));
  expect(found.map((place) => place.replace(/ \S+$/, ''))).toEqual(expected);
  expect(Object.values(report.files).flat()).not.toEqual([]);
});
