import { existsSync, readFileSync } from "node:fs";
import { resolve as resolvePath } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { PassFactory } from "@reknit/ir-core";
import { Failure, messageOf } from "../failure.js";
import { installModuleHooks, readJavaScript } from "./module-hooks.js";

/** A pass, and the URL of the module that has it as its default export. */
export interface LoadedPlugin {
  readonly url: string;
  readonly factory: PassFactory;
}

export async function loadBuiltIn(specifier: string): Promise<LoadedPlugin> {
  const url = import.meta.resolve(specifier);
  return { url, factory: (await import(url)).default };
}

/** Loads a plugin from a file, or from a package as seen from the current folder. */
export async function loadPlugin(specifier: string): Promise<LoadedPlugin> {
  const url = await locate(specifier);
  const factory = await importDefault(url, `plugin ${specifier}`);
  if (!isPassFactory(factory)) {
    throw new Failure(2, `plugin ${specifier} must have a pass from definePass as its default export`);
  }
  return { url, factory };
}

export function isPassFactory(value: unknown): value is PassFactory {
  return typeof value === "function" && "definition" in value && value().kind === "pass";
}

/** Imports the user's code, under the rules of `module-hooks.ts`. */
export async function importDefault(url: string, subject: string): Promise<unknown> {
  installModuleHooks();
  try {
    return (await import(url)).default;
  } catch (error) {
    throw new Failure(2, `cannot load ${subject}: ${messageOf(error)}${placeOf(error, url)}`);
  }
}

/** The line of the user's file at which loading it failed, if that can be told. */
function placeOf(error: unknown, url: string): string {
  const path = fileURLToPath(url);
  let trace = error instanceof Error ? (error.stack ?? "") : "";
  // Node keeps the place of a module's syntax error to itself, but prints it when asked to check the file.
  if (error instanceof SyntaxError) {
    const { spawnSync } = process.getBuiltinModule("node:child_process");
    const options = { input: readJavaScript(url), encoding: "utf8" } as const;
    trace += spawnSync(process.execPath, ["--check", "--input-type=module"], options).stderr;
  }
  const line = [url, path, "[stdin]"].map((name) => trace.split(`${name}:`)[1]?.match(/^\d+/)?.[0]).find(Boolean);
  return line === undefined ? "" : ` at line ${line}`;
}

async function locate(specifier: string): Promise<string> {
  const path = resolvePath(specifier);
  const { resolve } = await import("import-meta-resolve");
  const manifest = pathToFileURL(resolvePath(path, "package.json"));
  try {
    if (existsSync(manifest)) return locateInFolder(manifest, resolve);
    if (existsSync(path)) return pathToFileURL(path).href;
    const url = resolve(specifier, pathToFileURL(resolvePath("package.json")).href);
    if (existsSync(new URL(url))) return url;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") {
      throw new Failure(2, `cannot load plugin ${specifier}: ${messageOf(error)}`);
    }
  }
  throw new Failure(2, `cannot find plugin ${specifier}: give the path of a file, or install the package here`);
}

/** A package under development needs no build, and cannot be out of date, if its manifest names its `source`. */
function locateInFolder(manifest: URL, resolve: (specifier: string, parent: string) => string): string {
  const { name, source, exports, main = "index.js" } = JSON.parse(readFileSync(manifest, "utf8"));
  if (typeof source === "string" && existsSync(new URL(source, manifest))) return new URL(source, manifest).href;
  return exports === undefined ? new URL(main, manifest).href : resolve(name, manifest.href);
}
