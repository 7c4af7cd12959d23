import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Data flows down this list once: a folder imports only from the folders before it. */
const LAYERS = [
  'source',
  'finding',
  'formats',
  'ansible',
  'cluster',
  'systems',
  'engine',
  'report',
  'github',
  'action',
  'cli',
];
const USES_TOOLKIT = ['github', 'action'];

function importRules(layer, position) {
  const forbidden = [...LAYERS.slice(position + 1), ...(layer === 'cli' ? USES_TOOLKIT : [])];
  const restrict = (depth) => [
    {
      regex: `^(\\.\\./){${depth}}(${forbidden.join('|')})/`,
      message: `${layer}/ may import only from the folders above it in docs/architecture.md.`,
    },
    ...(USES_TOOLKIT.includes(layer)
      ? []
      : [{ regex: '^@(actions|octokit)/', message: 'Only the action bundles the GitHub toolkit.' }]),
    ...(['source', 'action', 'cli'].includes(layer)
      ? []
      : [{ regex: '^(node:)?(fs|child_process)(/|$)', message: 'Only source/ touches files and git.' }]),
  ];
  // One block for each depth, so that `../ansible/` inside systems/ is not mistaken for the top-level folder.
  return [1, 2, 3, 4].map((depth) => ({
    files: [`src/${layer}/${'*/'.repeat(depth - 1)}*.ts`],
    rules: { 'no-restricted-imports': ['error', { patterns: restrict(depth) }] },
  }));
}

export default defineConfig(
  { ignores: ['dist', '.build', 'coverage', 'src/formats/schema/compiled', '__tests__/**/fixtures'] },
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
  { files: ['scripts/**/*.ts'], rules: { 'no-console': 'off' } },
  LAYERS.flatMap(importRules),
);
