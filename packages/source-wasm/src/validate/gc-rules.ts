import {
  type AbstractHeapType,
  type FieldType,
  type HeapType,
  type Immediate,
  isRefType,
  type RefType,
  refType,
  typeName,
  type ValueType,
} from "@reknit/ir-core";
import { functionTypeAt, hasDefault } from "../binary/types.js";
import type { OperatorDecoder } from "../code/decoder.js";
import type { GcName } from "../code/opcodes.js";
import { checkLimit } from "../limits.js";
import type { ControlStack } from "./control-stack.js";
import type { OperandType, TypeStack } from "./type-stack.js";

const topTypes: readonly AbstractHeapType[] = ["any", "func", "extern", "exn"];

function unpacked({ type }: FieldType): ValueType {
  return type === "i8" || type === "i16" ? "i32" : type;
}

function nonNull(type: RefType | "unknown reference"): OperandType {
  return type === "unknown reference" ? type : refType(type.heap, false);
}

/** The typing rules of the GC and typed-reference operators. */
export class GcRules {
  constructor(
    private readonly decoder: OperatorDecoder,
    private readonly stack: TypeStack,
    private readonly control: ControlStack,
  ) {}

  check(name: GcName, imm: Immediate): void {
    if (name.startsWith("struct.")) this.checkStruct(name);
    else if (name.startsWith("array.new")) this.checkNewArray(name, imm);
    else if (name === "array.len") this.apply([refType("array")], "i32");
    else if (name.startsWith("array.")) this.checkArrayAccess(name, imm);
    else if (name.startsWith("br_on_")) this.checkBranch(name);
    else if (name.endsWith("call_ref")) this.checkCall(name);
    else if (imm.kind === "heap") {
      const result = name.startsWith("ref.test") ? "i32" : refType(imm.heap, name.endsWith("null"));
      this.apply([this.topOf(imm.heap)], result);
    } else if (name === "ref.as_non_null") this.stack.push(nonNull(this.stack.popReference()));
    else if (name === "ref.eq") this.apply([refType("eq"), refType("eq")], "i32");
    else if (name === "ref.i31") this.apply(["i32"], refType("i31", false));
    else if (name === "any.convert_extern") this.checkConversion("extern", "any");
    else if (name === "extern.convert_any") this.checkConversion("any", "extern");
    else this.apply([refType("i31")], "i32");
  }

  private checkStruct(name: GcName): void {
    const { module, index, secondIndex } = this.decoder;
    const type = module.types[index];
    const fields = type?.kind === "struct" ? type.fields : this.stack.fail(`type ${index} is not a struct type`);
    if (name === "struct.new") {
      this.apply(fields.map(unpacked), refType(index, false));
    } else if (name === "struct.new_default") {
      for (const field of fields) this.requireDefault(field);
      this.apply([], refType(index, false));
    } else {
      const field = fields[secondIndex] ?? this.stack.fail(`unknown field ${secondIndex}`);
      if (name === "struct.set") this.apply([refType(index), this.writtenType(field)]);
      else this.apply([refType(index)], this.readType(field, name !== "struct.get"));
    }
  }

  private checkNewArray(name: GcName, imm: Immediate): void {
    const { index, secondIndex: length, start } = this.decoder;
    const element = this.elementOf(index);
    const result = refType(index, false);
    if (name === "array.new") {
      this.apply([unpacked(element), "i32"], result);
    } else if (name === "array.new_default") {
      this.requireDefault(element);
      this.apply(["i32"], result);
    } else if (name === "array.new_fixed") {
      checkLimit("operands of array.new_fixed", length, start);
      this.apply(new Array(length).fill(unpacked(element)), result);
    } else {
      this.checkSegment(element, imm);
      this.apply(["i32", "i32"], result);
    }
  }

  private checkArrayAccess(name: GcName, imm: Immediate): void {
    const { index, secondIndex } = this.decoder;
    const element = this.elementOf(index);
    const array = refType(index);
    if (name.startsWith("array.get")) {
      this.apply([array, "i32"], this.readType(element, name !== "array.get"));
      return;
    }
    const written = this.writtenType(element);
    if (name === "array.set") {
      this.apply([array, "i32", written]);
    } else if (name === "array.fill") {
      this.apply([array, "i32", written, "i32"]);
    } else if (name === "array.copy") {
      const source = this.elementOf(secondIndex).type;
      if (isRefType(source)) this.stack.requireSubtype(source, written);
      else if (source !== element.type) this.stack.mismatch(typeName(element.type), source);
      this.apply([array, "i32", refType(secondIndex), "i32", "i32"]);
    } else {
      this.checkSegment(element, imm);
      this.apply([array, "i32", "i32", "i32"]);
    }
  }

  private checkSegment(element: FieldType, segment: Immediate): void {
    if (segment.kind === "elements") this.stack.requireSubtype(segment.type, unpacked(element));
    else if (isRefType(element.type)) this.stack.fail("a data segment cannot fill an array of references");
  }

  private checkBranch(name: GcName): void {
    const { stack, decoder } = this;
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

  private checkCall(name: GcName): void {
    const { stack, decoder } = this;
    const type = functionTypeAt(decoder, decoder.module, decoder.index, decoder.start);
    stack.pop(refType(type.index));
    stack.apply(type);
    if (name === "call_ref") return;
    stack.requireSubtypes(type.results, this.control.returnTypes);
    stack.markUnreachable();
  }

  private checkConversion(from: AbstractHeapType, to: AbstractHeapType): void {
    const type = this.stack.popReference();
    this.stack.requireSubtype(type, refType(from));
    this.stack.push(refType(to, type !== "unknown reference" && type.nullable));
  }

  private apply(params: readonly ValueType[], result?: ValueType): void {
    this.stack.popAll(params);
    if (result !== undefined) this.stack.push(result);
  }

  private topOf(heap: HeapType): RefType {
    const top = topTypes.find((candidate) => this.decoder.module.isSubtype(refType(heap), refType(candidate)));
    return refType(top as AbstractHeapType);
  }

  private elementOf(index: number): FieldType {
    const type = this.decoder.module.types[index];
    return type?.kind === "array" ? type.element : this.stack.fail(`type ${index} is not an array type`);
  }

  private readType(field: FieldType, extendsValue: boolean): ValueType {
    const isPacked = unpacked(field) !== field.type;
    if (isPacked !== extendsValue) this.stack.fail(`the field is ${isPacked ? "packed" : "not packed"}`);
    return unpacked(field);
  }

  private writtenType(field: FieldType): ValueType {
    return field.mutable ? unpacked(field) : this.stack.fail("the field is immutable");
  }

  private requireDefault({ type }: FieldType): void {
    if (!hasDefault(type)) this.stack.fail(`${typeName(type)} has no default value`);
  }
}
