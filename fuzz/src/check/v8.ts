// What it takes to compare a run on V8 with the interpreter's.
import { type Cursor, DEFAULT_PAGE_SIZE, type Feature, isRefType, type Module, type Value } from "@reknit/ir-core";
import { bodiesOf, instructionsOf } from "../walk.js";

const TOO_NEW: ReadonlySet<Feature> = new Set(["relaxed-simd", "gc", "wide-arithmetic"]);

/** Whether a module keeps to what the V8 of every supported Node release runs. */
export function suitsV8(module: Module): boolean {
  return (
    module.memories.length <= 1 &&
    [...module.memories, ...module.tables].every(({ addressType }) => addressType === "i32") &&
    module.memories.every(({ pageSize }) => pageSize === DEFAULT_PAGE_SIZE) &&
    module.types.every(({ kind }) => kind === "func") &&
    module.elements.every(({ mode }) => typeof mode === "string" || mode.offset.length === 1) &&
    bodiesOf(module).every((fn) => instructionsOf(fn).every(({ op }) => !TOO_NEW.has(op.feature)))
  );
}

/** Whether a block has a parameter of a defined type's references, which the oldest V8 lacks too. */
export function passesTypedReferences(module: Module): boolean {
  const params = bodiesOf(module).flatMap((fn) => fn.blocks().flatMap((block) => block.params));
  return params.some(({ type }) => isRefType(type) && typeof type.heap === "number");
}

const LANES: Readonly<Record<string, "f32" | "f64" | undefined>> = {
  f32: "f32",
  f64: "f64",
  f32x4: "f32",
  f64x2: "f64",
};
const MAKE_NANS: ReadonlySet<string> = new Set([
  ...["add", "sub", "mul", "div", "sqrt", "min", "max", "ceil", "floor", "trunc", "nearest"],
  ...["promote_f32", "demote_f64", "promote_low_f32x4", "demote_f64x2_zero"],
]);

/** V8 cannot be told to make computed NaNs canonical, so this adds code that does. Says whether it added any. */
export function canonicalizeNans(module: Module): boolean {
  let changed = false;
  for (const fn of bodiesOf(module)) {
    for (const instruction of instructionsOf(fn)) {
      const lane = LANES[instruction.op.type ?? ""];
      if (lane === undefined || !MAKE_NANS.has(instruction.op.operation) || instruction.next === undefined) continue;
      const [result] = instruction.results;
      const uses = result.uses();
      const settled = settle(fn.before(instruction.next), lane, result);
      for (const { user, index } of uses) fn.setArg(user, index, settled);
      changed = true;
    }
  }
  return changed;
}

function settle(cursor: Cursor, lane: "f32" | "f64", value: Value): Value {
  const nan = cursor[lane](Number.NaN);
  if (value.type !== "v128") return cursor.op("select", [value, nan, cursor.op(`${lane}.eq`, [value, value])]);
  const shape = lane === "f32" ? "f32x4" : "f64x2";
  const isNumber = cursor.op(`${shape}.eq`, [value, value]);
  return cursor.op("v128.bitselect", [value, cursor.op(`${shape}.splat`, [nan]), isNumber]);
}
