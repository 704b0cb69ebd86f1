// In `matrix.get(i, j)` the multiplication is the callee's, so the caller's strides show nothing.
import { type Loop, loops } from "@reknit/analysis";
import { type Func, type Instruction, integerOf, type Value } from "@reknit/ir-core";
import { isSmallCall } from "@reknit/loops";
import { calleeOf } from "@reknit/transform";
import { StrideEstimator } from "./strides.js";
import { FAR_BYTES, type Index, isFixed } from "./walks.js";

/** A larger step is a pointer's. */
const MAX_COUNTER_STEP = 3;
const MAX_WRAPPERS = 1;

/** Whether a callee that multiplies gets both the root's counter and an inner loop's. */
export function passesRowAndColumn(
  fn: Func,
  root: Loop,
  instructions: readonly Instruction[],
  indices: readonly Index[],
): boolean {
  const moving = indices.filter(({ user, value }) => user.op.calls && !isFixed(value, root));
  const pairs = moving.filter(({ user }, at) => user === moving[at - 1]?.user || user === moving[at + 1]?.user);
  if (pairs.length === 0) return false;
  const estimator = new StrideEstimator(fn, root, instructions);
  const counts = (value: Value, loop: Loop): boolean => {
    const stride = estimator.stride(value, loop);
    return stride > 0 && stride <= MAX_COUNTER_STEP;
  };
  return pairs.some(({ user, value: column }) => {
    const around: Loop[] = [];
    for (let loop = fn.get(loops).loopOf(user.block); loop && loop !== root; loop = loop.parent) around.push(loop);
    const picksRow = (loop: Loop): boolean =>
      estimator.stride(column, loop) === 0 && pairs.some((row) => row.user === user && counts(row.value, loop));
    return counts(column, root) && around.some(picksRow) && multiplies(fn, user, MAX_WRAPPERS);
  });
}

function multiplies(fn: Func, call: Instruction, wrappers: number): boolean {
  const blocks = calleeOf(fn, call)?.blocks() ?? [];
  return blocks
    .flatMap((block) => block.instructions())
    .some((instruction) => {
      const { op, args } = instruction;
      if (isSmallCall(instruction)) return wrappers > 0 && multiplies(fn, instruction, wrappers - 1);
      if (op.name === "i32.shl") return 2 ** Number(integerOf(args[1]) ?? 0) >= FAR_BYTES;
      return (op.name === "i32.mul" || op.name === "i64.mul") && (integerOf(args[1]) ?? FAR_BYTES) >= FAR_BYTES;
    });
}
