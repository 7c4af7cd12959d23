import { APPLIED, deployment, ingress, objectText, service } from '../../src/kubernetes/object-examples.js';
import { testRule } from '../support/rule-tester.js';

const applied = (...parts) => Object.assign({}, APPLIED, ...parts);
const core = (kind, name, body = '', namespace = 'shop') => ({
  [`web/${kind}-${name}.yaml`]: objectText('v1', kind, name, body, namespace),
});
const custom = (apiVersion, kind, name, body = '') => ({
  [`web/${kind}-${name}.yaml`]: objectText(apiVersion, kind, name, body),
});
const D = 'web/deployment.yaml';
const mount = ['volumeMounts: [{ name: cache, mountPath: /cache }]'];
const release = (name, values) =>
  custom('helm.toolkit.fluxcd.io/v2', 'HelmRelease', name, `spec:\n  interval: 1h\n  values: ${values}\n`);

testRule('kubernetes/mount-without-volume', {
  valid: {
    'a volume': applied(deployment(mount, ['volumes: [{ name: cache }]'])),
    'a volume whose name is filled in': applied(deployment(mount, ['volumes: [{ name: "${NAME}" }]'])),
    'a claim template': applied({
      [D]: `${deployment(mount)[D].replace('Deployment', 'StatefulSet')}  volumeClaimTemplates: [{ metadata: { name: cache } }]\n`,
    }),
    'misplaced volumes, which are one fault': {
      files: applied(deployment([...mount, 'volumes: [{ name: cache }]'])),
      also: ['kubernetes/unknown-field'],
    },
  },
  invalid: {
    'no volume': { files: applied(deployment(mount)), at: [`${D}:18`], severity: 'error' },
    'a typo': {
      files: deployment(mount, ['volumes: [{ name: cahce }]']),
      at: [`${D}:18`],
      severity: 'warning',
      help: 'cahce',
    },
  },
});

testRule('kubernetes/selector-mismatch', {
  valid: { 'a match': applied(deployment()), 'a label that is filled in': applied(deployment([], [], '${APP}')) },
  invalid: { 'another value': { files: applied(deployment([], [], 'shop')), at: [`${D}:9`], severity: 'error' } },
});

testRule('kubernetes/repeated-name', {
  valid: {
    'one variable in two containers': applied(
      deployment(['env: [{ name: A }]'], ['initContainers: [{ name: init, image: a, env: [{ name: A }] }]']),
    ),
  },
  invalid: {
    'a container': {
      files: applied(deployment([], ['initContainers: [{ name: web, image: a }]'])),
      at: [`${D}:16`],
      severity: 'error',
    },
    'a volume': {
      files: applied(deployment([], ['volumes: [{ name: a }, { name: a }]'])),
      at: [`${D}:18`],
      severity: 'error',
    },
    'a variable': {
      files: applied(deployment(['env: [{ name: A }, { name: A }]'])),
      at: [`${D}:18`],
      severity: 'warning',
    },
  },
});

const usingSecret = (name, more = '') => deployment([`envFrom: [{ secretRef: { name: ${name}${more} } }]`]);
const certificate = custom(
  'cert-manager.io/v1',
  'Certificate',
  'web',
  'spec:\n  issuerRef: { name: acme }\n  secretName: tls\n',
);
const asksForIssuer = 'ingress:\n  annotations:\n    cert-manager.io/issuer: acme\n';
const clusterIssuer = custom('cert-manager.io/v1', 'ClusterIssuer', 'acme', 'spec: { selfSigned: {} }\n');

