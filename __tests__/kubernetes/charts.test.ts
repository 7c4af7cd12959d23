import { applicationOf } from '../../src/kubernetes/argo/examples.js';
import { chartAt, valuesWith } from '../../src/kubernetes/helm/examples.js';
import { ingress } from '../../src/kubernetes/object-examples.js';
import { testRule } from '../support/rule-tester.js';

const V = 'app/values.yaml';
const T = 'shop/templates/object.yaml';
const CHART = 'apiVersion: v2\nname: shop\nversion: 1.0.0\n';
const values = (...lines) => ({ ...chartAt('shop', '1.0.0'), ...valuesWith(...lines) });
const template = (...lines) => ({ 'shop/Chart.yaml': CHART, [T]: `${lines.join('\n')}\n` });
const ACCOUNT = ['apiVersion: v1', 'kind: ServiceAccount', 'metadata:', '  name: {{ .Values.name }}'];

testRule('helm/template-syntax', {
  valid: {
    'two branches': template(
      ...ACCOUNT,
      '{{- if .Values.a }}',
      'secrets: []',
      '{{- else }}',
      'secrets: []',
      '{{- end }}',
    ),
    'a keyword in a comment or a string': template('{{/* {{ if }} */}}', ...ACCOUNT, '  namespace: {{ "{{ end }}" }}'),
    'a block that an action prints': template(
      ...ACCOUNT,
      '  labels: {{- include "labels" . | nindent 4 }}',
      '    a: b',
    ),
    "a copy of someone's chart": {
      ...values('a: 1'),
      ...template('{{ end }}'),
      'shop/Chart.yaml': `${CHART}home: https://example.com\n`,
    },
  },
  invalid: {
    'no end': { files: template('{{ range .Values.a }}', '{{ if . }}', '{{ end }}'), at: [`${T}:1`], message: 'range' },
    'one end too many': { files: template(...ACCOUNT, '{{ end }}'), at: [`${T}:5`], message: 'outside' },
    'a repeated key': { files: template(...ACCOUNT, '  name: b'), at: [`${T}:5`], message: 'twice' },
    'broken YAML': { files: template(...ACCOUNT, '  namespace: a: b'), at: [`${T}:5`], message: 'valid YAML' },
  },
});

testRule('kubernetes/unknown-field', {
  valid: { 'a key that is filled in': template(...ACCOUNT, '{{ .Values.key }}: 1') },
  invalid: {
    'in a template': {
      files: template('{{ if .Values.a }}', ...ACCOUNT, 'imagePullSecret: []', '{{ end }}'),
      at: [`${T}:6`],
      severity: 'warning',
    },
  },
});

testRule('kubernetes/tls-host', {
  valid: { 'the same host': template(ingress('web', 'shop.example.com')) },
  invalid: {
    'in a template': { files: template(ingress('web', 'shop.example.com', 'a.example.com')), at: [`${T}:8`] },
  },
});

testRule('helm/ignored-key', {
  valid: {
    'other endings and cases': values(
      'dashboard: {}',
      'containerd: {}',
      'controllers: {}',
      'storageclass: a',
      'enable: true',
    ),
    "a chart's own switch": values('a:', '  enable: true', 'ingress:', '  enable: true', 'b:', '  enabled: true'),
  },
  invalid: {
    'a typo': { files: values('data:', '  exisitingClaim: a'), at: [`${V}:2`], message: 'existingClaim' },
    'a lone switch': { files: values('a:', '  enabled: true', 'ingress:', '  enable: true'), at: [`${V}:4`] },
    'a level too many': { files: values('resources:', '  resources: { limits: {} }'), at: [`${V}:2`] },
    'one limit': { files: values('resources:', '  limit: {}'), at: [`${V}:2`], message: 'limits' },
    'in a file that no release reads': { files: valuesWith('persistance: {}'), at: [`${V}:1`] },
  },
});

