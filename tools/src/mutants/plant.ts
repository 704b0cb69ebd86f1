// Preloaded into a campaign and its workers: loads the file that REKNIT_MUTANT_SOURCE names in place of REKNIT_MUTANT.
import Module from "node:module";
import * as hooks from "./swap-source.js";

// Node 20 has only `register`, and Node 26 warns about it.
const { registerHooks } = Module as { registerHooks?: (given: typeof hooks) => void };
if (registerHooks) registerHooks(hooks);
else Module.register("./swap-source.js", import.meta.url);
