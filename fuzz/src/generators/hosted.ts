// A function that recurs after a loop nest, whose frame the driver must keep small, and the ways in which code outside
// the module can get at it: a host that calls back, a place for a plugin's call, and a table.
import { type ConstantExpression, constantOf, type FunctionHandle, operators, refType } from "@reknit/ir-core";
import type { HookName } from "../check/hooks.js";
import type { Random } from "../random.js";
import type { Generator } from "./generator.js";
import type { Code, Int32 } from "./toolkit/code.js";
import { convert, drawElement, drawFill } from "./toolkit/elements.js";
import { countedLoop, drawLoopShape } from "./toolkit/loops.js";
import { Scaffold } from "./toolkit/scaffold.js";

const STEP = { params: ["i32", "i32"], results: ["i32"] } as const;

/** What the function does between its nest and its recursion, and the hooks that can show a fault there. */
const hooksFor = {
  fence: ["hook after the passes", "hook in a later stage"],
  host: ["hook of the host"],
  "fence-in-callee": ["hook before the passes", "hook before the passes", "hook in a later stage"],
  table: ["hook before the passes"],
} as const satisfies Record<string, readonly HookName[]>;

type EventKind = keyof typeof hooksFor;

export const hosted: Generator = {
  name: "hosted",
  weight: 2,
  aims: { "loop-interchange": { force: true, minTrips: 0, minIterations: 0 }, inline: { force: true } },
  generate(random) {
    const scaffold = new Scaffold(random);
    const element = drawElement(random.part("element"));
    const kind = random.pick(Object.keys(hooksFor) as EventKind[]);
    const run = scaffold.defineRun(["depth", "n"], (code) => {
      const [depth, n] = code.params;
      const [total, event] = [code.local(0, "total"), planEvent(random.part("event"), code, kind)];
      const mix = (word: Int32): void => code.set(total, code.value(code.add(code.mul(code.get(total), 5), word)));
      const loop = (name: string, body: (index: Int32) => void): void => {
        const shape = drawLoopShape(random.part(name));
        countedLoop(code, shape, { from: 0, to: n, streams: [] }, ({ index }) => body(code.sum(index)));
      };
      code.when(code.apply("i32.eqz", depth), () => code.return([n]));
      // A hash of each column has no place in memory to wait in, so a new order keeps many of them in locals.
      const hashColumn = (column: Int32): void => {
        const hash = code.local(0, "hash");
        loop("rows", (row) => {
          const term = code.mul(code.add(code.mul(row, n), column), element.bytes);
          const word = convert(code, code.read(element.load, { term, offset: 0 }), "i32");
          code.set(hash, code.value(code.add(code.mul(code.get(hash), 3), word)));
        });
        mix(code.get(hash));
      };
      loop("columns", hashColumn);
      if (random.chance(0.4)) loop("events", (index) => mix(event(index)));
      else mix(event(depth));
      mix(code.call(code.fn.handle, [code.value(code.add(depth, -1)), n])[0]);
      mix(depth);
      code.return([code.get(total)]);
      return code.fn.handle;
    });
    scaffold.module.addExport(random.pick<HookName>(hooksFor[kind]), defineHook(scaffold, run));
    const calls = random.list("calls", 2, 2, (choice) => ({ name: "run", args: [choice.int(1, 2), choice.int(2, 9)] }));
    return { module: scaffold.module, calls, fill: drawFill(random, element) };
  },
};

/** It enters `run` again, which writes nothing. */
function defineHook(scaffold: Scaffold, run: FunctionHandle): FunctionHandle {
  return scaffold.define("hook", { params: [], results: [] }, (code) => {
    const [isBusy, seen] = ["is_busy", "seen"].map((name) => scaffold.global("i32", name));
    code.when(code.op("global.get", [], isBusy), () => code.return());
    code.emit("global.set", [code.i32(1)], isBusy);
    const [result] = code.call(run, [code.i32(1), code.i32(3)]);
    code.emit("global.set", [code.apply("i32.add", code.op("global.get", [], seen), result)], seen);
    code.emit("global.set", [code.i32(0)], isBusy);
    code.return();
  });
}

function planEvent(random: Random, code: Code, kind: EventKind): (word: Int32) => Int32 {
  const { scaffold } = code;
  if (kind === "host") {
    // Of WASI's functions, the call graph guesses that they never call back.
    const from = { module: random.pick(["wasi_snapshot_preview1", "wasi_snapshot_preview1", "env"]), name: "event" };
    const host = scaffold.module.addFunction({ type: { params: ["i32"], results: ["i32"] }, import: from });
    return (word) => code.call(host, [code.value(word)])[0];
  }
  const step = (op: "i32.add" | "i32.sub"): FunctionHandle =>
    scaffold.define(op.slice(4), STEP, (callee) => {
      if (kind === "fence-in-callee") callee.emit("atomic.fence", []);
      callee.return([callee.apply(op, ...callee.params)]);
    });
  if (kind === "fence-in-callee") return (word) => code.call(step("i32.add"), [code.value(word), code.i32(7)])[0];
  if (kind === "table") return planTable(random, code, [step("i32.add"), step("i32.sub")]);
  return (word) => {
    code.emit("atomic.fence", []);
    return word;
  };
}

/** An imported table may get the function first, by segments of which the second does not fit. */
function planTable(random: Random, code: Code, callees: readonly FunctionHandle[]): (word: Int32) => Int32 {
  const { module } = code.scaffold;
  const type = refType("func");
  const place = (table: typeof own, at: number, functions: readonly FunctionHandle[]): void => {
    const offset: ConstantExpression = [{ op: operators["i32.const"], imm: constantOf("i32", at) }];
    const items = functions.map((imm): ConstantExpression => [{ op: operators["ref.func"], imm }]);
    module.addElements({ type, mode: { table, offset }, items });
  };
  const own = module.addTable({ name: "own", type, min: 2n, max: 2n });
  if (random.chance(0.4)) {
    const shared = module.addTable({ name: "shared", type, min: 1n, import: { module: "env", name: "table" } });
    for (const at of [0, random.int(0, 1)]) place(shared, at, [code.fn.handle]);
  }
  place(own, 0, callees);
  const index = random.int(0, 1);
  const imm = { kind: "indirect", table: own, type: callees[0].type } as const;
  return (word) => code.op("call_indirect", [code.value(word), code.i32(7), code.i32(index)], imm);
}
