// Miscompiles that Reknit has had. Each patch takes back one fix.
import { type MutantList, probe } from "../mutant.js";

const built = (owner: string, file: string): string => `../../${owner}/dist/${file}.js`;
const inLoops = (file: string): string => built("loops", file);
const inRepeats = (file: string): string => built("analysis", `repeats/${file}`);
const on = (passes: string, generators: string): string[] => ["--passes", passes, "--generators", generators];
const repeats = on("loop-reroll", "repeats");
const lanes = on("loop-vectorize", "lanes");
const checkedLoops = on("chr", "checked-loops");
const domains = on("loop-interchange", "domains");
const subscripts = on("loop-interchange", "subscripts");
const subscriptsInLanes = on("loop-interchange,loop-vectorize", "subscripts");
const allLoopPasses = "loop-interchange,loop-tile,loop-vectorize";
const outlining = on("loop-interchange", "hosted");
const inlining = on("inline", "hosted");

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
    {
      name: "a rolled loop adds a trap where traps never happen",
      file: inRepeats("replay"),
      find: "this.follows(own, [original], previous)",
      replace: "this.mayDrop(own, [original], previous)",
      campaign: repeats,
    },
    {
      name: "a top-tested loop is rolled though a retry enters its first copy",
      file: inRepeats("loop-body"),
      find: "first.join === undefined",
      replace: "first !== header",
      campaign: repeats,
    },
    // Versioning
    {
      name: "a nest's first test reads past a place that is now a variable",
      file: inLoops("version/promote"),
      find: "isLoopOnly: isLate",
      replace: "isLoopOnly: true",
      campaign: subscripts,
    },
    {
      name: "the original resumes from a copy that has lost some of its values",
      file: inLoops("canonicalize/canonicalize"),
      find: "markResumption(speculation)",
      replace: "true",
      and: { find: "takePrefix(speculation, mark)", replace: "takePrefix(speculation, markResumption(speculation))" },
      campaign: lanes,
    },
    {
      name: "a size is tested before its quotient is computed",
      file: inLoops("version/guard"),
      find: "let stage = 0; stage <= parameters.stageOf(own)",
      replace:
        "let stage = (this.#check(conditions.all(sizes), this.facts, expander), 0); stage <= parameters.stageOf(own)",
      campaign: domains,
    },
    {
      name: "rows in memories of two address types are compared",
      file: inLoops("version/commit"),
      find: "mayShareBytes(a.memory, b.memory)",
      replace: "true",
      campaign: subscripts,
    },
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
    // Nests
    {
      name: "the bounds of a wide band overflow",
      file: inLoops("codegen/bounds"),
      find: "conditions.between(fixed, -MAX_FIXED, MAX_FIXED)",
      replace: "conditions.always",
      campaign: domains,
    },
    {
      name: "a bound is checked only where its loop ran",
      file: inLoops("iterations/count"),
      find: "this.#demandEverywhere(conditions.between(last, -limit, limit))",
      replace: "(this.#demand(conditions.between(last, -limit, limit)), true)",
      campaign: domains,
    },
    {
      name: "a table that is walked downwards has only one row",
      file: inLoops("dependence/row-tables"),
      find: "a < 0n ? -a : a",
      replace: "a",
      campaign: subscripts,
    },
    {
      name: "the first value of a forwarded load is never overwritten",
      file: inLoops("model/nest"),
      find: "reference.starts ?? []",
      replace: "[]",
      campaign: subscripts,
    },
    {
      name: "a value is read twice from a shared memory",
      file: inLoops("model/reloads"),
      find: "access.memory.shared",
      replace: "false",
      campaign: subscripts,
    },
    {
      name: "stores cross a read of a shared memory's size",
      file: inLoops("operations"),
      find: "!imm.shared",
      replace: "true",
      campaign: domains,
    },
    // Vectors
    {
      name: "a forwarded load in lanes borrows its origin's bounds",
      file: inLoops("schedule/vectors"),
      find: "isClipped || !isOriginal",
      replace: "isClipped",
      campaign: subscriptsInLanes,
    },
    {
      name: "a row's value is the same in all lanes of a skewed nest",
      file: inLoops("schedule/vectors"),
      find: "indices.shifted(Polynomial.iteration(rows.loops.get(each)))",
      replace: "Polynomial.iteration(rows.loops.get(each))",
      campaign: subscriptsInLanes,
    },
    {
      name: "a lane's load is taken for a narrower one from the same address",
      file: inLoops("codegen/statements"),
      find: "return mayLeave ? made : noted(made, reference, address, around)",
      replace: `{
        // The last reference to reach a location gets all the accesses there.
        const [key, sharers] = [[base.id, offset].join(), (at.sharers ??= new Map())];
        const all = [...(sharers.get(key) ?? []), made];
        sharers.set(key, all);
        around.touches?.splice(0, Infinity, ...around.touches.filter((touch) => !all.includes(touch.access)));
        for (const each of mayLeave ? [] : all) noted(each, reference, address, around);
        return made;
      }`,
      campaign: probe("schedule", "subscripts"),
    },
    {
      name: "two loops in lanes share accumulators of the first one's shape",
      file: inLoops("codegen/statements"),
      find: 'form === "scalar" || fits',
      replace: "true",
      campaign: probe("schedule", "domains"),
    },
    {
      name: "lanes go around lanes",
      file: inLoops("schedule/transforms"),
      find: 'path.at(-1)?.mode === "vector" && isOwn(path)',
      replace: "false",
      campaign: on(allLoopPasses, "subscripts"),
    },
    {
      name: "a uniform value with loose bounds is clamped for ever",
      file: inLoops("codegen/lanes/plain-rules"),
      find: "bounded(min(max(uniform, other.min), other.max), other)",
      replace: "min(max(uniform, other.min), other.max)",
      campaign: lanes,
    },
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
    // The driver, and what plugins and hosts do
    {
      name: "an outlined loop calls WASI, which calls back",
      file: built("analysis", "calls/call-graph"),
      find: "this.#reachingHost.has(node)",
      replace: "false",
      campaign: outlining,
    },
    {
      name: "an outlined loop has a call that a plugin added",
      file: built("driver", "stage-run"),
      find: "this.passes.every(({ optional }) => optional)",
      replace: "true",
      campaign: outlining,
    },
    {
      name: "a loop is outlined before a later stage adds a call to it",
      file: built("driver", "optimization"),
      find: "stage === this.#manager.stages.at(-1)",
      replace: "true",
      and: { find: "for (const result of results) {", replace: "for (const result of results) { run.outline(result);" },
      campaign: outlining,
    },
    {
      name: "a callee is inlined as it was before a plugin changed it",
      file: built("ir-core", "plugin/pass-manager"),
      find: "pass.optional && last?.passes",
      replace: "false && last?.passes",
      campaign: inlining,
    },
    {
      name: "a table's entries are those from before a module pass",
      file: built("ir-core", "module/module"),
      find: "forgetFacts() {",
      replace: "forgetFacts() { return;",
      campaign: inlining,
    },
    {
      name: "a table is trusted though a failed instantiation leaves it empty",
      file: built("analysis", "calls/tables"),
      find: "|| isExposed",
      replace: "",
      campaign: inlining,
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
