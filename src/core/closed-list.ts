import type { Diagnostic } from './diagnostic.js';
import { EVERY_RELEASE, judged, verdictOn, type ToolRelease } from './release.js';

/** `diagnostic` for a fault that every covered release has, such as a value outside a closed list. */
export function judgedBy(release: ToolRelease | undefined, diagnostic: Diagnostic): Diagnostic {
  const verdict = release && verdictOn(release, EVERY_RELEASE);
  return verdict?.severity === 'warning' ? judged(diagnostic, verdict) : diagnostic;
}
