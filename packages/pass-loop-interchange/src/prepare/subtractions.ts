// LLVM turns `x - y * 0.5` into `x + y * -0.5` in some copies of an unrolled body and not in others. The two round
// alike, so one spelling serves for both, and the copies match again.
import type { Constant, OperatorName, Value } from "@reknit/ir-core";
import { instructionsOf } from "../operations.js";
import type { WorkingCopy } from "./working-copy.js";

const SIGN_BITS = { f32: 1n << 31n, f64: 1n << 63n } as const;

export function restoreSubtractions({ fn, root }: WorkingCopy): void {
  for (const sum of instructionsOf(root)) {
    if (sum.op.name !== "f32.add" && sum.op.name !== "f64.add") continue;
    for (const [side, { instruction: product, type, useCount }] of sum.args.entries()) {
      const factor = product?.op.name === `${type}.mul` && useCount === 1 ? negated(product.args[1]) : undefined;
      if (product === undefined || factor === undefined) continue;
      const cursor = fn.before(sum);
      fn.setArg(product, 1, fn.before(product).constant(factor));
      const difference = cursor.op(`${type}.sub` as OperatorName, [sum.args[1 - side], product.results[0]]);
      fn.replaceAllUses(sum.results[0], difference);
      fn.remove(sum);
      break;
    }
  }
}

/** For a negative float constant. */
function negated({ instruction }: Value): Constant | undefined {
  const imm = instruction?.imm;
  if (imm?.kind !== "f32" && imm?.kind !== "f64") return undefined;
  const bits = BigInt(imm.bits) - SIGN_BITS[imm.kind];
  if (bits < 0n) return undefined;
  return imm.kind === "f32" ? { kind: "f32", bits: Number(bits) } : { kind: "f64", bits };
}
