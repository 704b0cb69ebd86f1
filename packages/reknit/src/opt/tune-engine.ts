/** Below this, a run is over before anything is compiled. */
const MIN_BYTES = 20_000;
/** From here on, the best code repays the time to compile it. */
const MAX_BYTES = 6_000_000;

/**
 * Node 20's V8 has nothing between baseline code and its slow optimizing compiler, so a run of a few seconds spends
 * most of them waiting for that. Asking it for less gets the code sooner. Later versions have a middle tier.
 */
export function tuneEngine(inputBytes: number): void {
  if (inputBytes < MIN_BYTES || !process.versions.v8.startsWith("11.")) return;
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--semi-space-growth-factor=16");
  if (inputBytes > MAX_BYTES) return;
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=100");
  setFlagsFromString("--no-turbo-loop-peeling");
  setFlagsFromString("--no-use-osr");
}
