import { expect, test } from '@jest/globals';
import { ACCOUNT, accountNamed, kustomizationWith, webWith } from '../../src/kubernetes/kustomize/examples.js';
import { checkFiles, places, testRule } from '../support/rule-tester.js';

const K = 'web/kustomization.yaml';
const web = (rest = '', resources?: string[]) => ({ ...ACCOUNT, ...webWith(rest, resources) });
const listing = (entry: string) => web('', ['account.yaml', entry]);
const REMOTE = ['account.yaml', 'https://example.com/more.yaml'];
const release = (rest: string) =>
  `apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata:\n  name: web\nspec:\n  interval: 1h\n  chartRef: {kind: OCIRepository, name: web}\n${rest}`;
const VALUES_FROM = release('  valuesFrom:\n    - {kind: ConfigMap, name: values}\n');
const VALUES = 'configMapGenerator:\n  - name: values\n    files: [values.yaml]\n';
const helm = (values: string, rest = 'generatorOptions: {disableNameSuffixHash: true}\n') => ({
  ...webWith(VALUES + rest, ['release.yaml', 'https://example.com/sources.yaml']),
  'web/release.yaml': VALUES_FROM,
  'web/values.yaml': values,
});

test('a valid application is quiet, and its files are scanned', async () => {
  const report = await checkFiles(web());
  expect(places(report)).toEqual([]);
  expect(JSON.stringify(report.files)).toContain('web/account.yaml');
});

testRule('syntax/yaml', {
  valid: { 'a listed template': { ...web(), 'web/account.yaml': `{{- if .on }}\n${accountNamed('a')}{{- end }}\n` } },
  invalid: {
    'an open quote around a template for Helm': {
      files: { ...web(), 'web/account.yaml': `${accountNamed('a')}  namespace: "{{ .Release.Name }}\n` },
      at: ['web/account.yaml:5'],
    },
    'Helm values': { files: helm('image: *missing\n'), at: ['web/values.yaml:1'] },
  },
});

testRule('kustomize/missing-file', {
  valid: {
    'a remote base': listing('git@example.com:acme/web.git'),
    'an ignored file': { ...listing('secret.yaml'), '.gitignore': 'secret*.yaml\n' },
    'a file that a script writes': { ...listing('crds.yaml'), Makefile: 'all:\n\thelm template x > web/crds.yaml\n' },
    'a file with a template': { ...listing('secret.yaml'), 'web/secret.example.yaml': accountNamed('a') },
    'a variable': listing('${CLUSTER}.yaml'),
  },
  invalid: {
    'another case': {
      files: web('', ['Account.yaml']),
      at: [`${K}:4`],
      message: 'did you mean "account.yaml"',
      fixed: webWith(),
    },
    'a wildcard': { files: listing('jobs/*.yaml'), at: [`${K}:5`], help: 'wildcards' },
    "a generator's file": { files: web('secretGenerator:\n  - name: a\n    files: [key=tls.key]\n'), at: [`${K}:7`] },
    'a patch': { files: web('patches:\n  - path: size.yaml\n'), at: [`${K}:6`] },
    "a chart's values": { files: web('helmCharts:\n  - name: a\n    valuesFile: values.yaml\n'), at: [`${K}:7`] },
  },
});

testRule('kustomize/wrong-include', {
  valid: {
    'a component': { ...web('components: [../part]\n'), 'part/kustomization.yaml': 'kind: Component\nnamespace: a\n' },
  },
  invalid: {
    'no kustomization': {
      files: { ...listing('jobs'), 'web/jobs/kustomize.yaml': 'resources: []\n' },
      at: [`${K}:5`],
      help: 'Rename',
    },
    'two of them': {
      files: {
        ...listing('a'),
        'web/a/kustomization.yaml': 'resources: []\n',
        'web/a/kustomization.yml': 'resources: []\n',
      },
      at: [`${K}:5`],
    },
    'a cycle': {
      files: { ...listing('a'), 'web/a/kustomization.yaml': 'resources: [..]\n' },
      at: [`${K}:5`],
      message: 'leads back',
    },
    'a component as a resource': {
      files: { ...listing('a'), 'web/a/kustomization.yaml': 'kind: Component\nnamespace: a\n' },
      at: [`${K}:5`],
    },
    'a base as a component': {
      files: { ...web('components: [a]\n'), 'web/a/kustomization.yaml': 'resources: []\n' },
      at: [`${K}:5`],
    },
  },
});

const namespace = (name: string) => accountNamed(name).replace('ServiceAccount', 'Namespace');

