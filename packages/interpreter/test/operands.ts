import { toValue } from "@reknit/engines";

const around = (centres, steps) => centres.flatMap((centre) => steps.map((step) => centre + step));
const integers = (bits) =>
  around([0n, 1n << BigInt(bits - 1), 1n << BigInt(bits / 2), BigInt(bits)], [-1n, 0n, 1n]).concat(2n, 0x80n, 0x4000n);

const numbers = [0, 0.5, 1, 1.5, 2.5, 0.1, 2 ** 23 + 1, 2 ** 52 + 1, 2 ** 31, 2 ** 32, 2 ** 63, 2 ** 64, Infinity];
function floats(type, width, fractionBits) {
  const bitsOf = (number) => BigInt(toValue(number, type).bits);
  const infinity = bitsOf(Infinity);
  const magnitudes = around(
    [...numbers.map(bitsOf), 1n << fractionBits, infinity + (1n << (fractionBits - 1n))],
    [-1n, 0n, 1n],
  );
  return magnitudes.flatMap((bits) => [bits, bits ^ (1n << (width - 1n))]);
}

/** The bits of awkward values. The long integers round wrongly if they become a single by way of a double. */
const edges = {
  i8: integers(8),
  i16: integers(16),
  i32: integers(32),
  i64: [...integers(64), 0x20000020000001n, 0x8000008000000001n, -0x20000020000001n],
  f32: floats("f32", 32n, 23n),
  f64: floats("f64", 64n, 52n),
};

/** A seeded source of operands, most of them awkward. */
export function createOperands(seed) {
  let state = BigInt(seed);
  const bits = (count) => {
    state = BigInt.asUintN(128, state * 0x2360ed051fc65da44385df649fccf645n + 1n);
    return state >> BigInt(128 - count);
  };
  const below = (bound) => Number(bits(32)) % bound;
  const pick = (items) => items[below(items.length)];
  const widthOf = (lane) => Number(lane.slice(1));
  const laneBits = (lane) => {
    const choice = below(8);
    if (choice < 5) return BigInt.asUintN(widthOf(lane), pick(edges[lane]));
    if (choice === 5 && lane[0] === "f") return BigInt(toValue((below(2 ** 30) - 2 ** 29) / 1000, lane).bits);
    return bits(widthOf(lane));
  };
  const fromBits = (type, raw) =>
    type[0] === "i"
      ? toValue(raw, type)
      : toValue({ type, bits: type === "f32" ? Number(BigInt.asUintN(32, raw)) : raw }, type);

  return {
    below,
    pick,
    edgesOf: (type) => edges[type].map((raw) => fromBits(type, raw)),
    /** A vector is filled with lanes of one of the given types. */
    value(type, lanes = Object.keys(edges)) {
      if (type === "externref")
        return pick([
          { type: "ref", kind: "null" },
          { type: "ref", kind: "host", id: below(3) },
        ]);
      if (type !== "v128") return fromBits(type, laneBits(type));
      const lane = pick(lanes);
      const same = below(4) === 0 ? laneBits(lane) : undefined;
      let raw = 0n;
      for (let at = 0; at < 128; at += widthOf(lane)) raw |= (same ?? laneBits(lane)) << BigInt(at);
      return { type, bits: raw };
    },
  };
}
