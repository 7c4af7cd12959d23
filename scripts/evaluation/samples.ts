import { readFileSync } from 'node:fs';
import type { Severity } from '../../src/index.js';

export interface Repository {
  readonly repo: string;
  readonly commit: string;
  readonly family: 'ansible' | 'gitops' | 'talos' | 'installer' | 'application' | 'unrelated';
}

/** A commit in which an owner fixed a mistake that the files could have shown. */
export interface RealFix {
  readonly repo: string;
  readonly commit: string;
  readonly family: 'ansible' | 'gitops' | 'installer';
  readonly kind: string;
  readonly what: string;
  /** The faulty lines, first and last, in the commit before. */
  readonly at: readonly { readonly file: string; readonly lines: readonly [number, number] }[];
  /** The mildest finding that counts. A warning, if absent. */
  readonly atLeast?: Severity;
}

/** What a reader made of one finding: worth acting on, true but not worth it, or false. */
export interface Verdict {
  readonly repo: string;
  readonly fingerprint: string;
  readonly verdict: 'useful' | 'ignorable' | 'false';
  readonly why?: string;
}

const list = <T>(name: string): T[] => JSON.parse(readFileSync(new URL(name, import.meta.url), 'utf8')) as T[];

export const repositories = (only: RegExp): Repository[] =>
  list<Repository>('repositories.json').filter(({ family, repo }) => only.test(`${family} ${repo}`));

export const realFixes = (only: RegExp): RealFix[] =>
  list<RealFix>('fixes.json').filter(({ family, kind, repo, commit }) =>
    only.test(`${family} ${kind} ${repo}@${commit}`),
  );

export const verdicts = (): Verdict[] => list<Verdict>('verdicts.json');

export const nameOf = ({ repo, commit }: Pick<Repository, 'repo' | 'commit'>): string =>
  `${repo}@${commit.slice(0, 10)}`;
