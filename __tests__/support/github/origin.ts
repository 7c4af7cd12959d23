import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** File contents by path; null deletes. */
export type Changes = Record<string, string | Buffer | null>;

export const GIT_ENVIRONMENT = {
  PATH: process.env.PATH,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_ALLOW_PROTOCOL: 'file',
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.invalid',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.invalid',
};

export function gitBytes(cwd: string, ...args: string[]): Buffer {
  return execFileSync('git', args, { cwd, env: GIT_ENVIRONMENT, stdio: 'pipe', maxBuffer: 2 ** 28 });
}

export function git(cwd: string, ...args: string[]): string {
  return gitBytes(cwd, ...args)
    .toString()
    .replace(/\n$/, '');
}

export function writeFiles(folder: string, changes: Changes): void {
  for (const [path, content] of Object.entries(changes)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    if (content === null) rmSync(join(folder, path));
    else writeFileSync(join(folder, path), content);
  }
}

/** The repository as GitHub holds it: a `main` branch and, for the pull request, a `topic` branch. */
export class Origin {
  readonly folder: string;

  constructor(
    private readonly scratch: string,
    files: Changes,
  ) {
    this.folder = mkdtempSync(join(scratch, 'origin-'));
    this.git('init', '-q', '-b', 'main');
    this.git('config', 'uploadpack.allowFilter', 'true');
    writeFiles(this.folder, { 'README.md': '# Clusters\n', ...files });
    this.commitAll();
  }

  git(...args: string[]): string {
    return git(this.folder, ...args);
  }

  tip(ref: string): string {
    return this.git('rev-parse', ref);
  }

  /** Commits to a branch, which starts from `main` if it is new. */
  push(branch: string, changes: Changes): string {
    const exists = this.git('branch', '--list', branch) !== '';
    this.git('checkout', '-q', ...(exists ? [branch] : ['-b', branch, 'main']));
    writeFiles(this.folder, changes);
    return this.commitAll();
  }

  /** Commits a submodule to `main`. */
  pin(path: string, commit: string, url: string): string {
    this.git('checkout', '-q', 'main');
    mkdirSync(join(this.folder, path), { recursive: true });
    this.git('update-index', '--add', '--cacheinfo', `160000,${commit},${path}`);
    return this.push('main', { '.gitmodules': `[submodule "${path}"]\n\tpath = ${path}\n\turl = ${url}\n` });
  }

  /** Merges `topic` into `main` without moving either, as GitHub does before it starts a run. */
  testMerge(): string {
    this.git('checkout', '-q', '--detach', 'main');
    this.git('merge', '-q', '--no-ff', '-m', 'Test merge', 'topic');
    this.git('update-ref', 'refs/pull/1/merge', 'HEAD');
    return this.git('rev-parse', 'HEAD');
  }

  /** What actions/checkout leaves: a detached commit, by default without history. */
  checkOut(commit: string, { history = false, into = '', sparse = undefined as string | undefined } = {}): string {
    const workspace = mkdtempSync(join(this.scratch, 'workspace-'));
    const folder = join(workspace, into);
    git(workspace, 'init', '-q', folder);
    git(folder, 'remote', 'add', 'origin', pathToFileURL(this.folder).href);
    const filter = sparse === undefined ? [] : ['--filter=blob:none'];
    git(
      folder,
      'fetch',
      '-q',
      ...filter,
      'origin',
      commit,
      history ? '+refs/heads/*:refs/remotes/origin/*' : '--depth=1',
    );
    if (sparse !== undefined) git(folder, 'sparse-checkout', 'set', sparse);
    git(folder, 'checkout', '-q', '--detach', commit);
    return workspace;
  }

  private commitAll(): string {
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', 'Change');
    return this.git('rev-parse', 'HEAD');
  }
}
