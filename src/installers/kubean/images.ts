import type { ToolRelease } from '../../core/release.js';
import { compareVersions, formatVersion, parseVersion } from '../../core/version.js';
import { KUBEAN } from '../kubespray/index.js';

const SPRAY_JOB = /(?:^|\/)spray-job:(\w[\w.-]*)(?:@|$)/;

export function sprayJobTag(image: string): string | undefined {
  return SPRAY_JOB.exec(image)?.[1];
}

/** The kubean release that a tag is of, or was built after. */
export function releaseOf(tag: string | undefined): string | undefined {
  const version = tag?.startsWith('v') ? parseVersion(tag) : undefined;
  return version?.patch === undefined ? undefined : formatVersion(version);
}

/** A tag that names no release, such as `latest`, floats. One that names a commit of Kubespray says nothing of kubean. */
export function kubeanRelease(tag: string | undefined): ToolRelease {
  if (tag === undefined || /(?:^|-)[\da-f]{7}$/.test(tag)) return { coverage: KUBEAN, pin: undefined };
  return { coverage: KUBEAN, pin: parseVersion(tag) ?? 'floating' };
}

export function isOlder(tag: string | undefined, release: string): boolean {
  const own = releaseOf(tag);
  return own !== undefined && compareVersions(own, release) < 0;
}
