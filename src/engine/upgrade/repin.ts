import type { Stop, Upgrader } from '../../cluster/upgrade.js';
import { groupBy } from '../../core/collections.js';
import { textOf } from '../../core/source-file.js';
import { formatVersion, parseVersion } from '../../core/version.js';
import { minorOf } from '../../workspace/version-text.js';
import type { Pin } from './pins.js';

/** Stands for the newest patch release in the files that are checked. */
const NEWEST_PATCH = 999;

export function withPatch(version: string): string {
  return minorOf(version) === version ? `${version}.${NEWEST_PATCH}` : version;
}

export function withOpenPatch(text: string): string {
  return text.replace(new RegExp(String.raw`(?<=\d\.\d+\.)${NEWEST_PATCH}\b`, 'g'), 'x');
}

/** What a pin holds at a stop, spelt as it is today. Nothing if the version is not known. */
export function textAt(pin: Pin, stop: Stop, { kubernetesSuffix }: Upgrader): string | undefined {
  const wanted = parseVersion(withPatch(stop[pin.of] ?? 'unknown'));
  if (!wanted) return undefined;
  const old = pin.isLiteral ? parseVersion(textOf(pin.at)) : undefined;
  const required = pin.of === 'kubernetes' && (!pin.isMention || isSetting(pin)) ? stop.kubernetesPrefix : undefined;
  const prefix = required ?? old?.prefix ?? '';
  // A channel or a branch names no patch release.
  if (old && old.patch === undefined) return prefix + minorOf(formatVersion(wanted));
  const build = wanted.suffix || (kubernetesSuffix ?? '');
  // An image's tag has a dash in place of the plus.
  const suffix = old ? old.suffix && old.suffix.charAt(0) + build.slice(1) : build;
  return prefix + formatVersion(wanted) + suffix;
}

/** The version is the whole value of a variable, and not part of a tag or an address. */
function isSetting({ at: { file, start } }: Pin): boolean {
  return /_version(?:: +|=)["']?$/.test(file.text.slice(Math.max(start - 20, 0), start));
}

/** The new text of each file, with its pins replaced. No line moves. */
export function repinned(texts: ReadonlyMap<Pin, string>): Map<string, string> {
  const literal = [...texts].filter(([{ isLiteral }]) => isLiteral);
  return new Map(
    [...groupBy(literal, ([{ at }]) => at.file.path)].map(([path, edits]) => [
      path,
      edits
        .toSorted(([left], [right]) => right.at.start - left.at.start)
        .reduce(
          (text, [{ at }, next]) => text.slice(0, at.start) + next + text.slice(at.end),
          edits[0][0].at.file.text,
        ),
    ]),
  );
}
