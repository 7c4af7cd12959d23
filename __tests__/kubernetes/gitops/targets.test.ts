import { describe, expect, test } from '@jest/globals';
import { traceToFile } from '../../../src/core/source-file.js';
import { toPlain, valueAt } from '../../../src/core/value.js';
import { analyse } from '../../../src/engine/analyse.js';
import { APP_OF_APPS, applicationOf, applicationWith, REPOSITORY } from '../../../src/kubernetes/argo/examples.js';
import { configMapWith } from '../../../src/kubernetes/examples.js';
import { expand } from '../../../src/kubernetes/flux/envsubst.js';
import {
  BOOTSTRAPPED,
  chartSource,
  kustomizationWith as ks,
  namespaceNamed,
  releaseWith,
} from '../../../src/kubernetes/flux/examples.js';
import { helmReleases } from '../../../src/kubernetes/helm/index.js';
import { targets } from '../../../src/kubernetes/target.js';
import { links } from '../../../src/repo/links.js';
import { planPhrases } from '../../../src/report/plan.js';
import { memoryWorkspace } from '../../../src/workspace/overlay.js';
import { everything } from '../../../src/workspace/query.js';
import { checkFiles, checkScenario, places, testRule } from '../../support/rule-tester.js';

function ask(files, query) {
  const scope = { declaredClusters: [], isExcluded: () => false, askedFor: [], installers: new Map() };
  const db = analyse(memoryWorkspace(files), { scope });
  db.get(everything);
  return db.get(query);
}

const named = ({ objects }, kind) => objects.filter((object) => object.kind === kind);
const SETTINGS = ['postBuild:', '  substituteFrom: [{ kind: ConfigMap, name: settings }]'];
const cluster = (name, address) => ({
  [`clusters/${name}/flux-system/gotk-sync.yaml`]: ks('flux-system', `clusters/${name}`),
  [`clusters/${name}/apps.yaml`]: ks('apps', 'apps', ...SETTINGS),
  [`clusters/${name}/settings.yaml`]: configMapWith('settings', [`ADDRESS: ${address}`], 'flux-system'),
});
const FLEET = {
  ...cluster('prod', '10.0.0.1'),
  ...cluster('staging', '10.1.0.1'),
  'apps/web.yaml': configMapWith('web', ['address: ${ADDRESS}'], 'web'),
};

describe('what Flux gives a cluster', () => {
  test('a shared base has the values of each cluster, which lead to its settings file', () => {
    const found = ask(FLEET, targets).map((target) => {
      const value = valueAt(target.objects.find(({ name }) => name === 'web').root, 'data', 'address');
      return [target.path, value.value, traceToFile(value).span.file.path];
    });
    expect(found).toEqual([
      ['clusters/prod', '10.0.0.1', 'clusters/prod/settings.yaml'],
      ['clusters/staging', '10.1.0.1', 'clusters/staging/settings.yaml'],
    ]);
  });

  test('each cluster includes the base', () => {
    const including = ask(FLEET, links).filter(({ to }) => to === 'apps/web.yaml');
    expect(including.map(({ from }) => from)).toEqual(['clusters/prod/apps.yaml', 'clusters/staging/apps.yaml']);
  });

  test('the Flux Operator gives the root', () => {
    const files = {
      'instance.yaml':
        'apiVersion: fluxcd.controlplane.io/v1\nkind: FluxInstance\nmetadata: { name: flux }\nspec:\n  sync:\n    url: https://git.example.com/fleet\n    path: start\n',
      'start/apps.yaml': ks('apps', 'apps'),
      'apps/kustomization.yaml': 'resources: [shop.yaml]\n',
      'apps/shop.yaml': namespaceNamed('shop'),
      'tools/kustomization.yaml': 'resources: []\n',
    };
    expect(ask(files, targets).map(({ tool, path, objects }) => [tool, path, objects.length])).toEqual([
      ['flux', 'start', 2],
      ['kustomize', 'tools', 0],
    ]);
  });

  test.each([
    ['${A}-${B:=b}-$${A}-$A', 'a-b-${A}-$A'],
    ['${B:-${A}}', 'a'],
    ['${SECRET:=x} ${A:0:1}', '$(SECRET) $(A)'],
    ['${LONG}${LONG}', `${'x'.repeat(40_000)}$(LONG)`],
  ])('%s is substituted', (text, expected) => {
    const byName = new Map([
      ['A', { text: 'a' }],
      ['SECRET', {}],
      ['LONG', { text: 'x'.repeat(40_000) }],
    ]);
    expect(expand(text, { byName, isComplete: true }).text).toBe(expected);
  });
});

