import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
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

/** Spares the tests' own git its sample hooks, logs, housekeeping and waits for the disk. */
const QUICK = {
  env: {
    ...GIT_ENVIRONMENT,
    GIT_TEMPLATE_DIR: '',
    GIT_CONFIG_PARAMETERS: "'maintenance.auto=false' 'core.fsync=none' 'core.logAllRefUpdates=false' 'pack.threads=1'",
  },
  stdio: 'pipe',
  maxBuffer: 2 ** 28,
} as const;

export function gitBytes(cwd: string, ...args: string[]): Buffer {
  return execFileSync('git', args, { cwd, ...QUICK });
}

/** Several commands in one shell, because starting a process from Jest costs more than most of them do. */
function gitSteps(cwd: string, ...steps: string[][]): void {
  const quoted = (word: string) => `'${word.replaceAll("'", `'"'"'`)}'`;
  execFileSync('sh', ['-c', steps.map((step) => `git ${step.map(quoted).join(' ')}`).join(' && ')], { cwd, ...QUICK });
}

const COMMIT_ALL = [
  ['add', '-A'],
  ['commit', '-q', '--allow-empty', '-m', 'Change'],
];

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
  private readonly answers = new Map<string, string>();

  constructor(
    private readonly scratch: string,
    files: Changes,
  ) {
    this.folder = mkdtempSync(join(scratch, 'origin-'));
    writeFiles(this.folder, { 'README.md': '# Clusters\n', ...files });
    gitSteps(this.folder, ['init', '-q', '-b', 'main'], ['config', 'uploadpack.allowFilter', 'true'], ...COMMIT_ALL);
  }

  git(...args: string[]): string {
    return git(this.folder, ...args);
  }

  /** For a question about commit ids, whose answer never changes. */
  recall(...args: string[]): string {
    const key = args.join(' ');
    if (!this.answers.has(key)) this.answers.set(key, this.git(...args));
    return this.answers.get(key);
  }

  /** The commit of a branch or a full ref. Nothing packs the refs, so each is a file. */
  tip(ref: string): string {
    return readFileSync(this.fileOf(ref), 'utf8').trim();
  }

  has(ref: string): boolean {
    return existsSync(this.fileOf(ref));
  }

  /** Commits to a branch, which starts from `main` if it is new. */
  push(branch: string, changes: Changes): string {
    this.git('checkout', '-q', ...(this.has(branch) ? [branch] : ['-b', branch, 'main']));
    writeFiles(this.folder, changes);
    gitSteps(this.folder, ...COMMIT_ALL);
    return this.tip(branch);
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
    gitSteps(
      this.folder,
      ['checkout', '-q', '--detach', 'main'],
      ['merge', '-q', '--no-ff', '--no-stat', '-m', 'Test merge', 'topic'],
      ['update-ref', 'refs/pull/1/merge', 'HEAD'],
    );
    return this.tip('refs/pull/1/merge');
  }

  /** What actions/checkout leaves: a detached commit, by default without history. */
  checkOut(commit: string, { history = false, into = '', sparse = undefined as string | undefined } = {}): string {
    const workspace = mkdtempSync(join(this.scratch, 'workspace-'));
    const folder = join(workspace, into);
    const filter = sparse === undefined ? [] : ['--filter=blob:none'];
    mkdirSync(folder, { recursive: true });
    gitSteps(
      folder,
      ['init', '-q'],
      ['remote', 'add', 'origin', pathToFileURL(this.folder).href],
      ['fetch', '-q', ...filter, 'origin', commit, history ? '+refs/heads/*:refs/remotes/origin/*' : '--depth=1'],
      ...(sparse === undefined ? [] : [['sparse-checkout', 'set', sparse]]),
      ['checkout', '-q', '--detach', commit],
    );
    return workspace;
  }

  private fileOf(ref: string): string {
    return join(this.folder, '.git', ref.startsWith('refs/') ? ref : `refs/heads/${ref}`);
  }
}
