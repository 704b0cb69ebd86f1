import type { Suite } from "../../suite.js";
import { assemblyScriptTable } from "./assemblyscript.js";
import { cTables } from "./c.js";
import { idiomTables } from "./idioms.js";

export default {
  title: "Loop interchange",
  async run(progress) {
    const { summary, byNest } = await cTables(progress);
    return `Nests of linear algebra, statistics, image and stencil code that walk memory in the wrong order, nine inlined into each C
function, with sizes and pointers known only at run time. The figures are speed-ups over the input under wasmtime, from
the best CPU time of interleaved runs. Each build's results and arrays are checked, and a peer's wrong ones are left out.

"Swapped" has the loops reordered in the source. "LLVM" is \`clang-22 -floop-interchange -mllvm -cache-line-size=64\`, and
"Polly" is \`-mllvm -polly\`. "Reordered" counts the nests whose new order really runs, among those where the swap gains 1.3x.
The speed-ups are geometric means over all the nests. With \`-msimd128\`, both Reknit and clang vectorize. The programs are
nearly all nests, so the growth budget is lifted, and their code grows far more than a real module's.

${summary}

Each nest at \`-O2\`:

${byNest}

AssemblyScript from \`asc -O3\`, with its bounds checks. The pass also moves those into its guard, which a swap in the
source does not.

${await assemblyScriptTable(progress)}

${await idiomTables(progress)}`;
  },
} satisfies Suite;
