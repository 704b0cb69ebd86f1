import fc from "fast-check";
import { expect, test } from "vitest";
import { ByteWriter, encode } from "../../dist/binary/byte-writer.js";

/** The value of a LEB128 number that is well formed and could be no shorter. */
function decode(bytes, isSigned) {
  const valueIn = (count) => {
    const raw = [...bytes.slice(0, count)].reduceRight((value, byte) => (value << 7n) | BigInt(byte & 0x7f), 0n);
    return isSigned ? BigInt.asIntN(7 * count, raw) : raw;
  };
  expect([...bytes].map((byte) => byte >= 0x80)).toEqual([...bytes].map((_, at) => at < bytes.length - 1));
  if (bytes.length > 1) expect(valueIn(bytes.length - 1)).not.toBe(valueIn(bytes.length));
  return valueIn(bytes.length);
}

test.each([
  ["u32", 32, false],
  ["s32", 32, true],
  ["u64", 64, false],
  ["s64", 64, true],
])("%s writes the shortest form", (method, bits, isSigned) => {
  const nearPowers = fc.tuple(fc.nat(bits), fc.bigInt(-1n, 1n), fc.constantFrom(1n, -1n));
  const values = fc.oneof(
    fc.bigInt(0n, 2n ** 64n),
    nearPowers.map(([power, step, sign]) => sign * 2n ** BigInt(power) + step),
  );
  const property = fc.property(values, (raw) => {
    const value = isSigned ? BigInt.asIntN(bits, raw) : BigInt.asUintN(bits, raw);
    const bytes = encode((writer) => writer[method](bits === 32 ? Number(value) : value));
    expect(decode(bytes, isSigned)).toBe(value);
  });
  fc.assert(property, { numRuns: 1000 });
});

test.each([0, 1, 127, 128, 16383, 16384])("a run of %i bytes gets its size in front as the buffer grows", (size) => {
  const contents = Uint8Array.from({ length: size }, (_, at) => at * 7);
  const writer = new ByteWriter(0);
  writer.sized(() => writer.bytes(contents));
  expect(writer.finish()).toEqual(encode((other) => other.blob(contents)));
});
