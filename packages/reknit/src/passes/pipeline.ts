import type { Goal, Pass } from "@reknit/ir-core";
import type { Config } from "../config/config.js";
import { Failure } from "../failure.js";
import { type Preset, presets, type Step } from "./built-in.js";
import { Catalogue, isNone, parseOptionFlags, withOptions } from "./catalogue.js";

/** The flags that choose passes. They are plain data, so a worker can make the same choice. */
export interface PipelineFlags {
  readonly preset?: Preset;
  readonly passes?: readonly string[];
  readonly plugin?: readonly string[];
  readonly option?: readonly string[];
}

export interface Pipeline {
  readonly passes: readonly Pass[];
  /** Absent for a list of passes, each of which runs for its own goal. */
  readonly goal: Goal | undefined;
}

/** Flags win over the config file. A plugin that the list does not place runs after it. */
export async function choosePipeline(flags: PipelineFlags, config: Config): Promise<Pipeline> {
  const catalogue = await Catalogue.load(flags.plugin ?? []);
  const make = (pass: Pass | (() => Pass)): Pass => (typeof pass === "function" ? pass() : pass);
  const configured = [...(config.passes ?? []), ...(config.plugins ?? [])].flatMap((entry) =>
    typeof entry === "string" ? [] : [make(entry)],
  );
  const list = flags.passes ?? (flags.preset === undefined ? config.passes : undefined);
  const preset = list === undefined ? (flags.preset ?? (config.goal === "size" ? "-Os" : "-O")) : undefined;
  const goal = preset === undefined ? (flags.passes === undefined ? config.goal : undefined) : presets[preset].goal;
  const named = async ({ name, options }: Step): Promise<Pass> =>
    configured.find((pass) => pass.name === name) ?? (await catalogue.find(name)).factory(options);

  const isPlugin = (name: string): boolean =>
    catalogue.plugins.has(name) || configured.some((pass) => pass.name === name);
  const passes: Pass[] = [];
  for (const step of preset === undefined ? [] : withPlugins(presets[preset].steps, isPlugin))
    passes.push(await named(step));
  for (const entry of isNone(list) ? [] : (list ?? []))
    passes.push(typeof entry === "string" ? await named({ name: entry }) : make(entry));
  // `none` sets the config's plugins aside, but not those that a flag asks for.
  const plugins = isNone(list) ? [] : (config.plugins ?? []).map(make);
  for (const name of catalogue.plugins.keys()) plugins.push(await named({ name }));
  for (const plugin of plugins) if (!passes.some(({ name }) => name === plugin.name)) passes.push(plugin);

  const options = parseOptionFlags(flags.option ?? []);
  for (const name of options.keys()) {
    if (passes.some((pass) => pass.name === name)) continue;
    await named({ name });
    throw new Failure(2, `--option names ${name}, which is not among the passes of this run`);
  }
  return { goal, passes: passes.map((pass) => withOptions(pass, options.get(pass.name))) };
}

/** A plugin that has a built-in pass's name runs once, in that pass's last place, and with options of its own. */
function withPlugins(steps: readonly Step[], isPlugin: (name: string) => boolean): Step[] {
  return steps.flatMap((step) => {
    const { name } = step;
    return !isPlugin(name) ? step : step === steps.findLast((each) => each.name === name) ? { name } : [];
  });
}
