import { readFileSync } from "node:fs";
import type { LoadHook, ResolveHook } from "node:module";

/** A patch fits one built module, so packages load as their modules and not as bundles. */
export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  const resolved = await nextResolve(specifier, context);
  return { ...resolved, url: resolved.url.replace(/\/dist\/bundle\.js$/, "/dist/index.js") };
};

export const load: LoadHook = (url, context, nextLoad) => {
  if (url !== process.env.REKNIT_MUTANT) return nextLoad(url, context);
  return { format: "module", source: readFileSync(process.env.REKNIT_MUTANT_SOURCE as string), shortCircuit: true };
};
