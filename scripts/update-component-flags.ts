// Rewrites src/kubernetes/components/flag-table.ts from the Kubernetes programs in the given folders, one for each
// release, oldest first. They are run only with --help or --version.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { memoizeByText } from '../src/core/collections.js';

const PROGRAMS = ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'kubelet', 'kube-proxy'];
const TYPES: Readonly<Record<string, string>> = {
  '': 'boolean',
  duration: 'duration',
  int: 'integer',
  int32: 'integer',
  portRange: 'ports',
};
const target = join(import.meta.dirname, '../src/kubernetes/components/flag-table.ts');
const folders = process.argv.slice(2);
const newest = folders.at(-1);
if (newest === undefined) throw new Error('Give the folder of each release, oldest first.');

function output(path: string, ...flags: readonly string[]): string {
  const { stdout, stderr, error } = spawnSync(path, flags, { encoding: 'utf8', timeout: 60_000 });
  if (error) throw error;
  return stdout + stderr;
}

const helpOf = memoizeByText((path: string) => output(path, '--help'));
const minorOf = memoizeByText(
  (folder: string) => /v(1\.\d+)/.exec(output(join(folder, 'kubelet'), '--version'))?.[1] ?? '',
);

function flagsOf(path: string): (readonly [name: string, type: string])[] {
  return [...helpOf(path).matchAll(/^ {2}(?:-\w, | {4})--([\w.-]+)(?: (\S+))?/gm)].map(([, name = '', type = '']) => [
    name.replaceAll('_', '-'),
    TYPES[type] ?? 'text',
  ]);
}

function namesByType(path: string): Record<string, string> {
  const byType: Record<string, string[]> = {};
  for (const [name, type] of flagsOf(path)) (byType[type] ??= []).push(name);
  return Object.fromEntries(Object.entries(byType).map(([type, names]) => [type, names.sort().join(' ')]));
}

/** By release, the names that it is the first to refuse. The help hides some that still work, so each is tried. */
function removals(
  program: string,
  listedBy: (path: string) => string[],
  refuses: (path: string, name: string) => boolean,
): Record<string, string> {
  const accepted = new Set<string>();
  const removedIn = new Map<string, string>();
  for (const folder of folders) {
    const path = join(folder, program);
    const listed = new Set(listedBy(path));
    for (const name of [...accepted].filter((each) => !listed.has(each) && refuses(path, each))) {
      accepted.delete(name);
      removedIn.set(name, minorOf(folder));
    }
    for (const name of listed) {
      accepted.add(name);
      removedIn.delete(name);
    }
  }
  const byRelease: Record<string, string[]> = {};
  for (const [name, minor] of removedIn) (byRelease[minor] ??= []).push(name);
  return Object.fromEntries(Object.entries(byRelease).map(([minor, names]) => [minor, names.sort().join(' ')]));
}

const removedFlags = (program: string): Record<string, string> =>
  removals(
    program,
    (path) => flagsOf(path).map(([name]) => name),
    (path, name) => output(path, '--version', `--${name}=1`).includes('unknown flag'),
  );
const removedGates = removals(
  'kube-scheduler',
  (path) => [...helpOf(path).matchAll(/(\w+)=true\|false/g)].map(([, name = '']) => name),
  (path, name) => output(path, '--version', `--feature-gates=${name}=true`).includes('unrecognized feature gate'),
);
const perProgram = (read: (program: string) => object): string =>
  JSON.stringify(Object.fromEntries(PROGRAMS.map((program) => [program, read(program)])));
const [, plugins = ''] = /list of admission plugins: ([\w, ]+)/.exec(helpOf(join(newest, 'kube-apiserver'))) ?? [];

const source = `// Written by scripts/update-component-flags.ts from Kubernetes ${folders.map(minorOf).join(', ')}.

export type FlagType = 'boolean' | 'duration' | 'integer' | 'ports' | 'text';

/** Each program's flags by type in the newest release, with spaces between the names. */
export const FLAGS: Readonly<Record<string, Partial<Record<FlagType, string>>>> =
  ${perProgram((program) => namesByType(join(newest, program)))};

export const ADMISSION_PLUGINS = '${plugins.replaceAll(',', '')}';

/** Names by the first of those releases that refuses them. */
export type Removals = Readonly<Record<string, string>>;

export const REMOVED_FLAGS: Readonly<Record<string, Removals>> = ${perProgram(removedFlags)};

export const REMOVED_GATES: Removals = ${JSON.stringify(removedGates)};
`;
writeFileSync(target, await format(source, { ...(await resolveConfig(target)), filepath: target }));
