// Repositories whose files lead to one another: in a circle, twice at each level, or each to a great many.
import {
  account,
  application,
  applicationSet,
  base,
  CHART,
  COMPONENT,
  definition,
  FLUX_ROOT,
  fluxKustomization,
  helmRelease,
  object,
  PLAY,
  settings,
  shop,
  substituting,
  TALCONFIG,
  type Texts,
} from './objects.js';
import { lines } from './texts.js';

const LEVELS = 30;
/** Each takes two of the levels that kustomizations may nest to. */
const BASE_LEVELS = 24;

const range = (count: number): number[] => [...Array(count).keys()];
const each = (count: number, files: (index: number) => Texts): Texts =>
  Object.fromEntries(range(count).flatMap((index) => Object.entries(files(index))));
const documents = (count: number, text: (index: number) => string): string => range(count).map(text).join('---\n');
const items = (count: number, item: (index: number) => string): string => range(count).map(item).join(', ');
const accounts = (count: number): string => documents(count, (index) => account(`a${index}`));

const TASK = '- debug: { msg: "{{ inventory_hostname }}" }\n';
const includeRole = (name: string): string => `- include_role: { name: ${name} }\n`;
const doublingRoles = (): Texts => ({
  ...each(LEVELS, (level) => ({ [`roles/r${level}/tasks/main.yml`]: includeRole(`r${level + 1}`).repeat(2) + TASK })),
  [`roles/r${LEVELS}/tasks/main.yml`]: TASK,
});

const copies = (path: string): string =>
  items(LEVELS * 2, (index) => `{ op: copy, from: ${path}, path: ${path}/c${index} }`);

const listOf = (count: number): string => `{ list: { elements: [${items(count, (index) => `{ n: n${index} }`)}] } }`;
const matrix = (depth: number): string =>
  depth === 0 ? listOf(0) : `{ matrix: { generators: [${listOf(100)}, ${matrix(depth - 1)}] } }`;

const DOUBLING_SCHEMA = JSON.stringify({
  $ref: '#/$defs/0',
  $defs: Object.fromEntries(
    range(LEVELS * 2).map((level) => [level, { anyOf: Array(2).fill({ $ref: `#/$defs/${level + 1}` }) }]),
  ),
});

const WIDE = 20_000;
const names = (): string => items(WIDE, (index) => `"field${index}"`);
const fields = (): string =>
  `{ "additionalProperties": false, "properties": { ${items(WIDE, (index) => `"field${index}": {}`)} } }`;
const otherFields = (index: number): string => `{ ${items(4, (key) => `other${index}x${key}: 1`)} }`;

/** Each with values that do not fit it. */
const WIDE_SCHEMAS: Record<string, [() => string, (index: number) => string]> = {
  '20,000 fields': [fields, otherFields],
  '20,000 fields one level down': [
    () => `{ "additionalProperties": false, "properties": { "inner": ${fields()} } }`,
    otherFields,
  ],
  '20,000 required fields': [() => `{ "required": [${names()}] }`, otherFields],
  '20,000 choices': [() => `{ "additionalProperties": { "enum": [${names()}] } }`, otherFields],
};

const variables = (): string => settings(lines(WIDE, (index) => `  V${index}: x`));
const substituted = (text: string): Texts => ({
  ...FLUX_ROOT,
  'prod/web.yaml': substituting('web'),
  'prod/settings.yaml': settings('  V: x\n'),
  'web/page.yaml': `${object('v1', 'ConfigMap', 'page')}data:\n  page: "${text}"\n`,
});

