import type { Goal, OptionValue } from "@reknit/ir-core";

/** The passes that ship with the command line. Each is in the package `@reknit/pass-NAME`. */
export const builtInPasses: readonly string[] = [
  "inline",
  "jump-threading",
  "simplify",
  "loop-interchange",
  "loop-tile",
  "loop-vectorize",
  "chr",
  "loop-reroll",
];

export type Preset = "-O" | "-Os" | "-Oz";

export interface Step {
  readonly name: string;
  readonly options?: Readonly<Record<string, OptionValue>>;
}

export const presets: Readonly<Record<Preset, { readonly goal: Goal; readonly steps: readonly Step[] }>> = {
  "-O": {
    goal: "speed",
    steps: [
      // Inlining shows jumps their targets, and threading shows the loops behind a dispatcher.
      { name: "inline" },
      { name: "jump-threading" },
      { name: "simplify" },
      // Neighbouring loop passes share each nest's model and guard.
      { name: "loop-interchange" },
      { name: "loop-tile" },
      { name: "loop-vectorize" },
      { name: "chr" },
      // Code that one profile never ran may be hot for another input.
      { name: "loop-reroll", options: { maxSlowdown: 100, effort: 20 } },
    ],
  },
  "-Os": { goal: "size", steps: [{ name: "simplify" }, { name: "loop-reroll", options: { maxSlowdown: 40 } }] },
  "-Oz": { goal: "size", steps: [{ name: "simplify" }, { name: "loop-reroll" }] },
};
