// Structs, arrays and casts. An operator checks for null first, then the array's bounds, and then its segment's.
import {
  type ArrayType,
  castType,
  type DefinedType,
  type FieldType,
  type Operator,
  type OperatorName,
} from "@reknit/ir-core";
import { storeType } from "../link.js";
import { copySlot, i32, setBool, setI32, slotWords, u32, uint8s } from "../registers.js";
import type { HeapObject, ModuleInstance } from "../state.js";
import { trap } from "../stop.js";
import { byteRange, elementRange } from "./bulk.js";
import { type Case, given } from "./case.js";

const SLOT_BYTES = 4 * slotWords;
const MAX_ARRAY_BYTES = 2 ** 30;
const sizes: Readonly<Record<string, number | undefined>> = { i8: 1, i16: 2, i64: 8, f64: 8, v128: 16 };

const sizeOf = ({ type }: FieldType): number => (typeof type === "string" ? sizes[type] : undefined) ?? 4;
const bytesAt = (at: number, size: number): Uint8Array => uint8s.subarray(4 * at, 4 * at + size);
const operandAt = (index: number, a: number, b: number, c: number): number =>
  index === 0 ? a : index === 1 ? b : c + (index - 2) * slotWords;

function objectAt({ store }: ModuleInstance, at: number): HeapObject {
  return i32(at) === 0 ? trap("null-reference") : (store.reference(i32(at)) as HeapObject);
}

/** Puts a reference to a new object at `d`, and returns its bytes, which are zero. */
function allocate({ store, types }: ModuleInstance, d: number, type: DefinedType, length: number): Uint8Array {
  const size = length * (type.kind === "array" ? sizeOf(type.element) : SLOT_BYTES);
  if (size > MAX_ARRAY_BYTES) trap("allocation-too-large");
  const bytes = new Uint8Array(size);
  setI32(d, store.numberOf({ kind: type.kind as HeapObject["kind"], type: types[type.index], bytes, length }));
  return bytes;
}

function range(array: HeapObject, { element }: ArrayType, start: number, count: number): Uint8Array {
  if (start + count > array.length) trap("array-out-of-bounds");
  return array.bytes.subarray(start * sizeOf(element), (start + count) * sizeOf(element));
}

function fill(bytes: Uint8Array, { element }: ArrayType, value: number): void {
  const size = sizeOf(element);
  if (bytes.length > 0) bytes.set(bytesAt(value, size));
  for (let done = size; done < bytes.length; done *= 2) bytes.copyWithin(done, 0, done);
}

function read(d: number, bytes: Uint8Array, { signedness }: Operator): void {
  uint8s.set(bytes, 4 * d);
  const spare = 32 - 8 * bytes.length;
  if (signedness !== undefined)
    setI32(d, signedness === "signed" ? (i32(d) << spare) >> spare : (i32(d) << spare) >>> spare);
}

function dataAt({ data }: ModuleInstance, index: number, type: ArrayType, start: number, count: number): Uint8Array {
  return byteRange(data[index], start, count * sizeOf(type.element));
}

function elementsAt({ elements }: ModuleInstance, index: number, start: number, count: number): Uint8Array {
  const { buffer, byteOffset, byteLength } = elementRange(elements[index], start, count);
  return new Uint8Array(buffer, byteOffset, byteLength);
}

const getField = given("field", ({ type, field }, instance, op) => (d, a) => {
  const start = field * SLOT_BYTES;
  read(d, objectAt(instance, a).bytes.subarray(start, start + sizeOf(type.fields[field])), op);
});

const getElement = given("array", ({ type }, instance, op) => (d, a, b) => {
  read(d, range(objectAt(instance, a), type, u32(b), 1), op);
});

const getI31: Case =
  (_, op, { store }) =>
  (d, a) => {
    const reference = store.reference(i32(a));
    if (reference.kind !== "i31") trap("null-reference");
    setI32(d, op.signedness === "signed" ? reference.value : reference.value & 0x7fffffff);
  };

const testOrCast = given("cast", (imm, instance, op) => {
  const type = storeType(instance, castType(op, imm));
  return (d, a) => {
    const fits = instance.store.fits(instance.store.reference(i32(a)), type);
    if (op.pure) setBool(d, fits);
    else setI32(d, fits ? i32(a) : trap("cast-failure"));
  };
});

