import { describe, expect, test } from '@jest/globals';
import { SourceFile } from '../../src/core/source-file.js';
import { parseYaml } from '../../src/formats/yaml/index.js';
import { APPLIED, clusterOn, deployment, objectText, service } from '../../src/kubernetes/object-examples.js';
import { checkAgainstSchema, removalOf } from '../../src/kubernetes/shapes/index.js';
import { checkFiles, testRule } from '../support/rule-tester.js';

const applied = (...parts) => Object.assign({}, APPLIED, ...parts);
const object = (apiVersion, kind, body = '', name = 'web') => ({
  'web/a.yaml': objectText(apiVersion, kind, name, body),
});
const D = 'web/deployment.yaml';
const typo = deployment(['imagePullPolcy: Always']);
const widgetDefinition = {
  'web/crd.yaml': `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  names: { kind: Widget }
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [mode]
              properties:
                mode: { type: string, default: fast, pattern: "^(a+)+$" }
                replicas: { type: integer }
                extra: { type: object, x-kubernetes-preserve-unknown-fields: true, properties: { a: { type: string } } }
`,
};
const bundle = (values) => ({
  'fleet.yaml': `targetCustomizations:\n  - clusterSelector:\n      matchExpressions: [{ key: env, operator: In, values: ${values} }]\n`,
});
const widget = (spec) => applied(widgetDefinition, object('example.com/v1', 'Widget', `spec: ${spec}\n`));

testRule('kubernetes/unknown-field', {
  valid: {
    'a valid workload': applied(deployment(['imagePullPolicy: Always']), service()),
    'a kind that we do not know': applied(service(), object('example.com/v1', 'Widget', 'spek: {}\n')),
    'what a CRD leaves open': { ...widget('{ extra: { b: 1 } }'), ...service() },
    'a patch': { ...service(), 'web/patch.yaml': typo[D] },
    'a template of a copied chart': {
      ...service(),
      'chart/Chart.yaml': 'name: a\nversion: 1.0.0\nhome: b\n',
      'chart/templates/a.yaml': typo[D],
    },
    'test data': { ...service(), 'testdata/a.yaml': typo[D] },
    'part of an object that nothing applies': {
      ...service(),
      ...object('apps/v1', 'Deployment', 'spec:\n  replica: 1\n'),
    },
  },
  invalid: {
    'a typo': {
      files: applied(typo),
      at: [`${D}:18`],
      severity: 'error',
      fixed: deployment(['imagePullPolicy: Always']),
    },
    'a typo in a file that nothing applies': { files: typo, at: [`${D}:18`], severity: 'warning' },
    'a typo in a Fleet bundle': {
      files: { ...typo, 'web/fleet.yaml': 'namespace: a\n' },
      at: [`${D}:18`],
      severity: 'error',
    },
    "a typo in K3s's folder": {
      files: { 'server/manifests/a.yaml': typo[D] },
      at: ['server/manifests/a.yaml:18'],
      severity: 'error',
    },
    'a field that lies too deep': {
      files: applied(deployment(['nodeSelector: {}'])),
      at: [`${D}:18`],
      severity: 'error',
      help: 'template.spec',
    },
    'a field that lies too high': {
      files: applied(deployment(['limits: {}'])),
      at: [`${D}:18`],
      severity: 'error',
      help: 'containers.resources',
    },
    'a new field, with no release known': {
      files: applied(deployment(['sparkle: true'])),
      at: [`${D}:18`],
      severity: 'warning',
    },
    'a new field, in a covered release': {
      files: applied(deployment(['sparkle: true']), clusterOn('1.30.4')),
      at: [`${D}:18`],
      severity: 'error',
    },
    'a typo against a CRD': { files: widget('{ replica: 1 }'), at: ['web/a.yaml:6'], severity: 'error' },
    "a typo in Cilium's kind": {
      files: applied(object('cilium.io/v2', 'CiliumNetworkPolicy', 'spec:\n  ingres: []\n')),
      at: ['web/a.yaml:7'],
    },
    "a typo in Argo CD's kind": {
      files: applied(object('argoproj.io/v1alpha1', 'AppProject', 'spec:\n  sourceRepo: []\n')),
      at: ['web/a.yaml:7'],
    },
    "a typo in Flux's kind": {
      files: applied(
        object('source.toolkit.fluxcd.io/v1', 'HelmRepository', 'spec:\n  url: https://example.com\n  intervall: 1h\n'),
      ),
      at: ['web/a.yaml:8'],
    },
  },
});

