import { compareMinors, formatVersion, isInWindow, type Version, type Window } from './version.js';
import type { Diagnostic } from './diagnostic.js';
import type { Reporter } from './rule.js';

/** The minor releases of a tool that our facts were read from. */
export interface Coverage {
  readonly tool: string;
  readonly oldest: string;
  readonly newest: string;
}

/** The release that will run. `floating` follows upstream, as a branch or `latest` does; `undefined` is no pin. */
export interface ToolRelease {
  readonly coverage: Coverage;
  readonly pin: Version | 'floating' | undefined;
}

export interface Verdict {
  readonly severity: 'error' | 'warning';
  /** A sentence that says why it is not an error. */
  readonly doubt?: string;
}

export const EVERY_RELEASE: Window = {};

/**
 * How sure a fault is that the releases in `rejecting` have. It is an error only for a pinned release that our facts
 * cover or, with no pin, if every release that they cover has it.
 */
export function verdictOn({ coverage, pin }: ToolRelease, ...rejecting: readonly Window[]): Verdict | undefined {
  const { tool, oldest, newest } = coverage;
  const rejects = (version: Version | string): boolean => rejecting.some((window) => isInWindow(version, window));
  const doubted = (doubt: string): Verdict => ({ severity: 'warning', doubt });
  const latest = `${newest}.999`;
  const known = `Our data covers ${tool} ${oldest} to ${newest}`;

  if (typeof pin === 'object') {
    if (!rejects(pin)) return undefined;
    const isCovered = compareMinors(pin, oldest) >= 0 && compareMinors(pin, newest) <= 0;
    return isCovered ? { severity: 'error' } : doubted(`${known}, so ${formatVersion(pin)} may accept it.`);
  }
  if (!rejects(latest)) return undefined;
  if (pin === 'floating') return doubted(`${known}, and the release is not pinned, so a newer one may accept it.`);
  const gaps = rejecting.flatMap(({ until }) => until ?? []).filter((end) => isInWindow(end, { since: oldest }));
  return [oldest, ...gaps].every(rejects)
    ? { severity: 'error' }
    : doubted(`The repository does not show its ${tool} release, and an older one accepts it.`);
}

/** `diagnostic` with the verdict's severity, and its doubt after the help. */
export function judged(diagnostic: Diagnostic, { severity, doubt }: Verdict): Diagnostic {
  const help = [diagnostic.help, doubt].filter(Boolean).join(' ');
  return { ...diagnostic, severity, ...(help && { help }) };
}

/** A reporter for faults that the releases in `rejecting`, or else all, have. A lesser severity of their own stands. */
export function reporterIn(release: ToolRelease, report: Reporter, ...rejecting: readonly Window[]): Reporter {
  const verdict = verdictOn(release, ...(rejecting.length > 0 ? rejecting : [EVERY_RELEASE]));
  return (diagnostic: Diagnostic) => {
    if (verdict) report((diagnostic.severity ?? 'error') === 'error' ? judged(diagnostic, verdict) : diagnostic);
  };
}
