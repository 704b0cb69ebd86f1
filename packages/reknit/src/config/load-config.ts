import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Failure } from "../failure.js";
import { importDefault } from "../passes/load-plugin.js";
import type { Config } from "./config.js";

const DEFAULT_FILES = ["js", "mjs", "ts", "mts"].map((extension) => `reknit.config.${extension}`);

/** The named file, or the current folder's if it has one. `false` asks for none. */
export function findConfig(choice: string | false | undefined): string | undefined {
  return choice === false ? undefined : (choice ?? DEFAULT_FILES.find((file) => existsSync(file)));
}

export async function loadConfig(choice: string | false | undefined): Promise<Config> {
  const path = findConfig(choice);
  if (path === undefined) return {};
  if (!existsSync(path)) throw new Failure(2, `cannot read ${path}: no such file`);
  const { checkConfig } = await import("./check-config.js");
  return checkConfig(path, await importDefault(pathToFileURL(path).href, path));
}
