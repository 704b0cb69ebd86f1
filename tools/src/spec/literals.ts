import { formatValue, toValue, type Value, type WasmtimeEngine } from "@reknit/engines";
import { type List, TextError, textOf } from "./syntax.js";

/** What one result must be. */
export type Pattern = (value: Value) => boolean;

/** The bits that a lane must have, where `mask` is set. */
interface Bits {
  readonly bits: bigint;
  readonly mask: bigint;
}

const referenceKinds: Readonly<Record<string, readonly string[]>> = {
  "ref.null": ["null"],
  "ref.func": ["function"],
  "ref.struct": ["struct"],
  "ref.array": ["array"],
  "ref.i31": ["i31"],
  "ref.exn": ["exception"],
  "ref.eq": ["struct", "array", "i31"],
  "ref.any": ["struct", "array", "i31", "host"],
  "ref.extern": ["struct", "array", "i31", "host"],
};

/** Reads arguments and expected results. Floats are rounded by wasmtime's assembler, not by code of ours. */
export class Literals {
  readonly #wasmtime: WasmtimeEngine;
  readonly #floats = new Map<string, bigint>();

  constructor(wasmtime: WasmtimeEngine) {
    this.#wasmtime = wasmtime;
  }

  value(list: List): Value {
    if (list.head === "ref.null") return { type: "ref", kind: "null" };
    if (list.head === "ref.extern" || list.head === "ref.host") {
      return { type: "ref", kind: "host", id: Number(integer(textOf(list.items[0]))) };
    }
    const { bits } = this.#bits(list);
    const type = list.head.slice(0, -".const".length);
    if (type === "f32") return { type, bits: Number(bits) };
    return type === "f64" ? { type, bits } : toValue(bits, type as "i32" | "i64" | "v128");
  }

  pattern(list: List): Pattern {
    const { items } = list;
    if (list.head === "either") {
      const choices = items.flatMap((item) => (item.kind === "list" ? [this.pattern(item)] : []));
      return (value) => choices.some((choice) => choice(value));
    }
    if (list.head.startsWith("ref.")) {
      const kinds = items.length === 0 || list.head === "ref.null" ? referenceKinds[list.head] : undefined;
      if (kinds) return (value) => value.type === "ref" && kinds.includes(value.kind);
      const expected = formatValue(this.value(list));
      return (value) => formatValue(value) === expected;
    }
    const { bits, mask } = this.#bits(list);
    return (value) =>
      value.type !== "ref" &&
      `${value.type}.const` === list.head &&
      (BigInt("bits" in value ? value.bits : value.value) & mask) === bits;
  }

  #bits(list: List): Bits {
    const words = list.items.map(textOf);
    if (/^[if](32|64)\.const$/.test(list.head)) return this.#lane(list.head.slice(0, 3), words[0]);
    if (list.head !== "v128.const") throw new TextError(`${list.head} is not a constant`, list.start);
    const [type] = words[0].split("x");
    const width = BigInt(type.slice(1));
    return words
      .slice(1)
      .map((word) => this.#lane(type, word))
      .reduceRight((high, low) => ({ bits: (high.bits << width) | low.bits, mask: (high.mask << width) | low.mask }));
  }

  #lane(type: string, word: string): Bits {
    const mask = (1n << BigInt(type.slice(1))) - 1n;
    if (type.startsWith("i")) return { bits: integer(word) & mask, mask };
    const quietNan = type === "f32" ? 0x7fc00000n : 0x7ff8000000000000n;
    if (word === "nan:canonical") return { bits: quietNan, mask: mask >> 1n };
    if (word === "nan:arithmetic") return { bits: quietNan, mask: quietNan };
    return { bits: this.#float(type, word), mask };
  }

  #float(type: string, word: string): bigint {
    const text = `(global ${type} (${type}.const ${word}))`;
    let bits = this.#floats.get(text);
    if (bits === undefined) {
      // The module ends with the constant's bytes and the `end` of its expression.
      const bytes = Buffer.from(this.#wasmtime.wat2wasm(text).subarray(0, -1));
      bits = type === "f32" ? BigInt(bytes.readUInt32LE(bytes.length - 4)) : bytes.readBigUInt64LE(bytes.length - 8);
      this.#floats.set(text, bits);
    }
    return bits;
  }
}

function integer(word: string): bigint {
  const magnitude = BigInt(word.replace(/^[+-]|_/g, ""));
  return word.startsWith("-") ? -magnitude : magnitude;
}
