import { describe, expect, test } from '@jest/globals';
import { LIMITS } from '../../src/core/limits.js';
import { toPlain, valueAt } from '../../src/core/value.js';
import { accountNamed, kustomizationWith } from '../../src/kubernetes/kustomize/examples.js';
import { builtFolder } from '../../src/kubernetes/kustomize/index.js';
import { Database } from '../../src/workspace/database.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import { defineQuery, everything, readers } from '../../src/workspace/query.js';
import { checkFiles, places } from '../support/rule-tester.js';

function builds(files: Record<string, string>, ...folders: string[]) {
  const query = defineQuery('builds', (db) => folders.map((folder) => db.get(builtFolder, folder)));
  const db = new Database(memoryWorkspace(files)).set(readers, [query]);
  db.get(everything);
  return db.get(query);
}

const BASE = {
  'base/kustomization.yaml': kustomizationWith(
    ['web.yaml'],
    'configMapGenerator:\n- name: a\n  literals: [a=b, "c=<d>"]\n',
  ),
  'base/web.yaml': `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  annotations: {scrape: true}
spec:
  paused: off
  template:
    spec:
      containers:
        - name: web
          image: registry:5000/web:1
          envFrom: [{configMapRef: {name: a}}]
`,
};
const overlay = (rest: string, more = {}) =>
  builds({ ...BASE, ...more, 'prod/kustomization.yaml': kustomizationWith(['../base'], rest) }, 'prod')[0]!;
const plain = (rest: string, more = {}) => overlay(rest, more).objects.map(({ written }) => toPlain(written));
const containers = (...items: object[]) => ({ spec: { template: { spec: { containers: items } } } });

describe('a Kustomize build', () => {
  test('gives a generated name the hash that Kustomize 5.8.1 gives, wherever it is used', () => {
    expect(plain('namePrefix: p-\nnamespace: shop\n')).toMatchObject([
      {
        metadata: { name: 'p-web', namespace: 'shop' },
        ...containers({ envFrom: [{ configMapRef: { name: 'p-a-hbg8md8tt7' } }] }),
      },
      { metadata: { name: 'p-a-hbg8md8tt7', namespace: 'shop' } },
    ]);
  });

  test.each([
    ['', { metadata: { annotations: { scrape: 'true' } }, spec: { paused: 'off' } }],
    ['images: [{name: "registry:5000/web", newTag: "2"}]', containers({ image: 'registry:5000/web:2' })],
    ['replicas: [{name: web, count: 3}]', { spec: { replicas: 3 } }],
    [
      'commonLabels: {a: b}',
      { spec: { selector: { matchLabels: { a: 'b' } }, template: { metadata: { labels: { a: 'b' } } } } },
    ],
    [
      'patches: [{target: {name: "w.*"}, patch: "[{op: replace, path: /spec/replicas, value: 2}]"}]',
      { spec: { replicas: 2 } },
    ],
    [
      'replacements: [{source: {kind: ConfigMap, fieldPath: data.a}, targets: [{select: {name: web}, fieldPaths: ["spec.template.spec.containers.[name=web].image"], options: {delimiter: ":", index: 2}}]}]',
      containers({ image: 'registry:5000/web:b' }),
    ],
  ])('applies %j', (rest, expected) => {
    expect(plain(rest)[0]).toMatchObject(expected);
  });

  test('merges generated data', () => {
    expect(
      plain('configMapGenerator: [{name: a, behavior: merge, envs: [.env]}]', { 'prod/.env': '# note\r\na=z\r\n' })[1],
    ).toMatchObject({ data: { a: 'z', c: '<d>' } });
  });

  test("keeps each value's place through a component's patch", () => {
    const [web] = overlay('components: [../big]', {
      'big/kustomization.yaml': 'kind: Component\npatches: [{path: size.yaml}]\n',
      'big/size.yaml': 'apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {replicas: 9}\n',
    }).objects;
    expect(['replicas', 'paused'].map((key) => valueAt(web?.root, 'spec', key)?.file.path)).toEqual([
      'big/size.yaml',
      'base/web.yaml',
    ]);
  });

  test('builds a shared base once', () => {
    const user = kustomizationWith(['../base']);
    const [one, two] = builds(
      { ...BASE, 'one/kustomization.yaml': user, 'two/kustomization.yaml': user },
      'one',
      'two',
    );
    expect(valueAt(one?.objects[1]?.written, 'data')).toBe(valueAt(two?.objects[1]?.written, 'data'));
  });

  test('has a gap for what it cannot see', () => {
    const text = kustomizationWith(
      ['github.com/acme/web//deploy?ref=v1', '../outside', '/etc/passwd'],
      'helmCharts: [{name: web}]\n',
    );
    expect(builds({ 'kustomization.yaml': text }, '')[0]?.gaps.map(({ kind }) => kind)).toEqual([
      'remote',
      'unsupported',
      'unsupported',
      'chart',
    ]);
  });
});

describe('limits of a Kustomize build', () => {
  const chain = (length: number, text: (next: string) => string, last: string) => ({
    ...Object.fromEntries(Array.from({ length }, (_, n) => [`d${n}/kustomization.yaml`, text(`../d${n + 1}`)])),
    [`d${length}/kustomization.yaml`]: last,
  });
  const rulesOf = async (files: Record<string, string>) => [
    ...new Set(places(await checkFiles(files)).map((place) => place.split(' ')[1])),
  ];

  test('depth', async () => {
    expect(
      await rulesOf(chain(LIMITS.kustomizeDepth + 5, (next) => kustomizationWith([next]), 'resources: []\n')),
    ).toEqual(['syntax/limit']);
  });

  test('components that double at each level', async () => {
    const files = chain(
      12,
      (next) => `kind: Component\ncomponents: [${next}, ${next}]\n`,
      'kind: Component\nnamespace: a\n',
    );
    expect(await rulesOf(files)).toEqual(['syntax/limit']);
  });

  test('objects', () => {
    const many = Array.from({ length: LIMITS.builtObjects + 1 }, (_, n) => accountNamed(`a${n}`)).join('---\n');
    const [build] = builds({ 'kustomization.yaml': kustomizationWith(['many.yaml']), 'many.yaml': many }, '');
    expect([build?.objects.length, build?.gaps.length]).toEqual([0, 1]);
  });
});
