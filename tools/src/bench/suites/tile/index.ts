import type { Suite } from "../../suite.js";
import { compilerTable } from "./compilers.js";
import { type Nest, readNests } from "./nests.js";
import { shareOfPeak } from "./peak.js";
import { sweepTable } from "./sweep.js";

export default {
  title: "Tiling",
  async run(progress) {
    const nests = readNests();
    return `Products, factorizations, triangular updates, statistics, stencils over time and dynamic programming on square matrices. The
input is the scalar binary from \`clang-22 -O3\`, with sizes known only at run time and with sizes fixed. "clang" adds
\`-msimd128\`, and "Polly" adds \`-mllvm -polly\` to that. The figures are speed-ups over the input under wasmtime, from the best
CPU time of interleaved runs, and "Lead" is \`-O --simd\` over the better of the two compilers. All builds must leave the same
bits in their arrays.

${await compilerTable(nests, progress)}

${await shareOfPeak(nests.find(({ name }) => name === "product-f32") as Nest)}

The same nests at every size, with run-time sizes. V8 has its optimizing compiler only. A call at the smallest sizes takes
nanoseconds, so the guard's first test counts. The original loops also get worse registers beside their blocked version, and
any loop's time depends on where its machine code lies. "Input, moved" shows the last alone: it is the input, linked behind a
function that is never called.

${sweepTable(nests, progress)}`;
  },
} satisfies Suite;
