import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { git } from './clones.js';

export const isYaml = (file: string): boolean => /\.ya?ml$|(^|\/)(group|host)_vars\//.test(file);
const isTemplate = (file: string): boolean => /\.j2$|(^|\/)templates\//.test(file);
// Hidden files hold the linters' own settings, and Ansible loads any Python that it finds beside a role.
const LEFT_OUT = /(^|\/)(\.(?!env)|ansible\.cfg$)|\.py[co]?$/;
// Ansible evaluates some expressions even when it only checks syntax.
const COMMAND_LOOKUP = /(?<=\b(?:lookup|query|q)\(\s*\\?['"]+(?:ansible\.\w+\.)?)(?:pipe|lines)\b/g;

/**
 * Copies only the YAML and the templates, so that a peer finds no plugin, script or setting of the repository to run.
 * Other files stay as empty ones, because kustomize cannot build a generator whose file is missing.
 */
export function copyInert(tree: string, copy: string): void {
  for (const file of git(tree, 'ls-files', '-z').split('\0')) {
    if (LEFT_OUT.test(file) || !lstatSync(join(tree, file), { throwIfNoEntry: false })?.isFile()) continue;
    const text = isYaml(file) || isTemplate(file) ? readFileSync(join(tree, file), 'latin1') : '';
    mkdirSync(dirname(join(copy, file)), { recursive: true });
    writeFileSync(join(copy, file), text.replaceAll(COMMAND_LOOKUP, 'env'), 'latin1');
  }
}

/** Runs a peer without a network. Throws if it ends in any other way than with one of its usual exit codes. */
export function runOffline(cwd: string, usualCodes: readonly number[], ...command: string[]): SpawnSyncReturns<string> {
  const run = spawnSync('unshare', ['--map-root-user', '--net', ...command], {
    cwd,
    encoding: 'utf8',
    timeout: 300_000,
    maxBuffer: 2 ** 28,
  });
  if (run.error) throw run.error;
  if (run.status === null || !usualCodes.includes(run.status) || run.stderr.startsWith('unshare:'))
    throw new Error(`${command[0]} ended with ${run.status ?? run.signal}: ${run.stderr.trim().split('\n').at(-1)}`);
  return run;
}