/** Each must draw a finding that names a limit. */
export const WEBS_PAST_A_LIMIT: Readonly<Record<string, () => Texts>> = {
  'roles: each includes the next twice': () => ({ ...PLAY, ...doublingRoles() }),
  'roles: each depends on the next twice': () => ({
    ...PLAY,
    ...each(LEVELS, (level) => ({
      [`roles/r${level}/tasks/main.yml`]: '- debug: { var: port }\n',
      [`roles/r${level}/defaults/main.yml`]: 'port: 80\n',
      [`roles/r${level}/meta/main.yml`]: `allow_duplicates: true\ndependencies: [r${level + 1}, r${level + 1}]\n`,
    })),
    [`roles/r${LEVELS}/tasks/main.yml`]: TASK,
  }),
  'roles: 1,000 plays, each at the limit': () => ({
    ...PLAY,
    ...doublingRoles(),
    'site.yml': PLAY['site.yml'].repeat(1000),
  }),
  'bases: each includes the next twice': () => ({
    ...each(BASE_LEVELS, (level) => ({
      [`b${level}/kustomization.yaml`]: 'resources: [x, z]\n',
      [`b${level}/x/kustomization.yaml`]: `namePrefix: x\nresources: [../../b${level + 1}]\n`,
      [`b${level}/z/kustomization.yaml`]: `namePrefix: z\nresources: [../../b${level + 1}]\n`,
    })),
    ...base(`b${BASE_LEVELS}`, account('web')),
  }),
  'bases: a chain of 3,000': () => ({
    ...each(3000, (level) => ({ [`b${level}/kustomization.yaml`]: `resources: [../b${level + 1}]\n` })),
    ...base('b3000', account('web')),
  }),
  'bases: 1,000 overlays of 5,000 objects': () => ({
    ...base('base', accounts(5000)),
    ...each(1000, (index) => ({ [`o${index}/kustomization.yaml`]: `namespace: n${index}\nresources: [../base]\n` })),
  }),
  'components: each includes the next twice': () => ({
    ...base('web', account('web'), 'components: [../c0]\n'),
    ...each(LEVELS, (level) => ({
      [`c${level}/kustomization.yaml`]: `${COMPONENT}components: [../c${level + 1}, ../c${level + 1}]\n`,
    })),
    [`c${LEVELS}/kustomization.yaml`]: `${COMPONENT}namePrefix: x\n`,
  }),
  'patches: 3,000, each for 5,000 objects': () =>
    base(
      'web',
      accounts(5000),
      `patches:\n${lines(3000, (index) => `  - { target: { name: "a.*" }, patch: '[{ "op": "add", "path": "/metadata/labels", "value": { "n": "n${index}" } }]' }`)}`,
    ),
  'Flux: a chain of 100 Kustomizations': () => ({
    ...FLUX_ROOT,
    'prod/first.yaml': fluxKustomization('first', './f0'),
    ...each(100, (level) => ({ [`f${level}/next.yaml`]: fluxKustomization(`f${level}`, `./f${level + 1}`) })),
  }),
  'Flux: 1,000 Kustomizations of 5,000 objects': () => ({
    ...FLUX_ROOT,
    'prod/all.yaml': documents(
      1000,
      (index) => `${fluxKustomization(`f${index}`, './base')}  targetNamespace: n${index}\n`,
    ),
    ...base('base', accounts(5000)),
  }),
  'Flux: 1,500 Kustomizations that all apply one another': () => ({
    ...FLUX_ROOT,
    'prod/all.yaml': documents(1500, (index) => fluxKustomization(`f${index}`, './prod')),
  }),
  'Argo CD: 1,000 generated Applications of 5,000 objects': () => ({
    'argo/set.yaml': applicationSet('shop', listOf(1000), 'shop'),
    'shop/objects.yaml': accounts(5000),
  }),
  'Argo CD: 200 sets of 1,000 Applications': () => ({
    'argo/sets.yaml': documents(200, (index) => applicationSet(`s${index}`, listOf(1000), 'shop')),
    'shop/objects.yaml': account('web'),
  }),
  'Talos: 20,000 nodes': () => ({
    'talos/talconfig.yaml':
      TALCONFIG +
      lines(
        20_000,
        (index) => `  - { hostname: w${index}, ipAddress: 10.1.${index >> 8}.${index & 255}, installDisk: /dev/sda }`,
      ),
  }),
  'Talos: one patch 20,000 times': () => ({
    'talos/talconfig.yaml': `${TALCONFIG}patches: [${items(20_000, () => '"@patch.yaml"')}]\n`,
    'talos/patch.yaml': 'machine:\n  certSANs: [home.example.com]\n',
  }),
};

