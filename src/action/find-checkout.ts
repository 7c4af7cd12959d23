import { existsSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { UsageError } from '../core/usage-error.js';
import { listOf, quote } from '../core/wording.js';
import { askGit, trustWorkTree } from '../workspace/git.js';
import type { Event } from './event.js';

/** Enough for `path: src/github.com/OWNER/NAME`. */
const DEEPEST = 4;

/** An archive has no `.git`, but a repository that runs workflows has `.github`. */
const isTop = (folder: string): boolean => ['.git', '.github'].some((name) => existsSync(join(folder, name)));

function topsUnder(folder: string, depth: number): string[] {
  if (isTop(folder)) return [folder];
  const entries = depth < DEEPEST ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isDirectory()).flatMap(({ name }) => topsUnder(join(folder, name), depth + 1));
}

function belongsTo({ repository: { owner, repo }, head, defaultCommit }: Event, top: string): boolean {
  trustWorkTree(top);
  const commit = askGit(top, ['rev-parse', 'HEAD']);
  const remote = askGit(top, ['config', 'remote.origin.url'])?.replace(/\.git$/, '') ?? '';
  const name = remote.split(/[/:]/).slice(-2).join('/');
  return (
    (commit !== undefined && [head, defaultCommit].includes(commit)) ||
    name.toLowerCase() === `${owner}/${repo}`.toLowerCase()
  );
}

/** The event's repository, which the checkout step puts at the top of the workspace or, with `path`, in a folder. */
export function findCheckout(workspace: string, event: Event): string {
  const tops = topsUnder(workspace, 0);
  if (tops.length <= 1) return tops[0] ?? workspace;
  const [own, another] = tops.filter((top) => belongsTo(event, top));
  if (own !== undefined && another === undefined) return own;
  const names = listOf(tops.map((top) => quote(relative(workspace, top))));
  throw new UsageError(`There are checkouts in ${names}. Name the one to check in the input "paths".`);
}
