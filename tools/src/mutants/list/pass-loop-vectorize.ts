import type { MutantList } from "../mutant.js";

const likeLanes = ["--passes", "loop-vectorize", "--generators", "like-lanes"];

export default {
  campaign: likeLanes,
  mutants: [
    {
      name: "a vector store may trap where its first lanes would have been written",
      file: "straight/legality.js",
      find: "store.time >= move.time",
      replace: "store.time > move.time",
    },
    {
      name: "the check for overlap misses the nearest distance",
      file: "straight/rewrite.js",
      find: "high - low + 1",
      replace: "high - low",
    },
    {
      name: "operands are swapped though the operator does not commute",
      file: "straight/operands.js",
      find: "step > 0 && op.commutative &&",
      replace: "step > 0 &&",
    },
    {
      name: "a right shift is made in lanes as narrow as the store",
      file: "straight/bundles.js",
      find: "!isUniform || width !== full",
      replace: "!isUniform",
    },
    {
      name: "loads of both signs share an extension",
      file: "straight/packing.js",
      find: "(width <= size || load.instruction.op.signedness === signedness)",
      replace: "true",
    },
  ],
} satisfies MutantList;
