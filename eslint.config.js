import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Data flows down this list once: a folder imports only from the folders before it. */
const LAYERS = [
  'core',
  'workspace',
  'formats',
  'repo',
  'ansible',
  'kubernetes',
  'cluster',
  'addons',
  'installers',
  'engine',
  'report',
  'github',
  'action',
  'cli',
  'editor',
];
/** These hold one folder for each system. Only `systems.ts` lists them. */
const PLUGGABLE = ['addons', 'installers'];
/** A system imports another only if it is built on it, and then only its index. */
const BUILT_ON = { kubean: ['kubespray'], terraform: ['kubespray'], rke2: ['k3s'] };
const USES_TOOLKIT = ['github', 'action'];
const USES_FILES = ['workspace', 'action', 'cli', 'editor'];

function layerBorders(layer, depth) {
  const up = `^(\\.\\./){${depth}}`;
  const below = LAYERS.slice(LAYERS.indexOf(layer) + 1).filter((name) => layer !== 'cli' || name !== 'editor');
  const forbidden = [
    ...below,
    ...(USES_TOOLKIT.includes(layer) ? [] : USES_TOOLKIT),
    ...(PLUGGABLE.includes(layer) ? [] : PLUGGABLE),
  ];
  return [
    {
      regex: `${up}(${forbidden.join('|')})/`,
      message: `${layer}/ must not know that folder: see docs/architecture.md.`,
    },
    { regex: `${up}addons/[^/]+/(?!index\\.js)`, message: 'Import an add-on through its index.' },
    LAYERS.indexOf(layer) < LAYERS.indexOf('engine') && {
      regex: `${up}systems\\.js`,
      message: 'Only the engine and what follows it know the list of systems.',
    },
    !USES_TOOLKIT.includes(layer) && {
      regex: '^@(actions|octokit)/',
      message: 'Only the action bundles the GitHub toolkit.',
    },
    !USES_FILES.includes(layer) && {
      regex: '^(node:)?(fs|child_process)(/|$)',
      message: 'Only workspace/ touches files and git.',
    },
  ].filter(Boolean);
}

function systemBorder(system, depth) {
  const allowed = (BUILT_ON[system] ?? []).map((name) => `|${name}/index\\.js`).join('');
  return {
    regex: `^(\\.\\./){${depth - 1}}(?!\\.\\./${allowed})`,
    message: 'A system imports only the index of one that it is built on: see BUILT_ON in eslint.config.js.',
  };
}

/** One block for each depth, because the rule sees only the text of a relative path. */
function borders(layer) {
  const block = (folder, depth, patterns) => ({
    files: [`src/${folder}/${'*/'.repeat(depth - folder.split('/').length)}*.ts`],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  });
  if (!PLUGGABLE.includes(layer)) return [1, 2, 3, 4].map((depth) => block(layer, depth, layerBorders(layer, depth)));
  return readdirSync(join(import.meta.dirname, 'src', layer)).flatMap((system) =>
    [2, 3, 4].map((depth) =>
      block(`${layer}/${system}`, depth, [...layerBorders(layer, depth), systemBorder(system, depth)]),
    ),
  );
}

export default defineConfig(
  { ignores: ['dist', '.build', 'coverage', 'editors/*/out', 'src/formats/schema/compiled', '__tests__/**/fixtures'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['**/*.ts'], extends: [typescript.configs.recommended] },
  {
    files: ['src/**/*.ts', 'scripts/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true, allowBoolean: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      'no-console': 'error',
      eqeqeq: 'error',
    },
  },
  {
    files: ['src/**/*.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: String.raw`Literal[regex.flags=/m/][regex.pattern=/\^\\s[*+]/]`,
          message: String.raw`With the m flag, ^\s* takes quadratic time on blank lines. Write ^[ \t]*.`,
        },
      ],
    },
  },
  { files: ['scripts/**/*.ts'], rules: { 'no-console': 'off' } },
  LAYERS.flatMap(borders),
);
