import type { Severity } from '../core/finding.js';
import type { Change } from '../core/subject.js';
import type { Cluster } from './cluster.js';

/** A repository cannot prove that the base was ever deployed; its owner can say so. Dropping `live` in the same change does not help. */
export function dangerOf({ before, after }: Change<Cluster>): Severity {
  return before.live || after.live ? 'error' : 'warning';
}
