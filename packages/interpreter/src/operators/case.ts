import { type Immediate, InvariantError, type Operator } from "@reknit/ir-core";
import type { Kernel } from "../registers.js";
import type { ModuleInstance } from "../state.js";

/** Makes the kernel for one use of an operator, whose immediate names things in `instance`. */
export type Case = (imm: Immediate, op: Operator, instance: ModuleInstance) => Kernel;

export type ImmediateOf<Kind extends Immediate["kind"]> = Extract<Immediate, { readonly kind: Kind }>;

/** A case for an operator whose immediate is of this kind. */
export function given<Kind extends Immediate["kind"]>(
  kind: Kind,
  make: (imm: ImmediateOf<Kind>, instance: ModuleInstance, op: Operator) => Kernel,
): Case {
  return (imm, op, instance) => {
    if (imm.kind !== kind) throw new InvariantError(`${op.name} needs an immediate of kind "${kind}"`);
    return make(imm as ImmediateOf<Kind>, instance, op);
  };
}
