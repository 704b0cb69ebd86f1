// What it takes to compare a run on V8 with the interpreter's.
import type { Cursor, Module, Operator, Value } from "@reknit/ir-core";
import { bodiesOf, instructionsOf } from "../walk.js";

/** Whether a module keeps to what the V8 of every supported Node release runs. */
export function suitsV8(module: Module): boolean {
  return (
    module.memories.length <= 1 &&
    [...module.memories, ...module.tables].every(({ addressType }) => addressType === "i32") &&
    module.elements.every(({ mode }) => typeof mode === "string" || mode.offset.length === 1) &&
    bodiesOf(module).every((fn) => instructionsOf(fn).every(({ op }) => op.feature !== "relaxed-simd"))
  );
}

const makesNans = /^f(32|64)(x[24])?\.(add|sub|mul|div|sqrt|min|max|ceil|floor|trunc|nearest|promote|demote)/;

/** V8 cannot be told to make computed NaNs canonical, so this adds code that does. Says whether it added any. */
export function canonicalizeNans(module: Module): boolean {
  let changed = false;
  for (const fn of bodiesOf(module)) {
    for (const instruction of instructionsOf(fn)) {
      if (!makesNans.test(instruction.op.name) || instruction.next === undefined) continue;
      const [result] = instruction.results;
      const uses = result.uses();
      const settled = settle(fn.before(instruction.next), instruction.op, result);
      for (const { user, index } of uses) fn.setArg(user, index, settled);
      changed = true;
    }
  }
  return changed;
}

function settle(cursor: Cursor, op: Operator, value: Value): Value {
  const lane = op.name.startsWith("f32") ? "f32" : "f64";
  const nan = cursor[lane](Number.NaN);
  if (value.type !== "v128") return cursor.op("select", [value, nan, cursor.op(`${lane}.eq`, [value, value])]);
  const shape = lane === "f32" ? "f32x4" : "f64x2";
  const isNumber = cursor.op(`${shape}.eq`, [value, value]);
  return cursor.op("v128.bitselect", [value, cursor.op(`${shape}.splat`, [nan]), isNumber]);
}
