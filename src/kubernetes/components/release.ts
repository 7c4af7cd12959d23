import type { Diagnostic } from '../../core/diagnostic.js';
import { EVERY_RELEASE, judged, verdictOn, type Coverage, type ToolRelease } from '../../core/release.js';
import type { Reporter } from '../../core/rule.js';
import { parseVersion, type Window } from '../../core/version.js';
import type { Component } from './component.js';

/** The releases whose programs the flag table was read from. */
const KUBERNETES: Coverage = { tool: 'Kubernetes', oldest: '1.20', newest: '1.34' };

export function releaseOf({ kubernetesVersion: version }: Component): ToolRelease {
  return { coverage: KUBERNETES, pin: version.known ? parseVersion(version.value) : undefined };
}

/** A reporter for faults that the releases in `rejecting`, or else all, have. A lesser severity of their own stands. */
export function reporterIn(release: ToolRelease, report: Reporter, ...rejecting: readonly Window[]): Reporter {
  const verdict = verdictOn(release, ...(rejecting.length > 0 ? rejecting : [EVERY_RELEASE]));
  return (diagnostic: Diagnostic) => {
    if (verdict) report((diagnostic.severity ?? 'error') === 'error' ? judged(diagnostic, verdict) : diagnostic);
  };
}
