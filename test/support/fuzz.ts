/** fast-check's options: quick and seeded, unless FUZZ_SEED and FUZZ_FACTOR ask for another seed and a longer run. */
export function fuzz(seed, runs) {
  return { seed: Number(process.env.FUZZ_SEED ?? seed), numRuns: runs * Number(process.env.FUZZ_FACTOR ?? 1) };
}
