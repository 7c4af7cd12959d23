import { spanOf, type Diagnostic } from '../../../core/diagnostic.js';
import { replaceWithin } from '../../../core/fix.js';
import { reporterIn } from '../../../core/release.js';
import type { Reporter } from '../../../core/rule.js';
import type { Span } from '../../../core/source-file.js';
import type { Window } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import type { Machine } from '../machine.js';
import { toolRelease, type Pin } from '../releases.js';

/** What Talos does with a configuration that fails its validation, in its own words. */
export function refused(words: string): string {
  return `Talos refuses the configuration ("${words}").`;
}

/** The sentence and the fix for a name that is a typo of `meant`. */
export function proposal(
  at: Span,
  written: string,
  meant: string | undefined,
): { hint: string; fix?: Diagnostic['fix'] } {
  return meant === undefined
    ? { hint: '' }
    : { hint: ` Did you mean ${quote(meant)}?`, fix: replaceWithin(at, written, meant, 'safe') };
}

/** For a name that only the releases from `since` have. Without a pin, the repository may well be on one of them. */
export function reporterBefore(release: Pin | undefined, report: Reporter, { since }: Window): Reporter {
  const known = toolRelease(release);
  return since === undefined || !known.pin ? () => undefined : reporterIn(known, report, { until: since });
}

/** A name that is like none of ours may belong to a release that is newer than our data. */
export function reporterOfUnknown(release: Pin | undefined, report: Reporter, isTypo: boolean): Reporter {
  const known = toolRelease(release);
  return isTypo ? report : reporterIn({ ...known, pin: known.pin ?? 'floating' }, report);
}

/** Where the patch that holds `at` is given to the machine. */
export function givenAt({ layers }: Machine, at: Diagnostic['at'], message: string): Diagnostic['related'] {
  const { file } = spanOf(at);
  const layer = layers.find(
    ({ patch, at: place }) => patch.at.file.path === file.path && place.file.path !== file.path,
  );
  return layer && [{ at: layer.at, message }];
}
