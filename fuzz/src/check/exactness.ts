// Under `--fast-math` a pass may add and multiply floats in any order, so only calls that would give the same in every
// order can be compared. Those are the calls whose floats are all small whole numbers.
import { type Cursor, type Instruction, type Module, parseModule, printModule, type Value } from "@reknit/ir-core";
import type { Case } from "../case/case.js";
import { bodiesOf, instructionsOf } from "../walk.js";
import type { Engines } from "./engines.js";
import { observe } from "./observe.js";

/** Two such operands, or as many as this in a sum, stay within the 24 bits of an `f32`. */
const MAX_OPERAND = 2 ** 12;
const MAX_OPERATIONS = 2 ** 11;
/** The tests take fuel too. */
const FUEL_FACTOR = 12;

/** How many of a case's first calls are exact. */
export function countExactCalls(engines: Engines, { module, calls, fill, fuel }: Case): number {
  const watched = parseModule(printModule(module));
  const tests = addTests(watched);
  let [position, operations, count] = [0, 0, calls.length];
  engines.observer = {
    branch(instruction, taken) {
      const isInexact = tests.has(instruction) && (taken === 1 || ++operations > MAX_OPERATIONS);
      if (isInexact) count = Math.min(count, position);
    },
  };
  const fuelFor = (next: number): number => {
    [position, operations] = [next, 0];
    return count < calls.length ? 1 : FUEL_FACTOR * fuel;
  };
  observe(engines.interpreter, engines.interpreter.compileIr(watched), { calls, fill, fuelFor });
  engines.observer = undefined;
  return count;
}

/** Before each operation whose order may change, a `select` that takes its second operand unless that one is exact. */
function addTests(module: Module): Set<Instruction> {
  const tests = new Set<Instruction>();
  for (const fn of bodiesOf(module)) {
    for (const instruction of instructionsOf(fn)) {
      const { op, args } = instruction;
      const isOrdered = op.category === "comparison" || ["add", "sub", "mul", "min", "max"].includes(op.operation);
      if (!isOrdered || !op.type?.startsWith("f")) continue;
      const cursor = fn.before(instruction);
      const [first, second] = args.map((arg) => isExact(cursor, arg, op.operation === "mul"));
      tests.add(cursor.emit("select", [first, second, cursor.op("i32.and", [first, second])]));
    }
  }
  return tests;
}

/** A trip through an integer changes a fraction, a NaN and -0. A zero factor could hide an overflow in the others. */
function isExact(cursor: Cursor, value: Value, isFactor: boolean): Value {
  const { type } = value;
  if (type !== "f32" && type !== "f64") return cursor.i32(0);
  const whole = cursor.op(`i32.trunc_sat_${type}_s`, [value]);
  const bitsOf = (float: Value): Value =>
    cursor.op(type === "f32" ? "i32.reinterpret_f32" : "i64.reinterpret_f64", [float]);
  const again = cursor.op(`${type}.convert_i32_s`, [whole]);
  const isWhole = cursor.op(type === "f32" ? "i32.eq" : "i64.eq", [bitsOf(value), bitsOf(again)]);
  const shifted = cursor.op("i32.add", [whole, cursor.i32(MAX_OPERAND)]);
  const isSmall = cursor.op("i32.le_u", [shifted, cursor.i32(2 * MAX_OPERAND)]);
  const both = cursor.op("i32.and", [isWhole, isSmall]);
  return isFactor ? cursor.op("i32.and", [both, cursor.op("i32.ne", [whole, cursor.i32(0)])]) : both;
}
