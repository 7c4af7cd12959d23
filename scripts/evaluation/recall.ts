import type { Severity } from '../../src/index.js';
import { removedBy, scoreCatches } from './catches.js';
import type { Clones } from './clones.js';
import { check } from './product.js';
import type { RealFix } from './samples.js';

const MILDEST_FIRST: readonly Severity[] = ['notice', 'warning', 'error'];

/** How many of the mistakes would a plain check of the commit before the fix have reported? */
export const recall = (clones: Clones, fixes: readonly RealFix[]): boolean =>
  scoreCatches(fixes, {
    'cluster-preflight': (fix) => {
      const finding = removedBy(
        fix,
        (revision) => clones.at(fix.repo, revision, check).findings,
        ({ severity }) => MILDEST_FIRST.indexOf(severity) >= MILDEST_FIRST.indexOf(fix.atLeast ?? 'warning'),
      );
      return finding && `[${finding.rule}] ${finding.message}`;
    },
  });
