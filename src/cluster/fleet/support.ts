import { parseVersion } from '../../core/version.js';
import { defineInput } from '../../workspace/query.js';

/** The day of an audit, as `YYYY-MM-DD`. Without it, no result depends on the date. */
export const auditDay = defineInput<string | undefined>('day of the audit', undefined);

/**
 * The last day of support for each minor release of Kubernetes 1, from data/releases/eol.yaml and schedule.yaml in
 * https://github.com/kubernetes/website. For a release that is still supported, it is the planned day.
 */
const END_OF_SUPPORT: Readonly<Record<number, string>> = {
  10: '2019-02-13',
  11: '2019-05-01',
  12: '2019-07-08',
  13: '2019-10-15',
  14: '2019-12-11',
  15: '2020-05-06',
  16: '2020-09-02',
  17: '2021-01-13',
  18: '2021-06-18',
  19: '2021-10-28',
  20: '2022-02-28',
  21: '2022-06-28',
  22: '2022-12-08',
  23: '2023-02-28',
  24: '2023-07-28',
  25: '2023-10-28',
  26: '2024-02-28',
  27: '2024-07-16',
  28: '2024-10-22',
  29: '2025-02-28',
  30: '2025-07-15',
  31: '2025-11-11',
  32: '2026-02-28',
  33: '2026-06-28',
  34: '2026-10-27',
  35: '2027-02-28',
  36: '2027-06-28',
  37: '2027-10-28',
};

const MINORS = Object.keys(END_OF_SUPPORT).map(Number);
const NEWEST = Math.max(...MINORS);
export const NEWEST_KUBERNETES = `1.${NEWEST}`;

/** About the time that it takes to plan and roll out an upgrade. */
const SOON_MS = 90 * 24 * 60 * 60 * 1000;

export interface Support {
  readonly release: string;
  readonly ends: string;
  readonly status: 'supported' | 'ending' | 'ended';
  /** Minor releases between it and the newest in the table. */
  readonly behind: number;
}

/** Nothing for a release that the table lacks. */
export function supportOf(kubernetesVersion: string, today: string): Support | undefined {
  const version = parseVersion(kubernetesVersion);
  const ends = version?.major === 1 ? END_OF_SUPPORT[version.minor] : undefined;
  if (!version || ends === undefined) return undefined;
  const left = Date.parse(ends) - Date.parse(today);
  const status = left < 0 ? 'ended' : left <= SOON_MS ? 'ending' : 'supported';
  return { release: `1.${version.minor}`, ends, status, behind: NEWEST - version.minor };
}

export function oldestSupported(today: string): string | undefined {
  const minor = MINORS.find((each) => (END_OF_SUPPORT[each] ?? '') >= today);
  return minor === undefined ? undefined : `1.${minor}`;
}
