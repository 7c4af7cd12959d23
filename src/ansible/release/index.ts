import { ancestorsOf } from '../../core/paths.js';
import type { Coverage, ToolRelease } from '../../core/release.js';
import { compareMinors, compareVersions, parseVersion, type Window } from '../../core/version.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { pinsOfFolder } from './pins.js';

const COVERAGE: Coverage = { tool: 'ansible-core', oldest: '2.16', newest: '2.20' };

/** The release that rewrote templating, and began to read .ini files in inventory folders. */
export const CORE_2_19 = '2.19';

/** The ansible-core that will run. Pass it to `verdictOn`. */
export interface AnsibleRelease extends ToolRelease {
  /** All the releases that the repository allows. */
  readonly allowed: Window;
}

function spanning(pins: readonly Window[]): Window {
  const ends = (end: keyof Window): string[] => {
    const given = pins.flatMap((pin) => pin[end] ?? []);
    return given.length === pins.length ? given.sort(compareVersions) : [];
  };
  return { since: ends('since')[0], until: ends('until').at(-1) };
}

/** The last minor release before a limit. */
function lastBefore(until: string): string {
  const { major = 0, minor = 0, patch = 0 } = parseVersion(until) ?? {};
  if (patch > 0) return `${major}.${minor}`;
  return minor > 0 ? `${major}.${minor - 1}` : `${major - 1}.999`;
}

function releaseOf(pins: readonly Window[]): AnsibleRelease {
  const allowed = spanning(pins);
  const { since = COVERAGE.oldest, until } = allowed;
  if (until === undefined) return { allowed, coverage: COVERAGE, pin: pins.length > 0 ? 'floating' : undefined };
  const newest = lastBefore(until);
  if (compareMinors(since, newest) >= 0)
    return { allowed, coverage: COVERAGE, pin: parseVersion(allowed.since ?? newest) };
  if (compareMinors(newest, COVERAGE.newest) > 0) return { allowed, coverage: COVERAGE, pin: 'floating' };
  // Within a range, an error is what fails in each release of it.
  return { allowed, coverage: { ...COVERAGE, oldest: since, newest }, pin: undefined };
}

const pinsByFolder = defineQuery('ansible-core pins of a folder', pinsOfFolder);

/** The release for a file or folder, by the nearest pin at or above it. */
export function ansibleRelease(db: Db, path: string): AnsibleRelease {
  const pins = [path, ...ancestorsOf(path)]
    .map((folder) => db.get(pinsByFolder, folder))
    .find(({ length }) => length > 0);
  return releaseOf(pins ?? []);
}

/** Whether all, some or none of the releases that the repository allows come before `version`. */
export function shareBefore({ allowed: { since, until } }: AnsibleRelease, version: string): 'all' | 'some' | 'none' {
  if (until !== undefined && compareVersions(until, version) <= 0) return 'all';
  return since !== undefined && compareVersions(since, version) >= 0 ? 'none' : 'some';
}