testRule('helm/invalid-value', {
  valid: {
    "a chart's own types": values('persistence:', '  type: pvc', 'database:', '  type: hostpath'),
    'a quoted switch': values('enabled: "true"'),
    'memory outside resources': values('java:', '  memory: 2GB'),
  },
  invalid: {
    'a switch': { files: values('enabled: flase'), at: [`${V}:1`], fixed: { [V]: 'enabled: false\n' } },
    'a mode in a list': { files: values('accessModes: [ReadWriteOne]'), at: [`${V}:1`] },
    'a quantity': { files: values('resources:', '  limits:', '    memory: 2GB'), at: [`${V}:3`] },
    'a type': { files: values('persistence:', '  data: { type: persistantVolumeClaim }'), at: [`${V}:2`] },
    'a stray quote': { files: values('secretName: tls"'), at: [`${V}:1`] },
    'a list of annotations': { files: values('service:', '  annotations:', '    - a.io/b: c'), at: [`${V}:2`] },
  },
});

testRule('helm/pod-settings', {
  valid: {
    'variables as a mapping': values('env:', '  nmae: a'),
    'a short form': values('env:', '  - name: A', '    secretKeyRef: { name: a, key: b }'),
    "an operator's affinity": values('affinity:', '  topologyKey: zone'),
  },
  invalid: {
    'a typo': { files: values('tolerations:', '  - efect: NoSchedule'), at: [`${V}:2`], help: 'effect' },
  },
});

testRule('helm/values-syntax', {
  valid: { 'a template': valuesWith('a: {{ .b }}: c') },
  invalid: { 'broken YAML': { files: valuesWith('a: b: c', 'run: echo $A'), at: [`${V}:1`], severity: 'warning' } },
});

const wrapper = (text, more = {}) => ({
  'shop.yaml': applicationOf('shop', 'shop'),
  'shop/Chart.yaml': `${CHART}dependencies:\n  - { name: podinfo, alias: web, version: 6.0.0 }\n`,
  'shop/values.yaml': text,
  ...more,
});

testRule('helm/unread-values', {
  valid: {
    'the alias, and what all get': wrapper('web: { a: 1 }\nglobal: { b: 1 }\n'),
    'an anchor': wrapper('host: &host a\nweb: { host: *host }\n'),
    'what a template reads': wrapper('name: a\n', { [T]: `${ACCOUNT.join('\n')}\n` }),
  },
  invalid: { 'the name in place of the alias': { files: wrapper('podinfo: { a: 1 }\n'), at: ['shop/values.yaml:1'] } },
});

const appTemplate = (container, port) => ({
  ...chartAt('app-template', '3.7.3'),
  ...valuesWith(
    'controllers: { web: { containers: { app: { image: { repository: web, tag: "1" } } } } }',
    'service: { app: { controller: web, ports: { http: { port: 80 } } } }',
    `persistence: { data: { type: emptyDir, advancedMounts: { web: { ${container}: [{ path: /data }] } } } }`,
    `ingress: { app: { hosts: [{ host: a.example.com, paths: [{ path: /, service: { identifier: app, port: ${port} } }] }] } }`,
  ),
});

testRule('helm/app-template-reference', {
  valid: { 'its own container and port': appTemplate('app', 'http'), 'a port number': appTemplate('app', 80) },
  invalid: {
    'another container': { files: appTemplate('main', 'http'), at: [`${V}:3`], severity: 'warning' },
    'another port': { files: appTemplate('app', 'web'), at: [`${V}:4`], severity: 'warning' },
  },
});

const mounts = (...names) =>
  values(
    'extraVolumes: [{ name: photos }]',
    'extraVolumeMounts:',
    ...names.map((name) => `  - { name: ${name}, mountPath: /${name} }`),
  );

testRule('helm/mount-without-volume', {
  valid: { "the chart's own volume too": mounts('photos', 'data') },
  invalid: { 'another name': { files: mounts('pictures'), at: [`${V}:3`] } },
});

const describedBy = (text) => ({ 'shop/Chart.yaml': text, 'shop/values.yaml': 'replicas: 1\n' });

testRule('helm/chart-metadata', {
  valid: {
    'no apiVersion, which Helm takes for v1': describedBy('name: shop\nversion: 1.0.0\n'),
    'a template': describedBy('name: shop\n{{ version_line }}\n'),
  },
  invalid: {
    'an empty file': { files: describedBy(''), at: ['shop/Chart.yaml:1'], help: 'chart.metadata.name is required' },
    'an empty version': { files: describedBy('name: shop\nversion:\n'), at: ['shop/Chart.yaml:1'], message: 'version' },
  },
});
