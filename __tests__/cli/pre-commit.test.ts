import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { rke, TYPO } from '../support/github/clusters.js';
import { git, repositoryWith, runCli, writeFiles } from '../support/disk.js';

const [hook] = parse(readFileSync('.pre-commit-hooks.yaml', 'utf8'));
const runHook = (root: string, ...more: string[]) => runCli(root, [...hook.entry.split(' ').slice(1), ...more]);

test('the hook runs whatever files a commit has, and is given none', () => {
  expect(hook).toMatchObject({ always_run: true, pass_filenames: false });
});

test('a file counts once it is staged, and not before', () => {
  const root = repositoryWith({ 'cluster.yml': rke() });
  writeFiles(root, { 'draft/cluster.yml': rke(TYPO) });
  expect(runHook(root).status).toBe(0);
  git(root, 'add', 'draft');
  expect(runHook(root)).toMatchObject({ status: 1, stdout: expect.stringContaining('draft/cluster.yml:9') });
});

test('with a base and fixes, untracked files are left alone', () => {
  const root = repositoryWith({ 'cluster.yml': rke() });
  writeFiles(root, { 'cluster.yml': rke(TYPO), 'draft/cluster.yml': rke(TYPO) });
  expect(runHook(root, '--base', 'HEAD', '--fix-unsafe').status).toBe(0);
  expect(['cluster.yml', 'draft/cluster.yml'].map((path) => readFileSync(join(root, path), 'utf8'))).toEqual([
    rke('worker'),
    rke(TYPO),
  ]);
});
