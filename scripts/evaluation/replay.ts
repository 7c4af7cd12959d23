import type { Finding, Report } from '../../src/index.js';
import { git, type Clones } from './clones.js';
import { measureEach, share } from './figures.js';
import { check } from './product.js';
import { nameOf, type Repository } from './samples.js';

const REPOSITORIES = 30;
// The owner has had no time to act on the newest commits.
const NEWEST_SKIPPED = 30;
const TOUCHING = ['*.yml', '*.yaml', '*.ini', '*.j2'];
/** Shares of the commits. */
const TARGET = { leastRead: 0.8, mostIgnoredErrors: 0.01, mostIgnoredWarnings: 0.05 };

const aboveNotice = (report: Report): Finding[] => report.findings.filter(({ severity }) => severity !== 'notice');
const gist = ({ rule, file, message }: Finding): string => [rule, file, message].join(' ');

function pastCommits(clones: Clones, { repo, commit }: Repository, most: number): string[] {
  const range = ['--first-parent', '--min-parents=1', `--skip=${NEWEST_SKIPPED}`, `--max-count=${most}`];
  return git(clones.pathOf(repo), 'rev-list', ...range, commit, '--', ...TOUCHING)
    .split('\n')
    .filter(Boolean);
}

function review(tree: string): { findings: Finding[]; touchesReadFile: boolean } {
  const report = check(tree, '--base', 'HEAD^');
  const changed = new Set(git(tree, 'diff', '--name-only', '--no-renames', 'HEAD^', 'HEAD').split('\n'));
  const { checked, scanned = [] } = report.files;
  return {
    findings: aboveNotice(report),
    touchesReadFile: [...checked, ...scanned].some(({ file }) => changed.has(file)),
  };
}

/**
 * Noise, without labels: reviews past commits as pull requests, and counts those with a finding that the owner never acted on,
 * which is one that a full check of the newest commit still reports. True if the targets are met.
 */
export function replay(clones: Clones, repositories: readonly Repository[], commitsOfEach: number): boolean {
  // In the order of their commit ids, which is random, yet the same in every run.
  const past = repositories
    .filter(({ family }) => family !== 'application' && family !== 'unrelated')
    .toSorted((a, b) => a.commit.localeCompare(b.commit, 'en'))
    .map((newest) => ({ newest, commits: pastCommits(clones, newest, commitsOfEach) }))
    .filter(({ commits }) => commits.length === commitsOfEach)
    .slice(0, REPOSITORIES)
    .flatMap(({ newest, commits }) => commits.map((commit) => ({ repo: newest.repo, commit, newest: newest.commit })));

  const standingIn = new Map<string, Set<string>>();
  const { results, failed } = measureEach(past, nameOf, ({ repo, commit, newest }) => {
    const standing = standingIn.get(repo) ?? new Set(aboveNotice(clones.at(repo, newest, check)).map(gist));
    standingIn.set(repo, standing);
    const { findings, touchesReadFile } = clones.at(repo, commit, review);
    const ignored = findings.filter((finding) => standing.has(gist(finding)));
    for (const { file, line, severity, rule, message } of ignored)
      console.log(`${nameOf({ repo, commit })} ${file}:${line} ${severity} [${rule}] ${message}`);
    return {
      touchesReadFile,
      drawsFinding: findings.length > 0,
      ignored: new Set(ignored.map(({ severity }) => severity)),
    };
  });

  const total = past.length;
  const read = results.filter(({ touchesReadFile }) => touchesReadFile).length;
  const errors = results.filter(({ ignored }) => ignored.has('error')).length;
  const warnings = results.filter(({ ignored }) => ignored.has('warning')).length;
  console.log(`${total} commits of ${total / commitsOfEach} repositories; ${failed} did not run`);
  console.log(
    `${share(read, total)} touch a file that is read; ${results.filter(({ drawsFinding }) => drawsFinding).length} draw a finding`,
  );
  console.log(`Never acted on: an error in ${share(errors, total)}, a warning in ${share(warnings, total)}`);
  const quiet = errors <= TARGET.mostIgnoredErrors * total && warnings <= TARGET.mostIgnoredWarnings * total;
  return total > 0 && failed === 0 && read >= TARGET.leastRead * total && quiet;
}
