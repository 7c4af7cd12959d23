import { memoizeByText } from './collections.js';

export interface Version {
  readonly major: number;
  readonly minor: number;
  readonly patch: number | undefined;
}

interface WrittenVersion extends Version {
  readonly prefix: string;
  /** Whatever follows the numbers. */
  readonly suffix: string;
}

/** Text that opens with a version, such as `v1.31.4+k3s1` or `2.28`. */
export const parseVersion = memoizeByText((text): WrittenVersion | undefined => {
  const [, prefix = '', major, minor, patch, suffix = ''] = /^(v?)(\d+)\.(\d+)(?:\.(\d+))?(.*)/s.exec(text) ?? [];
  if (major === undefined) return undefined;
  return { prefix, major: Number(major), minor: Number(minor), patch: patch ? Number(patch) : undefined, suffix };
});

/** Whether it is three numbers, with a "v" as `prefix` asks, and then what `suffix` matches: by default, nothing. */
export function isFullVersion(text: string, prefix: 'v' | '' | 'optional', suffix = /^$/): boolean {
  const version = parseVersion(text);
  return version?.patch !== undefined && [version.prefix, 'optional'].includes(prefix) && suffix.test(version.suffix);
}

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