/** Each must only end. */
export const HEAVY_WEBS: Readonly<Record<string, () => Texts>> = {
  'roles: a circle': () => ({
    ...PLAY,
    'roles/r0/meta/main.yml': 'dependencies: [r1]\n',
    'roles/r0/tasks/main.yml': `- include_tasks: main.yml\n${includeRole('r1')}`,
    'roles/r1/meta/main.yml': 'dependencies: [r0]\n',
    'roles/r1/tasks/main.yml': includeRole('r0'),
  }),
  'playbooks: each imports the next twice, and the last the first': () => ({
    ...PLAY,
    ...each(LEVELS, (level) => ({
      [`p${level}.yml`]: `${`- import_playbook: p${(level + 1) % LEVELS}.yml\n`.repeat(2)}- hosts: web\n  tasks:\n    ${TASK}`,
    })),
  }),
  'templates: each includes the next twice': () => ({
    ...PLAY,
    'roles/r0/tasks/main.yml': '- template: { src: t0.yaml.j2, dest: /tmp/t.yaml }\n',
    ...each(LEVELS, (level) => ({
      [`roles/r0/templates/t${level}.yaml.j2`]: `{% include "t${level + 1}.yaml.j2" %}\n`.repeat(2),
    })),
    [`roles/r0/templates/t${LEVELS}.yaml.j2`]: '{{ inventory_hostname }}\n',
  }),
  'bases: 100 that all include one another': () =>
    each(100, (index) =>
      base(`b${index}`, account(`a${index}`), `bases: [${items(100, (other) => `../b${other}`)}]\n`),
    ),
  'bases: 50,000 documents that are no objects': () =>
    base(
      'web',
      documents(50_000, (index) => `name: a${index}\n`),
    ),
  'patches: each operation doubles the object': () =>
    base('web', account('web'), `patches: [{ target: { name: web }, patch: '[${copies('/metadata')}]' }]\n`),
  'patches: a target that is slow to match': () =>
    base('web', account('a'.repeat(60)), `patches: [{ target: { name: "(a+)+b" }, patch: '[${copies('/x')}]' }]\n`),
  'replacements: each doubles a value': () =>
    base(
      'web',
      `${object('v1', 'ConfigMap', 'web')}data: { a: "x/x" }\n`,
      `replacements:\n${lines(LEVELS * 2, () => '  - { source: { name: web, fieldPath: data.a }, targets: [{ select: { name: web }, fieldPaths: [data.a], options: { delimiter: /, index: 0 } }] }')}`,
    ),
  'Flux: 1,900 Kustomizations that wait for absent settings': () => ({
    ...FLUX_ROOT,
    'prod/all.yaml': documents(
      1900,
      (index) =>
        `${fluxKustomization(`f${index}`, './web')}  dependsOn: [{ name: f${(index + 1) % 1900} }]\n` +
        '  postBuild: { substituteFrom: [{ kind: Secret, name: absent }] }\n',
    ),
    'web/account.yaml': account('web'),
  }),
  'substitution: a long variable in 30,000 values': () => ({
    ...FLUX_ROOT,
    'prod/web.yaml': `${fluxKustomization('web', './web')}  postBuild: { substitute: { V: ${'x'.repeat(60_000)} } }\n`,
    'web/settings.yaml': `${object('v1', 'ConfigMap', 'web')}data:\n${lines(30_000, (index) => `  k${index}: a\${V}`)}`,
  }),
  'substitution: 100,000 unset names in one value': () => substituted(items(100_000, (index) => `\${U${index}}`)),
  'substitution: one name 300,000 times in one value': () => substituted('${V}'.repeat(300_000)),
  'substitution: a megabyte of unclosed references': () => substituted(`\${${'V'.repeat(200)}`.repeat(5000)),
  'substitution: 20,000 variables, for 1,500 Kustomizations': () => ({
    ...substituted('${V1}'),
    'prod/settings.yaml': variables(),
    'prod/web.yaml': documents(1500, (index) => substituting(`f${index}`)),
  }),
  'substitution: 20,000 variables, taken 5,000 times': () => ({
    ...substituted('${V1}'),
    'prod/settings.yaml': variables(),
    'prod/web.yaml': substituting('web').replace(/(?<=substituteFrom: \[).*(?=\])/, (item) => items(5000, () => item)),
  }),
  'Argo CD: 300 Applications that all apply one another': () =>
    each(300, (index) => ({ [`argo/a${index}.yaml`]: application(`a${index}`, 'argo') })),
  'Argo CD: matrices inside matrices': () => ({ 'argo/set.yaml': applicationSet('shop', matrix(8), 'argo') }),
  "schemas: a chart's refers to each part twice, for 1,000 releases": () => ({
    ...FLUX_ROOT,
    ...CHART,
    'chart/values.schema.json': DOUBLING_SCHEMA,
    'prod/all.yaml': documents(1000, (index) => `${helmRelease(`r${index}`)}  values: { n: ${index} }\n`),
  }),
  "schemas: a chart's refers to itself": () => ({
    ...FLUX_ROOT,
    ...CHART,
    'chart/values.schema.json': '{ "allOf": [{ "$ref": "#" }, { "$ref": "#" }], "required": ["name"] }',
    'prod/shop.yaml': `${helmRelease('shop')}  values: { n: 1 }\n`,
  }),
  ...Object.fromEntries(
    Object.entries(WIDE_SCHEMAS).flatMap(([name, [schema, values]]) => [
      [
        `schemas: a CRD with ${name}, for 2,000 objects`,
        () =>
          base(
            'web',
            `${definition(`{ "properties": { "spec": ${schema()} } }`)}---\n` +
              documents(2000, (index) => shop(`s${index}`, values(index))),
          ),
      ],
      [
        `schemas: a chart's with ${name}, for 2,000 releases`,
        () => ({
          ...FLUX_ROOT,
          ...CHART,
          'chart/values.schema.json': schema(),
          'prod/all.yaml': documents(2000, (index) => `${helmRelease(`r${index}`)}  values: ${values(index)}\n`),
        }),
      ],
    ]),
  ),
  'Helm values: 20,000 keys, merged 5,000 times': () => ({
    ...FLUX_ROOT,
    ...CHART,
    'prod/values.yaml': `${object('v1', 'ConfigMap', 'values')}  namespace: flux-system\ndata:\n  values.yaml: |\n${lines(20_000, (index) => `    k${index}: 1`)}`,
    'prod/shop.yaml': `${helmRelease('shop')}  valuesFrom: [${items(5000, () => '{ kind: ConfigMap, name: values }')}]\n`,
  }),
  'Talos: each operation doubles the machine': () => ({
    'talos/talconfig.yaml': `${TALCONFIG}patches: ["@patch.yaml"]\n`,
    'talos/patch.yaml': `[${copies('/machine')}]\n`,
  }),
};
