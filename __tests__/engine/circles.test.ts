import { expect, test } from '@jest/globals';
import {
  account,
  application,
  base,
  CHART,
  COMPONENT,
  definition,
  FLUX_ROOT,
  fluxKustomization,
  helmRelease,
  PLAY,
  settings,
  shop,
  substituting,
  TALCONFIG,
} from '../../scripts/limits/objects.js';
import { checkFiles, type Files } from '../support/rule-tester.js';

// Each circle ends, and a fault that lies on it is still reported.

const FAULTY_TASK = '- debug: {}\n  whn: true\n';
const FAULTY_OBJECT = `${account('web')}  namespace: default\nsecret: []\n`;

test.each<[string, Files, string[]]>([
  [
    'tasks that include one another',
    {
      ...PLAY,
      'roles/r0/tasks/main.yml': '- include_tasks: more.yml\n',
      'roles/r0/tasks/more.yml': `- include_tasks: main.yml\n  when: ansible_check_mode\n${FAULTY_TASK}`,
    },
    ['ansible/conflicting-actions'],
  ],
  [
    'roles that depend on one another',
    {
      ...PLAY,
      'roles/r0/meta/main.yml': 'dependencies: [r1]\n',
      'roles/r1/meta/main.yml': 'dependencies: [r0]\n',
      'roles/r1/tasks/main.yml': FAULTY_TASK,
    },
    ['ansible/import-cycle', 'ansible/conflicting-actions'],
  ],
  [
    'a role that is a link to the folder of roles',
    {
      ...PLAY,
      'roles/r0/tasks/main.yml': `- include_role: { name: all/all/r0 }\n  when: ansible_check_mode\n${FAULTY_TASK}`,
      'roles/all': { link: '.' },
    },
    ['ansible/conflicting-actions'],
  ],
  [
    'bases',
    { 'a/kustomization.yaml': 'resources: [../b]\n', 'b/kustomization.yaml': 'resources: [../a]\n' },
    ['kustomize/wrong-include'],
  ],
  [
    'a base that is a link to its own folder',
    { 'a/kustomization.yaml': 'resources: [again]\n', 'a/again': { link: '.' } },
    ['kustomize/wrong-include'],
  ],
  [
    'components',
    {
      ...base('web', account('web'), 'components: [../a]\n'),
      'a/kustomization.yaml': `${COMPONENT}components: [../b]\n`,
      'b/kustomization.yaml': `${COMPONENT}components: [../a]\n`,
    },
    ['kustomize/wrong-include'],
  ],
  [
    'a kustomization that is its own patch',
    base('web', account('web'), 'patches: [{ path: kustomization.yaml }]\n'),
    ['kustomize/patch'],
  ],
  [
    'Flux Kustomizations',
    {
      ...FLUX_ROOT,
      'prod/a.yaml': fluxKustomization('a', './a'),
      'a/b.yaml': fluxKustomization('b', './prod'),
      'a/web.yaml': FAULTY_OBJECT,
    },
    ['kubernetes/unknown-field'],
  ],
  [
    'Flux variables that read one another',
    {
      ...FLUX_ROOT,
      'prod/web.yaml': substituting('web'),
      'prod/settings.yaml': settings('  A: ${B}\n  B: ${A}\n'),
      'web/web.yaml': account('web') + '  namespace: default\n  annotations: { a: "${A}", c: "${ZONE}" }\n',
    },
    ['flux/unset-variable'],
  ],
  [
    'Applications',
    { 'a/b.yaml': application('b', 'b'), 'b/a.yaml': application('a', 'a'), 'a/web.yaml': FAULTY_OBJECT },
    ['kubernetes/unknown-field'],
  ],
  [
    "a chart's schema",
    {
      ...FLUX_ROOT,
      ...CHART,
      'chart/values.schema.json': '{ "properties": { "port": { "type": "integer" }, "next": { "$ref": "#" } } }',
      'prod/shop.yaml': `${helmRelease('shop')}  values: { next: { next: { port: http } } }\n`,
    },
    ['helm/values-schema'],
  ],
  [
    'a CRD',
    base(
      'web',
      `${definition('{ properties: { spec: { properties: { port: { type: integer }, next: { $ref: "#/properties/spec/properties/next" } } } } }')}---\n${shop('web', '{ next: {}, port: http }')}`,
    ),
    ['kubernetes/wrong-type'],
  ],
  [
    'a talconfig that is its own patch',
    { 'talconfig.yaml': `${TALCONFIG}patches: ["@talconfig.yaml"]\n` },
    [...Array(6).fill('talos/unknown-key')],
  ],
  [
    'a Talos patch that moves a value into itself',
    {
      'talconfig.yaml': `${TALCONFIG.replace('v1.12.6', 'v1.11.5')}patches: ["@move.yaml", "@typo.yaml"]\n`,
      'move.yaml': '- { op: move, from: /machine, path: /machine/network }\n',
      'typo.yaml': 'machine:\n  certSAN: []\n',
    },
    ['talos/patch-fails', 'talos/unknown-key'],
  ],
])('%s', async (_, files, expected) => {
  const { findings, failedRules } = await checkFiles(files);
  expect(failedRules).toBeUndefined();
  expect(findings.map(({ rule }) => rule)).toEqual(expected);
});
