import { type MutantList, probe } from "../mutant.js";

export default {
  campaign: probe("clean-up"),
  mutants: [
    {
      name: "an unused division is dropped although it may trap",
      file: "clean-up/dead-code.js",
      find: "!oracle.mayDrop(instruction)",
      replace: '(!oracle.mayDrop(instruction) && !instruction.op.traps.includes("divide-by-zero"))',
    },
    {
      name: "a value is reused where it does not dominate",
      file: "clean-up/sharing.js",
      find: "!this.tree.dominates(earlier.block, value.block)",
      replace: "false",
    },
    {
      name: "0 - x folds to x",
      file: "clean-up/rewrite.js",
      find: "const { swapped, category } = pattern.op;",
      replace: "const { category, swapped = pattern.op.identity === 0 ? pattern.op : undefined } = pattern.op;",
    },
    {
      name: "the opposite of less is greater",
      file: "clean-up/rules/comparisons.js",
      find: "({ name, isFloat, isInteger, negated })",
      replace: "({ name, isFloat, isInteger, swapped: negated })",
    },
    {
      name: "an inlined call tries the caller's handlers first",
      file: "inline.js",
      find: "[...edges, ...handlers]",
      replace: "[...edges.filter((edge) => !edge.isHandler), ...handlers, ...edges.filter((edge) => edge.isHandler)]",
      campaign: ["--passes", "inline"],
    },
    {
      name: "an inlined tail call leaves the caller",
      file: "inline.js",
      find: 'op.name !== "return" && !isTailCall',
      replace: 'op.name !== "return"',
      campaign: ["--passes", "inline"],
    },
    {
      name: "an outlined region takes its first exit whichever it left by",
      file: "outline.js",
      find: "cursor.i32(index)",
      replace: "cursor.i32(0)",
      campaign: probe("outline"),
    },
    {
      name: "an outlined region gets only the arguments that fit in registers",
      file: "outline.js",
      find: "store(cursor, inputGlobals, args.slice(MAX_PARAMS));",
      replace: "",
      campaign: probe("outline"),
    },
    {
      name: "a value used after a versioned loop is not merged",
      file: "version.js",
      find: "repairSsa(fn, escaping)",
      replace: "repairSsa(fn, escaping.slice(1))",
      campaign: probe("version"),
    },
    {
      name: "a guard is computed in 32 bits that can wrap",
      file: "guard.js",
      find: "fits(side) && fits(side.minus(whole))",
      replace: "true",
      campaign: probe("count-trips", "nests,repeats,checked-loops"),
    },
    {
      name: "an unsigned trip count is extended with its sign",
      file: "expand.js",
      find: "this.#convert(this.#bits(atom), type, atom.signed)",
      replace: "this.#convert(this.#bits(atom), type, true)",
      campaign: probe("count-trips", "nests,repeats,checked-loops"),
    },
  ],
} satisfies MutantList;
