import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { UsageError } from '../core/usage-error.js';

/** Git could not be started, or would not do as it was asked. The message holds git's own words. */
export class GitFailure extends UsageError {}

type Setting = readonly [key: string, value: string];

/** Each of these could name a program of the repository's choosing, or start one. */
const NO_PROGRAMS: readonly Setting[] = [
  ['core.fsmonitor', ''],
  ['core.hooksPath', devNull],
  ['core.alternateRefsCommand', 'true'],
  ['protocol.ext.allow', 'never'],
  ['gc.auto', '0'],
  ['maintenance.auto', 'false'],
];

/** For a repository of another owner, these count too. The job's own fetch needs none of them. */
const NO_HELPERS: readonly Setting[] = [
  ['credential.helper', ''],
  ['core.askPass', ''],
  ['core.sshCommand', 'ssh'],
  ['protocol.git.allow', 'never'],
];

/** Filters and hooks go by names of their own, so each is looked up and given these values. */
const SWITCHED_OFF: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  filter: { clean: '', smudge: '', process: '', required: 'false' },
  hook: { enabled: 'false' },
};
const MAY_RUN_PROGRAMS = new Set(['diff-index', 'fetch']);

const trusted = new Set<string>();

/** Has git read the work tree at `root` whoever owns it, as a job in a container needs. */
export function trustWorkTree(root: string): void {
  trusted.add(root);
}

function namedPrograms(folder: string): Setting[] {
  const keys = gitFields(folder, ['config', '-z', '--list', '--name-only']);
  return keys.flatMap((key) => {
    const [, section = '', name] = /^(filter|hook)\.(.+)\.\w+$/s.exec(key) ?? [];
    return Object.entries(SWITCHED_OFF[section] ?? {}).map(([field, off]): Setting => [
      `${section}.${name}.${field}`,
      off,
    ]);
  });
}

/** Runs git in `folder` and gives its output. It fetches nothing unasked, and runs no hook, filter or monitor. */
export function gitBytes(folder: string, args: readonly string[], input?: string): Buffer {
  const [command = ''] = args;
  const isTrusted = trusted.has(folder);
  const settings: Setting[] = [
    ...NO_PROGRAMS,
    ...(MAY_RUN_PROGRAMS.has(command) ? namedPrograms(folder) : []),
    ...(isTrusted ? [['safe.directory', folder] as const, ...NO_HELPERS] : []),
  ];
  // Unlike -c, --config-env takes a key that holds an equals sign.
  const options = settings.flatMap(([key, value], index) =>
    key.includes('=') ? [`--config-env=${key}=PREFLIGHT_GIT_${index}`] : ['-c', `${key}=${value}`],
  );
  const { status, stdout, stderr, error } = spawnSync('git', [...options, ...args], {
    cwd: folder,
    input,
    maxBuffer: 2 ** 31 - 1,
    env: {
      ...process.env,
      ...Object.fromEntries(settings.map(([, value], index) => [`PREFLIGHT_GIT_${index}`, value])),
      // Before 2.38, git takes no safe.directory from its arguments.
      ...(isTrusted && { GIT_DIR: join(folder, '.git'), GIT_WORK_TREE: folder }),
      GIT_HTTP_LOW_SPEED_LIMIT: '1000',
      GIT_HTTP_LOW_SPEED_TIME: '30',
      GIT_NO_LAZY_FETCH: '1',
      GIT_OPTIONAL_LOCKS: '0',
      GIT_TERMINAL_PROMPT: '0',
    },
  });
  if (status === 0) return stdout;
  if (error && 'code' in error && error.code === 'ENOENT') throw new GitFailure('git is not installed');
  const words = (status === null ? (error?.message ?? '') : stderr.toString()).replace(/\s+/g, ' ').trim();
  throw new GitFailure(`git ${command} failed${words && `: ${words.replace(/^fatal: |\.$|(?<=\/\/)\S+@/g, '')}`}`);
}

export function git(folder: string, args: readonly string[], input?: string): string {
  return gitBytes(folder, args, input).toString().replace(/\n$/, '');
}

/** For a question to which git says no by failing. */
export function askGit(folder: string, args: readonly string[], input?: string): string | undefined {
  try {
    return git(folder, args, input);
  } catch (error) {
    if (error instanceof GitFailure) return undefined;
    throw error;
  }
}

/** The fields of a command run with `-z`. */
export function gitFields(folder: string, args: readonly string[], input?: string): string[] {
  return git(folder, args, input).split('\0').slice(0, -1);
}

/** Fetches objects alone: no branch or file changes. */
export const FETCH = ['fetch', '-q', '--no-tags', '--no-recurse-submodules', '--upload-pack=git-upload-pack'] as const;

export const GIT_MODES = { link: '120000', executable: '100755', submodule: '160000', absent: '000000' } as const;

/** A row of a git tree or of the index. */
export interface TreeRow {
  readonly mode: string;
  readonly object: string;
}
