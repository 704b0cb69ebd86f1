// LLVM's own reroller, which works on LLVM's IR and was last shipped long before the clang that makes the inputs.
import { buildWasm } from "../../compilers.js";

/** Without the attributes, flags and shorthand that LLVM 16 does not know. */
function forLlvm16(text: string): string {
  return text
    .replace(/ (captures|range|initializes|memory|nofpclass)\((?:[^()]|\([^()]*\))*\)/g, "")
    .replace(/ (disjoint|samesign|nneg)\b/g, "")
    .replace(/(getelementptr(?: inbounds)?|trunc)(?: nusw| nuw| nsw)+/g, "$1")
    .replace(/^attributes .*| #\d+/gm, "")
    .replace(/(?<=<(\d+) x \w+>.*?)splat \(([^)]*)\)/g, (_, lanes, lane) => `<${Array(Number(lanes)).fill(lane)}>`);
}

/** The C source through `llc-16`, without and with `opt-16 -passes=loop-reroll`. */
export function withLlvmReroll(source: string, flags: readonly string[]): [Uint8Array, Uint8Array] {
  const emit = ["--target=wasm32", "-S", "-emit-llvm", "-DKERNELS_ALONE", "in.c", "-o", "out.wasm"];
  const text = new TextDecoder().decode(buildWasm({ "in.c": source }, ["clang-22", ...flags, ...emit]));
  const files = { "in.ll": forLlvm16(text) };
  const build = (passes: string): Uint8Array =>
    buildWasm(
      files,
      ["opt-16", `-passes=${passes}`, "in.ll", "-o", "in.bc"],
      ["llc-16", "-O2", "-mattr=+simd128,+bulk-memory", "-filetype=obj", "in.bc", "-o", "in.o"],
      ["wasm-ld-22", "--no-entry", "--export-all", "in.o", "-o", "out.wasm"],
    );
  return [build("loop-simplify,lcssa"), build("loop-reroll")];
}
