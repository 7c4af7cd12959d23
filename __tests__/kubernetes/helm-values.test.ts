import { chartAt, valuesWith } from '../../src/kubernetes/helm/examples.js';
import { testRule } from '../support/rule-tester.js';

const at = ['app/values.yaml:1'];
const app = (version, ...lines) => ({ ...chartAt('app-template', version), ...valuesWith(...lines) });
const IMAGE = 'controllers: { main: { containers: { main: { image: nginx } } } }';

testRule('helm/app-template-values', {
  valid: {
    'a key of its own for anchors': app('3.7.3', 'shared: { a: b }'),
    'each kind of volume': app(
      '3.7.3',
      'persistence: { a: { type: nfs, server: nas, path: /a }, b: { existingClaim: b } }',
    ),
    'a key that a newer release may have': app('9.0.0', 'service: { app: { somethingNew: true } }'),
    'the first layout': app('1.5.1', 'controller: { type: statefulset }'),
  },
  invalid: {
    'an unknown key': { files: app('3.7.3', 'service: { app: { somethingNew: true } }'), at, severity: 'error' },
    'a wrong type': { files: app('4.1.1', IMAGE), at, severity: 'error' },
    'an image as text, before the schema': { files: app('2.6.0', IMAGE), at, severity: 'warning' },
    'a near miss at the top': { files: app('3.7.3', 'persistance: {}'), at, severity: 'warning' },
  },
});

const OWN = 'controllers: { web: {} }';

testRule('helm/app-template-reference', {
  valid: {
    'the default of version 2': app('2.6.0', 'service: { a: { controller: main } }'),
    'a Service that is off': app('3.7.3', 'service: { a: { enabled: false, controller: b } }', OWN),
    'a Service by its name': app('3.7.3', 'ingress: { a: { hosts: [{ paths: [{ service: { name: b } }] }] } }'),
  },
  invalid: {
    'a mount': {
      files: app('3.7.3', 'persistence: { a: { advancedMounts: { main: {} } } }', OWN),
      at,
      severity: 'error',
    },
    'an early release': { files: app('3.0.4', 'service: { a: { controller: wbe } }', OWN), at, severity: 'warning' },
    'an ingress': {
      files: app('3.7.3', 'ingress: { a: { hosts: [{ paths: [{ service: { identifier: b } }] }] } }'),
      at,
    },
    'a route': { files: app('4.1.1', 'route: { a: { rules: [{ backendRefs: [{ identifier: b }] }] } }'), at },
  },
});

const chart = (...lines) => ({ ...chartAt('web', '1.0.0'), ...valuesWith(...lines) });

testRule('helm/value-type', {
  valid: {
    annotations: chart('podAnnotations: { port: 80 }'),
    'a part that is off': chart('agent: { enabled: false, nodeSelector: { gpu: true } }'),
  },
  invalid: { 'a toleration': { files: chart('agent: { tolerations: [{ key: gpu, value: true }] }'), at } },
});

const local = (schema, values, rest = '') => ({
  'charts/web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'charts/web/values.yaml': 'image: nginx\n',
  'charts/web/values.schema.json': schema,
  'app/kustomization.yaml': 'resources: [release.yaml]\n',
  'app/release.yaml': `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: { name: web }
spec:
  interval: 1h
  chart: { spec: { chart: ./charts/web, sourceRef: { kind: GitRepository, name: home } } }
  values: { ${values} }
${rest}`,
});
const SCHEMA = '{ "required": ["image"], "properties": { "port": { "type": "integer" } } }';

testRule('helm/values-schema', {
  valid: {
    "a required key among the chart's defaults": local(SCHEMA, 'port: 80'),
    'validation turned off': local(SCHEMA, 'port: http', '  install: { disableSchemaValidation: true }\n'),
    'a schema that refers to itself': local('{ "$ref": "#" }', 'port: http'),
  },
  invalid: { 'a wrong type': { files: local(SCHEMA, 'port: http'), at: ['app/release.yaml:7'], severity: 'error' } },
});
