import { type MutantList, probe } from "../mutant.js";

export default {
  campaign: probe("reorder"),
  mutants: [
    {
      name: "a callee's fixed result ignores what it returns from another call",
      file: "effects/results.js",
      find: "reached.add(callee);",
      replace: ";",
      campaign: ["--passes", "jump-threading", "--generators", "flags"],
    },
    {
      name: "operands of any operator are sorted for value numbering",
      file: "numbering.js",
      find: "op.swapped !== undefined && a > b ? this.#find(op.swapped.id,",
      replace: "a > b && b > 0 ? this.#find(op.id,",
      campaign: probe("clean-up"),
    },
    {
      name: "a division may be hoisted above its test",
      file: "effects/oracle.js",
      find: "this.#isInvisible(instruction, false)",
      replace: 'this.#isInvisible(instruction, instruction.op.traps.includes("divide-by-zero"))',
    },
    {
      name: "a float-to-int conversion may be hoisted",
      file: "effects/oracle.js",
      find: "this.#isInvisible(instruction, false)",
      replace: 'this.#isInvisible(instruction, instruction.op.traps.includes("invalid-conversion"))',
    },
    {
      name: "an indirect call is taken to be pure",
      file: "effects/oracle.js",
      find: "this.ofCallee(imm) : Effects.anything",
      replace: "this.ofCallee(imm) : Effects.none",
    },
    {
      name: "a constant address is in bounds whatever its offset",
      file: "effects/instruction.js",
      find: "start + offset + BigInt(op.accessBytes)",
      replace: "start + BigInt(op.accessBytes)",
    },
    {
      name: "a trip count is off by one for a strict bound",
      file: "integers/exit-count.js",
      find: '.minus(relation === "lt" ? 1 : 0)',
      replace: "",
      campaign: probe("count-trips", "nests,repeats,checked-loops"),
    },
    {
      name: "an unsigned bound is read as signed",
      file: "integers/tests.js",
      find: 'signed: op.signedness !== "unsigned"',
      replace: "signed: true",
      campaign: probe("count-trips", "nests,repeats,checked-loops"),
    },
    {
      name: "a loop that starts beyond its bound has a negative count",
      file: "integers/exit-count.js",
      find: "conditions.between(reach, 0, intervalOfWidth(64, true).max),",
      replace: "",
      campaign: probe("count-trips", "nests,repeats,checked-loops"),
    },
    {
      name: "a table that code writes is taken to be constant",
      file: "calls/call-graph.js",
      find: "entries ??= this.#writesTables ?",
      replace: "entries ??= false ?",
      campaign: ["--passes", "inline"],
    },
    {
      name: "a segment at an unknown place overwrites nothing",
      file: "calls/tables.js",
      find: "if (start === undefined || isExposed)",
      replace: "if (isExposed)",
      campaign: ["--passes", "inline"],
    },
    {
      name: "a null in a later segment leaves the entry",
      file: "calls/tables.js",
      find: "entries.delete(start + position);",
      replace: ";",
      campaign: ["--passes", "inline"],
    },
  ],
} satisfies MutantList;
