import type { Cluster } from '../../cluster/cluster.js';
import type { Finding } from '../../finding/finding.js';
import { defineSubject } from '../../finding/subject.js';
import type { Span } from '../../source/source-file.js';

/** A cluster of the base that the head lacks. */
export const vanishedClusters = defineSubject<{ readonly cluster: Cluster; readonly at: Span }>('vanished clusters');

/** An old error that keeps changed files from being read. */
export const blindSpots = defineSubject<{
  readonly at: Span;
  readonly cause: Finding;
  readonly changed: readonly string[];
}>('blind spots');

/** A file that the base checked, and that the head holds but cannot read or recognise. */
export interface LostFile {
  /** Its path in the base. */
  readonly path: string;
  /** What it was checked as. */
  readonly kind: string;
  /** The first line that the change wrote. */
  readonly at: Span;
  /** Completes "because ...". */
  readonly reason: string;
}

export const lostFiles = defineSubject<LostFile>('lost files');
