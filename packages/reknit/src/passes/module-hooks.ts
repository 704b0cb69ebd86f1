// Node's module hooks, so that a plugin or a config file works as it is written: in TypeScript, with `import` in a
// project that has not declared itself a module, and in a folder where nothing is installed.
import { readFileSync, statSync } from "node:fs";
import Module, { createRequire, type LoadHook, type ResolveHook } from "node:module";
import { fileURLToPath } from "node:url";
import { compileFunction } from "node:vm";

let areInstalled = false;

/** The hooks hold for all later imports of this thread. */
export function installModuleHooks(): void {
  if (areInstalled) return;
  areInstalled = true;
  // Node 20 has only `register`, and Node 26 warns about it.
  const { registerHooks } = Module as { registerHooks?: (hooks: { resolve: ResolveHook; load: LoadHook }) => void };
  if (registerHooks) registerHooks({ resolve, load });
  else Module.register(import.meta.url);
}

const isTypeScript = (url: string): boolean => /^file:[^?#]*\.m?ts($|[?#])/.test(url);

/** `nextResolve` returns a promise under `register`, and its result under `registerHooks`. */
export const resolve: ResolveHook = (specifier, context, nextResolve) => {
  const lend = (error: unknown): ReturnType<ResolveHook> => {
    const isOurs = specifier === "reknit" || specifier.startsWith("@reknit/");
    if (!isOurs || (error as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw error;
    return nextResolve(specifier, { ...context, parentURL: import.meta.url });
  };
  try {
    const resolved = nextResolve(sourceOf(specifier, context.parentURL), context);
    return resolved instanceof Promise ? resolved.catch(lend) : resolved;
  } catch (error) {
    return lend(error);
  }
};

/** TypeScript names a file of source by its compiled name, or without an extension. */
function sourceOf(specifier: string, parent: string | undefined): string {
  if (parent === undefined || !isTypeScript(parent) || !specifier.startsWith(".")) return specifier;
  const endings = [".ts", ".js", "/index.ts"];
  const names = [specifier, specifier.replace(/(?<=\.m?)js$/, "ts"), ...endings.map((ending) => specifier + ending)];
  return names.find((name) => statSync(new URL(name, parent), { throwIfNoEntry: false })?.isFile()) ?? specifier;
}

export const load: LoadHook = (url, context, nextLoad) => {
  const isUsersScript = context.format !== "module" && /^file:(?!.*\/node_modules\/).*\.js$/.test(url);
  if (isTypeScript(url) || isUsersScript) {
    const source = readJavaScript(url);
    if (isTypeScript(url) || !isCommonJs(source)) return { format: "module", source, shortCircuit: true };
  }
  return nextLoad(url, context);
};

/** The file without its types. Every line stays where it was, so stack traces need no source map. */
export function readJavaScript(url: string): string {
  const path = fileURLToPath(url);
  const text = readFileSync(path, "utf8");
  if (!isTypeScript(url)) return text;
  const { transform }: typeof import("sucrase") = createRequire(import.meta.url)("sucrase");
  try {
    return transform(text, { transforms: ["typescript"], disableESTransforms: true }).code;
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    throw loc ? new Error(`${message.replace(/ \(\d+:\d+\)$/, "")} at line ${loc.line} of ${path}`) : error;
  }
}

function isCommonJs(source: string): boolean {
  try {
    compileFunction(source);
    return true;
  } catch {
    return false;
  }
}
