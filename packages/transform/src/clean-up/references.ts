// What the types and origins of references decide: casts and null checks that cannot fail, tests with one answer, and
// the fields of a struct that never change.
import {
  type Cast,
  castType,
  type Func,
  fieldOf,
  type Instruction,
  type Module,
  type RefType,
  refType,
  type Value,
} from "@reknit/ir-core";

/** The value that may stand for the instruction, or the answer of a test. The instruction then cannot trap. */
export function foldReference({ module }: Func, { op, imm, args }: Instruction): Value | number | undefined {
  const [operand] = args;
  const type = operand.type as RefType;
  const origin = operand.instruction;
  switch (op.name) {
    case "ref.is_null":
      return origin?.op.name === "ref.null" ? 1 : type.nullable ? undefined : 0;
    case "ref.as_non_null":
      return type.nullable ? undefined : operand;
    case "ref.cast":
    case "ref.cast_null":
      return module.isSubtype(type, castType(op, imm as Cast)) ? operand : undefined;
    case "ref.test":
    case "ref.test_null":
      return decideTest(module, operand, castType(op, imm as Cast));
    case "struct.get":
      if (imm.kind !== "field" || origin?.op.name !== "struct.new" || fieldOf(imm)?.mutable) return undefined;
      return origin.args[imm.field];
    case "array.len":
      return origin?.imm.kind === "array-fixed" ? origin.imm.length : undefined;
    default:
      return undefined;
  }
}

function decideTest(module: Module, value: Value, wanted: RefType): number | undefined {
  const type = value.type as RefType;
  if (module.isSubtype(type, wanted)) return 1;
  if (type.nullable && wanted.nullable) return undefined;
  // A type has one supertype, so two that share an object lie on one chain. A new object has just the type it was given.
  const isOnChain = (a: RefType, b: RefType): boolean => module.isSubtype(refType(a.heap), refType(b.heap));
  const isExact = value.instruction?.op.writes.includes("allocator");
  return isOnChain(type, wanted) || (!isExact && isOnChain(wanted, type)) ? undefined : 0;
}
