import type { MutantList } from "../mutant.js";

// The pass's proofs are in the analysis package, and its edits in the transform package.
const analysis = (file: string): string => `../../analysis/dist/${file}.js`;
const proof = (file: string): string => analysis(`repeats/${file}`);
const edit = (file: string): string => `../../transform/dist/roll/${file}.js`;

export default {
  campaign: ["--passes", "loop-reroll", "--generators", "repeats", "--checks", "none"],
  mutants: [
    {
      name: "copies need not store the same value",
      file: proof("replay"),
      find: "!this.#agree(anchor.args.slice(skipped), args.slice(skipped))",
      replace: "false",
    },
    {
      name: "copies need not store to the same place",
      file: proof("replay"),
      find: "this.#compareAccess(step, anchor)",
      replace: "undefined",
    },
    {
      name: "loads cross stores although they may trap",
      file: analysis("in-bounds"),
      find: "isAlwaysInBounds(memory, highest + size)",
      replace: "true",
    },
    {
      name: "an offset becomes an addition that wraps",
      file: analysis("in-bounds"),
      find: "floor !== undefined && floor > overrun",
      replace: "floor !== undefined",
    },
    {
      name: "a base is capped with its sign",
      file: proof("memory"),
      find: '"lt_u", base, top',
      replace: '"lt_s", base, top',
    },
    {
      name: "a store through another pointer is taken to miss a load",
      file: proof("memory"),
      find: "if (gap === undefined) break;",
      replace: "if (gap === undefined) { state = previous; continue; }",
    },
    {
      name: "`or` adds whatever the low bits are",
      file: analysis("words/bitwise"),
      find: "if (right >> clear === 0n)",
      replace: "if (right >= 0n)",
    },
    {
      name: "a trip count that is right in one example is taken",
      file: proof("count"),
      find: "!this.#isCount(count)",
      replace: "false",
    },
    {
      name: "a bound that changes in the loop gives a trip count",
      file: proof("count"),
      find: "part.id >= iteration.id",
      replace: "part === iteration",
    },
    {
      name: "a loop that makes no iteration is entered",
      file: proof("count"),
      find: "!routes.some(({ mayBeEmpty }) => mayBeEmpty)",
      replace: "true",
    },
    {
      name: "a value used after the loop is not checked on every path",
      file: proof("outputs"),
      find: "region.extend === undefined && !holds(output, nodes, endings)",
      replace: "false",
    },
    {
      name: "a counter used after the loop is a step ahead",
      file: edit("counters"),
      find: "terms.add(variable.base, step) === base)?.next",
      replace: "terms.add(variable.base, step) === base)?.param",
    },
    {
      name: "the first copy's load is dropped although it may trap",
      file: edit("roll-up"),
      find: "each.op.pure || repeatedLoads.has(each)",
      replace: 'each.op.pure || each.op.category === "load"',
    },
  ],
} satisfies MutantList;
