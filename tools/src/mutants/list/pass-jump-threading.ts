import type { MutantList } from "../mutant.js";

const on = (generators: string): string[] => ["--passes", "jump-threading", "--generators", generators];
const dispatchers = on("dispatchers");

export default {
  campaign: on("flags"),
  mutants: [
    {
      name: "the default of a table is taken for one index",
      file: "known/knowledge.js",
      find: "index === cases.length - 1 ? Infinity : index",
      replace: "index",
    },
    {
      name: "a true `or` makes both operands true",
      file: "known/knowledge.js",
      find: '(truth ? "and" : "or")',
      replace: '(truth ? "or" : "and")',
    },
    {
      name: "what an edge taught holds on its siblings too",
      file: "paths/find.js",
      find: "knowledge.forgetSince(mark);",
      replace: "",
    },
    {
      name: "a call leaves globals and memory as they were",
      file: "known/versions.js",
      find: 'return place === "memory" || place.mutable;',
      replace: "return false;",
    },
    {
      name: "a load looks past a store that overlaps it",
      file: "known/expressions.js",
      find: "imm.offset < access.offset + bytes &&",
      replace: "imm.offset === access.offset &&",
    },
    {
      name: "a write on the path itself is overlooked",
      file: "paths/trace.js",
      find: "if (mayWrite(at, place))",
      replace: "if (false)",
      campaign: dispatchers,
    },
    {
      name: "an unfolded select gives its other operand",
      file: "paths/choices.js",
      find: "source.args[side] : truth()",
      replace: "source.args[1 - side] : truth()",
      campaign: dispatchers,
    },
    {
      name: "the likely case takes one index too many",
      file: "likely-case.js",
      find: "cursor.i32(last - first)",
      replace: "cursor.i32(last - first + 1)",
      campaign: dispatchers,
    },
    {
      name: "two side entries' values share a parameter",
      file: "cycles/arguments.js",
      find: "!isSame(slots.get(param.index) ?? arg, arg)",
      replace: "false",
      campaign: dispatchers,
    },
    {
      name: "side entries skip the loop's copy",
      file: "cycles/peel.js",
      find: "!isZero(edge, selector.index)",
      replace: "!isZero(edge, selector.index) && edge.index > 0",
      campaign: dispatchers,
    },
    {
      name: "a fixed result is compared with itself",
      file: "fixed-results.js",
      find: "compute(op, inner.constant, second)",
      replace: "compute(op, inner.constant)",
    },
  ],
} satisfies MutantList;
