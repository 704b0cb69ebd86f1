import { readFileSync } from "node:fs";
import type { LoadHook, ResolveFnOutput, ResolveHook } from "node:module";

/** A patch fits one built module, so packages load as their modules and not as bundles. */
function unbundled(resolved: ResolveFnOutput): ResolveFnOutput {
  return { ...resolved, url: resolved.url.replace(/\/dist\/bundle\.js$/, "/dist/index.js") };
}

/** `nextResolve` returns a promise under `register`, and its result under `registerHooks`. */
export const resolve: ResolveHook = (specifier, context, nextResolve) => {
  const resolved = nextResolve(specifier, context);
  return resolved instanceof Promise ? resolved.then(unbundled) : unbundled(resolved);
};

export const load: LoadHook = (url, context, nextLoad) => {
  if (url !== process.env.REKNIT_MUTANT) return nextLoad(url, context);
  return { format: "module", source: readFileSync(process.env.REKNIT_MUTANT_SOURCE as string), shortCircuit: true };
};