testRule('kubernetes/wrong-type', {
  valid: {
    null: applied(deployment(['env:', 'args: null'])),
    'a number as a quantity, and a name as a port': applied(
      deployment(['resources: { limits: { cpu: 0.5 } }', 'livenessProbe: { tcpSocket: { port: http } }']),
    ),
    'values that a tool fills in': applied(
      deployment(['ports:', '  - containerPort: ${PORT}', '  - containerPort: $OTHER']),
    ),
    "a Fleet bundle's selector": bundle('[prod, 1]'),
    'what Kustomize turns into text': {
      ...object('v1', 'Secret', '  annotations: { a: true }\nstringData: { b: yes }\n'),
      'web/kustomization.yaml': 'resources: [a.yaml]\n',
    },
    'a number that a patch replaces': {
      ...deployment(['args: [80]']),
      'web/kustomization.yaml': `resources: [deployment.yaml]\npatches:\n  - target: { kind: Deployment }\n    patch: '[{ op: remove, path: /spec/template/spec/containers/0/args }]'\n`,
    },
    'a date as text': applied(deployment(['args: [2024-01-01]'])),
  },
  invalid: {
    'a number as text': {
      files: applied(deployment(['args: [80]'])),
      at: [`${D}:18`],
      severity: 'error',
      fixed: deployment(['args: ["80"]']),
    },
    'a mapping as a list': {
      files: applied(deployment(['env:', '  name: A'])),
      at: [`${D}:18`],
      help: 'Start each item',
    },
    'a quoted number': {
      files: applied(deployment(['ports: [{ containerPort: "80" }]'])),
      at: [`${D}:18`],
      help: 'Remove the quotes',
    },
    "a boolean in any kind's annotation": {
      files: applied(object('example.com/v1', 'Widget', '  annotations: { a: true }\n')),
      at: ['web/a.yaml:6'],
      severity: 'error',
    },
    "a boolean in any kind's toleration": {
      files: applied(object('example.com/v1', 'Widget', 'spec:\n  tolerations: [{ key: a, value: true }]\n')),
      at: ['web/a.yaml:7'],
      severity: 'warning',
    },
    "text in a Fleet bundle's selector": { files: bundle('prod'), at: ['fleet.yaml:3'] },
    'text against a CRD': { files: widget('{ replicas: two }'), at: ['web/a.yaml:6'] },
  },
});

testRule('kubernetes/missing-field', {
  valid: {
    'a field with a default': { ...widget('{ replicas: 1 }'), ...service() },
    'a header without a value': applied(
      deployment(['livenessProbe: { httpGet: { port: 80, httpHeaders: [{ name: A }] } }']),
    ),
    'a part for server-side apply': applied(
      object(
        'apps/v1',
        'Deployment',
        '  annotations: { kustomize.toolkit.fluxcd.io/ssa: merge }\nspec: { replicas: 1 }\n',
      ),
    ),
    'a misspelt field, which is one fault': {
      files: applied(deployment(['ports: [{ containerport: 80 }]'])),
      also: ['kubernetes/unknown-field'],
    },
  },
  invalid: {
    'a field that is left blank': {
      files: applied(deployment(['ports:', '  - containerPort: null'])),
      at: [`${D}:19`],
      severity: 'warning',
    },
    'a port without its number': {
      files: applied(deployment(['ports:', '  - name: http'])),
      at: [`${D}:19`],
      severity: 'error',
    },
    'a main field': {
      files: applied(object('storage.k8s.io/v1', 'StorageClass')),
      at: ['web/a.yaml:2'],
      severity: 'warning',
    },
  },
});

