import type { Assumptions } from "@reknit/ir-core";
import type { Config } from "../config/config.js";
import type { CommandFlags, OptFlags } from "./flags.js";

/** The flag that turns each assumption on. The config's setting has the assumption's own name. */
const flagNames: Record<keyof Assumptions, string> = {
  trapsNeverHappen: "--traps-never-happen",
  fastMath: "--fast-math",
  lastPageUnused: "--last-page-unused",
};
const names = Object.keys(flagNames) as (keyof Assumptions)[];

/** Nothing is assumed unless a flag or the config asks for it. */
export function chooseAssumptions(flags: CommandFlags, config: Config): Assumptions {
  const asked = (name: keyof Assumptions): boolean => flags[name] ?? config[name] ?? false;
  return {
    trapsNeverHappen: asked("trapsNeverHappen"),
    fastMath: asked("fastMath"),
    lastPageUnused: asked("lastPageUnused") && !flags.lastPageUsed,
  };
}

/** Each assumption in force, and the setting behind it if no flag asked for it. */
export function describeAssumptions(inForce: Partial<Assumptions>, flags: OptFlags): string[] {
  return names
    .filter((name) => inForce[name])
    .map((name) => (flags[name] ? flagNames[name] : `${flagNames[name]} (the config's ${name})`));
}

/** The flags about assumptions, as they were given. */
export function assumptionArguments(flags: OptFlags): string[] {
  const given = names.filter((name) => flags[name]).map((name) => flagNames[name]);
  return flags.lastPageUsed ? [...given, "--last-page-used"] : given;
}