export const heap = {
  "ref.eq": () => (d, a, b) => setBool(d, i32(a) === i32(b)),
  "ref.as_non_null": () => (d, a) => setI32(d, i32(a) === 0 ? trap("null-reference") : i32(a)),
  "ref.test": testOrCast,
  "ref.test_null": testOrCast,
  "ref.cast": testOrCast,
  "ref.cast_null": testOrCast,
  "any.convert_extern": () => copySlot,
  "extern.convert_any": () => copySlot,
  "ref.i31":
    (_imm, _op, { store }) =>
    (d, a) =>
      setI32(d, store.numberOf({ kind: "i31", value: (i32(a) << 1) >> 1 })),
  "i31.get_s": getI31,
  "i31.get_u": getI31,

  "struct.new": given("struct", ({ type }, instance) => (d, a, b, c) => {
    const { length } = type.fields;
    const bytes = allocate(instance, d, type, length);
    for (let at = 0; at < length; at++) bytes.set(bytesAt(operandAt(at, a, b, c), SLOT_BYTES), at * SLOT_BYTES);
  }),
  "struct.new_default": given("struct", ({ type }, instance) => (d) => {
    allocate(instance, d, type, type.fields.length);
  }),
  "struct.get": getField,
  "struct.get_s": getField,
  "struct.get_u": getField,
  "struct.set": given("field", ({ field }, instance) => (_, a, b) => {
    objectAt(instance, a).bytes.set(bytesAt(b, SLOT_BYTES), field * SLOT_BYTES);
  }),

  "array.new": given(
    "array",
    ({ type }, instance) =>
      (d, a, b) =>
        fill(allocate(instance, d, type, u32(b)), type, a),
  ),
  "array.new_default": given("array", ({ type }, instance) => (d, a) => {
    allocate(instance, d, type, u32(a));
  }),
  "array.new_fixed": given("array-fixed", ({ type, length }, instance) => (d, a, b, c) => {
    const [bytes, size] = [allocate(instance, d, type, length), sizeOf(type.element)];
    for (let at = 0; at < length; at++) bytes.set(bytesAt(operandAt(at, a, b, c), size), at * size);
  }),
  "array.new_data": given("array-data", ({ type, segment }, instance) => (d, a, b) => {
    const source = dataAt(instance, segment.index, type, u32(a), u32(b));
    allocate(instance, d, type, u32(b)).set(source);
  }),
  "array.new_elem": given("array-elements", ({ type, segment }, instance) => (d, a, b) => {
    const source = elementsAt(instance, segment.index, u32(a), u32(b));
    allocate(instance, d, type, u32(b)).set(source);
  }),
  "array.get": getElement,
  "array.get_s": getElement,
  "array.get_u": getElement,
  "array.set": given("array", ({ type }, instance) => (_, a, b, c) => {
    fill(range(objectAt(instance, a), type, u32(b), 1), type, c);
  }),
  "array.len": (_imm, _op, instance) => (d, a) => setI32(d, objectAt(instance, a).length),
  "array.fill": given("array", ({ type }, instance) => (_, a, b, c) => {
    fill(range(objectAt(instance, a), type, u32(b), u32(c + slotWords)), type, c);
  }),
  "array.copy": given("array-copy", ({ type }, instance) => (_, a, b, c) => {
    const [to, from, count] = [objectAt(instance, a), objectAt(instance, c), u32(c + 2 * slotWords)];
    range(to, type, u32(b), count).set(range(from, type, u32(c + slotWords), count));
  }),
  "array.init_data": given("array-data", ({ type, segment }, instance) => (_, a, b, c) => {
    const count = u32(c + slotWords);
    range(objectAt(instance, a), type, u32(b), count).set(dataAt(instance, segment.index, type, u32(c), count));
  }),
  "array.init_elem": given("array-elements", ({ type, segment }, instance) => (_, a, b, c) => {
    const count = u32(c + slotWords);
    range(objectAt(instance, a), type, u32(b), count).set(elementsAt(instance, segment.index, u32(c), count));
  }),
} satisfies Partial<Record<OperatorName, Case>>;