testRule('kubernetes/invalid-value', {
  valid: {
    quantities: applied(deployment(['resources: { limits: { cpu: 100m, memory: 1.5Gi, a: "1e3" } }'])),
    'a choice that upstream gives by a constant': applied(
      object('discovery.k8s.io/v1', 'EndpointSlice', 'addressType: IPv4\n'),
    ),
    "the Flux Operator's kind in an Alert": applied(
      object(
        'notification.toolkit.fluxcd.io/v1beta3',
        'Alert',
        'spec:\n  providerRef: { name: a }\n  eventSources: [{ kind: FluxInstance, name: a }]\n',
      ),
    ),
    'an empty choice': applied(deployment(['imagePullPolicy: ""'])),
    'base64 and a placeholder': applied(object('v1', 'Secret', 'data: { a: YQ==, b: $VALUE }\n')),
  },
  invalid: {
    'a unit': {
      files: applied(deployment(['resources: { limits: { memory: 1GB } }'])),
      at: [`${D}:18`],
      severity: 'error',
    },
    'a choice in the wrong case': {
      files: applied(deployment(['imagePullPolicy: always'])),
      at: [`${D}:18`],
      severity: 'error',
      fixed: deployment(['imagePullPolicy: Always']),
    },
    'a choice that may be new': {
      files: applied(deployment(['imagePullPolicy: Weekly'])),
      at: [`${D}:18`],
      severity: 'warning',
    },
    'a label with a space': {
      files: applied(object('v1', 'Secret', '  labels: { team: web shop }\n')),
      at: ['web/a.yaml:6'],
    },
    'plain text in data': {
      files: applied(object('v1', 'Secret', 'data: { a: open-sesame }\n')),
      at: ['web/a.yaml:6'],
      message: /^In this Secret, "a" is not base64$/,
    },
  },
});

testRule('kubernetes/object-name', {
  valid: {
    'a role with colons': applied(object('rbac.authorization.k8s.io/v1', 'Role', '', 'system:Web')),
    'a name that a script fills in': applied(object('v1', 'Secret', '', 'web-SUFFIX')),
  },
  invalid: {
    'a dot in a Service': {
      files: applied(service('web', '80', 'web.shop')),
      at: ['web/service.yaml:4'],
      severity: 'error',
    },
    'a long port name': {
      files: applied(deployment(['ports: [{ containerPort: 80, name: prometheus-metrics }]'])),
      at: [`${D}:18`],
      help: '15',
    },
  },
});

testRule('kubernetes/unknown-kind', {
  valid: {
    "another project's kind of the same name": applied(service(), object('serving.knative.dev/v1', 'Service')),
    'another Argo project': applied(service(), object('argoproj.io/v1alpha1', 'Rollout')),
    'a version that we lack': applied(service(), object('networking.k8s.io/v2', 'Ingress')),
  },
  invalid: {
    'the wrong group': { files: applied(object('v1', 'Deployment')), at: ['web/a.yaml:1'], help: 'apps/v1' },
    'a typo': { files: applied(object('apps/v1', 'Statefulset')), at: ['web/a.yaml:2'], help: 'StatefulSet' },
  },
});

const oldBudget = object('policy/v1beta1', 'PodDisruptionBudget');

testRule('kubernetes/removed-api', {
  valid: {
    'a release that serves it': applied(oldBudget, clusterOn('1.24.9')),
    'no known release': applied(oldBudget),
  },
  invalid: {
    'the first release without it': {
      files: applied(oldBudget, clusterOn('1.25.0')),
      at: ['web/a.yaml:1'],
      severity: 'error',
      help: 'policy/v1',
    },
    'an upgrade': {
      before: applied(oldBudget, clusterOn('1.24.9')),
      files: applied(oldBudget, clusterOn('1.25.0')),
      at: ['web/a.yaml:1'],
    },
    'a file that nothing applies': {
      files: { ...oldBudget, ...clusterOn('1.25.0') },
      at: ['web/a.yaml:1'],
      severity: 'notice',
    },
  },
});

