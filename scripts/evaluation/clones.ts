import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const git = (cwd: string, ...args: string[]): string =>
  execFileSync('git', ['-c', 'core.quotePath=false', ...args], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 2 ** 28,
  }).trimEnd();

export function inScratchFolder<T>(use: (folder: string) => T, parent = tmpdir()): T {
  const folder = mkdtempSync(join(parent, 'evaluation-'));
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A folder of git repositories, bare or not, each at `owner+name` or `owner+name/repo`. */
export class Clones {
  constructor(
    private readonly folder: string,
    /** Where checkouts stay for later runs. Without it, each is removed after use. */
    private readonly keep?: string,
  ) {}

  pathOf(repo: string): string {
    const top = resolve(this.folder, repo.replace('/', '+'));
    const found = [join(top, 'repo'), top].find((path) =>
      ['HEAD', '.git'].some((name) => existsSync(join(path, name))),
    );
    if (found === undefined) throw new Error(`There is no clone of ${repo} at ${top}.`);
    return found;
  }

  at<T>(repo: string, revision: string, use: (tree: string) => T): T {
    const clone = this.pathOf(repo);
    const commit = git(clone, 'rev-parse', '--verify', `${revision}^{commit}`);
    if (this.keep === undefined) return inScratchFolder((tree) => use(checkOut(clone, commit, tree)));

    const kept = resolve(this.keep, `${repo.replace('/', '+')}@${commit}`);
    if (!existsSync(kept)) {
      mkdirSync(this.keep, { recursive: true });
      // Moved into place when whole, so that neither a stopped run nor a parallel one meets half a checkout.
      inScratchFolder((tree) => {
        checkOut(clone, commit, tree);
        if (!existsSync(kept)) renameSync(tree, kept);
      }, resolve(this.keep));
    }
    return use(kept);
  }
}

function checkOut(clone: string, commit: string, tree: string): string {
  git(tree, 'clone', '--quiet', '--shared', '--no-checkout', clone, '.');
  git(tree, 'update-ref', '--no-deref', 'HEAD', commit);
  git(tree, 'read-tree', commit);
  // A clone without its largest blobs makes this fail, but only after it has written every other file.
  spawnSync('git', ['checkout-index', '--all', '--index'], { cwd: tree, stdio: 'ignore' });
  return tree;
}