describe('an ApplicationSet', () => {
  const generating = (generator, name, path, isGo = false) =>
    ask(
      {
        'set.yaml': `apiVersion: argoproj.io/v1alpha1\nkind: ApplicationSet\nmetadata: { name: apps }\nspec:\n  goTemplate: ${isGo}\n  generators: [${generator}]\n  template:\n    metadata: { name: '${name}' }\n    spec:\n      project: default\n      destination: { name: in-cluster, namespace: '${name}' }\n      source: { repoURL: "${REPOSITORY}", path: '${path}' }\n`,
        'apps/blog/map.yaml': configMapWith('map', ['a: b']),
        'apps/shop/map.yaml': configMapWith('map', ['a: b']),
        'apps/shop/config.json': '{ "team": { "name": "retail" } }',
      },
      targets,
    ).flatMap((target) => named(target, 'ConfigMap').map(({ namespace }) => namespace));
  const git = (body) => `{ git: { repoURL: "${REPOSITORY}", revision: HEAD, ${body} } }`;
  const list = (count) =>
    `{ list: { elements: [${Array.from({ length: count }, (_, index) => `{ env: e${index} }`)}] } }`;

  test('of directories', () => {
    expect(
      generating(
        git('directories: [{ path: apps/* }, { path: apps/blog, exclude: true }]'),
        '{{path.basename}}',
        '{{path}}',
      ),
    ).toEqual(['shop']);
  });
  test('of files, with a Go template', () => {
    expect(
      generating(
        git('files: [{ path: "apps/**/config.json" }]'),
        '{{ .team.name }}-{{ index .path.segments 1 }}',
        '{{ .path.path }}',
        true,
      ),
    ).toEqual(['retail-shop']);
  });
  test('of a matrix', () => {
    const matrix = `{ matrix: { generators: [${list(2)}, ${git('directories: [{ path: apps/* }]')}] } }`;
    expect(generating(matrix, '{{env}}-{{path[1]}}', '{{path}}')).toEqual(['e0-blog', 'e0-shop', 'e1-blog', 'e1-shop']);
  });
  test('gives nothing that the files do not decide, or past the limit', () => {
    expect(generating('{ clusters: {} }', '{{name}}', 'apps/shop')).toEqual([]);
    expect(generating(list(1001), '{{env}}', 'apps/shop')).toEqual([]);
  });
});

describe('Helm releases', () => {
  const releases = (files) =>
    ask(files, helmReleases).map(({ form, chart, version, values, isComplete }) => [
      form,
      chart,
      version?.value,
      toPlain(values),
      isComplete,
    ]);
  const fromFlux = (kind) => ({
    ...BOOTSTRAPPED,
    'clusters/prod/chart.yaml': chartSource('cilium'),
    'clusters/prod/values.yaml': configMapWith(
      'values',
      ['values.yaml: |', '  ipam: { mode: a, other: b }'],
      'flux-system',
    ),
    'clusters/prod/release.yaml': releaseWith(
      'cni',
      'chartRef: { kind: OCIRepository, name: cilium }',
      `valuesFrom: [{ kind: ${kind}, name: values }]`,
      'values: { ipam: { mode: c } }',
    ),
  });

  test('of Flux', () => {
    expect(releases(fromFlux('ConfigMap'))).toEqual([
      ['flux', 'cilium', '1.4.0', { ipam: { mode: 'c', other: 'b' } }, true],
    ]);
    expect(releases(fromFlux('Secret'))).toEqual([['flux', 'cilium', '1.4.0', { ipam: { mode: 'c' } }, false]]);
  });

  test('of a wrapper chart under Argo CD', () => {
    const files = {
      ...APP_OF_APPS,
      'applications/cni.yaml': applicationOf(
        'cni',
        'charts/cni',
        'helm:',
        '  valueFiles: [prod.yaml]',
        '  parameters: [{ name: cilium.c, value: "true" }]',
      ),
      'charts/cni/Chart.yaml': 'name: cilium\ndependencies: [{ name: cilium, version: 1.17.1 }]\n',
      'charts/cni/values.yaml': 'cilium: { a: 1, b: 1 }\n',
      'charts/cni/prod.yaml': 'cilium: { b: 2 }\n',
    };
    expect(releases(files)).toEqual([['wrapper', 'cilium', '1.17.1', { a: 1, b: 2, c: true }, true]]);
  });

  test('of K3s', () => {
    const object = (kind, spec) =>
      `apiVersion: helm.cattle.io/v1\nkind: ${kind}\nmetadata: { name: cni }\nspec: ${spec}\n`;
    const files = {
      'chart.yaml': object(
        'HelmChart',
        '{ chart: cilium/cilium, valuesContent: "{a: 1, b: 1, c: 1}", set: { c: "3" } }',
      ),
      'config.yaml': object('HelmChartConfig', '{ valuesContent: "{b: 2, c: 2}" }'),
    };
    expect(releases(files)).toEqual([['installer', 'cilium', undefined, { a: 1, b: 2, c: 3 }, true]]);
  });

  test('of Kustomize', () => {
    const files = {
      'cni/kustomization.yaml':
        'helmCharts:\n  - { name: cilium, version: 1.17.1, valuesFile: values.yaml, valuesInline: { b: 2 } }\n',
      'cni/values.yaml': 'a: 1\nb: 1\n',
    };
    expect(releases(files)).toEqual([['kustomize', 'cilium', '1.17.1', { a: 1, b: 2 }, true]]);
  });

  test('have their values read, also inside a string', async () => {
    const text = applicationWith(
      'shop',
      'source:',
      '  repoURL: https://charts.example.com',
      '  chart: shop',
      '  targetRevision: 1.0.0',
      '  helm:',
      '    values: |',
      '      a: *absent',
    );
    expect(places(await checkFiles({ 'shop.yaml': text }))).toEqual(['error syntax/yaml shop.yaml:17']);
  });
});

