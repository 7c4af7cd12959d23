import type { Coverage, ToolRelease } from '../../core/release.js';
import { parseVersion } from '../../core/version.js';

/** The windows in the rules were read from the release tags up to v1.36.3+k0s.2. */
export const K0S: Coverage = { tool: 'k0s', oldest: '1.26', newest: '1.36' };

export function releaseOf(version: string | undefined): ToolRelease {
  return { coverage: K0S, pin: parseVersion(version ?? '') };
}
