import type { Span } from '../../../core/source-file.js';
import { compareVersions, formatVersion, isFullVersion, parseVersion } from '../../../core/version.js';
import { minorOf, withoutPrefix } from '../../../workspace/version-text.js';
import type { ReleaseFacts, PinKind } from './release.js';
import type { Build, Tables } from './tables.js';

/** Something that names a release. */
export interface Pin {
  /** A tag, a branch, a commit or a version; for `spray-job`, the tag of that image. */
  readonly ref: string;
  readonly kind: PinKind;
  /** How it was learnt, in a few words. */
  readonly evidence: string;
  readonly at?: Span;
  /** For a copy: the Kubernetes versions that it has checksums for, as written. */
  readonly ownVersions?: readonly string[];
}

interface Reading {
  readonly version: string;
  readonly builds: readonly Build[];
  readonly newer?: boolean;
  readonly remark?: string;
}

const COMMIT = /^[\da-f]{7,40}$/;

function releaseNamed(ref: string): string | undefined {
  const version = parseVersion(ref.replace(/^release-/, ''));
  return version?.suffix === '' ? formatVersion(version) : undefined;
}

function newerThan(newest: Build, version: string, name: string): Reading {
  return { version, builds: [newest], newer: true, remark: `it is judged as ${name}, the newest known` };
}

function olderThanTables(version: string): Reading {
  return { version, builds: [], remark: 'it is older than the release tables, which are not applied' };
}

function readVersion(tables: Tables, version: string): Reading | undefined {
  const tag = tables.tags.find(({ follows }) => follows === version);
  const line = tables.builds.filter(({ kind, minor }) => kind !== 'master' && minor === minorOf(version));
  if (line.length > 0) return { version, builds: tag ? [tag] : line };
  const newest = tables.tags.at(-1);
  return newest && compareVersions(version, newest.follows) > 0
    ? newerThan(newest, version, newest.follows)
    : olderThanTables(version);
}

function readCommit(tables: Tables, commit: string): Reading | undefined {
  const builds = tables.locate(commit);
  if (typeof builds === 'string') return olderThanTables(builds);
  const first = builds?.[0];
  if (!builds || !first) return undefined;
  return builds.length === 1 && first.kind === 'tag'
    ? { version: first.follows, builds }
    : { version: first.minor, builds, remark: `that commit comes after v${first.follows}` };
}

function readSprayJob(tables: Tables, tag: string): Reading | undefined {
  const [, branch, commit] = /^(?:(2\.\d+)-)?([\da-f]{7})$/.exec(tag) ?? [];
  if (commit) return readCommit(tables, commit) ?? (branch ? readVersion(tables, branch) : undefined);
  const version = isFullVersion(tag, 'optional', /^(-ansible\w+)?$/) ? releaseNamed(tag.replace(/-.*/, '')) : undefined;
  if (version === undefined) return undefined;
  const build = tables.sprayJobs.get(version);
  if (build) {
    const remark = `it holds Kubespray ${build.kind === 'tag' ? '' : `commit ${build.commit}, after `}v${build.follows}`;
    return { version, builds: [build], remark };
  }
  const [latest = '', newest] = [...tables.sprayJobs].at(-1) ?? [];
  return newest && compareVersions(version, latest) > 0 ? newerThan(newest, version, `v${latest}`) : undefined;
}

const versionsOf = (build: Build): string[] => build.valuesOf('checksums', 'kube_version').toSorted(compareVersions);
const highestOf = (build: Build): string => versionsOf(build).at(-1) ?? '';

/** The builds whose highest Kubernetes version is `highest` or next to it: a commit may behave like either neighbour. */
function buildsAround(builds: readonly Build[], highest: string): Build[] {
  const tops = builds.map(highestOf).toSorted(compareVersions);
  const below = tops.findLast((top) => compareVersions(top, highest) < 0);
  const above = tops.find((top) => compareVersions(top, highest) > 0);
  return builds.filter((build) => [below, highest, above].includes(highestOf(build)));
}

/** galaxy.yml is stale in some tags and ahead on master, so the Kubernetes versions of a copy say more. */
function readCopy(tables: Tables, claimed: string, ownVersions: readonly string[]): Reading | undefined {
  const sorted = ownVersions.map(withoutPrefix).toSorted(compareVersions);
  const highest = sorted.at(-1) ?? '';
  const spelling = ownVersions[0]?.startsWith('v') ? 'v' : 'bare';
  const spelt = tables.builds.filter((build) => build.valuesOf('spellings', 'kube_version')[0] === spelling);
  const tags = spelt.filter((build) => build.kind === 'tag' && String(versionsOf(build)) === String(sorted));
  const tag = tags.find(({ follows }) => compareVersions(follows, claimed) >= 0);
  if (tag) return { version: tag.follows, builds: [tag] };

  // Owners add checksums for later versions, but seldom take the old ones out.
  const oldest = minorOf(sorted[0] ?? '');
  const possible = spelt.filter((build) => compareVersions(minorOf(versionsOf(build)[0] ?? ''), oldest) <= 0);
  const first = possible.find((build) => minorOf(highestOf(build)) === minorOf(highest));
  if (first) {
    const newer = tables.builds.every((build) => compareVersions(highestOf(build), highest) < 0);
    const builds = buildsAround(possible, highest);
    return { version: minorOf(claimed) || first.minor, builds, newer, remark: 'it matches no tag' };
  }
  if (claimed !== '') return readVersion(tables, claimed);
  const [earliest] = tables.builds;
  return earliest && possible.length === 0 ? olderThanTables(`before ${earliest.minor}`) : undefined;
}

/** Tags whose galaxy.yml still has the number of an earlier one, by that number. */
const STALE_TAGS: ReadonlyMap<string, readonly string[]> = new Map([
  ['2.21.0', ['2.22.0', '2.22.1']],
  ['2.22.1', ['2.23.0', '2.23.1']],
]);

function readClaim(tables: Tables, claimed: string): Reading | undefined {
  const stale = STALE_TAGS.get(claimed);
  if (!stale) return releaseNamed(claimed) ? readVersion(tables, claimed) : undefined;
  const builds = tables.tags.filter(({ follows }) => stale.includes(follows));
  return { version: minorOf(stale[0] ?? ''), builds, remark: `its galaxy.yml still says ${claimed}` };
}

function read(tables: Tables, { ref, kind, ownVersions }: Pin): Reading | undefined {
  if (kind === 'spray-job') return readSprayJob(tables, ref);
  if (ownVersions) return readCopy(tables, ref, ownVersions);
  if (kind === 'copy') return readClaim(tables, ref);
  const version = releaseNamed(ref);
  if (version !== undefined) return readVersion(tables, version);
  return COMMIT.test(ref) ? readCommit(tables, ref) : undefined;
}

/** The release that a pin names; nothing if it floats, or is a commit that upstream does not have. */
export function resolvePin(tables: Tables, pin: Pin): ReleaseFacts | undefined {
  const reading = read(tables, pin);
  if (!reading) return undefined;
  const { version, builds, newer, remark } = reading;
  const evidence = remark === undefined ? pin.evidence : `${pin.evidence}; ${remark}`;
  return {
    shown: { version, evidence, at: pin.at },
    source: pin.kind,
    builds,
    newer,
    firm: pin.kind !== 'hint',
    ownVersions: pin.ownVersions,
  };
}
