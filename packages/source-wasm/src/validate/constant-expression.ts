import type { ConstantExpression, ConstantStep, ValueType } from "@reknit/ir-core";
import type { ByteReader } from "../binary/byte-reader.js";
import type { Opcode } from "../code/opcodes.js";
import type { Validator } from "./validator.js";

const constantOperators = new Set<Opcode["name"]>([
  "i32.const",
  "i64.const",
  "f32.const",
  "f64.const",
  "v128.const",
  "i32.add",
  "i32.sub",
  "i32.mul",
  "i64.add",
  "i64.sub",
  "i64.mul",
  "global.get",
  "ref.null",
  "ref.func",
  "ref.i31",
  "struct.new",
  "struct.new_default",
  "array.new",
  "array.new_default",
  "array.new_fixed",
  "any.convert_extern",
  "extern.convert_any",
]);

/** Reads and validates an initializer or an offset. It can see the globals that have been read so far. */
export function readConstantExpression(reader: ByteReader, validator: Validator, type: ValueType): ConstantExpression {
  const { decoder } = validator;
  const steps: ConstantStep[] = [];
  decoder.moveTo(reader);
  validator.control.begin([type]);
  for (let opcode = decoder.next(); opcode.kind !== "end"; opcode = decoder.next()) {
    const { op, name } = opcode;
    if (!constantOperators.has(name)) decoder.fail(`${name} is not allowed in a constant expression`, decoder.start);
    const imm = decoder.immediate(opcode);
    if (imm.kind === "global" && imm.mutable) {
      decoder.fail(`a constant expression cannot read global ${imm.index}, which is mutable`, decoder.start);
    }
    if (imm.kind === "function") validator.declaredFunctions.add(imm);
    validator.check(opcode);
    steps.push(op === undefined ? { bytes: decoder.bytes.subarray(decoder.start, decoder.position) } : { op, imm });
  }
  validator.control.end();
  reader.position = decoder.position;
  return steps;
}
