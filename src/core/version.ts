import { memoizeByText } from './collections.js';

export interface Version {
  readonly major: number;
  readonly minor: number;
  readonly patch: number | undefined;
}

/** The numbers that open a version such as `v1.31.4+k3s1` or `2.28`. */
export const parseVersion = memoizeByText((text): Version | undefined => {
  const [, major, minor, patch] = /^v?(\d+)\.(\d+)(?:\.(\d+))?/.exec(text) ?? [];
  return major === undefined
    ? undefined
    : { major: Number(major), minor: Number(minor), patch: patch === undefined ? undefined : Number(patch) };
});

function versionOf(given: Version | string): Version {
  return (typeof given === 'string' ? parseVersion(given) : given) ?? { major: 0, minor: 0, patch: undefined };
}

/** Orders by major and minor alone. */
export function compareMinors(left: Version | string, right: Version | string): number {
  const [a, b] = [versionOf(left), versionOf(right)];
  return a.major - b.major || a.minor - b.minor;
}

/** A missing patch number is 0, and text that is no version comes first. */
export function compareVersions(left: Version | string, right: Version | string): number {
  return compareMinors(left, right) || (versionOf(left).patch ?? 0) - (versionOf(right).patch ?? 0);
}

export function formatVersion({ major, minor, patch }: Version): string {
  return [major, minor, patch].filter((part) => part !== undefined).join('.');
}

/** The releases in which a fact holds: from `since` on, and before `until`. */
export interface Window {
  readonly since?: string;
  readonly until?: string;
}

export function isInWindow(version: Version | string, { since, until }: Window): boolean {
  return (
    (since === undefined || compareVersions(version, since) >= 0) &&
    (until === undefined || compareVersions(version, until) < 0)
  );
}
