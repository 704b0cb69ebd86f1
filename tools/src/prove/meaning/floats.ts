// What the float operators do, to a scalar or to one lane. A float is its bits, so that moving a NaN keeps them. A NaN
// that arithmetic makes is the canonical one, which is as good as any other that the specification allows.
import { any, bv, call, ite, join, literal, not, slice, type Term } from "../terms.js";
import type { Trap } from "./integers.js";

const formatOf = (width: number): string => (width === 32 ? "8 24" : "11 53");
const [NEAREST, TO_ZERO] = [call("RNE"), call("RTZ")];

const decode = (bits: Term): Term => call(`(_ to_fp ${formatOf(bits.width)})`, bits);
const isNan = (bits: Term): Term => call("fp.isNaN", decode(bits));
const canonicalNan = (width: number): Term => literal(width === 32 ? 0x7fc00000n : 0x7ff8n << 48n, width);

const encode = (float: Term, width: number): Term =>
  ite(call("fp.isNaN", float), canonicalNan(width), { head: "fp.to_ieee_bv", args: [float], width });

type Rule = (a: Term, b: Term) => Term;

const test =
  (head: string): Rule =>
  (a, b) =>
    call(head, decode(a), decode(b));
const less = test("fp.lt");

/** Each gives a Boolean. */
export const floatTests: Readonly<Record<string, Rule | undefined>> = {
  eq: test("fp.eq"),
  ne: (a, b) => not(test("fp.eq")(a, b)),
  lt: less,
  gt: test("fp.gt"),
  le: test("fp.leq"),
  ge: test("fp.geq"),
};

const arithmetic =
  (head: string): Rule =>
  (a, b) =>
    encode(call(head, NEAREST, decode(a), decode(b)), a.width);

const round = (mode: Term, a: Term): Term => call("fp.roundToIntegral", mode, decode(a));

/** Floats that tie differ at most in the sign of a zero, which `tie` chooses. */
function extremum(a: Term, b: Term, ifLess: Term, ifMore: Term, tie: string): Term {
  const ordered = ite(less(a, b), ifLess, ite(less(b, a), ifMore, bv(tie, a, b)));
  return ite(any([isNan(a), isNan(b)]), canonicalNan(a.width), ordered);
}

const signOf = (a: Term): Term => slice(a, a.width - 1, 1);
const withSign = (a: Term, sign: Term): Term => join([slice(a, 0, a.width - 1), sign]);

export const floatOperations: Readonly<Record<string, Rule | undefined>> = {
  add: arithmetic("fp.add"),
  sub: arithmetic("fp.sub"),
  mul: arithmetic("fp.mul"),
  div: arithmetic("fp.div"),
  sqrt: (a) => encode(call("fp.sqrt", NEAREST, decode(a)), a.width),
  ceil: (a) => encode(round(call("RTP"), a), a.width),
  floor: (a) => encode(round(call("RTN"), a), a.width),
  trunc: (a) => encode(round(TO_ZERO, a), a.width),
  nearest: (a) => encode(round(NEAREST, a), a.width),
  min: (a, b) => extremum(a, b, a, b, "bvor"),
  max: (a, b) => extremum(a, b, b, a, "bvand"),
  pmin: (a, b) => ite(less(b, a), b, a),
  pmax: (a, b) => ite(less(a, b), b, a),
  abs: (a) => withSign(a, literal(0, 1)),
  neg: (a) => withSign(a, bv("bvnot", signOf(a))),
  copysign: (a, b) => withSign(a, signOf(b)),
};

/** Promotes or demotes. */
export function changePrecision(a: Term, width: number): Term {
  return encode(call(`(_ to_fp ${formatOf(width)})`, NEAREST, decode(a)), width);
}

export function fromInteger(a: Term, width: number, isSigned: boolean): Term {
  return encode(call(`(_ to_fp${isSigned ? "" : "_unsigned"} ${formatOf(width)})`, NEAREST, a), width);
}

/** The saturated integer, and the traps of the form that does not saturate. */
export function toInteger(a: Term, width: number, isSigned: boolean): { value: Term; traps: Trap[] } {
  const size = 1n << BigInt(width);
  const [least, end] = isSigned ? [-size / 2n, size / 2n] : [0n, size];
  const bound = (number: bigint): Term => decode(fromInteger(literal(number, 66), a.width, true));
  const [isBelow, isAbove] = [call("fp.lt", round(TO_ZERO, a), bound(least)), call("fp.geq", decode(a), bound(end))];
  const inRange = { head: `(_ fp.to_${isSigned ? "s" : "u"}bv ${width})`, args: [TO_ZERO, decode(a)], width };
  const limited = ite(isBelow, literal(least, width), ite(isAbove, literal(end - 1n, width), inRange));
  return {
    value: ite(isNan(a), literal(0, width), limited),
    traps: [
      ["invalid-conversion", isNan(a)],
      ["integer-overflow", any([isBelow, isAbove])],
    ],
  };
}
