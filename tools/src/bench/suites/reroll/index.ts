import type { Suite } from "../../suite.js";
import { kernelTables } from "./kernels.js";
import { moduleTable } from "./modules.js";

export default {
  title: "Loop rerolling",
  async run(progress) {
    const { totals, each } = await kernelTables(progress);
    return `Each part runs the \`loop-reroll\` pass alone, checks that the results are the same, and gives the best CPU time of interleaved runs.

Published modules, which wasm-opt has already been over, run through their own JavaScript on V8's optimizing compiler.
The figures are changes from the input. The profile is of the same run, and keeps hot code unrolled.

${await moduleTable(progress)}

C kernels from \`clang-22\`, timed under wasmtime for every count up to 300. "Ideal" is each kernel as one plain loop, built
with \`-fno-unroll-loops\`, and "taken back" is Reknit's share of the bytes between that and the input. LLVM's reroller
cannot read wasm, so "opt-16" is what \`opt-16 -passes=loop-reroll\` changes in the size of the same IR through \`llc-16\`.
The run time is the geometric mean of each kernel's over the input's.

${totals}

Each kernel at \`-O2\`:

${each}`;
  },
} satisfies Suite;
