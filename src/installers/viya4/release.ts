import type { Coverage, ToolRelease } from '../../core/release.js';
import { parseVersion } from '../../core/version.js';
import type { Settings } from './settings.js';

/** The facts were read from v3.16.1. Its roles have had their names since 2.0.0. */
export const VIYA4: Coverage = { tool: 'viya4-iac-k8s', oldest: '2.0', newest: '3.16' };

export function releaseOf({ release }: Settings): ToolRelease {
  return { coverage: VIYA4, pin: parseVersion(release ?? '') };
}
