import { clusters, clustersOfFile } from '../../cluster/assemble.js';
import type { Cluster } from '../../cluster/cluster.js';
import { clustersWithPlans } from '../../cluster/fleet/upgrade-plans.js';
import type { Upgrader } from '../../cluster/upgrade.js';
import { nameOf } from '../../core/paths.js';
import { textOf, traceToFile, type Span } from '../../core/source-file.js';
import { formatVersion, parseVersion } from '../../core/version.js';
import { filesWithRole, matchesIn } from '../../repo/files.js';
import { reasonToLeave } from '../../repo/scope.js';
import type { Db } from '../../workspace/query.js';
import { shownName } from '../masking/names.js';

/** A place that holds one of the cluster's versions. */
export interface Pin {
  readonly of: 'release' | 'kubernetes';
  readonly name: string;
  /** Of the version alone, if `isLiteral`. */
  readonly at: Span;
  readonly isLiteral: boolean;
  /** It only repeats the version. */
  readonly isMention?: boolean;
}

export function numbersOf(text: string): string {
  const version = parseVersion(text);
  return version ? formatVersion(version) : '';
}

/** The version with its `v`, and with the build that a distribution adds. */
function patternOf(version: string): RegExp {
  const numbers = numbersOf(version).replaceAll('.', '\\.');
  return new RegExp(String.raw`(?<![\w.])v?${numbers}(?:[+-][a-z]\d[a-z][.\dr]*\d|[+-][a-z]{3}\dr\d+)?(?!\.?\d)`, 'dg');
}

function pinAt(of: Pin['of'], name: string, version: string, written: Span): Pin {
  const { span } = traceToFile(written);
  const [start, end] = patternOf(version).exec(textOf(span))?.indices?.[0] ?? [];
  return start === undefined || end === undefined
    ? { of, name, at: span, isLiteral: false }
    : { of, name, at: span.file.span(span.start + start, span.start + end), isLiteral: true };
}

/** The versions that the cluster's system-upgrade Plans ask for. */
export function plannedVersions(db: Db, cluster: Cluster): (Span & { readonly value: string })[] {
  const { plans = [] } = db.get(clustersWithPlans).find((each) => each.cluster === cluster) ?? {};
  return plans
    .filter(({ installer, version }) => installer === cluster.installer && parseVersion(version.value))
    .map(({ version }) => version);
}

/** Whether the file is the cluster's own, or is applied to it. */
export function belongsTo(db: Db, cluster: Cluster, path: string): boolean {
  return cluster.files.has(path) || db.get(clustersOfFile)(path).includes(cluster);
}

export function belongsToOthers(db: Db, cluster: Cluster, path: string): boolean {
  if (cluster.files.has(path)) return false;
  const homes = db.get(clustersOfFile)(path);
  return db.get(clusters).some(({ files }) => files.has(path)) || (homes.length > 0 && !homes.includes(cluster));
}

/** An application may have the same version by chance, so the line, the one before it or the file's name must name the subject. */
function mentionsOf(db: Db, cluster: Cluster, of: Pin['of'], version: string, subject: RegExp): Pin[] {
  if (parseVersion(version)?.patch === undefined) return [];
  const numbers = numbersOf(version);
  return filesWithRole(db, 'yaml', 'automation', 'terraform', 'template')
    .filter(({ path, text }) => text.includes(numbers) && !reasonToLeave(db, path))
    .filter(({ path }) => belongsTo(db, cluster, path) && !belongsToOthers(db, cluster, path))
    .flatMap((file) => matchesIn(file, patternOf(version)))
    .filter(({ at: { file, start } }) => {
      const { line } = file.position(start);
      return [nameOf(file.path), file.lineText(line), file.lineText(Math.max(line - 1, 1))].some((text) =>
        subject.test(text),
      );
    })
    .map(({ at }) => ({ of, name: '', at, isLiteral: true, isMention: true }));
}

/** Each line that must change with the cluster's versions, once. */
export function pinsOf(db: Db, cluster: Cluster, { installer, coverage, kubernetesSuffix }: Upgrader): Pin[] {
  const { release, kubernetesVersion: version } = cluster;
  const kubernetes = version.known && !version.isDefault ? version : undefined;
  const subject = new RegExp(
    `kubernetes|k8s|kube(?:let|adm|ctl|[-_]?version|-api|-proxy|-sched|-contr)${kubernetesSuffix === undefined ? '' : `|${installer}`}`,
    'i',
  );
  const all = [
    ...(release?.at ? [pinAt('release', coverage.tool, release.version, release.at)] : []),
    ...(kubernetes ? [pinAt('kubernetes', shownName(kubernetes.name), kubernetes.value, kubernetes.at)] : []),
    ...plannedVersions(db, cluster).map((at) => pinAt('kubernetes', "the upgrade Plan's version", at.value, at)),
    ...(release ? mentionsOf(db, cluster, 'release', release.version, new RegExp(installer, 'i')) : []),
    ...(kubernetes ? mentionsOf(db, cluster, 'kubernetes', kubernetes.value, subject) : []),
  ];
  const placeOf = ({ at }: Pin): string => `${at.file.path} ${at.start}`;
  return all.filter((pin, index) => all.findIndex((other) => placeOf(other) === placeOf(pin)) === index);
}
