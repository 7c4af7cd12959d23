import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  account,
  application,
  applicationSet,
  CHART,
  FLUX_ROOT,
  fluxKustomization,
  helmRelease,
  REPOSITORY,
  TALCONFIG,
} from '../../scripts/limits/objects.js';
import { expectSound, runs } from '../support/properties.js';
import { checkFiles, checkScenario } from '../support/rule-tester.js';

// Files that lead to one another at random: in circles, to nothing, to the wrong kind of thing and out of the repository.

const FOLDERS = ['prod', 'a', 'b', 'a/c'];
const ODD_PLACES = ['.', '..', '../..', '/', '/etc', 'absent', 'a/file.yaml', 'link', '${X}', '{{ x }}', 'a/*', ''];
const fromRoot = (folder: string, place: string) => '../'.repeat(folder.split('/').length) + place;

type Piece = (folder: string, place: string, name: string) => Record<string, string>;

const kustomization =
  (text: (path: string) => string): Piece =>
  (folder, place) => ({ [`${folder}/kustomization.yaml`]: text(fromRoot(folder, place)) });
const manifest =
  (text: (name: string, place: string) => string): Piece =>
  (folder, place, name) => ({ [`${folder}/${name}.yaml`]: text(name, place) });

const GITOPS: Piece[] = [
  kustomization((path) => `resources: ["${path}", file.yaml]\nnamePrefix: x\n`),
  kustomization((path) => `kind: Component\ncomponents: ["${path}"]\nnamespace: shop\n`),
  kustomization(
    (path) => `resources: [file.yaml]\ncomponents: ["${path}"]\npatches: [{ path: "${path}/file.yaml" }]\n`,
  ),
  kustomization((path) => `configMapGenerator: [{ name: file, files: ["values.yaml=${path}/file.yaml"] }]\n`),
  kustomization((path) => `resources: ["${path}"]\nreplacements: [{ path: file.yaml }]\ntransformers: [other.yaml]\n`),
  kustomization(
    (path) => `resources: ["${path}", file.yaml]\npatches: [{ path: other.yaml, target: { name: ".*" } }]\n`,
  ),
  manifest(account),
  manifest((name) => `${account(name)}$patch: delete\n`),
  manifest((_, place) => `- { op: move, from: /metadata, path: "/metadata/${place}" }\n`),
  manifest((_, place) => `- { op: replace, path: /metadata/name, value: "${place}" }\n`),
  manifest((name, place) => fluxKustomization(name, `"${place}"`)),
  manifest((name, place) => `${fluxKustomization(name, `"${place}"`)}  postBuild: { substitute: { X: "${place}" } }\n`),
  manifest(
    (name, place) => `${fluxKustomization(name, './a')}  components: ["${place}"]\n  dependsOn: [{ name: file }]\n`,
  ),
  manifest((name, place) => `${helmRelease(name, `"${place}"`)}  valuesFrom: [{ kind: ConfigMap, name: file }]\n`),
  manifest(application),
  manifest((name, place) =>
    application(name, 'chart').replace('path:', `helm: { valueFiles: ["../${place}/file.yaml"] }, path:`),
  ),
  manifest((name, place) =>
    applicationSet(name, `{ git: { repoURL: "${REPOSITORY}", files: [{ path: "${place}/*.yaml" }] } }`, '{{ path }}'),
  ),
];

const PLAYS: Piece[] = [
  (folder, place) => ({ [`${folder}/site.yml`]: `- hosts: web\n  roles: ["${fromRoot(folder, place)}"]\n` }),
  (folder, place) => ({ [`${folder}/site.yml`]: `- import_playbook: "${fromRoot(folder, place)}/site.yml"\n` }),
  (folder, place) => ({ [`${folder}/meta/main.yml`]: `dependencies: ["${place}", "../${place}"]\n` }),
  (folder) => ({ [`${folder}/defaults/main.yml`]: 'x: "{{ x }}"\n' }),
  ...['include_role: { name: "%" }', 'import_tasks: "../../%/tasks/main.yml"', 'include_vars: { dir: "../../%" }']
    .concat('template: { src: "../../%/site.yml", dest: /tmp/a.yaml }', 'import_role: { name: a, tasks_from: "%" }')
    .map((task): Piece => (folder, place) => ({ [`${folder}/tasks/main.yml`]: `- ${task.replace('%', place)}\n` })),
];

const TALOS: Piece[] = [
  (folder, place) => ({
    [`${folder}/talconfig.yaml`]: `${TALCONFIG}patches: ["@${fromRoot(folder, place)}/file.yaml", "@other.yaml", "@${place}"]\n`,
  }),
  manifest((_, place) => `machine:\n  certSANs: ["${place}"]\n  install: { $patch: delete }\n`),
  manifest((_, place) => `- { op: move, from: /machine, path: "/machine/${place}" }\n`),
  manifest((_, place) => `- { op: add, path: "/machine/${place}", value: [] }\n`),
  manifest(account),
];

const repositoryOf = (pieces: Piece[], given: Record<string, string>) =>
  fc
    .array(
      fc.tuple(
        fc.constantFrom(...pieces),
        fc.constantFrom(...FOLDERS),
        fc.constantFrom(...FOLDERS, ...FOLDERS, ...FOLDERS, ...ODD_PLACES),
        fc.constantFrom('file', 'other'),
      ),
      { minLength: 4, maxLength: 14 },
    )
    .map((chosen) => Object.assign({ ...given }, ...chosen.map(([piece, ...rest]) => piece(...rest))));

test.each([
  ['bases, Flux and Argo CD', repositoryOf(GITOPS, { ...FLUX_ROOT, ...CHART }), 120],
  [
    'plays and roles',
    repositoryOf(PLAYS, { 'hosts.ini': '[web]\nweb1\n', 'site.yml': '- hosts: web\n  roles: [a]\n' }),
    60,
  ],
  ['Talos patches', repositoryOf(TALOS, {}), 40],
])('any web of %s is checked to the end, alone and as a change', async (_, repository, count) => {
  await fc.assert(
    fc.asyncProperty(repository, repository, async (before, texts) => {
      const files = { ...texts, link: { link: 'a' } };
      expectSound(await checkFiles(files), texts);
      expect((await checkScenario({ before, files })).failedRules).toBeUndefined();
    }),
    runs(count),
  );
});
