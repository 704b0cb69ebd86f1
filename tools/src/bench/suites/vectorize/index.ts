import type { Suite } from "../../suite.js";
import { loopTables } from "./loops.js";

export default { title: "Vectorizing", run: loopTables } satisfies Suite;
