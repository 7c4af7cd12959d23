import type { Coverage, ToolRelease } from '../../core/release.js';
import { compareMinors, parseVersion, type Version, type Window } from '../../core/version.js';

/** Read from the tags of rancher/rke, up to v1.7.0-rc.3. */
export const COVERAGE: Coverage = { tool: 'RKE', oldest: '1.3', newest: '1.7' };
const NEWEST_KUBERNETES = '1.31';

export const WITH_POD_SECURITY: Window = { since: '1.4.4' };

/** The file never names RKE's release, but a Kubernetes that no known release installs shows that it is a later one. */
export function releaseOf(stated: string | undefined, kubernetes: Version | undefined): ToolRelease {
  const isLater = kubernetes !== undefined && compareMinors(kubernetes, NEWEST_KUBERNETES) > 0;
  const version = parseVersion(stated ?? '');
  return { coverage: COVERAGE, pin: version ?? (isLater || stated === 'latest' ? 'floating' : undefined) };
}
