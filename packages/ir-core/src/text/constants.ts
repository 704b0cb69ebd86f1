import { type Constant, constantOf, floatValue } from "../operators/immediates.js";

const floatLayouts = {
  f32: { sign: 1n << 31n, exponent: 0xffn << 23n, quiet: 1n << 22n },
  f64: { sign: 1n << 63n, exponent: 0x7ffn << 52n, quiet: 1n << 51n },
};

type FloatConstant = Constant & { readonly kind: "f32" | "f64" };

export function formatConstant(constant: Constant): string {
  switch (constant.kind) {
    case "i32":
    case "i64":
      return String(constant.value);
    case "f32":
    case "f64":
      return formatFloat(constant);
    case "v128":
      return `0x${constant.bits.toString(16).padStart(32, "0")}`;
  }
}

function formatFloat(constant: FloatConstant): string {
  const { sign, quiet } = floatLayouts[constant.kind];
  const bits = BigInt(constant.bits);
  const prefix = bits >= sign ? "-" : "";
  const magnitude = Math.abs(floatValue(constant));
  if (magnitude === Infinity) return `${prefix}inf`;
  if (Number.isNaN(magnitude)) {
    const payload = bits % (quiet * 2n);
    return `${prefix}nan${payload === quiet ? "" : `:0x${payload.toString(16)}`}`;
  }
  for (let digits = 1; constant.kind === "f32" && digits <= 9; digits++) {
    const shorter = Number(magnitude.toPrecision(digits));
    if (Math.fround(shorter) === magnitude) return `${prefix}${shorter}`;
  }
  return `${prefix}${magnitude}`;
}

export function looksLikeNumber(word: string): boolean {
  return /^[-+]?(\d|inf$|nan($|:))/.test(word);
}

export function parseInteger(word: string): bigint | undefined {
  const match = /^([-+]?)(\d+|0x[0-9a-f]+)$/i.exec(word);
  return match === null ? undefined : BigInt(match[2]) * (match[1] === "-" ? -1n : 1n);
}

/** Undefined if the word is no constant of this type. An integer may be written signed or unsigned. */
export function parseConstant(type: Constant["kind"], word: string): Constant | undefined {
  if (type === "f32" || type === "f64") return parseFloatConstant(type, word);
  const value = parseInteger(word);
  const width = Number(type.slice(1));
  if (value === undefined || value !== (value < 0n ? BigInt.asIntN : BigInt.asUintN)(width, value)) return undefined;
  return type === "v128" ? { kind: type, bits: BigInt.asUintN(128, value) } : constantOf(type, value);
}

function parseFloatConstant(type: "f32" | "f64", word: string): Constant | undefined {
  if (/^[-+]?\d+(\.\d*)?(e[-+]?\d+)?$/i.test(word)) return constantOf(type, Number(word));
  const special = /^([-+]?)(inf|nan(?::(0x[0-9a-fA-F]+))?)$/.exec(word);
  if (special === null) return undefined;
  const { sign, exponent, quiet } = floatLayouts[type];
  const payload = special[2] === "inf" ? 0n : BigInt(special[3] ?? quiet);
  if (payload >= quiet * 2n || (payload === 0n && special[2] !== "inf")) return undefined;
  const bits = (special[1] === "-" ? sign : 0n) | exponent | payload;
  return type === "f32" ? { kind: type, bits: Number(bits) } : { kind: type, bits };
}
