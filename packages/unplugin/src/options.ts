import * as v from "valibot";

type Patterns = string | RegExp | readonly (string | RegExp)[];

/** Paths and globs count from the project's folder. */
export interface Options {
  /** The `.wasm` files to optimize, as globs or regular expressions. The default is all, those of packages too. */
  readonly include?: Patterns;
  readonly exclude?: Patterns;
  /** For speed, which is the default; for size at little cost in time; or for size at any cost. */
  readonly preset?: "-O" | "-Os" | "-Oz";
  /** Counts from `reknit profile`. Several are added up. */
  readonly profile?: string | readonly string[];
  /** A config file in place of `reknit.config.js` or `reknit.config.ts`, or false for none. */
  readonly config?: string | false;
  /** Any other flags of `reknit opt`, a word each. */
  readonly flags?: readonly string[];
  /** Where results are kept between builds, or false for nowhere. The default is `node_modules/.cache/reknit`. */
  readonly cache?: string | false;
  /** Whether a module's source map and file of DWARF join the output. The default is whether the bundler writes maps. */
  readonly sourceMap?: boolean;
}

const option = (schema: v.GenericSchema, wanted: string): v.GenericSchema => v.optional(v.message(schema, wanted));
const oneOrMore = (schema: v.GenericSchema): v.GenericSchema => v.union([schema, v.array(schema)]);
const patterns = option(oneOrMore(v.union([v.string(), v.instance(RegExp)])), "globs or regular expressions");
const pathOrFalse = option(v.union([v.string(), v.literal(false)]), "a path or false");

const schemas: Record<keyof Options, v.GenericSchema> = {
  include: patterns,
  exclude: patterns,
  preset: option(v.picklist(["-O", "-Os", "-Oz"]), '"-O", "-Os" or "-Oz"'),
  profile: option(oneOrMore(v.string()), "a path or a list of paths"),
  config: pathOrFalse,
  flags: option(v.array(v.string()), "a list of strings"),
  cache: pathOrFalse,
  sourceMap: option(v.boolean(), "true or false"),
};

/** A misspelt option would otherwise be a build that silently goes without. */
export function checkOptions(options: Options): void {
  const [issue] = v.safeParse(v.strictObject(schemas), options).issues ?? [];
  if (issue === undefined) return;
  const key = issue.path?.[0].key;
  const fault =
    issue.type === "strict_object"
      ? `the options are ${Object.keys(schemas).join(", ")}, not ${issue.received}`
      : `"${key}" must be ${issue.message}`;
  throw new TypeError(`@reknit/unplugin: ${fault}`);
}

/** The flags of `reknit opt` that decide what becomes of a module. */
export function flagsOf({ preset, profile = [], config, flags = [] }: Options): string[] {
  return [
    preset ?? [],
    [profile].flat().map((path) => `--profile=${path}`),
    config === undefined ? [] : config === false ? "--no-config" : `--config=${config}`,
    flags,
  ].flat();
}
