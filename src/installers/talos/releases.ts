import type { Release } from '../../cluster/cluster.js';
import type { Known } from '../../core/fact.js';
import type { Coverage, ToolRelease } from '../../core/release.js';
import { compareMinors, parseVersion, type Version } from '../../core/version.js';
import { shippedTable } from '../../workspace/table.js';

/** One minor release of Talos. Every version here is `major.minor`. */
export interface TalosRelease {
  readonly talos: string;
  /** The tag that it was read from. */
  readonly tag: string;
  /** Both ends are supported. */
  readonly kubernetes: { readonly oldest: string; readonly newest: string };
  /** The oldest release that can be upgraded straight to it. A downgrade can come from the next release alone. */
  readonly upgradesFrom: string;
}

/** Oldest first. */
const talosReleases = shippedTable<readonly TalosRelease[]>(new URL('./data/talos-releases.json', import.meta.url));

/** The tables also hold a release candidate of 1.14, which is too little to make an error of. */
export const TALOS: Coverage = { tool: 'Talos', oldest: '1.5', newest: '1.13' };

export function talosRelease(version: Version | string): TalosRelease | undefined {
  return talosReleases().find(({ talos }) => compareMinors(talos, version) === 0);
}

export interface Pin extends Release {
  /** It comes from the installer image, which `talosctl upgrade` leaves as it was, so the nodes may run a newer one. */
  readonly mayBeStale?: boolean;
}

export function pinFrom(setting: Known<string> | undefined, evidence: string): Pin | undefined {
  if (!setting || !parseVersion(setting.value)) return undefined;
  return { version: setting.value.replace(/^v/, ''), evidence, at: setting.at };
}

/** The version in an image's tag. */
export function tagOf(image: Known<string> | undefined): Known<string> | undefined {
  const value = /:(v\d+\.\d+\.\d+)[^:@]*(?:@|$)/.exec(image?.value ?? '')?.[1];
  return image && value !== undefined ? { ...image, value } : undefined;
}

export function toolRelease(pin: Pin | undefined): ToolRelease {
  return { coverage: TALOS, pin: pin?.mayBeStale ? undefined : parseVersion(pin?.version ?? '') };
}
