import type { MutantList } from "../mutant.js";

// What the rows and the analyses say of objects, as the passes that rely on it would get it wrong.
const inAnalysis = (file: string): string => `../../analysis/dist/effects/${file}.js`;
const references = "../../transform/dist/clean-up/references.js";
const on = (pass: string): string[] => ["--passes", pass, "--generators", "objects"];

export default {
  campaign: on("simplify"),
  mutants: [
    {
      name: "an allocation is pure",
      file: "operators/heap-rows.js",
      find: 'writes: ["allocator"],',
      replace: "",
    },
    {
      name: "a field is another one under another of its struct's types",
      file: inAnalysis("location"),
      find: "a.field === b.field",
      replace: "a.field === b.field && a.type === b.type",
    },
    {
      name: "a call leaves fields as they are",
      file: inAnalysis("location"),
      find: "return effects.writesHeap;",
      replace: "return effects.writesHeap && !effects.mayThrow;",
    },
    {
      name: "no reference is null",
      file: inAnalysis("instruction"),
      find: "&& !value.type.nullable",
      replace: "",
    },
    {
      name: "a mutable field is no state",
      file: inAnalysis("instruction"),
      find: "fieldOf(imm)?.mutable === false",
      replace: "fieldOf(imm) !== undefined",
      campaign: on("chr"),
    },
    {
      name: "a value never has a subtype of its type",
      file: references,
      find: "!isExact && isOnChain(wanted, type)",
      replace: "false",
    },
    {
      name: "a packed field gives back what was stored",
      file: "../../transform/dist/clean-up/accesses.js",
      find: "unpacked(field) !== field.type",
      replace: "false",
    },
    {
      name: "a value stays non-null through a local",
      file: "../../target-wasm/dist/lower/stackify.js",
      find: "counts[top.id] === 1 &&",
      replace: "",
      campaign: on("none"),
    },
  ],
} satisfies MutantList;
