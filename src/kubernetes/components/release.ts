import type { Coverage, ToolRelease } from '../../core/release.js';
import { parseVersion } from '../../core/version.js';
import type { Component } from './component.js';

/** The releases whose programs the flag table was read from. */
const KUBERNETES: Coverage = { tool: 'Kubernetes', oldest: '1.20', newest: '1.34' };

export function releaseOf({ kubernetesVersion: version }: Component): ToolRelease {
  return { coverage: KUBERNETES, pin: version.known ? parseVersion(version.value) : undefined };
}
