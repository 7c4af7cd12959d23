import { UsageError } from '../../core/usage-error.js';

export function isDay(text: unknown): boolean {
  return typeof text === 'string' && /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));
}

/** Today in UTC, unless the environment names another day. */
export function today(): string {
  const given = process.env.CLUSTER_PREFLIGHT_TODAY;
  if (!given) return new Date().toISOString().slice(0, 10);
  if (!isDay(given)) throw new UsageError('CLUSTER_PREFLIGHT_TODAY takes a day, such as 2030-06-01.');
  return given;
}