testRule('kustomize/duplicate-object', {
  valid: {
    'one base under two prefixes': {
      ...web(),
      'kustomization.yaml': kustomizationWith(['a', 'b']),
      'a/kustomization.yaml': kustomizationWith(['../web'], 'namePrefix: a-\n'),
      'b/kustomization.yaml': kustomizationWith(['../web'], 'namePrefix: b-\n'),
    },
  },
  invalid: {
    'a file listed twice': { files: listing('account.yaml'), at: [`${K}:5`], message: 'listed twice' },
    'a copy': { files: { ...listing('b.yaml'), 'web/b.yaml': accountNamed('frontend') }, at: ['web/b.yaml:4'] },
    'two namespaces made one': {
      files: { ...webWith('namespace: c\n'), 'web/account.yaml': `${namespace('a')}---\n${namespace('b')}` },
      at: [`${K}:5`],
    },
  },
});

testRule('kustomize/duplicate-key', {
  valid: {
    'two words that kubectl reads as true': {
      ...web(),
      'web/account.yaml': `${accountNamed('a')}  labels: {y: a, on: b}\n`,
    },
  },
  invalid: {
    'in a manifest': {
      files: { ...web(), 'web/account.yaml': `${accountNamed('a')}  name: b\n` },
      at: ['web/account.yaml:5'],
      severity: 'error',
    },
    'in Helm values': { files: helm('a: 1\na: 2\n'), at: ['web/values.yaml:2'], severity: 'warning' },
  },
});

testRule('kustomize/invalid-field', {
  valid: {
    'another case': web('nameprefix: a-\n'),
    'the deprecated bases': { ...ACCOUNT, [K]: 'bases: [account.yaml]\n' },
  },
  invalid: {
    'a typo': { files: web('namespcae: a\n'), at: [`${K}:5`], fixed: webWith('namespace: a\n') },
    'a numeric tag': { files: web('images:\n  - name: a\n    newTag: 1.2\n'), at: [`${K}:7`], help: 'quotes' },
    'a bare patch': {
      files: { ...web('patches: [p.yaml]\n'), 'web/p.yaml': accountNamed('frontend') },
      at: [`${K}:5`],
      help: 'path:',
    },
    "Flux's apiVersion": {
      files: { ...ACCOUNT, [K]: 'apiVersion: kustomize.toolkit.fluxcd.io/v1\nresources: [account.yaml]\n' },
      at: [`${K}:1`],
    },
    'an empty entry': { files: web('  -\n'), at: [`${K}:5`] },
  },
});

testRule('kustomize/invalid-resource', {
  valid: { 'an empty file': { ...listing('b.yaml'), 'web/b.yaml': '---\n# later\n' } },
  invalid: { 'Helm values': { files: { ...listing('b.yaml'), 'web/b.yaml': 'replicas: 2\n' }, at: ['web/b.yaml:1'] } },
});

const patch = (text: string, resources?: string[]) => ({
  ...web('patches:\n  - path: p.yaml\n', resources),
  'web/p.yaml': text,
});
const targeted = (target: string, operation = '{op: add, path: /metadata/annotations/a, value: b}') =>
  web(`patches:\n  - target: ${target}\n    patch: |\n      - ${operation}\n`);

testRule('kustomize/patch', {
  valid: {
    'a patch for a remote base': patch(accountNamed('other'), REMOTE),
    'an annotation on an object without any': targeted('{name: frontend}'),
    'replacing an absent key': targeted('{name: frontend}', '{op: replace, path: /secrets, value: []}'),
  },
  invalid: {
    'a misspelt name': {
      files: patch(accountNamed('fronted')),
      at: ['web/p.yaml:4'],
      message: 'did you mean "frontend"',
    },
    'another namespace': {
      files: patch(`${accountNamed('frontend')}  namespace: a\n`),
      at: ['web/p.yaml:4'],
      message: 'namespace',
    },
    'no target': { files: patch('- {op: remove, path: /a}\n'), at: [`${K}:6`] },
    'a label on an object without any': {
      files: targeted('{name: frontend}', '{op: add, path: /metadata/labels/a, value: b}'),
      at: [`${K}:8`],
    },
    replicas: { files: web('replicas: [{name: web, count: 2}]\n'), at: [`${K}:5`] },
    'a replacement': { files: web('replacements: [{source: {name: fronted}, targets: []}]\n'), at: [`${K}:5`] },
  },
});

testRule('kustomize/unmatched-target', {
  valid: {
    'a whole kind': targeted('{kind: Deployment}'),
    'a shared component': {
      ...web('components: [../part]\n'),
      'part/kustomization.yaml': 'kind: Component\nimages: [{name: a, newTag: b}]\n',
    },
    'a remote base': web('images: [{name: a, newTag: b}]\n', REMOTE),
  },
  invalid: {
    'a misspelt kind': { files: targeted('{kind: ServiceAcount}'), at: [`${K}:6`], message: 'ServiceAccount' },
    'an image': { files: web('images: [{name: a, newTag: b}]\n'), at: [`${K}:5`] },
  },
});

