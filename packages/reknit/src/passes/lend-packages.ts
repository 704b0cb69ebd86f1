// A module resolution hook, so that a plugin or a config file works in a folder where nothing is installed.
import type { ResolveHook } from "node:module";

export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  try {
    return await nextResolve(specifier, context);
  } catch (error) {
    const isOurs = specifier === "reknit" || specifier.startsWith("@reknit/");
    if (!isOurs || (error as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw error;
    return nextResolve(specifier, { ...context, parentURL: import.meta.url });
  }
};