testRule('kubernetes/wrong-reference', {
  valid: {
    'a name that is merely not found': applied(usingSecret('database'), core('Secret', 'mail')),
    'what an operator makes for a twin of another name': applied(
      usingSecret('model-gpu-token'),
      core('Secret', 'model-cpu-token'),
      custom('example.com/v1', 'Model', 'model-gpu'),
    ),
    'an optional name': applied(usingSecret('databse', ', optional: true'), core('Secret', 'database')),
    'an Issuer that a local chart may make': {
      ...clusterIssuer,
      ...service(),
      'app/values.yaml': asksForIssuer,
      'app/templates/issuer.yaml': '{{ 1 }}',
    },
    'a second Service for one that is installed from elsewhere': applied(
      core('Service', 'dashboard-server-lb', 'spec:\n  ports: [{ port: 80 }]\n'),
      custom(
        'networking.k8s.io/v1',
        'Ingress',
        'web',
        'spec:\n  defaultBackend: { service: { name: dashboard-server, port: { number: 80 } } }\n',
      ),
    ),
    'one of a series': applied(usingSecret('database-2'), core('Secret', 'database-1')),
    'a Secret that a controller makes': applied(
      usingSecret('database'),
      core('ConfigMap', 'database'),
      custom('external-secrets.io/v1', 'ExternalSecret', 'database'),
    ),
    'a Secret that an operator may make': applied(
      usingSecret('pg-app'),
      core('Secret', 'pg-app', '', 'other'),
      custom('postgresql.cnpg.io/v1', 'Cluster', 'pg'),
    ),
    'a Secret that is copied': applied(
      usingSecret('database'),
      core(
        'Secret',
        'database',
        '  annotations: { reflector.v1.k8s.emberstack.com/reflection-allowed: "true" }\n',
        'other',
      ),
    ),
    'a ConfigMap of the same name that is in use': applied(
      deployment(['envFrom: [{ secretRef: { name: web } }, { configMapRef: { name: web } }]']),
      core('ConfigMap', 'web'),
    ),
    'an Issuer in another folder': applied(service(), certificate, clusterIssuer, {
      'other/issuer.yaml': objectText('cert-manager.io/v1', 'Issuer', 'acme'),
    }),
  },
  invalid: {
    'a typo': {
      files: applied(usingSecret('databse'), core('Secret', 'database')),
      at: [`${D}:18`],
      fixed: usingSecret('database'),
    },
    'the wrong kind': {
      files: applied(usingSecret('database'), core('ConfigMap', 'database')),
      at: [`${D}:18`],
      message: 'ConfigMap',
    },
    'the wrong namespace': {
      files: applied(usingSecret('database'), core('Secret', 'database', '', 'other')),
      at: [`${D}:18`],
      message: 'other',
    },
    'an Issuer for a ClusterIssuer': { files: applied(certificate, clusterIssuer), at: ['web/Certificate-web.yaml:7'] },
    'an Issuer in a values file': {
      files: { ...clusterIssuer, 'app/values.yaml': asksForIssuer },
      at: ['app/values.yaml:3'],
    },
    'an account that was renamed': {
      files: applied(deployment([], ['serviceAccountName: web']), core('ServiceAccount', 'web-runner')),
      at: [`${D}:18`],
    },
    'a claim in Helm values': {
      files: applied(
        release('web', '{ persistence: { existingClaim: web-dta } }'),
        core('PersistentVolumeClaim', 'web-data'),
      ),
      at: ['web/HelmRelease-web.yaml:8'],
    },
  },
});

const reading = (key, more = '') =>
  deployment([`env: [{ name: A, valueFrom: { secretKeyRef: { name: web, key: ${key}${more} } } }]`]);
const secret = core('Secret', 'web', 'stringData: { username: a }\n');

testRule('kubernetes/missing-key', {
  valid: {
    'a key that it has': applied(reading('username'), secret),
    "a Secret of an operator's type": applied(
      reading('user'),
      core('Secret', 'web', 'type: example.com/state\nstringData: { a: b }\n'),
    ),
    'an optional key': applied(reading('user', ', optional: true'), secret),
    'a Secret that a controller fills': applied(reading('user'), core('Secret', 'web')),
  },
  invalid: { 'another key': { files: applied(reading('user'), secret), at: [`${D}:18`], help: 'username' } },
});

const sending = (port) => ({ 'web/ingress.yaml': ingress('web', 'a.example.com', undefined, port) });

testRule('kubernetes/missing-port', {
  valid: {
    "the Service's port": applied(sending(80), service('web', '8080')),
    'an external name': applied(
      sending(443),
      core('Service', 'web', 'spec: { type: ExternalName, externalName: example.com }\n'),
    ),
  },
  invalid: {
    'the target port': { files: applied(sending(8080), service('web', '8080')), at: ['web/ingress.yaml:19'] },
  },
});