testRule('kubernetes/field-too-new', {
  valid: { 'the release that brought it': applied(deployment([], ['hostUsers: false']), clusterOn('1.25.0')) },
  invalid: {
    'the one before': { files: applied(deployment([], ['hostUsers: false']), clusterOn('1.24.9')), at: [`${D}:18`] },
  },
});

test.each([
  ['extensions/v1beta1', 'Ingress', { until: '1.22', replacement: 'networking.k8s.io/v1' }],
  ['batch/v1beta1', 'CronJob', { until: '1.25', replacement: 'batch/v1' }],
  ['policy/v1beta1', 'PodSecurityPolicy', { until: '1.25' }],
  ['autoscaling/v2beta2', 'HorizontalPodAutoscaler', { until: '1.26', replacement: 'autoscaling/v2' }],
  [
    'flowcontrol.apiserver.k8s.io/v1beta3',
    'FlowSchema',
    { until: '1.32', replacement: 'flowcontrol.apiserver.k8s.io/v1' },
  ],
  ['apps/v1', 'Deployment', undefined],
])('knows when %s %s was removed', (apiVersion, kind, removal) => {
  expect(removalOf({ apiVersion, kind })).toEqual(removal);
});

describe('a JSON schema from the repository', () => {
  const faultsOf = (text, schema) =>
    checkAgainstSchema(parseYaml(new SourceFile('values.yaml', text), 'kubernetes').documents[0], schema).map(
      ({ kind, path }) => `${kind} ${path.join('.')}`,
    );
  const having = (a, rest = {}) => ({ properties: { a }, ...rest });

  test.each([
    ['an open object', 'b: 1', having({}), []],
    ['a closed object', 'b: 1', having({}, { additionalProperties: false }), ['unknown-key b']],
    ['a required key', 'b: 1', { required: ['a'] }, ['missing-key a']],
    ['null', 'a:', having({ type: 'string' }), ['type a']],
    ['a range', 'a: 0', having({ minimum: 1 }), ['range a']],
    ['a constant', 'a: x', having({ const: 'z' }), ['enum a']],
    ['a local reference', 'a: 1', having({ $ref: '#/$defs/t' }, { $defs: { t: { type: 'string' } } }), ['type a']],
    ['a remote reference', 'a: 1', having({ $ref: 'https://example.com/a.json' }), []],
    ['a matching alternative', 'a: 1', having({ oneOf: [{ type: 'string' }, { type: 'integer' }] }), []],
    ['no matching alternative', 'a: []', having({ anyOf: [{ type: 'string' }, { type: 'integer' }] }), ['type a']],
    ['a pattern, which is not run', `a: ${'a'.repeat(50)}b`, having({ pattern: '^(a+)+$' }), []],
    ['keys that a pattern may allow', 'b: 1', { patternProperties: { b: {} }, additionalProperties: false }, []],
    ['a schema that branches into itself', 'a: 1', { allOf: [{ $ref: '#' }, { $ref: '#' }] }, []],
    ['malformed keywords', 'a: 1', having({ type: 7, enum: 'x', required: 3, properties: [] }), []],
    [
      'a key that every object inherits',
      'constructor: 1',
      having({}, { additionalProperties: false }),
      ['unknown-key constructor'],
    ],
  ])('%s', (_, text, schema, expected) => {
    expect(faultsOf(text, schema)).toEqual(expected);
  });
});

test('names a key that starts with a dot, and hides its value', async () => {
  const report = await checkFiles(applied(object('v1', 'Secret', 'data:\n  .dockerconfigjson: hunter-x9Qz\n')));
  expect(report.findings.map(({ message }) => message)).toEqual(['In this Secret, ".dockerconfigjson" is not base64']);
  expect(JSON.stringify(report)).not.toContain('x9Qz');
});
