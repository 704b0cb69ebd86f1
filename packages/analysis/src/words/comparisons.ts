// The other ways to spell a comparison. Optimizers pick among them by which operand was computed first.
import type { Operator } from "@reknit/ir-core";

/** For an ordering of scalars: the operator that gives the same with its operands swapped. */
export function mirrorOf(op: Operator | undefined): Operator | undefined {
  const isScalar = op !== undefined && (op.isInteger || op.isFloat);
  return isScalar && op.swapped !== op ? op.swapped : undefined;
}

/** For a comparison that stands for the negation of another: that other, so that copies agree whichever arm came first. */
export function oppositeOf(op: Operator | undefined): Operator | undefined {
  return op?.isInteger && ["ne", "ge", "le"].includes(op.operation) ? op.negated : undefined;
}