testRule('kustomize/generator', {
  valid: { 'a merge into a remote base': web('configMapGenerator: [{name: a, behavior: merge}]\n', REMOTE) },
  invalid: {
    'a literal without a value': { files: web('configMapGenerator: [{name: a, literals: [b]}]\n'), at: [`${K}:5`] },
    'one key twice': { files: web('configMapGenerator: [{name: a, literals: [b=1, b=2]}]\n'), at: [`${K}:5`] },
    'one name twice': { files: web('configMapGenerator:\n  - name: a\n  - name: a\n'), at: [`${K}:7`] },
  },
});

const OUTSIDE = { ...web(), 'prod/kustomization.yaml': kustomizationWith(['../web/account.yaml']) };

testRule('kustomize/outside-folder', {
  valid: {
    'a lifted limit': { ...OUTSIDE, Makefile: 'all:\n\tkustomize build --load-restrictor LoadRestrictionsNone prod\n' },
  },
  invalid: { 'a file of a base': { files: OUTSIDE, at: ['prod/kustomization.yaml:4'], severity: 'error' } },
});

testRule('kustomize/empty', {
  valid: { 'an empty list': { [K]: 'resources: []\n' }, 'a namespace alone': { [K]: 'namespace: a\nresources:\n' } },
  invalid: {
    'a base': {
      files: { [K]: 'resources:\n', 'kustomization.yaml': 'resources: [web]\n' },
      at: [`${K}:1`],
      severity: 'error',
    },
    'one that nothing includes': { files: { [K]: 'kind: Kustomization\n' }, at: [`${K}:1`], severity: 'warning' },
  },
});

const sync = (rest = '') => ({
  'cluster/web.yaml': `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: web, namespace: flux-system}
spec:
  interval: 10m
  path: ./web
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
${rest}`,
});
const NAMES =
  'nameReference:\n  - kind: ConfigMap\n    fieldSpecs: [{kind: HelmRelease, path: spec/valuesFrom/name}]\n';
const CHART = web('helmCharts: [{name: redis}]\n');

testRule('kustomize/helm-under-flux', {
  valid: { 'another builder': CHART },
  invalid: { Flux: { files: { ...CHART, ...sync() }, at: [`${K}:5`] } },
});

testRule('kustomize/hashed-name', {
  valid: {
    'a name reference once Flux has set the namespace': {
      ...helm('a: 1\n', '    namespace: shop\nconfigurations: [names.yaml]\n'),
      ...sync('  targetNamespace: shop\n'),
      'web/names.yaml': NAMES,
    },
    'no hash': helm('a: 1\n'),
    'a name reference': {
      ...helm('a: 1\n', 'configurations: [names.yaml]\n'),
      'web/names.yaml': NAMES,
    },
  },
  invalid: { neither: { files: helm('a: 1\n', ''), at: ['web/release.yaml:9'] } },
});

const JOBS = { 'web/jobs.yaml': accountNamed('jobs') };
const APPS = { ...web(), 'kustomization.yaml': kustomizationWith(['web']) };

testRule('kustomize/unlisted', {
  valid: {
    'a commented entry': { ...web('  # - jobs.yaml\n'), ...JOBS },
    'a file that a script applies': { ...web(), ...JOBS, 'run.sh': 'kubectl apply -f web/jobs.yaml\n' },
    'a file that is no object': { ...web(), 'web/notes.yaml': 'a: b\n' },
    'an overlay': { ...APPS, 'prod/kustomization.yaml': kustomizationWith(['../web']) },
    'an example': { ...web(), 'web/jobs.example.yaml': accountNamed('jobs') },
  },
  invalid: {
    'a file': { files: { ...web(), ...JOBS }, at: ['web/jobs.yaml:4'], severity: 'notice' },
    'a file that the change adds': {
      before: web(),
      files: { ...web(), ...JOBS },
      at: ['web/jobs.yaml:4'],
      severity: 'warning',
    },
    'a folder': { files: { ...APPS, 'db/kustomization.yaml': 'resources: []\n' }, at: ['db/kustomization.yaml:1'] },
    "a file like its neighbour's": {
      files: {
        ...ACCOUNT,
        'db/account.yaml': accountNamed('db'),
        'kustomization.yaml': kustomizationWith(['web/account.yaml']),
      },
      at: ['db/account.yaml:4'],
    },
  },
});
