import { applicationWith } from '../../src/kubernetes/argo/examples.js';
import { chartAt, valuesWith } from '../../src/kubernetes/helm/examples.js';
import { APPLIED, deployment, objectText, service } from '../../src/kubernetes/object-examples.js';
import { also, testRule } from '../support/rule-tester.js';

const D = 'web/deployment.yaml';
const running = (...lines) => ({ ...APPLIED, ...deployment(lines) });

testRule('kubernetes/joined-argument', {
  valid: {
    'an equals sign': running('args: [--title=My shop]'),
    "a shell's script": running('command: [/bin/sh, -c]', 'args: [--login web]'),
    'the value of a flag for flags': running('args: [--extra-args, --depth 1]'),
    Redis: { ...APPLIED, [D]: deployment(['args: [--appendonly yes]'])[D].replace('nginx', 'redis') },
  },
  invalid: {
    'after a switch': { files: running('args: [--verbose, --port 80]'), at: [`${D}:18`], message: '"--port"' },
    'in app-template': {
      files: {
        ...chartAt('app-template', '3.7.3'),
        ...valuesWith(
          'controllers:',
          '  a: { containers: { a: { image: { repository: a, tag: a }, args: [--port 80] } } }',
        ),
      },
      at: ['app/values.yaml:2'],
    },
  },
});

const role = (...rules) => ({
  ...APPLIED,
  'web/role.yaml': objectText(
    'rbac.authorization.k8s.io/v1',
    'Role',
    'web',
    `rules:\n${rules.map(([groups, resources, verbs]) => `  - { apiGroups: [${groups}], resources: [${resources}], verbs: [${verbs}] }\n`).join('')}`,
  ),
});
const RULE = ['web/role.yaml:7'];

testRule('kubernetes/role-rule', {
  valid: {
    'several groups': role(['"", apps', 'pods, deployments', 'get']),
    "another group's resource of the same name": role(['serving.knative.dev', 'services', 'get']),
    'special verbs': role(['""', 'serviceaccounts', 'impersonate, use']),
    'what another rule grants': role(['""', 'pods, jobs', 'exec'], ['"*"', 'pods/exec, jobs', 'create']),
  },
  invalid: {
    'a command as a verb': { files: role(['""', 'pods', 'get, exec']), at: RULE, help: 'pods/exec' },
    'a misspelt verb': { files: role(['""', 'pods', 'wacth']), at: RULE, help: '"watch"' },
    'a resource in the singular': { files: role(['""', 'secret', 'get']), at: RULE, help: '"secrets"' },
    'a group with its version': { files: role(['batch/v1', 'jobs', 'get']), at: RULE, help: '"batch"' },
  },
});

const ofClass = (name, ...values) => ({
  ...APPLIED,
  ...chartAt('ingress-nginx', '4.12.0'),
  ...valuesWith(...values),
  'web/ingress.yaml': objectText('networking.k8s.io/v1', 'Ingress', 'web', `spec:\n  ingressClassName: ${name}\n`),
});
const INTERNAL = 'controller: { ingressClassResource: { name: internal } }';

testRule('kubernetes/ingress-class', {
  valid: {
    'the default': ofClass('nginx', 'controller: { replicaCount: 2 }'),
    'an alias': ofClass('nginx', 'controller: { ingressClassResource: { name: internal, aliases: [nginx] } }'),
    "another controller's class": ofClass('tailscale', INTERNAL),
    'a name that is filled in': ofClass('nginx', 'controller: { ingressClassResource: { name: "${CLASS}" } }'),
    "a distribution's controller": { ...ofClass('nginx', INTERNAL), 'setup.sh': 'microk8s enable ingress\n' },
  },
  invalid: {
    'the default, once renamed': { files: ofClass('nginx', INTERNAL), at: ['web/ingress.yaml:7'], help: '"internal"' },
    'a typo': { files: ofClass('intenal', INTERNAL), at: ['web/ingress.yaml:7'] },
  },
});

const patching = (path) => ({
  'shop.yaml': applicationWith(
    'shop',
    'source:',
    '  repoURL: https://git.example.com/other.git',
    '  path: deploy',
    '  kustomize:',
    '    patches:',
    '      - target: { kind: Service }',
    '        patch: |',
    '          - op: remove',
    `            path: ${path}`,
  ),
});

testRule('kubernetes/json-pointer', {
  valid: {
    'an escaped slash': patching('/metadata/labels/example.com~1team'),
    'a key with dots': patching('/spec/values/grafana.ini/server'),
    'a comment': patching('/spec/type # path: /metadata/labels/example.com/team'),
    'a patch whose build fails': also(['kustomize/patch'], {
      ...service(),
      'web/kustomization.yaml':
        'resources: [service.yaml]\npatches:\n  - target: { kind: Service }\n    patch: |\n      - op: remove\n        path: /metadata/labels/example.com/team\n',
    }),
  },
  invalid: {
    'a backslash': { files: patching(String.raw`/spec/tags/example.com\/team`), at: ['shop.yaml:19'] },
    'a bare slash': { files: patching('/spec/template/metadata/labels/example.com/team'), at: ['shop.yaml:19'] },
  },
});

const listening = (port) => ({ ...running(`ports: [{ containerPort: ${port} }]`), ...service('blog', '8080', 'blog') });

testRule('kubernetes/service-misses-pods', {
  valid: { 'a Service for other pods, on another port': listening(3000) },
  invalid: { "a copy beside the folder's only workload": { files: listening(8080), at: ['web/service.yaml:8'] } },
});

const reading = (...names) =>
  running(
    'env:',
    ...names.map((name, index) => `  - { name: A${index}, valueFrom: { secretKeyRef: { name: ${name}, key: url } } }`),
  );
const secret = (name, key = 'url') => ({
  [`web/${name}.yaml`]: objectText('v1', 'Secret', name, `stringData: { ${key}: a }\n`),
});
const custom = (apiVersion, kind, name, spec) => ({
  [`web/${kind}-${name}.yaml`]: objectText(apiVersion, kind, name, `spec: ${spec}\n`),
});
const issuedBy = (name) => ({
  ...APPLIED,
  ...custom('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'vault', '{ interval: 1h }'),
  ...custom(
    'cert-manager.io/v1',
    'Certificate',
    'a',
    `{ secretName: a, issuerRef: { kind: ClusterIssuer, name: ${name} } }`,
  ),
});
const issuer = (name) => custom('cert-manager.io/v1', 'ClusterIssuer', name, '{ selfSigned: {} }');

testRule('kubernetes/wrong-reference', {
  valid: {
    'a longer name without the key': { ...reading('shop-login'), ...secret('shop-api-login', 'user') },
    'two longer names': { ...reading('shop-login'), ...secret('shop-api-login'), ...secret('shop-web-login') },
    'an issuer that its chart may make': { ...issuedBy('vault-pki'), ...issuer('pki') },
  },
  invalid: {
    'a hyphen too many, beside the right name': {
      files: { ...reading('shop2-login', 'shop-2-login'), ...secret('shop2-login') },
      at: [`${D}:20`],
    },
    'a longer name with the key': {
      files: { ...reading('shop-login'), ...secret('shop-api-login'), ...secret('shop-web-login', 'user') },
      at: [`${D}:19`],
      help: '"shop-api-login"',
    },
    'an issuer named after the same chart as the one that is written, and like an object of another kind': {
      files: {
        ...issuedBy('vault-pki'),
        ...issuer('vault'),
        'web/account.yaml': objectText('v1', 'ServiceAccount', 'vault-pki'),
      },
      at: ['web/Certificate-a.yaml:6'],
    },
  },
});
