import { minorsUpTo, nextMinor, type Stop, type Upgrader, type Versions } from '../../cluster/upgrade.js';
import { compareMinors, compareVersions, isFullVersion } from '../../core/version.js';
import { withoutPrefix } from '../../workspace/version-text.js';
import { TALOS, talosRelease } from './releases.js';

/** The patch release that our data was read from, unless one is asked for. */
function patchOf(version: string, after: string): string {
  const tag = withoutPrefix(talosRelease(version)?.tag ?? '');
  return !isFullVersion(version, '', /^/) && isFullVersion(tag, '') && compareVersions(tag, after) >= 0 ? tag : version;
}

/** Talos and Kubernetes are upgraded apart, so Kubernetes moves only where the next Talos would not run it. */
function route(from: Versions, to: string): Stop[] {
  const stops: Stop[] = [];
  let { release, kubernetes } = from;
  for (const next of minorsUpTo(from.release, to)) {
    const runs = talosRelease(next)?.kubernetes;
    while (runs && kubernetes !== undefined && compareMinors(kubernetes, runs.oldest) < 0) {
      kubernetes = nextMinor(kubernetes);
      stops.push({ release, kubernetes, notes: [`Talos ${next} needs Kubernetes ${runs.oldest} or later.`] });
    }
    release = patchOf(next, release);
    stops.push({ release, kubernetes, notes: runs ? [`It runs Kubernetes ${runs.oldest} to ${runs.newest}.`] : [] });
  }
  return stops;
}

export const upgrader: Upgrader = {
  installer: 'talos',
  coverage: TALOS,
  procedure:
    'For a new Talos, run "talosctl upgrade" with the new installer image on one node at a time. For a new Kubernetes, run "talosctl upgrade-k8s" once.',
  route,
};
