// The tables, segments and callees that some operators need, each made on first use.
import {
  type ConstantExpression,
  constantOf,
  type DataHandle,
  type ElementsHandle,
  type FunctionHandle,
  type MemoryHandle,
  operators,
  refType,
  type TableHandle,
} from "@reknit/ir-core";
import type { Scaffold } from "../toolkit/scaffold.js";

/** Returns two results, and changes memory and a global that the caller may have read. */
export function busyCallee(scaffold: Scaffold): FunctionHandle {
  return scaffold.define("busy", { params: ["i32", "f64"], results: ["f64", "i32"] }, (code) => {
    const [word, float] = code.params;
    code.write("i32.store", { term: code.apply("i32.and", word, 12), offset: 0 }, code.add(word, 1));
    code.observe(word);
    code.return([float, code.apply("i32.clz", word)]);
  });
}

/** A function from `i32` to `i32`. It is exported, so that a table's entries can be told apart. */
export function simpleCallee(scaffold: Scaffold, addend: number): FunctionHandle {
  const name = `plus${addend}`;
  return scaffold.define(name, { params: ["i32"], results: ["i32"] }, (code) => {
    scaffold.module.addExport(name, code.fn.handle);
    code.return([code.apply("i32.add", code.params[0], addend)]);
  });
}

const references = (functions: readonly FunctionHandle[]): ConstantExpression[] =>
  functions.map((imm) => [{ op: operators["ref.func"], imm }]);

/** Its first four entries take an `i32`, the fifth has another type, and the rest are null. */
export function table(scaffold: Scaffold): TableHandle {
  return scaffold.once("table", () => {
    const { module } = scaffold;
    const made = module.addTable({ name: "table", type: refType("func"), min: 8n, max: 12n });
    const items = references([...[1, 2, 2, 1].map((addend) => simpleCallee(scaffold, addend)), busyCallee(scaffold)]);
    const offset = [{ op: operators["i32.const"], imm: constantOf("i32", 0) }];
    module.addElements({ name: "entries", type: refType("func"), mode: { table: made, offset }, items });
    module.addExport("table", made);
    return made;
  });
}

export function passiveElements(scaffold: Scaffold): ElementsHandle {
  return scaffold.once("spare", () => {
    const items = references([2, 1, 1, 2, 2, 1].map((addend) => simpleCallee(scaffold, addend)));
    return scaffold.module.addElements({ name: "spare", type: refType("func"), mode: "passive", items });
  });
}

export function passiveData({ module }: Scaffold): DataHandle {
  const bytes = Uint8Array.from({ length: 14 }, (_, index) => 97 + index);
  return module.data[0] ?? module.addData({ name: "text", mode: "passive", bytes });
}

export function secondMemory(scaffold: Scaffold): MemoryHandle {
  return scaffold.once("second", () => {
    // Asking for the first memory makes it, so that this one really is the second.
    void scaffold.memory;
    const made = scaffold.module.addMemory({ name: "second", min: 1n, max: 1n });
    scaffold.module.addExport("second", made);
    return made;
  });
}
