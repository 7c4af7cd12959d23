import { compareVersions } from '../kubespray/index.js';

const SPRAY_JOB = /(?:^|\/)spray-job:(\w[\w.-]*)(?:@|$)/;

export function sprayJobTag(image: string): string | undefined {
  return SPRAY_JOB.exec(image)?.[1];
}

/** The kubean release that a tag is of, or was built after. */
export function releaseOf(tag: string | undefined): string | undefined {
  return /^v(\d+\.\d+\.\d+)(?:-|$)/.exec(tag ?? '')?.[1];
}

export function isOlder(tag: string | undefined, release: string): boolean {
  const own = releaseOf(tag);
  return own !== undefined && compareVersions(own, release) < 0;
}
