const UNIT_SECONDS: Readonly<Record<string, number>> = {
  h: 3600,
  m: 60,
  s: 1,
  ms: 1e-3,
  us: 1e-6,
  µs: 1e-6,
  μs: 1e-6,
  ns: 1e-9,
};
const PART = /(\d{1,20}(?:\.\d{0,20})?|\.\d{1,20})(h|ms|m|s|[uµμ]s|ns)/g;

/** In seconds, as Go's `time.ParseDuration` reads it. */
export function parseDuration(text: string): number | undefined {
  const unsigned = text.replace(/^[-+]/, '');
  if (unsigned === '' || (unsigned !== '0' && unsigned.replace(PART, '') !== '')) return undefined;
  const parts = [...unsigned.matchAll(PART)].map(([, amount, unit = '']) => Number(amount) * (UNIT_SECONDS[unit] ?? 0));
  return parts.reduce((sum, part) => (text.startsWith('-') ? sum - part : sum + part), 0);
}
