// Rewrites src/systems/components/flag-table.ts from the --help of the Kubernetes programs on PATH.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';

const PROGRAMS = ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'kubelet', 'kube-proxy'];
const TYPES = { '': 'boolean', duration: 'duration', int: 'integer', int32: 'integer', portRange: 'ports' };
const target = join(import.meta.dirname, '../src/systems/components/flag-table.ts');
const output = (program, flag) => execFileSync(program, [flag], { encoding: 'utf8' });

function flagsOf(program) {
  const byType = {};
  for (const [, name, type = ''] of output(program, '--help').matchAll(/^ {2}(?:-\w, | {4})--([\w.-]+)(?: (\S+))?/gm))
    (byType[TYPES[type] ?? 'text'] ??= []).push(name.replaceAll('_', '-'));
  return Object.fromEntries(Object.entries(byType).map(([type, names]) => [type, names.sort().join(' ')]));
}

const [, plugins] = /list of admission plugins: ([\w, ]+)/.exec(output('kube-apiserver', '--help'));
const source = `// Written by scripts/update-component-flags.mjs from ${output('kubelet', '--version').trim()}.
export type FlagType = 'boolean' | 'duration' | 'integer' | 'ports' | 'text';

/** Each program's flags by type, with blanks between the names. */
export const FLAGS: Readonly<Record<string, Partial<Record<FlagType, string>>>> =
  ${JSON.stringify(Object.fromEntries(PROGRAMS.map((program) => [program, flagsOf(program)])))};

export const ADMISSION_PLUGINS = '${plugins.replaceAll(',', '')}';
`;
writeFileSync(target, await format(source, { ...(await resolveConfig(target)), filepath: target }));
