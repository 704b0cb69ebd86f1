import { readFileSync } from "node:fs";
import type { LoadHook } from "node:module";

export const load: LoadHook = (url, context, nextLoad) => {
  if (url !== process.env.REKNIT_MUTANT) return nextLoad(url, context);
  return { format: "module", source: readFileSync(process.env.REKNIT_MUTANT_SOURCE as string), shortCircuit: true };
};
