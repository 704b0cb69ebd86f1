// Ranges decide the conditions of rules, and turn a value into a constant. The claim is that, for all operands in two
// sampled ranges, a result is in the range that `resultRange` gives.
import { Range, resultRange } from "@reknit/analysis";
import type { Operator } from "@reknit/ir-core";
import { randomIntegers } from "../../workloads/inputs.js";
import type { Claim, Theorem } from "../claim.js";
import { Execution } from "../meaning/execution.js";
import { Inexpressible, plainOperators, typesOf } from "../meaning/operators.js";
import { edges, pick, type Random } from "../samples.js";
import { all, bv, call, compare, equal, literal, slice, type Term, variable } from "../terms.js";

function within(term: Term, { min, max, unsignedMin, unsignedMax, zeros, ones }: Range): Term[] {
  const bounds = { bvsge: min, bvsle: max, bvuge: unsignedMin, bvule: unsignedMax };
  const low = slice(term, 0, 32);
  return [
    ...Object.entries(bounds).flatMap(([test, bound]) => (Number.isFinite(bound) ? compare(test, term, bound) : [])),
    equal(bv("bvand", low, zeros), 0),
    equal(bv("bvand", low, ones), literal(ones, 32)),
  ];
}

/** It always has a member. */
function sampleRange(random: Random, whole: Range): Range {
  const numbers = edges(whole.bits, false).map((bits) => Number(BigInt.asIntN(whole.bits, bits)));
  const member = random(2) === 0 ? random(70) - 3 : pick(random, numbers.filter(Number.isSafeInteger));
  const other = pick(random, [member, member + random(9), pick(random, numbers)]);
  const [range, known] = [
    whole.signed(Math.min(member, other), Math.max(member, other)),
    pick(random, [0, 0, 3, 0xf0]),
  ];
  return range.narrow(-Infinity, Infinity, 0, Infinity, known & ~member, known & member);
}

const describe = ({ min, max, zeros, ones }: Range): string =>
  `${min}..${max} with 0x${(zeros >>> 0).toString(16)} clear and 0x${(ones >>> 0).toString(16)} set`;

export function rangeClaim(op: Operator, operands: readonly Range[], result: Range): Claim {
  const state = (): Theorem => {
    const inputs = operands.map(({ bits }, index) => variable("xy"[index], bits));
    const execution = new Execution();
    const [value] = execution.step(op, inputs);
    return {
      premises: inputs.flatMap((input, index) => within(input, operands[index])),
      goals: [call("=>", all(execution.survival), all(within(value, result)))],
      shown: { result: value },
    };
  };
  return { name: `${op.name} of ${operands.map(describe).join(" and ")} is in ${describe(result)}`, state };
}

/** The operations of which `resultRange` is not meant to know anything. */
const WITHOUT_RANGE = new Set(["rotl", "rotr"]);

const nothingKnown = (op: Operator): Claim => ({
  name: `${op.name} has a range`,
  state() {
    throw new Inexpressible("nothing is known of its result in any sample");
  },
});

/** A sample of which nothing is known claims nothing, but each operator must have one that does. */
export function rangeClaims(samplesPerOperator: number, rangeOf: typeof resultRange = resultRange): Claim[] {
  const random = randomIntegers(1);
  return plainOperators().flatMap((op) => {
    const { params } = typesOf(op);
    if (!op.isInteger || (params[0] !== "i32" && params[0] !== "i64")) return [];
    const claims = Array.from({ length: samplesPerOperator }).flatMap(() => {
      const operands = params.map((type) => sampleRange(random, Range[type as "i32" | "i64"]));
      const result = rangeOf(op, operands[0], operands[1]);
      return result === undefined || result === result.all ? [] : rangeClaim(op, operands, result);
    });
    return claims.length > 0 || WITHOUT_RANGE.has(op.operation) ? claims : nothingKnown(op);
  });
}
