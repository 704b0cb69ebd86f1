import type { Suite } from "../../suite.js";
import { kernelTables } from "./kernels.js";

export default {
  title: "Loop rerolling",
  async run(progress) {
    const { totals, each } = await kernelTables(progress);
    return `The \`loop-reroll\` pass runs alone. The results must be the same, and times are the best CPU time of interleaved runs.
[Optimizing for size](#optimizing-for-size) has published modules.

C kernels from \`clang-22\`, timed under wasmtime for every count up to 300. "Ideal" is each kernel as one plain loop, built
with \`-fno-unroll-loops\`, and "taken back" is Reknit's share of the bytes between that and the input. LLVM's reroller
cannot read wasm, so "opt-16" is what \`opt-16 -passes=loop-reroll\` changes in the size of the same IR through \`llc-16\`.
The run time is the geometric mean of each kernel's over the input's.

${totals}

Each kernel at \`-O2\`:

${each}`;
  },
} satisfies Suite;