const named = deployment(['ports: [{ name: http, containerPort: 80 }]']);

testRule('kubernetes/service-misses-pods', {
  valid: {
    'a match': applied(named, service('web', 'http')),
    'a Service for other pods': applied(named, service('database', 'sql', 'database')),
    "a Service for other pods, in a workload's file": applied({
      [D]: `${named[D]}---\n${service('proxy', '80', 'dashboard')['web/service.yaml']}`,
    }),
    'pods that a chart may make': applied(named, service('shop'), release('shop', '{}')),
  },
  invalid: {
    'its namesake': { files: applied(named, service('shop')), at: ['web/service.yaml:8'] },
    'its namesake with a suffix': {
      files: applied(named, service('shop', '80', 'web-svc')),
      at: ['web/service.yaml:8'],
    },
    'a port name': { files: applied(named, service('web', 'web')), at: ['web/service.yaml:11'], help: 'http' },
  },
});

const hosts = (host, tls) => applied({ 'web/ingress.yaml': ingress('web', host, tls) });

testRule('kubernetes/tls-host', {
  valid: {
    'a wildcard': hosts('a.example.com', '"*.example.com"'),
    'a further name': hosts('a.example.com', 'a.example.com, b.example.com'),
    'variables that may be equal': hosts('a.${DOMAIN}', '"${HOST}"'),
  },
  invalid: {
    'another host': { files: hosts('a.example.com', 'b.example.com'), at: ['web/ingress.yaml:8'] },
    'a wildcard one level too high': { files: hosts('a.b.example.com', '"*.example.com"'), at: ['web/ingress.yaml:8'] },
    'another host under one variable': { files: hosts('a.${DOMAIN}', '"b.${DOMAIN}"'), at: ['web/ingress.yaml:8'] },
  },
});

const first = { 'web/a.yaml': ingress('a', 'a.example.com') };
const second = ingress('b', 'a.example.com');
const claiming = (name, more = '') =>
  release(name, `{ ingress: { main: { ${more}hosts: [{ host: "a.\${DOMAIN}", paths: [{ path: / }] }] } } }`);

testRule('kubernetes/ingress-conflict', {
  valid: {
    'another path': applied(first, { 'web/b.yaml': second.replace('path: /', 'path: /api') }),
    'another class': applied(first, { 'web/b.yaml': `${second}  ingressClassName: internal\n` }),
    'a canary': applied(first, {
      'web/b.yaml': second.replace('spec:', '  annotations: { nginx.ingress.kubernetes.io/canary: "true" }\nspec:'),
    }),
    'a name that each use fills in': applied({
      'web/a.yaml': ingress('a', '${APP}.example.com', '"${APP}.example.com"'),
      'web/b.yaml': ingress('b', '${APP}.example.com', '"${APP}.example.com"'),
    }),
    'files that nothing applies': { ...first, 'web/b.yaml': second },
    'an ingress that is switched off': applied(claiming('a'), claiming('b', 'enabled: false, ')),
  },
  invalid: {
    'two Ingresses': { files: applied(first, { 'web/b.yaml': second }), at: ['web/b.yaml:10'] },
    'a domain that Flux fills in from a Secret': {
      files: applied({ 'web/a.yaml': ingress('a', 'a.$(DOMAIN)'), 'web/b.yaml': ingress('b', 'a.$(DOMAIN)') }),
      at: ['web/b.yaml:10'],
    },
    'two releases': { files: applied(claiming('a'), claiming('b')), at: ['web/HelmRelease-b.yaml:8'] },
  },
});

const before = applied(usingSecret('web-login'), core('Secret', 'web-login'));

testRule('change/object-still-named', {
  valid: {
    'a near miss, which is one fault': {
      before,
      files: applied(usingSecret('web-login'), core('Secret', 'web-logins')),
      also: ['kubernetes/wrong-reference'],
    },
    'both renamed': { before, files: applied(usingSecret('login'), core('Secret', 'login')) },
    'a controller takes over': {
      before,
      files: applied(usingSecret('web-login'), custom('external-secrets.io/v1', 'ExternalSecret', 'web-login')),
    },
    'a new chart may make it': { before, files: applied(usingSecret('web-login'), release('web', '{}')) },
    'a name that was never found': {
      before: applied(usingSecret('web-login')),
      files: applied(usingSecret('web-login'), service()),
    },
  },
  invalid: {
    removed: { before, files: applied(usingSecret('web-login')), at: [`${D}:18`] },
    renamed: { before, files: applied(usingSecret('web-login'), core('Secret', 'account')), at: [`${D}:18`] },
  },
});

