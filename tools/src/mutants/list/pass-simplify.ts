import type { MutantList } from "../mutant.js";

// The pass only decides whether to keep the clean-up's work, so its bugs are planted in the packages below it.
const inTransform = (file: string): string => `../../transform/dist/clean-up/${file}.js`;
const inAnalysis = (file: string): string => `../../analysis/dist/${file}.js`;
const algebra = ["--passes", "simplify", "--generators", "algebra"];

export default {
  campaign: ["--passes", "simplify", "--generators", "stores"],
  mutants: [
    {
      name: "accesses from different bases never overlap",
      file: inAnalysis("effects/location"),
      find: "this.base !== other.base ||",
      replace: "this.base === other.base &&",
    },
    {
      name: "a store overlaps only what starts where it does",
      file: inAnalysis("effects/location"),
      find: "(start < other.start + other.size && other.start < start + this.size)",
      replace: "start === other.start",
    },
    {
      name: "a narrow store covers a wide location",
      file: inAnalysis("effects/location"),
      find: "&& other.start + other.size <= start + this.size",
      replace: "&& other.start < start + this.size",
    },
    {
      name: "a store is dead although a division after it may trap",
      file: inTransform("dead-stores"),
      find: "|| (effects.mayTrap && !trapsNeverHappen)",
      replace: "",
    },
    {
      name: "a store is dead although an access after it may trap",
      file: inTransform("dead-stores"),
      find: "if (!isSafe) return NONE;",
      replace: "",
    },
    {
      name: "a store is dead if one way out of a branch overwrites it",
      file: inTransform("dead-stores"),
      find: "index < outgoing.length && common.length > 0",
      replace: "false",
    },
    {
      name: "a constant moves into an offset although the sum may wrap",
      file: inTransform("accesses"),
      find: "!this.facts.hasRoom(imm.memory, sum.args[1 - side], amount)",
      replace: "false",
    },
    {
      name: "a load is forwarded although its offset may trap where the sum wrapped",
      file: inTransform("accesses"),
      find: "cannotWrap ? entry : undefined",
      replace: "entry",
    },
    {
      name: "a call with a handler leaves memory as it was",
      file: inTransform("accesses"),
      find: "if (this.#contents.length === 0) return undefined;",
      replace: "if (this.#contents.length === 0 || instruction.isTerminator) return undefined;",
    },
    {
      name: "what is known before a loop holds in it",
      file: inTransform("accesses"),
      find: "if (!isLost(first))",
      replace: "if (true)",
    },
    {
      name: "a narrow load gives the whole value that was stored",
      file: inTransform("accesses"),
      find: "if (bits < 32 && !fits) {",
      replace: "if (false) {",
    },
    {
      name: "a back edge that knows nothing passes a carried value on",
      file: inTransform("carried"),
      find: "latest(contentsAfter(edge.block), location)",
      replace: "latest(contentsAfter(edge.block), location) ?? entry",
    },
    {
      name: "a load that may trap leaves a loop that may not run",
      file: inTransform("hoist"),
      find: "(isSafe || !oracle.conflict(before, effects))",
      replace: "true",
    },
    {
      name: "both halves of a false `and` are false",
      file: inTransform("path-facts"),
      find: 'op.operation === (truth ? "and" : "or")',
      replace: 'op.operation === "and"',
      campaign: algebra,
    },
    {
      name: "a branch's facts outlast its arm",
      file: inTransform("fold"),
      find: "this.#facts.forgetSince(next);",
      replace: "",
      campaign: algebra,
    },
    {
      name: "a parameter's range ignores the back edge",
      file: inTransform("fold"),
      find: "this.#isVisited[incoming[at].block.id] === 0",
      replace: "false",
      campaign: algebra,
    },
    {
      name: "a sum never wraps below zero",
      file: inAnalysis("ranges/transfer"),
      find: "least >= 0 && most",
      replace: "most",
      campaign: algebra,
    },
    {
      name: "at most is taken for less",
      file: inAnalysis("ranges/orderings"),
      find: "set & EQUAL ? 0 : 1",
      replace: "1",
      campaign: algebra,
    },
    {
      name: "a rule applies unless its condition is known to fail",
      file: inTransform("rewrite"),
      find: "this.#range(condition)?.truth !== true",
      replace: "this.#range(condition)?.truth === false",
      campaign: algebra,
    },
  ],
} satisfies MutantList;
