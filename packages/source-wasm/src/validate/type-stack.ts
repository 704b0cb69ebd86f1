import { type RefType, type Signature, slotBytes, typeName, type ValueType } from "@reknit/ir-core";
import { OperatorDecoder } from "../code/decoder.js";
import { checkLimit } from "../limits.js";

/** Unreachable code can pop what was never pushed: a value of any type, or a non-null reference of any type. */
export type OperandType = ValueType | "unknown" | "unknown reference";

export function isReference(type: OperandType): type is RefType | "unknown reference" {
  return typeof type !== "string" || type === "unknown reference";
}

export function describeType(type: OperandType): string {
  return typeof type === "string" ? type : typeName(type);
}

/** The types of the operands at the decoder's current operator. */
export class TypeStack {
  height = 0;
  /** The height below which the innermost block may not pop. */
  floor = 0;
  /** Whether the rest of the innermost block is unreachable, so that popping at the floor yields anything. */
  isPolymorphic = false;
  /** The most bytes that the operands have taken at once. */
  mostBytes = 0;
  private readonly types: OperandType[] = [];
  /** By height: the bytes of the operands below it. */
  private readonly bytes: number[] = [0];

  constructor(private readonly decoder: OperatorDecoder) {}

  /** Refuses the current operator, by name. */
  fail(reason: string): never {
    const { decoder } = this;
    // Decoding it again here spares the hot path from remembering it.
    const again = new OperatorDecoder(decoder.module, decoder);
    again.position = decoder.start;
    return decoder.fail(`${again.next().name}: ${reason}`, decoder.start);
  }

  mismatch(expected: string, found: string): never {
    return this.fail(`type mismatch: expected ${expected} but found ${found}`);
  }

  push(type: OperandType): void {
    const bytes = this.bytes[this.height] + (type === "unknown" || type === "unknown reference" ? 0 : slotBytes(type));
    this.types[this.height++] = type;
    this.bytes[this.height] = bytes;
    if (bytes > this.mostBytes) this.mostBytes = bytes;
  }

  pushAll(types: readonly ValueType[]): void {
    for (let index = 0; index < types.length; index++) this.push(types[index]);
    if (types.length > 1) checkLimit("values on the operand stack", this.height, this.decoder.start);
  }

  pop(expected: ValueType): void {
    if (this.height > this.floor && this.types[this.height - 1] === expected) this.height--;
    else this.requireSubtype(this.popAny(typeName(expected)), expected);
  }

  popAll(types: readonly ValueType[]): void {
    for (let index = types.length - 1; index >= 0; index--) this.pop(types[index]);
  }

  popAny(expected = "a value"): OperandType {
    if (this.height > this.floor) return this.types[--this.height];
    return this.isPolymorphic ? "unknown" : this.mismatch(expected, "nothing");
  }

  popReference(): RefType | "unknown reference" {
    const type = this.popAny("a reference");
    if (type === "unknown") return "unknown reference";
    return isReference(type) ? type : this.mismatch("a reference", type);
  }

  /** Checks the top of the stack and leaves it as it is. */
  peekAll(types: readonly ValueType[]): void {
    const { height } = this;
    this.popAll(types);
    this.height = height;
  }

  apply({ params, results }: Signature): void {
    this.popAll(params);
    this.pushAll(results);
  }

  markUnreachable(): void {
    this.height = this.floor;
    this.isPolymorphic = true;
  }

  requireSubtype(found: OperandType, expected: ValueType): void {
    if (found === "unknown") return;
    const fits = found === "unknown reference" ? isReference(expected) : this.decoder.module.isSubtype(found, expected);
    if (!fits) this.mismatch(typeName(expected), describeType(found));
  }

  /** For values that do not pass through the stack: an exception's payload, or a tail call's results. */
  requireSubtypes(found: readonly ValueType[], expected: readonly ValueType[]): void {
    const { module } = this.decoder;
    if (found.length === expected.length && found.every((type, at) => module.isSubtype(type, expected[at]))) return;
    this.mismatch(`(${expected.map(typeName).join(", ")})`, `(${found.map(typeName).join(", ")})`);
  }
}
