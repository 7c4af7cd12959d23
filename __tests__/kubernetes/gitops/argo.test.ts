import { APP_OF_APPS, applicationOf, applicationWith, REPOSITORY } from '../../../src/kubernetes/argo/examples.js';
import { namespaceNamed } from '../../../src/kubernetes/flux/examples.js';
import { testRule } from '../../support/rule-tester.js';

const SHOP = 'applications/shop.yaml';
const BASE = { ...APP_OF_APPS, 'apps/shop/namespace.yaml': namespaceNamed('shop') };
const shop = (path, ...lines) => ({ ...BASE, [SHOP]: applicationOf('shop', path, ...lines) });
const CHART = '{ repoURL: "https://charts.example.com", chart: shop, targetRevision: 1.0.0';
const withValues = (file, more = '') => ({
  ...BASE,
  'values/shop.yaml': 'replicas: 2\n',
  [SHOP]: applicationWith(
    'shop',
    'sources:',
    `  - ${CHART}, helm: { valueFiles: [${file}]${more} } }`,
    `  - { repoURL: "${REPOSITORY}", ref: values }`,
  ),
});

testRule('argo/missing-path', {
  valid: {
    'a folder': shop('apps/shop'),
    'another revision': shop('apps/old', 'targetRevision: v1.0.0'),
    'another repository': { ...BASE, [SHOP]: applicationOf('shop', 'deploy').replace('ops/cluster', 'shop/shop') },
    'an Application that the app of apps leaves out': {
      ...shop('apps/shop'),
      'applications/off/old.yaml': applicationOf('old', 'apps/old'),
    },
  },
  invalid: {
    'a typo': {
      files: shop('apps/shpo'),
      at: [`${SHOP}:13`],
      severity: 'error',
      fixed: { [SHOP]: applicationOf('shop', 'apps/shop') },
    },
    'an absolute path': { files: shop('/apps/shop'), at: [`${SHOP}:13`], message: 'is absolute' },
    'a file': { files: shop('apps/shop/namespace.yaml'), at: [`${SHOP}:13`], message: 'is a file' },
  },
});

testRule('argo/missing-values', {
  valid: {
    'a file of another source': withValues('$values/values/shop.yaml'),
    'a file inside a remote chart': withValues('values-ha.yaml'),
    'a file that may be absent': withValues('$values/values/extra.yaml', ', ignoreMissingValueFiles: true'),
  },
  invalid: {
    'an absent file': {
      files: withValues('$values/values/shop.yml'),
      at: [`${SHOP}:12`],
      message: '"$values/values/shop.yaml"',
    },
    'an unknown ref': {
      files: withValues('$config/values/shop.yaml'),
      at: [`${SHOP}:12`],
      message: 'did you mean "values"',
    },
  },
});

testRule('argo/incomplete-source', {
  valid: { 'a source that has only a ref': withValues('$values/values/shop.yaml') },
  invalid: {
    'no path': {
      files: { [SHOP]: applicationWith('shop', `source: { repoURL: "${REPOSITORY}" }`) },
      at: [`${SHOP}:11`],
      message: 'neither',
    },
    'no version': {
      files: { [SHOP]: applicationWith('shop', `source: ${CHART.replace(/, target.*/, '')} }`) },
      at: [`${SHOP}:11`],
      message: 'targetRevision',
    },
  },
});

testRule('argo/conflicting-fields', {
  valid: {
    'a type that holds only defaults': shop('apps/shop', 'directory: { recurse: false }', 'plugin: { name: own }'),
  },
  invalid: {
    'two types': {
      files: shop('apps/shop', 'directory: { recurse: true }', 'plugin: { name: own }'),
      at: [`${SHOP}:14`],
    },
    'source and sources': {
      files: { [SHOP]: applicationWith('shop', `source: ${CHART} }`, `sources: [${CHART} }]`) },
      at: [`${SHOP}:11`],
    },
    'a name and a server': {
      files: {
        ...BASE,
        [SHOP]: applicationOf('shop', 'apps/shop').replace(
          'in-cluster',
          'in-cluster\n    server: https://kubernetes.default.svc',
        ),
      },
      at: [`${SHOP}:9`],
    },
  },
});

const inProject = (repository, namespace, name = 'retail') => ({
  ...BASE,
  [SHOP]: applicationOf('shop', 'apps/shop').replace('project: default', `project: ${name}`),
  'project.yaml': `apiVersion: argoproj.io/v1alpha1\nkind: AppProject\nmetadata: { name: retail }\nspec:\n  sourceRepos: ["${repository}"]\n  destinations: [{ server: "https://kubernetes.default.svc", namespace: "${namespace}" }]\n`,
});

testRule('argo/project', {
  valid: {
    wildcards: inProject('https://git.example.com/ops/*', 'sh*'),
    'another spelling of the address': inProject(REPOSITORY.replace(/\.git$/, ''), '*'),
    'a project that is not in the files': inProject('*', '*', 'platform'),
  },
  invalid: {
    'another repository': { files: inProject('https://git.example.com/dev/*', '*'), at: [`${SHOP}:12`] },
    'another namespace': { files: inProject('*', 'blog'), at: [`${SHOP}:10`] },
    'a typo': { files: inProject('*', '*', 'retial'), at: [`${SHOP}:7`], severity: 'warning' },
  },
});

testRule('argo/missing-recurse', {
  valid: {
    recurse: shop('apps', 'directory: { recurse: true }'),
    'a manifest at the top': { ...shop('apps'), 'apps/blog.yaml': namespaceNamed('blog') },
  },
  invalid: { 'only subfolders': { files: shop('apps'), at: [`${SHOP}:13`] } },
});
