// Preloaded into a campaign and its workers: loads the file that REKNIT_MUTANT_SOURCE names in place of REKNIT_MUTANT.
import { register } from "node:module";

register("./swap-source.js", import.meta.url);
