import { checkedLoops } from "./branches/checked-loops.js";
import { comparisons } from "./branches/comparisons.js";
import { branches, records } from "./branches/index.js";
import { calls } from "./calls/index.js";
import type { Generator } from "./generator.js";
import { graphs } from "./graphs/index.js";
import { dispatchers, flags } from "./jumps/index.js";
import { nests } from "./nests/index.js";
import { operators } from "./operators/index.js";
import { repeats } from "./repeats/index.js";
import { algebra, stores } from "./scalars/index.js";

/** The built-in generators, by name. */
export const generators = {
  nests,
  repeats,
  branches,
  records,
  comparisons,
  "checked-loops": checkedLoops,
  flags,
  dispatchers,
  calls,
  stores,
  algebra,
  graphs,
  operators,
} satisfies Record<string, Generator>;
