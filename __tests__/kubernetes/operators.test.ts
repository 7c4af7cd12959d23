import { APPLIED, deployment, ingress, objectText, service } from '../../src/kubernetes/object-examples.js';
import { testRule } from '../support/rule-tester.js';

const object = (apiVersion, kind, name, spec) => ({
  ...APPLIED,
  [`web/${kind}-${name}.yaml`]: objectText(apiVersion, kind, name, `spec: ${spec}\n`),
});
const at = (kind, name = 'web', line = 6) => [`web/${kind}-${name}.yaml:${line}`];
const certificate = (more, issuer = '{ name: ca }') =>
  object('cert-manager.io/v1', 'Certificate', 'web', `{ secretName: tls, issuerRef: ${issuer}${more} }`);
const backup = (spec) => object('volsync.backube/v1alpha1', 'ReplicationSource', 'web', spec);
const GATEWAY_API = 'gateway.networking.k8s.io/v1';
const GATEWAY = object(
  GATEWAY_API,
  'Gateway',
  'edge',
  '{ gatewayClassName: a, listeners: [{ name: https, port: 443, protocol: HTTPS }] }',
);
const route = (name, parent, more = '') =>
  object(GATEWAY_API, 'HTTPRoute', name, `{ parentRefs: [${parent}], hostnames: [shop.example.com]${more} }`);

testRule('kubernetes/unknown-field', {
  valid: { "a fork's field": backup('{ sourcePVC: a, kopia: {} }') },
  invalid: {
    'a typo': { files: backup('{ sourcePvc: a }'), at: at('ReplicationSource'), severity: 'warning' },
    'any field of a settled kind': { files: certificate(', hosts: [a]'), at: at('Certificate'), severity: 'warning' },
  },
});

testRule('kubernetes/wrong-type', {
  valid: { 'a valid Certificate': certificate(', dnsNames: [a]') },
  invalid: { 'a name for a reference': { files: certificate('', 'ca'), at: at('Certificate'), severity: 'warning' } },
});

testRule('kubernetes/unknown-kind', {
  valid: {
    'a kind that we lack': { ...service(), ...object('cert-manager.io/v1', 'CertificateRequest', 'web', '{}') },
  },
  invalid: {
    'a group': {
      files: object('cert-manger.io/v1', 'Issuer', 'web', '{}'),
      at: at('Issuer', 'web', 1),
      severity: 'warning',
    },
    'a kind': { files: object('cert-manager.io/v1', 'Isuer', 'web', '{}'), at: at('Isuer', 'web', 2) },
  },
});

testRule('kubernetes/cron-schedule', {
  valid: {
    five: backup('{ trigger: { schedule: "0 3 * * *" } }'),
    'a word': backup('{ trigger: { schedule: "@daily" } }'),
  },
  invalid: { six: { files: backup('{ trigger: { schedule: "0 0 3 * * *" } }'), at: at('ReplicationSource') } },
});

const reading = (key) =>
  deployment(['env:', `  - { name: A, valueFrom: { secretKeyRef: { name: web, key: ${key} } } }`]);
const external = (spec) => object('external-secrets.io/v1', 'ExternalSecret', 'web', spec);
const FETCHED = 'data: [{ secretKey: token, remoteRef: { key: a } }]';
const READER = ['web/deployment.yaml:19'];

testRule('kubernetes/missing-key', {
  valid: {
    'a fetched key': { ...external(`{ ${FETCHED} }`), ...reading('token') },
    'keys that are fetched in bulk': {
      ...external(`{ ${FETCHED}, dataFrom: [{ extract: { key: a } }] }`),
      ...reading('b'),
    },
    'a listener': { ...GATEWAY, ...route('web', '{ name: edge, sectionName: https }') },
  },
  invalid: {
    'a key that a template replaces': {
      files: { ...external(`{ ${FETCHED}, target: { template: { data: { TOKEN: a } } } }`), ...reading('token') },
      at: READER,
    },
    'a sealed key': {
      files: {
        ...object('bitnami.com/v1alpha1', 'SealedSecret', 'web', '{ encryptedData: { a: AgB } }'),
        ...reading('b'),
      },
      at: READER,
    },
    'another listener': {
      files: { ...GATEWAY, ...route('web', '{ name: edge, sectionName: tls }') },
      at: at('HTTPRoute'),
      message: 'no listener',
    },
  },
});

