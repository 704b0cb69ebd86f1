import { type OptionValue, type Pass, printable } from "@reknit/ir-core";
import { Failure } from "../failure.js";
import { builtInPasses } from "./built-in.js";
import { type LoadedPlugin, loadBuiltIn, loadPlugin } from "./load-plugin.js";

/** The passes that a command can name: the built-in ones, and the user's plugins. */
export class Catalogue {
  private constructor(readonly plugins: ReadonlyMap<string, LoadedPlugin>) {}

  static async load(specifiers: readonly string[]): Promise<Catalogue> {
    const plugins = new Map<string, LoadedPlugin>();
    for (const specifier of specifiers) {
      const plugin = await loadPlugin(specifier);
      const { name } = plugin.factory.definition;
      if ((plugins.get(name) ?? plugin).url !== plugin.url) throw new Failure(2, `two plugins are named ${name}`);
      plugins.set(name, plugin);
    }
    return new Catalogue(plugins);
  }

  names(): string[] {
    return [...new Set([...builtInPasses, ...this.plugins.keys()])];
  }

  /** A plugin takes the place of a built-in pass of the same name. */
  async find(name: string): Promise<LoadedPlugin> {
    const found =
      this.plugins.get(name) ?? (builtInPasses.includes(name) ? await loadBuiltIn(`@reknit/pass-${name}`) : undefined);
    if (found !== undefined) return found;
    const known = `The passes are ${this.names().join(", ")}; add others with --plugin`;
    throw new Failure(2, `there is no pass named "${printable(name)}". ${known}`);
  }
}

/** Whether a list from a flag is the one word for an empty list. */
export const isNone = (names: readonly unknown[] | undefined): boolean => names?.length === 1 && names[0] === "none";

/** Option values by pass, still as the user typed them. */
export type OptionFlags = ReadonlyMap<string, Readonly<Record<string, string>>>;

/** Reads flags of the form `PASS.OPTION=VALUE`. An option's words may be joined by hyphens. */
export function parseOptionFlags(flags: readonly string[]): OptionFlags {
  const byPass = new Map<string, Record<string, string>>();
  for (const flag of flags) {
    const [, pass, option, value] = /^([^.=]+)\.([^=]+)=(.*)$/s.exec(flag) ?? [];
    if (pass === undefined) throw new Failure(2, `--option takes PASS.OPTION=VALUE, not "${printable(flag)}"`);
    const name = option.replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase());
    byPass.set(pass, { ...byPass.get(pass), [name]: value });
  }
  return byPass;
}

/** The same pass with options from flags laid over those it has. The pass's own schema judges them. */
export function withOptions(pass: Pass, texts: Readonly<Record<string, string>> = {}): Pass {
  const schema = pass.factory.definition.options;
  const values = Object.entries(texts).map(([name, text]) => [name, convert(schema[name]?.default, text)]);
  return pass.factory({ ...pass.options, ...Object.fromEntries(values) });
}

function convert(example: OptionValue | undefined, text: string): OptionValue {
  if (typeof example === "boolean" && /^(true|false)$/.test(text)) return text === "true";
  return typeof example === "number" && text.trim() !== "" && !Number.isNaN(Number(text)) ? Number(text) : text;
}
