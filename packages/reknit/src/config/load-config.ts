import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Failure } from "../failure.js";
import { importDefault, isPassFactory } from "../passes/load-plugin.js";
import type { Config } from "./config.js";

const DEFAULT_FILES = ["reknit.config.js", "reknit.config.mjs"];

interface Rule {
  readonly wanted: string;
  accepts(value: unknown): boolean;
}

const hasKind = (value: unknown, kind: string): boolean => (value as { kind?: unknown } | undefined)?.kind === kind;
const isPass = (value: unknown): boolean => isPassFactory(value) || hasKind(value, "pass");
const flag: Rule = { wanted: "true or false", accepts: (value) => typeof value === "boolean" };
const patterns: Rule = {
  wanted: "a list of function names, patterns or indices",
  accepts: (value) => Array.isArray(value) && value.every((each) => typeof each === "string" || Number.isInteger(each)),
};
const oneOf = (...choices: string[]): Rule => ({
  wanted: choices.map((choice) => `"${choice}"`).join(" or "),
  accepts: (value) => choices.includes(value as string),
});

const rules: Record<keyof Config, Rule> = {
  passes: {
    wanted: "a list of passes and names of passes",
    accepts: (value) => Array.isArray(value) && value.every((entry) => typeof entry === "string" || isPass(entry)),
  },
  plugins: { wanted: "a list of imported passes", accepts: (value) => Array.isArray(value) && value.every(isPass) },
  target: { wanted: "a target with its options chosen", accepts: (value) => hasKind(value, "target") },
  goal: oneOf("speed", "size"),
  exceptions: oneOf("legacy", "exnref"),
  maxGrowth: { wanted: "a percentage of at least 0", accepts: (value) => typeof value === "number" && value >= 0 },
  only: patterns,
  skip: patterns,
  rewriteAll: flag,
  simd: flag,
  keepDebug: flag,
  stripDebug: flag,
  trapsNeverHappen: flag,
  fastMath: flag,
  lastPageUnused: flag,
};

/** The named file, or the current folder's if it has one. `false` asks for none. */
export function findConfig(choice: string | false | undefined): string | undefined {
  return choice === false ? undefined : (choice ?? DEFAULT_FILES.find((file) => existsSync(file)));
}

export async function loadConfig(choice: string | false | undefined): Promise<Config> {
  const path = findConfig(choice);
  if (path === undefined) return {};
  if (!existsSync(path)) throw new Failure(2, `cannot read ${path}: no such file`);
  const config = await importDefault(pathToFileURL(path).href, path);
  if (typeof config !== "object" || config === null || Array.isArray(config)) {
    throw new Failure(2, `${path} must end with \`export default defineConfig({ … })\``);
  }
  for (const [key, value] of Object.entries(config)) {
    if (!Object.hasOwn(rules, key)) {
      throw new Failure(2, `${path}: there is no setting "${key}"; the settings are ${Object.keys(rules).join(", ")}`);
    }
    const rule = rules[key as keyof Config];
    if (value !== undefined && !rule.accepts(value)) throw new Failure(2, `${path}: "${key}" must be ${rule.wanted}`);
  }
  return config;
}
