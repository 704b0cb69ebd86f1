import type { MutantList } from "../mutant.js";

export default {
  campaign: ["--passes", "none"],
  mutants: [
    {
      name: "a load is stacked past a store",
      file: "lower/stackify.js",
      find: "if (instruction.op.pure) return true;",
      replace: 'if (instruction.op.pure || instruction.op.reads.includes("memory")) return true;',
    },
    {
      name: "a division is stacked past a call",
      file: "lower/stackify.js",
      find: "!this.oracle.maySwap(instruction, other)",
      replace:
        '!(other.op.calls && instruction.op.traps.includes("divide-by-zero")) && !this.oracle.maySwap(instruction, other)',
    },
    {
      name: "a branch out of a try_table has the wrong depth",
      file: "lower/emit.js",
      find: "writer.out.u32(this.labelFor(to));",
      replace: "writer.out.u32(Math.min(this.depth, this.labelFor(to) + 1));",
    },
    {
      name: "a br_table has the wrong depth",
      file: "lower/emit.js",
      find: "cases.map((index) => this.labelFor(jumps[index].to))",
      replace: "cases.map((index) => Math.min(2, this.labelFor(jumps[index].to)))",
    },
    {
      name: "a br_table drops a case that differs from its default",
      file: "lower/emit.js",
      find: "labels[labels.length - 2] === labels[labels.length - 1]",
      replace: "labels[0] === labels[labels.length - 1]",
    },
    {
      name: "delegate does not close its scope",
      file: "lower/emit.js",
      find: "this.depth--; this.writer.indexed(opcodes.delegate, this.labelOf(landing && this.slotOf(landing).label));",
      replace:
        "this.writer.indexed(opcodes.delegate, this.labelOf(landing && this.slotOf(landing).label)); this.depth--;",
    },
    {
      name: "a call inside another's try goes to that handler",
      file: "lower/emit.js",
      find: "handlers[0]?.to === this.catchers.at(-1)",
      replace: "handlers.length === 0 || handlers[0].to === this.catchers.at(-1)",
    },
    {
      name: "a rethrow takes any one of its handlers' exceptions",
      file: "lower/legacy-exceptions.js",
      find: "landings.size !== 1",
      replace: "landings.size === 0",
    },
    {
      name: "calls with the same number of handlers share them",
      file: "lower/build-graph.js",
      find: "to === this.landings.get(landingKey(edge)) &&",
      replace: "",
    },
    {
      name: "a value that a handler reads is set after the call",
      file: "lower/stackify.js",
      find: "this.hasHandlers && this.uses.counts[variable] > 1",
      replace: "false",
    },
    {
      name: "a float comparison is inverted despite NaN",
      file: "lower/emit.js",
      find: ": op.negated;",
      replace: ': op.negated ?? operators[op.type + { lt: ".ge", ge: ".lt", gt: ".le", le: ".gt" }[op.operation]];',
    },
    {
      name: "block parameters are copied one after another",
      file: "lower/write-copies.js",
      find: "function parallelCopy(moves) {",
      replace: "function parallelCopy(moves) { return oneByOne(moves);",
    },
    {
      name: "a copy for one edge clobbers what the other needs",
      file: "lower/write-copies.js",
      find: "!live.ranges.overlapsRange(target, start, start + 1)",
      replace: "true",
    },
    {
      name: "a dispatcher is not told where a jump from inside goes",
      file: "lower/make-reducible.js",
      find: "this.route(jumps, dispatcher);",
      replace: "for (const jump of jumps) { this.indexOf(target, dispatcher); redirect(jump, dispatcher); }",
    },
    {
      name: "a local is taken to be zero still, in a loop",
      file: "lower/place-copies.js",
      find: "demand.isZero && this.extend(free, demand, jump, free.node, AT_START)",
      replace: "demand.isZero && (this.extend(free, demand, jump, free.node, AT_START) || demand.jumps.length === 1)",
    },
    {
      name: "a local that a handler reads is reused between two calls",
      file: "lower/live-ranges.js",
      find: "this.at(from, this.lastSites[from.id]) + 1",
      replace: "this.at(from, this.firstSites[from.id]) + 1",
    },
    {
      name: "two traps of different kinds change places",
      file: "lower/stackify.js",
      find: "!this.oracle.maySwap(instruction, other)",
      replace:
        "!(other.results.length > 0 && !other.op.calls && other.op.writes.length === 0 && instruction.op.writes.length === 0) && !this.oracle.maySwap(instruction, other)",
    },
  ],
} satisfies MutantList;
