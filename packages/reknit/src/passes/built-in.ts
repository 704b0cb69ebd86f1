import type { Goal, OptionValue } from "@reknit/ir-core";

export type Preset = "-O" | "-Os" | "-Oz";

export const goals: Readonly<Record<Preset, Goal>> = { "-O": "speed", "-Os": "size", "-Oz": "size" };

interface BuiltInPass {
  readonly name: string;
  readonly specifier: string;
  /** The presets that run it, each with the options that it sets. */
  readonly presets: Readonly<Partial<Record<Preset, Readonly<Record<string, OptionValue>>>>>;
}

/**
 * The passes that ship with the command line, in the order that a preset runs them. Inlining shows jumps their
 * targets, threading shows the loops, and the loop passes want both cleaned up.
 */
export const builtInPasses: readonly BuiltInPass[] = [
  { name: "inline", specifier: "@reknit/pass-inline", presets: { "-O": {} } },
  { name: "jump-threading", specifier: "@reknit/pass-jump-threading", presets: { "-O": {} } },
  { name: "simplify", specifier: "@reknit/pass-simplify", presets: { "-O": {}, "-Os": {}, "-Oz": {} } },
  { name: "loop-interchange", specifier: "@reknit/pass-loop-interchange", presets: { "-O": {} } },
  { name: "chr", specifier: "@reknit/pass-chr", presets: { "-O": {} } },
  {
    name: "loop-reroll",
    specifier: "@reknit/pass-loop-reroll",
    // Code that one profile never ran may be hot for another input.
    presets: { "-O": { maxSlowdown: 100, effort: 20 }, "-Os": { maxSlowdown: 40 }, "-Oz": {} },
  },
];
