/** A number or vector. Integers are signed; floats and vectors are unsigned bits, so a NaN keeps its payload. */
export type NumericValue =
  | { readonly type: "i32"; readonly value: number }
  | { readonly type: "i64"; readonly value: bigint }
  | { readonly type: "f32"; readonly bits: number }
  | { readonly type: "f64"; readonly bits: bigint }
  | { readonly type: "v128"; readonly bits: bigint };

/** A reference, described so that it means the same on every engine. */
export type ReferenceValue =
  | { readonly type: "ref"; readonly kind: "null" }
  /** An `externref` made by the host, which tells them apart by a whole number of its choice. */
  | { readonly type: "ref"; readonly kind: "host"; readonly id: number }
  /**
   * `name` is the first name that the function was exported under, if any. Within `compareBehaviour`, a function with
   * none has a `label`, which its counterpart in the other module shares.
   */
  | { readonly type: "ref"; readonly kind: "function"; readonly name: string | undefined; readonly label?: string }
  | { readonly type: "ref"; readonly kind: "i31"; readonly value: number }
  /** These can be seen but not handed back to a module. */
  | { readonly type: "ref"; readonly kind: "struct" | "array" | "exception" };

/** A bit-exact WebAssembly value. */
export type Value = NumericValue | ReferenceValue;

/** A value's type. A reference type is known by the top of its hierarchy. */
export type ValueType = NumericValue["type"] | "funcref" | "externref" | "anyref" | "exnref";

/** A value, or a plain number that takes the type expected of it. */
export type Argument = Value | number | bigint;

export const nullReference: ReferenceValue = { type: "ref", kind: "null" };

const scratch = new DataView(new ArrayBuffer(8));

export function isReferenceType(type: ValueType): boolean {
  return type.endsWith("ref");
}

/** Makes a value of the given type: integers wrap, floats round, and a `Value` is checked and normalized. */
export function toValue(argument: Argument, type: ValueType): Value {
  if (typeof argument !== "object") return fromNumber(argument, type);
  if (argument.type === "ref" ? !fitsHierarchy(argument, type) : argument.type !== type) {
    throw new TypeError(`expected ${type}, got ${formatValue(argument)}`);
  }
  switch (argument.type) {
    case "i32":
    case "i64":
      return fromNumber(argument.value, type);
    case "f32":
      return { type: "f32", bits: argument.bits >>> 0 };
    case "f64":
      return { type: "f64", bits: BigInt.asUintN(64, argument.bits) };
    case "v128":
      return fromNumber(argument.bits, type);
    case "ref":
      return argument;
  }
}

function fitsHierarchy(reference: ReferenceValue, type: ValueType): boolean {
  switch (reference.kind) {
    case "null":
      return isReferenceType(type);
    case "function":
      return type === "funcref";
    case "exception":
      return type === "exnref";
    default:
      return type === "externref" || type === "anyref";
  }
}

function fromNumber(number: number | bigint, type: ValueType): Value {
  if (type === "f32") {
    scratch.setFloat32(0, Number(number));
    return { type, bits: scratch.getUint32(0) };
  }
  if (type === "f64") {
    scratch.setFloat64(0, Number(number));
    return { type, bits: scratch.getBigUint64(0) };
  }
  if (typeof number === "bigint" || Number.isInteger(number)) {
    if (type === "i32")
      return { type, value: (typeof number === "number" ? number : Number(number & 0xffffffffn)) | 0 };
    if (type === "i64") return { type, value: BigInt.asIntN(64, BigInt(number)) };
    if (type === "v128") return { type, bits: BigInt.asUintN(128, BigInt(number)) };
  }
  throw new TypeError(`expected ${type}, got ${number}`);
}

/** The JavaScript number that an integer or float stands for: a bigint for `i64` and `v128`. */
export function toNumber(value: Value): number | bigint {
  switch (value.type) {
    case "i32":
    case "i64":
      return value.value;
    case "f32":
      scratch.setUint32(0, value.bits);
      return scratch.getFloat32(0);
    case "f64":
      scratch.setBigUint64(0, value.bits);
      return scratch.getFloat64(0);
    case "v128":
      return value.bits;
    case "ref":
      throw new TypeError(`${formatValue(value)} is not a number`);
  }
}

/** Writes a value as `i32:7`, `f64:0.5`, `f32:nan:0x7fc00000` or `ref:null`. Unequal values never print alike. */
export function formatValue(value: Value): string {
  switch (value.type) {
    case "i32":
    case "i64":
      return `${value.type}:${value.value}`;
    case "f32":
    case "f64": {
      const number = toNumber(value);
      if (Number.isNaN(number)) return `${value.type}:nan:0x${value.bits.toString(16)}`;
      return `${value.type}:${Object.is(number, -0) ? "-0" : number}`;
    }
    case "v128":
      return `v128:0x${value.bits.toString(16).padStart(32, "0")}`;
    case "ref":
      return `ref:${formatReference(value)}`;
  }
}

function formatReference(reference: ReferenceValue): string {
  if (reference.kind === "host") return `host:${reference.id}`;
  if (reference.kind === "i31") return `i31:${reference.value}`;
  if (reference.kind === "function" && reference.name !== undefined) return `function:${quote(reference.name)}`;
  if (reference.kind === "function" && reference.label !== undefined) return `function:${reference.label}`;
  return reference.kind;
}

/** Quotes a name from a module, so that it cannot steer a terminal. */
export function quote(name: string): string {
  return escapeControls(JSON.stringify(name));
}

export function escapeControls(text: string): string {
  return text.replace(/(?!\n)[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}
