import { type Cursor, definePass, type Value } from "@reknit/ir-core";

/** The least `n` for which 2^n is at least `divisor`. */
const log2Above = (divisor: bigint): bigint => BigInt((divisor - 1n).toString(2).length);

function unsignedQuotient(at: Cursor, x: Value, divisor: bigint): Value {
  const log = log2Above(divisor);
  const wide = at.op("i64.extend_i32_u", [x]);
  const scaled = (factor: bigint, shift: bigint): Value =>
    at.op("i64.shr_u", [at.op("i64.mul", [wide, at.i64(factor)]), at.i64(shift)]);
  const reciprocal = (shift: bigint): bigint => ((1n << shift) + divisor - 1n) / divisor;
  const error = reciprocal(31n + log) * divisor - (1n << (31n + log));
  if (2n * error <= 1n << log) return at.op("i32.wrap_i64", [scaled(reciprocal(31n + log), 31n + log)]);
  // This factor has 33 bits, so its top bit is added apart.
  const sum = at.op("i64.add", [scaled(reciprocal(32n + log) - (1n << 32n), 32n), wide]);
  return at.op("i32.wrap_i64", [at.op("i64.shr_u", [sum, at.i64(log)])]);
}

function signedQuotient(at: Cursor, x: Value, divisor: bigint): Value {
  const size = divisor < 0n ? -divisor : divisor;
  const shift = 31n + log2Above(size);
  const product = at.op("i64.mul", [at.op("i64.extend_i32_s", [x]), at.i64((1n << shift) / size + 1n)]);
  const floor = at.op("i32.wrap_i64", [at.op("i64.shr_s", [product, at.i64(shift)])]);
  const sign = at.op("i32.shr_s", [x, at.i32(31)]);
  return at.op("i32.sub", divisor < 0n ? [sign, floor] : [floor, sign]);
}

export default definePass({
  name: "divide",
  apiVersion: 1,
  description: "Turn 32-bit divisions by constants into multiplications",
  runFunction(fn) {
    for (const instruction of fn.blocks().flatMap((block) => block.instructions())) {
      const { op, args } = instruction;
      const imm = args[1]?.instruction?.imm;
      if (!op.traps.includes("divide-by-zero") || imm?.kind !== "i32") continue;
      const isSigned = op.signedness === "signed";
      const divisor = BigInt(isSigned ? imm.value : imm.value >>> 0);
      if (divisor >= -1n && divisor <= 1n) continue;
      const at = fn.before(instruction);
      const quotient = (isSigned ? signedQuotient : unsignedQuotient)(at, args[0], divisor);
      const result =
        op.operation === "div" ? quotient : at.op("i32.sub", [args[0], at.op("i32.mul", [quotient, args[1]])]);
      fn.replaceAllUses(instruction.results[0], result);
      fn.remove(instruction);
    }
  },
});
