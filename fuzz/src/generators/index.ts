import { domains, subscripts } from "./affine/index.js";
import { arithmetic } from "./arithmetic.js";
import { blocks, tiles } from "./blocks/index.js";
import { checkedLoops } from "./branches/checked-loops.js";
import { comparisons } from "./branches/comparisons.js";
import { branches, records } from "./branches/index.js";
import { calls } from "./calls/index.js";
import { counters } from "./counters.js";
import type { Generator } from "./generator.js";
import { graphs } from "./graphs/index.js";
import { hosted } from "./hosted.js";
import { dispatchers, flags } from "./jumps/index.js";
import { lanes } from "./lanes/index.js";
import { likeLanes } from "./like-lanes.js";
import { idioms, nests } from "./nests/index.js";
import { withObjects } from "./objects/graft.js";
import { objects } from "./objects/index.js";
import { operators } from "./operators/index.js";
import { longBlocks, repeats } from "./repeats/index.js";
import { algebra, stores } from "./scalars/index.js";
import { atTopOfMemory } from "./top-of-memory.js";

/** The built-in generators, by name. */
export const generators = {
  nests,
  idioms,
  blocks,
  tiles,
  domains,
  subscripts,
  lanes,
  repeats,
  branches,
  records,
  comparisons,
  "checked-loops": checkedLoops,
  flags,
  dispatchers,
  calls,
  hosted,
  "like-lanes": likeLanes,
  objects,
  "objects-in-idioms": withObjects(idioms),
  "objects-in-lanes": withObjects(lanes),
  "objects-in-repeats": withObjects(repeats),
  "objects-in-checked-loops": withObjects(checkedLoops),
  stores,
  algebra,
  arithmetic,
  counters,
  "long-blocks": longBlocks,
  "top-of-memory": atTopOfMemory([nests, idioms, lanes, repeats, checkedLoops, records, likeLanes, stores]),
  graphs,
  operators,
} satisfies Record<string, Generator>;