const serviceWith = (spec) => applied(core('Service', 'web', `spec: ${spec}\n`));
const POD = (policy) => `{ spec: { ${policy}containers: [{ name: a, image: a }] } }`;
const cronJob = (schedule, policy = 'restartPolicy: Never, ') =>
  applied(
    custom(
      'batch/v1',
      'CronJob',
      'web',
      `spec: { schedule: "${schedule}", jobTemplate: { spec: { template: ${POD(policy)} } } }\n`,
    ),
  );
const withStrategy = (strategy) => applied({ [D]: `${deployment()[D]}  strategy: ${strategy}\n` });
const resources = (request, limit) =>
  applied(deployment([`resources: { requests: { memory: ${request} }, limits: { memory: ${limit} } }`]));
const refused = (files, at, message) => ({ files, at: [at], message, severity: 'error' as const });
const [S, C] = ['web/Service-web.yaml:6', 'web/CronJob-web.yaml:6'];

testRule('kubernetes/refused-spec', {
  valid: {
    'one port without a name': serviceWith('{ ports: [{ port: 80 }] }'),
    'a node port of a load balancer': serviceWith('{ type: LoadBalancer, ports: [{ port: 80, nodePort: 30080 }] }'),
    'a type that is filled in': serviceWith('{ type: "${TYPE}", ports: [{ port: 80, nodePort: 30080 }] }'),
    'an empty value beside valueFrom': applied(
      deployment(['env: [{ name: A, value: "", valueFrom: { fieldRef: { fieldPath: metadata.name } } }]']),
    ),
    'a handler that is null': applied(deployment(['livenessProbe: { exec: null, tcpSocket: { port: 80 } }'])),
    'a request that equals its limit': resources('1024Mi', '1Gi'),
    'a limit that is filled in': resources('1Gi', '"${LIMIT}"'),
    'a rolling update that is null': withStrategy('{ type: Recreate, rollingUpdate: null }'),
    'a schedule by name': cronJob('@daily'),
    'a schedule that is filled in': cronJob('0 ${WHEN}'),
  },
  invalid: {
    'a port without a name': refused(serviceWith('{ ports: [{ port: 80 }, { port: 81 }] }'), S, 'no name'),
    'a node port without a type': refused(serviceWith('{ ports: [{ port: 80, nodePort: 30080 }] }'), S, 'ClusterIP'),
    'a large port': refused(serviceWith('{ ports: [{ port: 80800 }] }'), S, 'out of range'),
    'two values': refused(
      applied(deployment(['env: [{ name: A, value: b, valueFrom: { fieldRef: { fieldPath: metadata.name } } }]'])),
      `${D}:18`,
      'valueFrom',
    ),
    'a probe without a handler': refused(
      applied(deployment(['livenessProbe: { periodSeconds: 5 }'])),
      `${D}:18`,
      'probe',
    ),
    'a request above its limit': refused(resources('1Gi', '1G'), `${D}:18`, 'above its limit'),
    'two volume sources': refused(
      applied(deployment([], ['volumes: [{ name: a, emptyDir: {}, hostPath: { path: /a } }]'])),
      `${D}:18`,
      'two sources',
    ),
    'both strategies': refused(
      withStrategy('{ type: Recreate, rollingUpdate: { maxSurge: 1 } }'),
      `${D}:18`,
      'Recreate',
    ),
    'a Deployment that never restarts': refused(
      applied(deployment([], ['restartPolicy: Never'])),
      `${D}:18`,
      'only a Job',
    ),
    'a job without a policy': refused(cronJob('0 3 * * *', ''), C, 'OnFailure'),
    'a schedule with seconds': refused(cronJob('0 0 3 * * *'), C, 'five fields'),
  },
});