describe('the plan', () => {
  const planOf = async (changes) =>
    (await checkScenario({ before: FLEET, files: { ...FLEET, ...changes } })).changes.map((entry) => [
      entry.name,
      entry.status,
      ...planPhrases(entry, String),
    ]);

  test('names each cluster that a shared base reaches', async () => {
    const phrases = ['changed', 'adds 1 object: Namespace shop', 'renames ConfigMap web/web to ConfigMap web/site'];
    expect(
      await planOf({
        'apps/shop.yaml': namespaceNamed('shop'),
        'apps/web.yaml': configMapWith('site', ['a: b'], 'web'),
      }),
    ).toEqual([
      ['prod', ...phrases],
      ['staging', ...phrases],
    ]);
  });

  test('follows a setting to the objects that read it, in its own cluster', async () => {
    expect(await planOf(cluster('prod', '10.0.0.2'))).toEqual([
      ['prod', 'changed', 'changes 2 objects: ConfigMap flux-system/settings and ConfigMap web/web'],
    ]);
  });

  test('takes no broken file for a removal', async () => {
    expect(await planOf({ 'apps/web.yaml': 'a: [\n' })).toEqual([
      ['prod', 'unreadable'],
      ['staging', 'unreadable'],
    ]);
  });
});

const KEPT = { ...BOOTSTRAPPED, 'apps/blog.yaml': namespaceNamed('blog') };
const APPS = { ...KEPT, 'clusters/prod/apps.yaml': ks('apps', 'apps') };
const losing = (files, text = namespaceNamed('shop')) => ({ before: { ...files, 'apps/shop.yaml': text }, files });
const ARGO = {
  'apps/blog.yaml': namespaceNamed('blog'),
  ...APP_OF_APPS,
  'applications/apps.yaml': applicationOf('apps', 'apps'),
};

testRule('gitops/pruned-data', {
  valid: {
    'no pruning': losing({
      ...KEPT,
      'clusters/prod/apps.yaml': ks('apps', 'apps').replace('prune: true', 'prune: false'),
    }),
    'an object that is protected': losing(
      APPS,
      `${namespaceNamed('shop')}  labels: { kustomize.toolkit.fluxcd.io/prune: disabled }\n`,
    ),
    'an object that holds no data': losing(APPS, configMapWith('shop', ['a: b'])),
    'a file that moves': { ...losing(APPS), files: { ...APPS, 'apps/more/shop.yaml': namespaceNamed('shop') } },
    'an Application that does not prune': losing(ARGO),
  },
  invalid: {
    'a deleted file': {
      ...losing(APPS),
      at: ['clusters/prod/apps.yaml:8'],
      message: 'Flux would delete Namespace "shop"',
    },
    'a deleted Kustomization': {
      before: APPS,
      files: KEPT,
      at: ['clusters/prod/flux-system/gotk-sync.yaml:8'],
      message: '"blog"',
    },
    'an Application that prunes': {
      ...losing({
        ...ARGO,
        'applications/apps.yaml': `${applicationOf('apps', 'apps')}  syncPolicy: { automated: { prune: true } }\n`,
      }),
      at: ['applications/apps.yaml:14'],
    },
  },
});
