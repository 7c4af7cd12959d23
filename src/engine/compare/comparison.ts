import { rejectedInventories } from '../../ansible/index.js';
import { changes, clusters, isInstalled, type Cluster } from '../../cluster/cluster.js';
import type { Change, Subject } from '../../finding/subject.js';
import { problems } from '../../formats/problem.js';
import { compareText } from '../../source/collections.js';
import { traceToFile } from '../../source/source-file.js';
import { spanOf } from '../../finding/diagnostic.js';
import type { Analysis } from '../context.js';
import { inventoryOf } from '../effective-inventories.js';
import { Models } from '../models.js';
import type { PlanEntry } from '../report.js';
import type { Detection } from '../run-rules.js';
import { findLostFiles } from './lost-files.js';
import { pairByKey, pairClusters, type Pairing } from './pair.js';
import { planChange, planEntry, type Planned } from './plan.js';
import { blindSpots, lostFiles, vanishedClusters } from './subjects.js';

/** For each file that cannot be read, the files whose faults that hides. */
function hiddenFiles(analysis: Analysis): Map<string, ReadonlySet<string>> {
  const unparsed = analysis
    .all(problems)
    .filter(({ kind }) => kind !== 'heredoc')
    .map(({ at }) => traceToFile(spanOf(at)).span.file.path);
  const rejected = analysis
    .all(rejectedInventories)
    .flatMap(({ files }) => [...files].map((path) => [path, files] as const));
  return new Map([...unparsed.map((path) => [path, new Set([path])] as const), ...rejected]);
}

/** Two revisions side by side. */
export class Comparison {
  readonly pairing: Pairing;
  private readonly sides: Change<Analysis>;
  private readonly hidden: Change<ReadonlyMap<string, ReadonlySet<string>>>;
  private readonly models = new Models();

  constructor(sides: Change<Analysis>) {
    const { before, after } = sides;
    this.sides = sides;
    const hidden = hiddenFiles(after);
    for (const lost of findLostFiles(sides).filter(({ at }) => !hidden.has(at.file.path))) {
      this.models.add(lostFiles, lost);
      hidden.set(lost.path, new Set([lost.path]));
    }
    this.hidden = { before: hiddenFiles(before), after: hidden };
    this.pairing = pairClusters(
      before.all(clusters),
      after.all(clusters),
      new Set(after.declaredClusters.map(({ name }) => name)),
    );
    for (const pair of this.pairing.pairs) if (this.isReadable(pair)) this.models.add(changes, pair);
    for (const cluster of this.pairing.removed.filter((removed) => this.hasVanished(removed))) {
      const { file } = traceToFile(cluster.at).span;
      this.models.add(vanishedClusters, { cluster, at: (after.workspace.read(file.path) ?? file).lineSpan(1) });
    }
  }

  /** The models of the subjects that exist only with a base. */
  all(subject: Subject<unknown>): readonly unknown[] {
    if (!subject.pairs) return this.models.all(subject);
    const { of, identity } = subject.pairs;
    return pairByKey(this.sides.before.all(of), this.sides.after.all(of), identity as (model: unknown) => string);
  }

  fileChanged(path: string): boolean {
    return this.sides.before.workspace.read(path)?.text !== this.sides.after.workspace.read(path)?.text;
  }

  /** Notes where an error that the base had too keeps a changed file from being read. */
  findBlindSpots(existing: Iterable<Detection>): void {
    const told = new Set<ReadonlySet<string>>();
    for (const { finding, source } of existing) {
      const files = this.hidden.after.get(finding.file);
      if (finding.severity !== 'error' || !files || told.has(files)) continue;
      told.add(files);
      const changed = [...files].filter((path) => this.fileChanged(path));
      const at = source.span(
        source.offset(finding),
        source.offset({ line: finding.endLine, column: finding.endColumn }),
      );
      if (changed.length > 0) this.models.add(blindSpots, { at, cause: finding, changed });
    }
  }

  plan(isWanted: (cluster: Cluster) => boolean): PlanEntry[] {
    const { pairs, added, removed } = this.pairing;
    const touched = (...sides: Cluster[]): boolean =>
      sides.some(({ files }) => [...files].some((path) => this.fileChanged(path)));
    const old = (cluster: Cluster): Planned => this.planned(cluster, this.sides.before);
    const current = (cluster: Cluster): Planned => this.planned(cluster, this.sides.after);
    const entries = [
      ...pairs
        .filter(({ after }) => isWanted(after))
        .flatMap((pair) => {
          const filesChanged = touched(pair.before, pair.after);
          if (this.isReadable(pair))
            return planChange({ before: old(pair.before), after: current(pair.after) }, filesChanged) ?? [];
          return filesChanged ? [planEntry(current(pair.after), 'unreadable')] : [];
        }),
      ...added
        .filter((cluster) => isWanted(cluster) && !this.isRemnant(cluster))
        .map((cluster) => planEntry(current(cluster), this.isHidden(cluster, 'before') ? 'unreadable' : 'added')),
      ...removed
        .filter(isWanted)
        .map((cluster) => planEntry(old(cluster), this.isHidden(cluster, 'after') ? 'unreadable' : 'removed')),
    ];
    return entries.sort((left, right) => compareText(left.path, right.path));
  }

  private planned(cluster: Cluster, side: Analysis): Planned {
    const inventory = inventoryOf(cluster, side);
    const documents = [...cluster.files]
      .filter((path) => side.checkedFiles.has(path) && !inventory?.files.has(path) && this.fileChanged(path))
      .flatMap((path) => side.workspace.read(path) ?? []);
    return { cluster, inventory, documents };
  }

  /** Settings without nodes that are still checked have only become part of another cluster. */
  private hasVanished(cluster: Cluster): boolean {
    const isAbsorbed =
      cluster.nodes.length === 0 && this.pairing.added.length > 0 && this.sides.after.checkedFiles.has(cluster.path);
    return isInstalled(cluster) && !isAbsorbed && !this.isHidden(cluster, 'after');
  }

  /** Settings that a cluster's hosts no longer read are no new cluster. */
  private isRemnant({ nodes, path }: Cluster): boolean {
    return (
      nodes.length === 0 &&
      this.pairing.pairs.some(
        ({ before, after }) => before.files.has(path) && !isInstalled(after) && isInstalled(before),
      )
    );
  }

  private isHidden({ files }: Cluster, side: keyof Change<unknown>): boolean {
    return this.hidden[side].size > 0 && [...files].some((path) => this.hidden[side].has(path));
  }

  /** With a file unread, its values would seem to have been removed. */
  private isReadable({ before, after }: Change<Cluster>): boolean {
    return (
      !this.isHidden(before, 'after') &&
      !this.isHidden(after, 'before') &&
      !this.isHidden(before, 'before') &&
      !this.isHidden(after, 'after')
    );
  }
}
