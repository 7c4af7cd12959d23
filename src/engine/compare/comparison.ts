import { changes, isHiddenIn, pairing } from '../../cluster/changes.js';
import { isInstalled, type Cluster } from '../../cluster/cluster.js';
import { inventoryOf } from '../../cluster/inventories.js';
import type { Pairing } from '../../cluster/pair.js';
import { compareText } from '../../core/collections.js';
import type { Change } from '../../core/subject.js';
import { hiddenFiles, listedFiles } from '../../repo/listing.js';
import type { Db } from '../../workspace/query.js';
import type { Detection } from '../detection.js';
import type { PlanEntry } from '../report.js';
import { planChange, planEntry, type Planned } from './plan.js';
import type { BlindSpot } from './subjects.js';

/** Two revisions side by side. */
export class Comparison {
  readonly pairing: Pairing;
  private readonly sides: Change<Db>;

  constructor(sides: Change<Db>) {
    this.sides = sides;
    this.pairing = sides.after.get(pairing);
  }

  fileChanged(path: string): boolean {
    return this.sides.before.read(path)?.text !== this.sides.after.read(path)?.text;
  }

  /** Where an error that the base had too keeps a changed file from being read. */
  findBlindSpots(existing: Iterable<Detection>): BlindSpot[] {
    const found: BlindSpot[] = [];
    const told = new Set<ReadonlySet<string>>();
    for (const { finding, source } of existing) {
      const files = this.sides.after.get(hiddenFiles).get(finding.file);
      if (finding.severity !== 'error' || !files || told.has(files)) continue;
      told.add(files);
      const changed = [...files].filter((path) => this.fileChanged(path));
      const at = source.span(
        source.offset(finding),
        source.offset({ line: finding.endLine, column: finding.endColumn }),
      );
      if (changed.length > 0) found.push({ at, cause: finding, changed });
    }
    return found;
  }

  plan(isWanted: (cluster: Cluster) => boolean): PlanEntry[] {
    const { pairs, added, removed } = this.pairing;
    const touched = (...sides: Cluster[]): boolean =>
      sides.some(({ files }) => [...files].some((path) => this.fileChanged(path)));
    const old = (cluster: Cluster): Planned => this.planned(cluster, this.sides.before);
    const current = (cluster: Cluster): Planned => this.planned(cluster, this.sides.after);
    const readable = new Set(this.sides.after.get(changes));
    const entries = [
      ...pairs
        .filter(({ after }) => isWanted(after))
        .flatMap((pair) => {
          const filesChanged = touched(pair.before, pair.after);
          if (readable.has(pair))
            return planChange({ before: old(pair.before), after: current(pair.after) }, filesChanged) ?? [];
          return filesChanged ? [planEntry(current(pair.after), 'unreadable')] : [];
        }),
      ...added
        .filter((cluster) => isWanted(cluster) && !this.isRemnant(cluster))
        .map((cluster) => planEntry(current(cluster), isHiddenIn(this.sides.before, cluster) ? 'unreadable' : 'added')),
      ...removed
        .filter(isWanted)
        .map((cluster) => planEntry(old(cluster), isHiddenIn(this.sides.after, cluster) ? 'unreadable' : 'removed')),
    ];
    return entries.sort((left, right) => compareText(left.path, right.path));
  }

  private planned(cluster: Cluster, side: Db): Planned {
    const inventory = inventoryOf(cluster, side);
    const documents = [...cluster.files]
      .filter(
        (path) => side.get(listedFiles).validated.has(path) && !inventory?.files.has(path) && this.fileChanged(path),
      )
      .flatMap((path) => side.read(path) ?? []);
    return { revision: side, cluster, inventory, documents };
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
}
