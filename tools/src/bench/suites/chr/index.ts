import type { Suite } from "../../suite.js";
import { kernelTable } from "./kernels.js";
import { moduleTable } from "./modules.js";
import { programTable } from "./programs.js";

export default {
  title: "Control height reduction",
  async run(progress) {
    return `Each part checks that the results are the same, and gives the CPU time of interleaved runs: the best, or for
published modules the median ratio.

C kernels with biased branches, from \`clang-22 -O2\`, after \`--passes chr\` with a profile of the same run. The figures are
speed-ups over the input under wasmtime, which follows branch hints.

${await kernelTable(progress)}

AssemblyScript programs from \`asc -O3\`, after interchange and chr with no profile, under wasmtime. Each must also trap in the same
state when an index is out of range. "Unchecked" is the build with \`--uncheckedBehavior always\`, and "won back" is
Reknit's share of the time between the two builds; it is left out where they are within 5%.
It can pass 100% because the pass also inlines accessors and loads each array's pointer only once.

${await programTable(progress)}

Published modules, instrumented, run through their own JavaScript, and given to \`chr\` with that profile. They are timed on
another input, on V8 with its optimizing compiler only, and the figures are changes from the published module.

${await moduleTable(progress)}`;
  },
} satisfies Suite;
