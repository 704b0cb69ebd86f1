/** A longer run may repay V8's best code. */
const MAX_BYTES = 4_000_000;

/**
 * On a module of middling size, V8 spends as long compiling Reknit as running it, and most of that on inlined callees.
 * Call this once the code is loaded, since a changed flag voids the engine's caches of compiled code.
 */
export function tuneEngine(inputBytes: number): void {
  if (inputBytes > MAX_BYTES) return;
  process.getBuiltinModule("node:v8").setFlagsFromString("--max-inlined-bytecode-size-cumulative=120");
}
