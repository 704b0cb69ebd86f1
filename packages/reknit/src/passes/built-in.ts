import type { Goal } from "@reknit/ir-core";

/** The passes that ship with the command line, in the order that a preset runs them. */
export const builtInPasses: readonly { name: string; specifier: string; presets: readonly Goal[] }[] = [
  { name: "inline", specifier: "@reknit/pass-inline", presets: ["speed"] },
  { name: "jump-threading", specifier: "@reknit/pass-jump-threading", presets: ["speed"] },
  { name: "simplify", specifier: "@reknit/pass-simplify", presets: ["speed", "size"] },
  { name: "loop-interchange", specifier: "@reknit/pass-loop-interchange", presets: ["speed"] },
  { name: "chr", specifier: "@reknit/pass-chr", presets: ["speed"] },
  { name: "loop-reroll", specifier: "@reknit/pass-loop-reroll", presets: ["speed", "size"] },
];
