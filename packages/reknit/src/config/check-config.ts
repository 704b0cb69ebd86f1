import * as v from "valibot";
import { Failure } from "../failure.js";
import { isPassFactory } from "../passes/load-plugin.js";
import type { Config } from "./config.js";

const ofKind = (kind: string): v.GenericSchema => v.object({ kind: v.literal(kind) });
const pass = v.union([v.custom(isPassFactory), ofKind("pass")]);

const setting = (schema: v.GenericSchema, wanted: string): v.GenericSchema => v.optional(v.message(schema, wanted));
const oneOf = (...choices: string[]): v.GenericSchema =>
  setting(v.picklist(choices), choices.map((choice) => `"${choice}"`).join(" or "));
const flag = setting(v.boolean(), "true or false");
const patterns = setting(
  v.array(v.union([v.string(), v.pipe(v.number(), v.integer())])),
  "a list of function names, patterns or indices",
);

const settings: Record<keyof Config, v.GenericSchema> = {
  passes: setting(v.array(v.union([v.string(), pass])), "a list of passes and names of passes"),
  plugins: setting(v.array(pass), "a list of imported passes"),
  target: setting(ofKind("target"), "a target with its options chosen"),
  goal: oneOf("speed", "size"),
  exceptions: oneOf("legacy", "exnref"),
  maxGrowth: setting(v.pipe(v.number(), v.minValue(0)), "a percentage of at least 0"),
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

/** Judges the default export of the file at `path`. */
export function checkConfig(path: string, config: unknown): Config {
  const [issue] = v.safeParse(v.strictObject(settings), config).issues ?? [];
  const key = issue?.path?.[0].key;
  if (Array.isArray(config) || (issue !== undefined && key === undefined)) {
    throw new Failure(2, `${path} must end with \`export default defineConfig({ … })\``);
  }
  if (issue === undefined) return config as Config;
  const fault =
    issue.type === "strict_object"
      ? `there is no setting "${key}"; the settings are ${Object.keys(settings).join(", ")}`
      : `"${key}" must be ${issue.message}`;
  throw new Failure(2, `${path}: ${fault}`);
}
