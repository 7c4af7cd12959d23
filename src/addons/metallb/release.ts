import { groupBy } from '../../core/collections.js';
import { written, type Known } from '../../core/fact.js';
import { folderOf } from '../../core/paths.js';
import type { Coverage, ToolRelease } from '../../core/release.js';
import type { SourceFile } from '../../core/source-file.js';
import { stringAt, walk, type Value } from '../../core/value.js';
import { compareVersions, parseVersion, formatVersion, isFullVersion } from '../../core/version.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { filesWithRole } from '../../repo/files.js';
import { defineQuery, type Db } from '../../workspace/query.js';

/** The resources were read in the release tags up to v0.16.1. */
const METALLB_RELEASES: Coverage = { tool: 'MetalLB', oldest: '0.12', newest: '0.16' };

/** MetalLB's version, such as `0.14.8`. */
export type Release = Known<string>;

/** An image, a manifest's address or a remote Kustomize base, outside a comment. */
const MENTION =
  /^[^#\n]{0,200}?metallb\/(?:(?:controller|speaker):|metallb\/|metallb[\w./-]{0,60}\?ref=)v(\d+\.\d+\.\d+)/dgm;
const FLOATING =
  /^[^#\n]{0,200}?metallb\/(?:(?:controller|speaker):|metallb\/|metallb[\w./-]{0,60}\?ref=)(main|latest)\b/m;

/** The chart that a HelmRelease, an Application, a HelmChart or a dependency list pins. */
export function pinnedCharts(root: Value): Release[] {
  const found: Release[] = [];
  walk(root, (value) => {
    const chart = stringAt(value, 'chart') ?? stringAt(value, 'name');
    if (!chart || !/(^|\/)metallb$/.test(chart.value)) return;
    const pin = stringAt(value, 'version') ?? stringAt(value, 'targetRevision');
    const version = pin && isFullVersion(pin.value, 'optional') ? parseVersion(pin.value) : undefined;
    // Bitnami's chart numbers itself, and has MetalLB 0.12 at the latest before its 4.0.
    if (pin && version && version.major < 4)
      found.push(written('version', version.major === 0 ? formatVersion(version) : '0.12.1', pin));
  });
  return found;
}

function releasesIn(file: SourceFile): Release[] {
  if (!file.text.includes('metallb')) return [];
  const mentions = [...file.text.matchAll(MENTION)].map(({ 1: version = '', indices }) =>
    written('version', version, file.span(...(indices?.[1] ?? [0, 0]))),
  );
  return mentions.length > 0 ? mentions : parseYaml(file, 'kubernetes').documents.flatMap(pinnedCharts);
}

const searchedByFolder = defineQuery('searched by folder', (db) =>
  groupBy(filesWithRole(db, 'yaml', 'script'), ({ path }) => folderOf(path)),
);

function filesIn(db: Db, folder: string): SourceFile[] {
  return db.get(searchedByFolder).get(folder) ?? [];
}

/** The releases that the files of a folder install. */
export const releasesInFolder = defineQuery('MetalLB releases in a folder', (db, folder: string) =>
  filesIn(db, folder).flatMap(releasesIn),
);

/** Of several releases the newest counts, as it is the least known. */
export function newestOf(releases: readonly Release[]): ToolRelease {
  const newest = releases
    .map(({ value }) => value)
    .sort(compareVersions)
    .at(-1);
  return { coverage: METALLB_RELEASES, pin: parseVersion(newest ?? '') };
}

/** The release that reads the resources of a folder: the one installed there or, failing that, in the folder above. */
export function releaseFor(db: Db, folder: string): ToolRelease {
  for (const place of [folder, folderOf(folder)]) {
    const releases = db.get(releasesInFolder, place);
    if (releases.length > 0) return newestOf(releases);
    if (filesIn(db, place).some(({ text }) => text.includes('metallb/') && FLOATING.test(text)))
      return { coverage: METALLB_RELEASES, pin: 'floating' };
  }
  return newestOf([]);
}
