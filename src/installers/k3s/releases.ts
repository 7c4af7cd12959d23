import type { Diagnostic } from '../../core/diagnostic.js';
import type { Fact } from '../../core/fact.js';
import { EVERY_RELEASE, judged, verdictOn, type Coverage, type ToolRelease } from '../../core/release.js';
import { parseVersion, type Window } from '../../core/version.js';
import { statedRelease } from '../../repo/scope.js';
import type { Db } from '../../workspace/query.js';

/** Read from the tags of rancher/rke2, up to v1.36.3+rke2r1. Each lists the flags of the K3s that it embeds. */
export const MINORS_READ = { oldest: '1.25', newest: '1.36' };

const CHANNEL = /^(stable|latest|testing)$/;
const LAST_PATCH = 999;

function minorOf(version: string): string {
  return version.split('.', 2).join('.');
}

/** The releases that lack a feature, given the first patch release that has it in each minor release. */
export function lacking(...firsts: readonly string[]): Window[] {
  return firsts.map((until, index) => (index === 0 ? { until } : { since: minorOf(until), until }));
}

/** The opposite of `lacking`. */
export function having(...firsts: readonly string[]): Window[] {
  return firsts.map((since, index) => {
    const next = firsts[index + 1];
    return next === undefined ? { since } : { since, until: minorOf(next) };
  });
}

const ADDED_OPTIONS = new Map([
  ['embedded-registry', having('1.26.13', '1.27.10', '1.28.6', '1.29.1')],
  ['supervisor-metrics', having('1.27.15', '1.28.11', '1.29.6', '1.30.2')],
  ['secrets-encryption-provider', having('1.30.12', '1.31.8', '1.32.4')],
]);

/** The releases that read an option. A server of any other skips it. */
export function releasesWith(option: string): readonly Window[] {
  return ADDED_OPTIONS.get(option) ?? [EVERY_RELEASE];
}

/** The release that the user states for a file, or else the version or channel that the files ask for. */
export function releaseOf(
  { name, coverage }: { readonly name: string; readonly coverage: Coverage },
  asked: Fact<string>,
  path: string,
  db: Db,
): ToolRelease {
  const text = statedRelease(db, name, path)?.version ?? (asked.known ? asked.value : '');
  const version = parseVersion(text);
  if (!version) return { coverage, pin: CHANNEL.test(text) ? 'floating' : undefined };
  // A minor release alone is a channel, which gives its last patch release.
  const isCovered = verdictOn({ coverage, pin: version }, EVERY_RELEASE)?.severity === 'error';
  return { coverage, pin: isCovered ? { ...version, patch: version.patch ?? LAST_PATCH } : version };
}

/** A fault that the releases in `rejecting` have, as sure as it is for this one: nothing if it is not among them. */
export function faultIn(
  release: ToolRelease,
  diagnostic: Diagnostic,
  rejecting: readonly Window[] = [EVERY_RELEASE],
): Diagnostic[] {
  const verdict = verdictOn(release, ...rejecting);
  if (!verdict) return [];
  return [(diagnostic.severity ?? 'error') === 'error' ? judged(diagnostic, verdict) : diagnostic];
}
