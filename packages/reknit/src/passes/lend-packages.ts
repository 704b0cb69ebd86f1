// A module resolution hook, so that a plugin or a config file works in a folder where nothing is installed.
import Module, { type ResolveHook } from "node:module";

let isLending = false;

/** From now on, this thread's imports of Reknit's packages fall back to those of the command line. */
export function lendPackages(): void {
  if (isLending) return;
  isLending = true;
  // Node 20 has only `register`, and Node 26 warns about it.
  const { registerHooks } = Module as { registerHooks?: (hooks: { resolve: ResolveHook }) => void };
  if (registerHooks) registerHooks({ resolve });
  else Module.register(import.meta.url);
}

/** `nextResolve` returns a promise under `register`, and its result under `registerHooks`. */
export const resolve: ResolveHook = (specifier, context, nextResolve) => {
  const lend = (error: unknown): ReturnType<ResolveHook> => {
    const isOurs = specifier === "reknit" || specifier.startsWith("@reknit/");
    if (!isOurs || (error as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw error;
    return nextResolve(specifier, { ...context, parentURL: import.meta.url });
  };
  try {
    const resolved = nextResolve(specifier, context);
    return resolved instanceof Promise ? resolved.catch(lend) : resolved;
  } catch (error) {
    return lend(error);
  }
};
