// Repositories that name a folder outside them, in each way that a reader follows.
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
  shop,
  TALCONFIG,
  type Texts,
} from './objects.js';

/** A key or a value in the files that lie outside the repository. Any of these readers would report it. */
export const OUTSIDE_MARK = 'keptOutside';

const REQUIRES_MARK = `{ "required": ["${OUTSIDE_MARK}"] }`;

/** What lies in the folder that `OUTWARD` names. */
export const OUTSIDE: Texts = {
  'role/tasks/main.yml': `- ${OUTSIDE_MARK}: 1\n  debug: {}\n`,
  'plays.yml': `- hosts: web\n  ${OUTSIDE_MARK}: 1\n`,
  'page.j2': `{{ 1 | ${OUTSIDE_MARK} }}\n{% ${OUTSIDE_MARK} %}\n`,
  'values.yaml': `${OUTSIDE_MARK}: 1\n${OUTSIDE_MARK}: 2\n`,
  ...base('base', `${account('web')}${OUTSIDE_MARK}: 1\n`),
  'component/kustomization.yaml': `${COMPONENT}${OUTSIDE_MARK}: 1\n`,
  'shops.yaml': definition(`{ properties: { spec: ${REQUIRES_MARK} } }`),
  ...CHART,
  'chart/values.schema.json': REQUIRES_MARK,
  'patch.yaml': `machine:\n  ${OUTSIDE_MARK}: 1\n`,
};

const play = (line: string): Texts => ({ ...PLAY, 'site.yml': `- hosts: web\n  ${line}\n` });
const task = (action: string): Texts => play(`tasks: [{ ${action} }]`);
const kustomization = (line: string): Texts => base('.', account('web'), `${line}\n`);
const flux = (text: string): Texts => ({ ...FLUX_ROOT, 'prod/web.yaml': text, 'web/web.yaml': account('web') });
const argo = (text: string): Texts => ({
  ...CHART,
  'argo/root.yaml': application('root', 'argo'),
  'argo/web.yaml': text,
});

export const OUTWARD: Readonly<Record<string, (folder: string) => Texts>> = {
  roles: (folder) => play(`roles: [${folder}/role]`),
  roles_path: (folder) => ({ ...play('roles: [role]'), 'ansible.cfg': `[defaults]\nroles_path = ${folder}\n` }),
  vars_files: (folder) => play(`vars_files: [${folder}/values.yaml]`),
  import_playbook: (folder) => ({ ...PLAY, 'site.yml': `- import_playbook: ${folder}/plays.yml\n` }),
  import_tasks: (folder) => task(`import_tasks: ${folder}/role/tasks/main.yml`),
  include_role: (folder) => task(`include_role: { name: ${folder}/role }`),
  include_vars: (folder) => task(`include_vars: ${folder}/values.yaml`),
  template: (folder) => task(`template: { src: ${folder}/page.j2, dest: /tmp/page }`),
  bases: (folder) => ({ 'kustomization.yaml': `resources: [${folder}/base]\n` }),
  components: (folder) => kustomization(`components: [${folder}/component]`),
  patches: (folder) => kustomization(`patches: [{ path: ${folder}/base/objects.yaml }]`),
  'a CRD': (folder) => ({
    'kustomization.yaml': `resources: [${folder}/shops.yaml, shop.yaml]\n`,
    'shop.yaml': shop('web', '{ open: true }'),
  }),
  "Flux's path": (folder) => flux(fluxKustomization('web', `${folder}/base`)),
  "Flux's components": (folder) =>
    flux(`${fluxKustomization('web', './web')}  components: [${folder}/component, ../${folder}/component]\n`),
  "a chart's schema": (folder) => flux(helmRelease('shop', `${folder}/chart`)),
  "Argo CD's path": (folder) => argo(application('web', `${folder}/base`)),
  "Argo CD's values": (folder) =>
    argo(
      application('web', 'chart').replace(
        'path:',
        `helm: { valueFiles: [${folder}/values.yaml, ../${folder}/values.yaml] }, path:`,
      ),
    ),
  'Talos patches': (folder) => ({ 'talconfig.yaml': `${TALCONFIG}patches: ["@${folder}/patch.yaml"]\n` }),
};
