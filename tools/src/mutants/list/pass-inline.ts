import type { MutantList } from "../mutant.js";

export default {
  campaign: ["--passes", "inline"],
  mutants: [
    {
      name: "a store may come before the call starts over",
      file: "hot-part.js",
      find: 'state === "global"',
      replace: 'state === "global" || state === "memory"',
    },
    {
      name: "a call may come before the call starts over",
      file: "hot-part.js",
      find: "return !(op.calls || op.throws || op.atomic) &&",
      replace: "return op.calls || !(op.throws || op.atomic) &&",
    },
    {
      name: "a join after a store is repeatable again",
      file: "hot-part.js",
      find: "spoiled.add(target);",
      replace: "if (target.incoming.length === 1) spoiled.add(target);",
    },
    {
      name: "globals keep what the abandoned copy wrote",
      file: "hot-part.js",
      find: "for (const global of written)",
      replace: "for (const global of [])",
    },
    {
      name: "only the first global is taken back",
      file: "hot-part.js",
      find: "for (const global of written)",
      replace: "for (const global of [...written].slice(0, 1))",
    },
    {
      name: "a global's old value is read too late",
      file: "hot-part.js",
      find: "fn.before(fn.entry.first)",
      replace: "fn.before(fn.entry.terminator)",
    },
    {
      name: "a constant goes to the wrong parameter",
      file: "variant.js",
      find: "fn.entry.params[index]",
      replace: "fn.entry.params[0]",
    },
    {
      name: "an entry of another type is called directly",
      file: "indirect.js",
      find: "callee?.type.canonical !== imm.type.canonical",
      replace: "callee === undefined",
    },
    {
      name: "every likely index leads to the first one's function",
      file: "indirect.js",
      find: "graph.tableEntry(imm.table, index)",
      replace: "graph.tableEntry(imm.table, isKnown ? index : imm.likely[0][0])",
    },
  ],
} satisfies MutantList;
