// Miscompiles that Reknit has had. Each patch takes back one fix.
import type { MutantList } from "../mutant.js";

const built = (owner: string, file: string): string => `../../${owner}/dist/${file}.js`;
const inLoops = (file: string): string => built("loops", file);
const inRepeats = (file: string): string => built("analysis", `repeats/${file}`);
const on = (passes: string, generators: string): string[] => ["--passes", passes, "--generators", generators];
const repeats = on("loop-reroll", "repeats");
const lanes = on("loop-vectorize", "lanes");
const checkedLoops = on("chr", "checked-loops");

export default {
  campaign: on("loop-interchange", "nests"),
  mutants: [
    // Rerolling
    {
      name: "a misaligned atomic access gets a capped base",
      file: inRepeats("execution"),
      find: "op.atomic ? [written, operand] : unclamped(fn.module, terms, written, operand)",
      replace: "unclamped(fn.module, terms, written, operand)",
      campaign: repeats,
    },
    {
      name: "a path that only a side exit ends gets another's constants",
      file: inRepeats("outputs"),
      find: "onAllPaths.every(({ term }) => term === nodes[0].term)",
      replace: "nodes.every(({ term }) => term === nodes[0].term)",
      campaign: repeats,
    },
    {
      name: "an inner loop without a branch is left open",
      file: built("transform", "roll/body"),
      find: "!fallsThrough",
      replace: "next.target !== cursor.block",
      campaign: repeats,
    },
    // Versioning
    {
      name: "an inner loop stands in for one that inlining has taken apart",
      file: inLoops("version/speculation"),
      find: "header.isRemoved ? forest.roots.length === 1 : loop.contains(header)",
      replace: "forest.roots.length === 1 || loop.contains(header)",
    },
    {
      name: "the original resumes without the promoted values",
      file: inLoops("version/promote"),
      find: "loop.exits.map((exit) => splitEdge(fn, exit))",
      replace:
        "loop.exits.filter(({ instruction }) => instruction.args[0]?.definition !== fn.entry).map((exit) => splitEdge(fn, exit))",
      campaign: lanes,
    },
    {
      name: "a store that wraps is taken to miss a length",
      file: inLoops("version/commit"),
      find: "inBounds.push(...ranges)",
      replace: "0",
      campaign: checkedLoops,
    },
    {
      name: "a loop's guard reads the inside of the loop before it",
      file: inLoops("version/extract"),
      find: "fn.get(loops).loopOf(block)?.contains(header) ?? true",
      replace: "true",
      campaign: checkedLoops,
    },
    {
      name: "the last page is taken to be unused",
      file: built("analysis", "in-bounds"),
      find: "declared === 0n && module.assumptions.lastPageUnused",
      replace: "declared === 0n",
      campaign: on("loop-reroll,simplify", "top-of-memory"),
    },
    // Vectors
    {
      name: "a maximum by comparison is reordered though it may meet both zeros",
      file: inLoops("dependence/reductions"),
      find: "this.fastMath || hasOneZero(rival)",
      replace: "true",
      campaign: lanes,
    },
    {
      name: "a vector is in bounds wherever its clipped access is",
      file: inLoops("schedule/vectors"),
      find: "isClipped || !isOriginal",
      replace: "!isOriginal",
      campaign: lanes,
    },
    {
      name: "a search resumes an inclusive range that has ended",
      file: inLoops("canonicalize/stops"),
      find: "taken !== undefined && taken.target === undefined",
      replace: "false",
      campaign: lanes,
    },
    {
      name: "a choice by a float keeps only that float of a wider value",
      file: inLoops("codegen/lanes/floats"),
      find: "wanted > bits",
      replace: "false",
      campaign: lanes,
    },
    {
      name: "a minimum that no iteration takes quiets a NaN",
      file: inLoops("dependence/reductions"),
      find: "search.maySkip && !fastMath",
      replace: "false",
      campaign: lanes,
    },
    // Elsewhere
    {
      name: "a merged run takes code out of a block with a side entry",
      file: built("pass-chr", "runs/rewrite"),
      find: "block.incoming.every((edge) => behindTest.has(edge.block))",
      replace: "true",
      campaign: checkedLoops,
    },
    {
      name: "a copied reference gets its local's wider type",
      file: built("target-wasm", "lower/place-copies"),
      find: "isRefType(types[target])",
      replace: "false",
      campaign: on("none", "objects"),
    },
    {
      name: "a forwarded function reference needs typed references",
      file: built("transform", "clean-up/accesses"),
      find: 'owner.kind === "global" ? owner.type : unpacked(owner.type.fields[owner.field])',
      replace: 'owner.kind === "global" ? value.type : unpacked(owner.type.fields[owner.field])',
      campaign: on("simplify", "stores"),
    },
    {
      name: "legacy exceptions come with a type for exnref",
      file: built("target-wasm", "module/leftover-types"),
      find: "module.types.filter(isPlainWithExnref)",
      replace: "[]",
      campaign: on("none", "graphs"),
    },
  ],
} satisfies MutantList;
