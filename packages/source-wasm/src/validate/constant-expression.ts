import {
  type ConstantExpression,
  type ConstantStep,
  type Immediate,
  type RefType,
  signatureOf,
  type ValueType,
} from "@reknit/ir-core";
import type { ByteReader } from "../binary/byte-reader.js";

import type { Validator } from "./validator.js";

/** Reads and validates an initializer or an offset. It can see the globals that have been read so far. */
export function readConstantExpression(reader: ByteReader, validator: Validator, type: ValueType): ConstantExpression {
  const { decoder } = validator;
  const steps: ConstantStep[] = [];
  decoder.moveTo(reader);
  validator.control.begin([type]);
  for (let opcode = decoder.next(); opcode.kind !== "end"; opcode = decoder.next()) {
    const { op, name } = opcode;
    if (!op?.constant) return decoder.fail(`${name} is not allowed in a constant expression`, decoder.start);
    const imm = decoder.immediate(opcode);
    if (imm.kind === "global" && imm.mutable) {
      decoder.fail(`a constant expression cannot read global ${imm.index}, which is mutable`, decoder.start);
    }
    if (imm.kind === "function") validator.declaredFunctions.add(imm);
    validator.check(opcode);
    steps.push({ op, imm: op.immediate === "operand" ? operandFrom(steps[steps.length - 1]) : imm });
  }
  validator.control.end();
  reader.position = decoder.position;
  return steps;
}

function operandFrom({ op, imm }: ConstantStep): Immediate {
  return { kind: "operand", type: signatureOf(op, imm)?.results[0] as RefType };
}
