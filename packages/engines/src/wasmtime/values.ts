import type { ExportNames } from "../backend.js";
import { EngineError } from "../errors.js";
import { formatValue, nullReference, type ReferenceValue, type Value, type ValueType } from "../values.js";
import { type CApi, type Pointer, payloadOffset, sizes, struct } from "./native.js";

/** Types at the index of their `wasmtime_valkind_t`. */
const kinds: readonly ValueType[] = ["i32", "i64", "f32", "f64", "v128", "funcref", "externref", "anyref", "exnref"];
const firstRootedKind = kinds.indexOf("externref");
const functionSize = 16;

/** The payload of a `wasmtime_extern_t`, which is what the C API's functions take. */
export function payload(extern: Buffer): Buffer {
  return extern.subarray(payloadOffset);
}

/** The same text for every copy of a `wasmtime_func_t`. */
export function functionKey(func: Buffer): string {
  return func.toString("latin1", 0, functionSize);
}

/** Converts between values and arrays of `wasmtime_val_t`, in one store. */
export class ValueCodec {
  readonly #c: CApi;
  readonly #context: Pointer;
  readonly #names: ExportNames<Buffer>;

  constructor(c: CApi, context: Pointer, names: ExportNames<Buffer>) {
    this.#c = c;
    this.#context = context;
    this.#names = names;
  }

  /** References in the array are rooted: pass it to `release`, or to a function that takes it over. */
  encode(values: readonly Value[], types: readonly ValueType[]): Buffer {
    const array = struct(values.length * sizes.value);
    values.forEach((value, index) => {
      array[index * sizes.value] = kinds.indexOf(types[index]);
      const at = index * sizes.value + payloadOffset;
      if (value.type === "i32") array.writeInt32LE(value.value, at);
      else if (value.type === "i64") array.writeBigInt64LE(value.value, at);
      else if (value.type === "f32") array.writeUInt32LE(value.bits, at);
      else if (value.type === "ref") this.#encodeReference(value, types[index], array.subarray(at));
      else {
        array.writeBigUInt64LE(BigInt.asUintN(64, value.bits), at);
        array.writeBigUInt64LE(value.bits >> 64n, at + 8);
      }
    });
    return array;
  }

  #encodeReference(reference: ReferenceValue, type: ValueType, out: Buffer): void {
    const c = this.#c;
    if (reference.kind === "null") return;
    if (reference.kind === "function") {
      payload(this.#names.get("function", reference.name).handle).copy(out, 0, 0, functionSize);
    } else if (reference.kind === "host") {
      // The id rides as the host's data pointer, made odd so that it is never null.
      c.wasmtime_externref_new(this.#context, BigInt.asUintN(64, BigInt(reference.id) * 2n + 1n), null, out);
      if (type !== "anyref") return;
      const extern = Buffer.from(out.subarray(0, sizes.reference));
      c.wasmtime_anyref_from_raw(this.#context, c.wasmtime_externref_to_raw(this.#context, extern), out);
      c.wasmtime_externref_unroot(extern);
    } else if (reference.kind === "i31" && type === "anyref") {
      c.wasmtime_anyref_from_i31(this.#context, reference.value >>> 0, out);
    } else {
      throw new EngineError("use", `${formatValue(reference)} cannot be passed to a module as ${type}`);
    }
  }

  decode(array: Buffer, count: number): Value[] {
    const values: Value[] = [];
    for (let index = 0; index < count; index++) {
      const type = kinds[array[index * sizes.value]];
      const at = index * sizes.value + payloadOffset;
      if (type === "i32") values.push({ type, value: array.readInt32LE(at) });
      else if (type === "i64") values.push({ type, value: array.readBigInt64LE(at) });
      else if (type === "f32") values.push({ type, bits: array.readUInt32LE(at) });
      else if (type === "f64") values.push({ type, bits: array.readBigUInt64LE(at) });
      else if (type !== "v128") values.push(this.#decodeReference(type, array.subarray(at, at + sizes.reference)));
      else values.push({ type, bits: array.readBigUInt64LE(at) | (array.readBigUInt64LE(at + 8) << 64n) });
    }
    return values;
  }

  /** Decodes values that wasmtime handed over, and releases them. */
  take(array: Buffer, count: number): Value[] {
    const values = this.decode(array, count);
    this.release(array, count);
    return values;
  }

  release(array: Buffer, count: number): void {
    for (let at = 0; at < count * sizes.value; at += sizes.value) {
      if (array[at] >= firstRootedKind) this.#c.wasmtime_val_unroot(array.subarray(at));
    }
  }

  #decodeReference(type: ValueType, reference: Buffer): ReferenceValue {
    const storeId = reference.readBigUInt64LE(0);
    if (storeId === 0n) return nullReference;
    if (type === "exnref") return { type: "ref", kind: "exception" };
    if (type === "funcref") return this.#names.reference(functionKey(reference));
    const c = this.#c;
    const toRaw = type === "anyref" ? c.wasmtime_anyref_to_raw : c.wasmtime_externref_to_raw;
    return this.#describe(toRaw(this.#context, reference));
  }

  /** A module can convert between `anyref` and `externref`, so either may hold anything. */
  #describe(raw: number): ReferenceValue {
    const c = this.#c;
    const context = this.#context;
    const [any, extern, number] = [struct(sizes.reference), struct(sizes.reference), struct(4)];
    c.wasmtime_anyref_from_raw(context, raw, any);
    c.wasmtime_externref_from_raw(context, raw, extern);
    try {
      if (c.wasmtime_anyref_i31_get_s(context, any, number))
        return { type: "ref", kind: "i31", value: number.readInt32LE() };
      if (c.wasmtime_anyref_is_struct(context, any)) return { type: "ref", kind: "struct" };
      if (c.wasmtime_anyref_is_array(context, any)) return { type: "ref", kind: "array" };
      return {
        type: "ref",
        kind: "host",
        id: Number(BigInt.asIntN(64, c.wasmtime_externref_data(context, extern)) >> 1n),
      };
    } finally {
      c.wasmtime_anyref_unroot(any);
      c.wasmtime_externref_unroot(extern);
    }
  }
}
