import type { MutantList } from "../mutant.js";

const on = (generators: string): string[] => ["--passes", "chr", "--generators", generators];
const [comparisons, records, loops] = [on("comparisons"), on("records"), on("checked-loops")];

export default {
  campaign: on("branches"),
  mutants: [
    {
      name: "what may trap is computed early",
      file: "runs/lookahead.js",
      find: "earlier === undefined && !isSafe",
      replace: "false",
    },
    {
      name: "a load is made early without its test for the end of a page",
      file: "runs/lookahead.js",
      find: "needs.push(test);",
      replace: "",
      campaign: records,
    },
    {
      name: "a load moves above a store that may change it",
      file: "runs/lookahead.js",
      find: "!areApart(store.access, access)",
      replace: "false",
      campaign: records,
    },
    {
      name: "a global is read early although it is written in between",
      file: "runs/lookahead.js",
      find: "this.#others.clobbers(read)",
      replace: "false",
      campaign: records,
    },
    {
      name: "a decided select takes its other operand",
      file: "runs/rewrite.js",
      find: "way === 0 ? 1 : 0",
      replace: "way === 0 ? 0 : 1",
    },
    {
      name: "a merge is taken to have the value of its first edge",
      file: "runs/lookahead.js",
      find: "entries.every((edge) => edge.args[param.index] === arg)",
      replace: "true",
    },
    {
      name: "the merged range check wraps",
      file: "runs/merge.js",
      find: "first.offset === last.offset && sides.every(({ spread }) => spread === 0n)",
      replace: "sides.every(({ spread }) => spread === 0n)",
      campaign: comparisons,
    },
    {
      name: "the merged range check is off by one",
      file: "runs/merge.js",
      find: "(fact.isStrict ? 1n : 0n)",
      replace: "0n",
      campaign: comparisons,
    },
    {
      name: "bits shifted in by a signed shift are taken to be zero",
      file: "runs/facts.js",
      find: 'operation === "shr_u"',
      replace: 'operation === "shr_u" || operation === "shr_s"',
      campaign: comparisons,
    },
    {
      name: "a table's set of cases is tested modulo 32",
      file: "runs/facts.js",
      find: 'table.apply("lt_u", index, 32n)',
      replace: "1n",
      campaign: comparisons,
    },
    {
      name: "the values that a number must not have are looked up from the wrong end",
      file: "runs/merge.js",
      find: "leftOut(hole) - first",
      replace: "leftOut(hole) - leftOut(near[0])",
      campaign: comparisons,
    },
    {
      name: "a shadow stack write is dropped although a trap may show it",
      file: "loops/overwritten.js",
      find: "pending.clear();",
      replace: "continue;",
      campaign: loops,
    },
  ],
} satisfies MutantList;
