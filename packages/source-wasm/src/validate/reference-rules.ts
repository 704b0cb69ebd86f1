import { type Operator, type RefType, refType, type Signature, signatureOf } from "@reknit/ir-core";
import type { OperatorDecoder } from "../code/decoder.js";
import type { ReferenceBranch } from "../code/opcodes.js";
import type { ControlStack } from "./control-stack.js";
import type { OperandType, TypeStack } from "./type-stack.js";

function nonNull(type: RefType | "unknown reference"): OperandType {
  return type === "unknown reference" ? type : refType(type.heap, false);
}

/** The typing rules of the operators that pass on what is known of a reference. */
export class ReferenceRules {
  constructor(
    private readonly decoder: OperatorDecoder,
    private readonly stack: TypeStack,
    private readonly control: ControlStack,
  ) {}

  /** For an operator whose immediate is its operand's type. */
  checkUnary(op: Operator): void {
    const { stack } = this;
    const found = stack.popReference();
    if (op.name === "ref.as_non_null") {
      stack.push(nonNull(found));
      return;
    }
    const type = found === "unknown reference" ? refType("none", false) : found;
    stack.push(found);
    stack.apply(signatureOf(op, { kind: "operand", type }) as Signature);
  }

  checkBranch(name: ReferenceBranch): void {
    const { stack, decoder } = this;
    decoder.module.encodedFeatures.add("gc");
    if (name === "br_on_null") {
      const type = stack.popReference();
      this.control.branchIf(decoder.index);
      stack.push(nonNull(type));
    } else if (name === "br_on_non_null") {
      this.branchWith(nonNull(stack.popReference()));
    } else {
      const { from, to } = decoder.cast as NonNullable<OperatorDecoder["cast"]>;
      const rest = refType(from.heap, from.nullable && !to.nullable);
      stack.requireSubtype(to, from);
      stack.pop(from);
      this.branchWith(name === "br_on_cast" ? to : rest);
      stack.push(name === "br_on_cast" ? rest : to);
    }
  }

  /** A conditional branch that passes one more value than it leaves behind. */
  private branchWith(type: OperandType): void {
    const { stack, control, decoder } = this;
    if (control.branchTo(decoder.index).length === 0) stack.fail("type mismatch: its label takes no reference");
    stack.push(type);
    control.branchIf(decoder.index);
    stack.popAny();
  }
}
