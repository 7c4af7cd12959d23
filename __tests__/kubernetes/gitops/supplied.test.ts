import { expect, test } from '@jest/globals';
import { applicationWith } from '../../../src/kubernetes/argo/examples.js';
import {
  BOOTSTRAPPED,
  chartSource,
  kustomizationWith as ks,
  namespaceNamed,
  releaseWith,
} from '../../../src/kubernetes/flux/examples.js';
import { APPLIED, deployment, objectText, service } from '../../../src/kubernetes/object-examples.js';
import { checkFiles, type Files } from '../../support/rule-tester.js';

const listing = (...entries: string[]) => `resources:\n${entries.map((entry) => `  - ${entry}\n`).join('')}`;
const settings = (name: string, namespace = name) => objectText('v1', 'ConfigMap', name, 'data: { a: b }\n', namespace);

const generator = (...copies: string[][]) => `apiVersion: source.extensions.fluxcd.io/v1beta1
kind: ArtifactGenerator
metadata: { name: parts, namespace: flux-system }
spec:
  sources: [{ alias: repo, kind: GitRepository, name: flux-system }]
  artifacts:
    - name: apps
      copy:
${copies.map(([from, to]) => `        - { from: "@repo/${from}", to: "@artifact/${to}" }\n`).join('')}`;
const fromArtifact = (...lines: string[]) =>
  ks('shop', 'shop', ...lines).replace('GitRepository, name: flux-system', 'ExternalArtifact, name: apps');
const assembled = (entry: string, ...copy: string[]) => ({
  ...BOOTSTRAPPED,
  'clusters/prod/parts.yaml': generator(['apps/**', ''], copy),
  'clusters/prod/shop.yaml': fromArtifact(),
  'apps/shop/kustomization.yaml': listing(entry),
  'common/base/kustomization.yaml': listing('namespace.yaml'),
  'common/base/namespace.yaml': namespaceNamed('shop'),
});
const waitingFor = (folder: string) => ({
  ...BOOTSTRAPPED,
  'clusters/prod/chart.yaml': chartSource('web'),
  'clusters/prod/parts.yaml': generator(['apps/**', '']),
  'clusters/prod/shop.yaml': fromArtifact(
    'healthChecks: [{ apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, name: web, namespace: flux-system }]',
  ),
  [`${folder}/shop/web.yaml`]: releaseWith('web', 'chartRef: { kind: OCIRepository, name: web }'),
});

const generating = (env: string) => ({
  ...deployment(['env: [{ name: TOKEN, valueFrom: { secretKeyRef: { name: web, key: token } } }]']),
  'web/kustomization.yaml': `${listing('deployment.yaml')}secretGenerator:\n  - { name: web, namespace: shop, envs: [web.env], literals: [user=shop] }\n`,
  'web/web.env': env,
});
const AGE = '-----BEGIN AGE ENCRYPTED FILE-----\nYWJj\nYWJj\n-----END AGE ENCRYPTED FILE-----\n';

const chart = (name: string) =>
  `chart: { spec: { chart: ${name}, sourceRef: { kind: GitRepository, name: flux-system } } }`;
const patchedWith = (second: string) => ({
  ...BOOTSTRAPPED,
  'clusters/prod/shop/kustomization.yaml': `${listing('web.yaml', 'cache.yaml')}patches: [{ path: hosts.yaml, target: { kind: HelmRelease } }]\n`,
  'clusters/prod/shop/web.yaml': releaseWith('web', chart('web')),
  'clusters/prod/shop/cache.yaml': releaseWith('cache', chart(second)),
  'clusters/prod/shop/hosts.yaml': releaseWith(
    'web',
    'values: { ingress: { hosts: [{ host: shop.example.com, paths: [{ path: / }] }] } }',
  ),
});

const besideArgo = (option: string) => ({
  ...BOOTSTRAPPED,
  'clusters/prod/apps.yaml': ['blog', 'mail', 'music', 'photos']
    .flatMap((name) => [namespaceNamed(name), settings(name)])
    .join('---\n'),
  'clusters/prod/extra.yaml': settings('extra', 'shop'),
  'argo/agent.yaml': applicationWith(
    'agent',
    'source: { repoURL: "https://charts.example.com", chart: agent, targetRevision: 1.0.0 }',
    `syncPolicy: { syncOptions: [${option}] }`,
  ).replace(/destination:.*\n(?: {4}.*\n)*/, 'destination: { name: in-cluster, namespace: shop }\n'),
});

const grant = (namespace: string) =>
  objectText(
    'rbac.authorization.k8s.io/v1',
    'RoleBinding',
    `reader-${namespace}`,
    `roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view }\nsubjects: [{ kind: ServiceAccount, name: reader, namespace: ${namespace} }]\n`,
  );
const granting = (...namespaces: string[]) => ({
  ...APPLIED,
  'web/account.yaml': objectText('v1', 'ServiceAccount', 'reader'),
  'web/grants.yaml': namespaces.map(grant).join('---\n'),
});

const MISSING = 'kustomize/missing-file';

const CASES: Record<string, [rule: string, files: Files, ...severities: string[]]> = {
  'a folder that is copied beside the kustomization': [MISSING, assembled('../lib/base', 'common/**', 'lib/')],
  'a folder that is copied under its own name': [MISSING, assembled('../lib/base', 'common/base', 'lib/')],
  'a path that the copied folder lacks': [MISSING, assembled('../lib/gone', 'common/**', 'lib/'), 'warning'],
  'a folder that is copied elsewhere': [MISSING, assembled('../lib/base', 'common/**', 'other/'), 'warning'],
  'a release in an artifact with other paths': ['flux/missing-object', waitingFor('apps')],
  'a release outside that artifact': ['flux/missing-object', waitingFor('attic'), 'warning'],
  'an env file that age encrypted': ['kubernetes/missing-key', generating(AGE)],
  'nor are its lines repeated keys': ['kustomize/generator', generating(AGE)],
  'an env file that git-crypt encrypted': ['kubernetes/missing-key', generating('\0GITCRYPT\0abc')],
  'a plain env file without the key': ['kubernetes/missing-key', generating('password=abc\n'), 'warning'],
  'one patch for different charts': ['kubernetes/ingress-conflict', patchedWith('redis')],
  'one patch for two releases of a chart': ['kubernetes/ingress-conflict', patchedWith('web'), 'warning'],
  'a namespace that Argo CD creates': ['kubernetes/undefined-namespace', besideArgo('CreateNamespace=true')],
  'a namespace that it only uses': ['kubernetes/undefined-namespace', besideArgo('Validate=false'), 'warning'],
  'a further grant to an account elsewhere': ['kubernetes/wrong-reference', granting('shop', 'billing')],
  'the only grant, to another namespace': ['kubernetes/wrong-reference', granting('billing'), 'warning'],
  'a further grant to the default namespace': ['kubernetes/wrong-reference', granting('shop', 'default'), 'warning'],
  'a target port that the pods do not declare': [
    'kubernetes/service-misses-pods',
    { ...APPLIED, ...deployment(['ports: [{ containerPort: 8080 }]']), ...service() },
    'notice',
  ],
};

test.each(Object.entries(CASES))('%s', async (_, [id, files, ...expected]) => {
  const { findings } = await checkFiles(files);
  expect(findings.filter(({ rule }) => rule === id).map(({ severity }) => severity)).toEqual(expected);
});
