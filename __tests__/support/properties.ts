/** fast-check parameters: seeded and quick by default. `npm run fuzz` multiplies the runs and picks a new seed. */
export function runs(count: number) {
  const { FUZZ_FACTOR, FUZZ_SEED } = process.env;
  return { numRuns: count * Number(FUZZ_FACTOR ?? 1), seed: Number(FUZZ_SEED ?? 1) };
}