testRule('kubernetes/ingress-conflict', {
  valid: {
    'two listeners': {
      ...route('a', '{ name: edge, sectionName: http }'),
      ...route('b', '{ name: edge, sectionName: https }'),
    },
    'a header': {
      ...route('a', '{ name: edge }'),
      ...route('b', '{ name: edge }', ', rules: [{ matches: [{ headers: [{ name: a, value: b }] }] }]'),
    },
  },
  invalid: {
    'two routes': {
      files: { ...route('a', '{ name: edge }'), ...route('b', '{ name: edge }') },
      at: at('HTTPRoute', 'b'),
    },
  },
});

const ISSUER = object('cert-manager.io/v1', 'ClusterIssuer', 'acme-production', '{ selfSigned: {} }');
const traefik = (name) =>
  object(
    'traefik.io/v1alpha1',
    'IngressRoute',
    'web',
    `{ routes: [{ kind: Rule, match: a, middlewares: [{ name: ${name} }] }] }`,
  );
const MIDDLEWARE = object('traefik.io/v1alpha1', 'Middleware', 'compress', '{ compress: {} }');

testRule('kubernetes/wrong-reference', {
  valid: {
    "a provider's middleware": { ...MIDDLEWARE, ...traefik('compress@file') },
    'an issuer that a script makes': {
      ...ISSUER,
      ...certificate('', '{ kind: ClusterIssuer, name: acme }'),
      'README.md': 'Make the ClusterIssuer acme first.\n',
    },
  },
  invalid: {
    'a middleware': { files: { ...MIDDLEWARE, ...traefik('compres') }, at: at('IngressRoute') },
    'a misspelt kind': {
      files: { ...ISSUER, ...certificate('', '{ kind: ClusterIssuers, name: acme-production }') },
      at: at('Certificate'),
      help: 'as a ClusterIssuer',
    },
  },
});

const calling = (address, more = service('web', '8080')) => ({
  ...APPLIED,
  ...more,
  'web/settings.yaml': objectText('v1', 'ConfigMap', 'blog', `data:\n  shop: ${address}\n`),
});
const CALLER = ['web/settings.yaml:7'];
const HEADLESS = object('v1', 'Service', 'web', '{ clusterIP: None, ports: [{ port: 80 }] }');

testRule('kubernetes/service-address', {
  valid: {
    'no port': calling('web.shop.svc'),
    'a headless Service': calling('web.shop.svc:8080', HEADLESS),
    "a pod's name": calling('web-0.web.blog.svc'),
    'an unknown Service': calling('queue.shop.svc:5672'),
  },
  invalid: {
    'a short address': { files: calling('http://web:8080'), at: CALLER, message: 'no port' },
    'another namespace': { files: calling('web.blog.svc.cluster.local'), at: CALLER, help: 'web.shop' },
  },
});

const listening = (port, ...more) => ({
  ...APPLIED,
  ...deployment([`ports: [{ containerPort: ${port} }]`, ...more]),
  ...service('web', '8080'),
});

testRule('kubernetes/service-misses-pods', {
  valid: { 'the declared port': listening(8080), 'a port that an argument sets': listening(80, 'args: [--port=8080]') },
  invalid: { 'another number': { files: listening(3000), at: ['web/service.yaml:11'], message: 'declare 3000' } },
});

const annotated = (key) => ({
  ...APPLIED,
  'web/a.yaml': objectText('v1', 'ServiceAccount', 'a', `  annotations:\n    ${key}: a\n`),
});

testRule('kubernetes/misspelt-annotation', {
  valid: { 'another name': annotated('cert-manager.io/issuer-kind'), 'a switch': annotated('example.com/enable') },
  invalid: {
    'a dot for a hyphen': { files: annotated('cert.manager.io/issuer'), at: ['web/a.yaml:7'] },
    'a misspelt switch': { files: annotated('example.com/enabeld'), at: ['web/a.yaml:7'] },
  },
});

const through = (list) => ({
  ...MIDDLEWARE,
  'web/ingress.yaml': ingress('web', 'shop.example.com').replace(
    'spec:',
    `  annotations:\n    traefik.ingress.kubernetes.io/router.middlewares: ${list}\nspec:`,
  ),
});

testRule('kubernetes/traefik-middleware', {
  valid: {
    'two providers': through('shop-compress@kubernetescrd, compress@file'),
    'an unknown one': through('auth-login@kubernetescrd'),
  },
  invalid: {
    'another namespace': { files: through('default-compress@kubernetescrd'), at: ['web/ingress.yaml:7'] },
    'a short provider': { files: through('shop-compress@kubernetes'), at: ['web/ingress.yaml:7'] },
    'no provider': { files: through('shop-compress'), at: ['web/ingress.yaml:7'] },
  },
});
