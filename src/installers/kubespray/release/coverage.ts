import type { Coverage } from '../../../core/release.js';
import coverage from './data/coverage.json' with { type: 'json' };

export const KUBESPRAY: Coverage = coverage.kubespray;
/** The releases whose spray-job image the tables describe. */
export const KUBEAN: Coverage = coverage.kubean;
