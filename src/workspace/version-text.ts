import { formatVersion, parseVersion } from '../core/version.js';

export function withoutPrefix(version: string): string {
  return version.replace(/^v/, '');
}

/** `v1.31.4` gives `1.31`; text that is no version stays as it is. */
export function minorOf(text: string): string {
  const version = parseVersion(text);
  return version ? formatVersion({ ...version, patch: undefined }) : text;
}
