import { type FunctionHandle, InputError, type Module, printable } from "@reknit/ir-core";

/**
 * Which functions passes may change. A pattern is an index, a range such as `3-7`, or a name or export in which `*`
 * stands for any text and `?` for one character, or several of those with commas between. One that matches no function is surely a mistake.
 */
export function selectFunctions(
  modules: readonly Module[],
  { only, skip = [] }: { readonly only?: readonly string[]; readonly skip?: readonly string[] },
): (handle: FunctionHandle) => boolean {
  const wanted = only === undefined ? undefined : matching(modules, only, "only");
  const unwanted = matching(modules, skip, "skip");
  return (handle) => (wanted?.has(handle) ?? true) && !unwanted.has(handle);
}

function matching(modules: readonly Module[], patterns: readonly string[], option: string): Set<FunctionHandle> {
  if (!Array.isArray(patterns)) throw new InputError(`${option} must be a list of patterns`);
  const defined = (pattern: string): FunctionHandle[] => {
    const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(pattern) ?? [];
    const found = modules.flatMap((module) =>
      first === undefined ? named(module, pattern) : module.functions.slice(Number(first), Number(last) + 1),
    );
    if (found.some((handle) => handle.import === undefined)) return found;
    // A C++ name may hold commas itself, so the whole was tried first.
    if (pattern.includes(",")) return pattern.split(",").flatMap((part) => defined(part.trim()));
    throw new InputError(`"${printable(pattern)}", given for ${option}, matches no function that the module defines`);
  };
  return new Set(patterns.map(String).flatMap(defined));
}

function named({ functions, exports }: Module, pattern: string): FunctionHandle[] {
  const source = pattern.replace(/\*+|[$()+.?[\\\]^{|}]/g, (sign) =>
    sign[0] === "*" ? ".*" : sign === "?" ? "." : `\\${sign}`,
  );
  const expression = new RegExp(`^${source}$`, "su");
  const exported = exports.flatMap(({ name, entity }) =>
    entity.kind === "function" && expression.test(name) ? entity : [],
  );
  return [...functions.filter(({ name }) => name !== undefined && expression.test(name)), ...exported];
}
