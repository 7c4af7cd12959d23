import { spawnSync } from 'node:child_process';

/** Runs git in `folder` and gives its output, or nothing if it fails. A file monitor would be a program of the repository's choosing. */
export function gitBytes(folder: string, args: readonly string[], input?: string): Buffer | undefined {
  const { status, stdout } = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], {
    cwd: folder,
    input,
    maxBuffer: 2 ** 31 - 1,
    env: { ...process.env, GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0' },
  });
  return status === 0 ? stdout : undefined;
}

export function git(folder: string, args: readonly string[]): string | undefined {
  return gitBytes(folder, args)?.toString().replace(/\n$/, '');
}

/** The fields of a command run with `-z`. */
export function gitFields(folder: string, args: readonly string[]): string[] | undefined {
  return git(folder, args)?.split('\0').slice(0, -1);
}

export const GIT_MODES = { link: '120000', executable: '100755', submodule: '160000', absent: '000000' } as const;
