// The kernels that the vectorizers are run on: one for each idiom, and some for each scalar operator.
import type { Operator, OperatorName } from "@reknit/ir-core";
import type { Claim } from "../claim.js";
import { plainOperators, typesOf } from "../meaning/operators.js";
import { idiomClaim, kernelClaim } from "./vectorizers.js";

type Idiom = readonly [operator: string, kernel: string];

const min = (a: string, b: string | number, s = "s"): string => `(select ${a} ${b} (i32.lt_${s} ${a} ${b}))`;
const max = (a: string, b: string | number, s = "s"): string => `(select ${a} ${b} (i32.gt_${s} ${a} ${b}))`;
const clamp = (a: string, least: number, most: number): string => min(max(a, least), most);
const abs = (a: string): string => `(select (i32.sub 0 ${a}) ${a} (i32.lt_s ${a} 0))`;
const shape = (bits: number, letter = "i"): string => `${letter}${bits}x${128 / bits}`;
const load = (bits: number, s: string, array: string): string =>
  `(i32.load${bits < 32 ? `${bits}_${s}` : ""} ${array})`;
const store = (bits: number, value: string): string => `(i32.store${bits < 32 ? bits : ""} o ${value})`;

function narrowIdioms(bits: number, s: "s" | "u"): Idiom[] {
  const [a, b] = ["a", "b"].map((array) => load(bits, s, array));
  const [least, most] = s === "s" ? [-(2 ** (bits - 1)), 2 ** (bits - 1) - 1] : [0, 2 ** bits - 1];
  const [lanes, wide] = [shape(bits), load(2 * bits, "s", "a")];
  // A load would widen its own lanes.
  const computed = (op: string): string =>
    s === "s" ? `(i32.extend${bits}_s (i32.${op} ${a} ${b}))` : `(i32.and (i32.${op} ${a} ${b}) ${most})`;
  return [
    [`${lanes}.add_sat_${s}`, store(bits, clamp(`(i32.add ${a} ${b})`, least, most))],
    [`${lanes}.sub_sat_${s}`, store(bits, clamp(`(i32.sub ${a} ${b})`, least, most))],
    [`${lanes}.${s === "s" ? "add" : "sub"}_sat_${s}`, store(bits, clamp(`(i32.add ${a} -40)`, least, most))],
    [`${lanes}.add_sat_${s}`, store(bits, clamp(`(i32.add ${a} ${b})`, least + 16, most - 20))],
    [`${lanes}.narrow_${shape(2 * bits)}_${s}`, store(bits, clamp(wide, least, most))],
    [`${lanes}.min_${s}`, store(bits, min(a, b))],
    [`${lanes}.max_${s}`, store(bits, max(a, b))],
    [`${lanes}.max_${s}`, store(bits, abs(`(i32.sub ${a} ${b})`))],
    [
      `${shape(2 * bits)}.extmul_high_${lanes}_${s}`,
      store(2 * bits, `(i32.mul ${computed("add")} ${computed("sub")})`),
    ],
    [s === "s" ? `${shape(2 * bits)}.extend_high_${lanes}_s` : "i8x16.shuffle", store(2 * bits, computed("add"))],
    [`v128.load${bits}x${64 / bits}_${s}`, store(2 * bits, a)],
    ...(s === "s"
      ? [[`${lanes}.abs`, store(bits, abs(a))] as const]
      : [0, 1].map(
          (up): Idiom => [`${lanes}.avgr_u`, store(bits, `(i32.shr_u (i32.add (i32.add ${a} ${b}) ${up}) 1)`)],
        )),
  ];
}

function wideIdioms(s: "s" | "u"): Idiom[] {
  const [a, b] = ["a", "b"].map((array) => load(32, s, array));
  const [x, y] = ["a", "b"].map((array) => `(i64.load ${array})`);
  return [
    [`i32x4.min_${s}`, store(32, min(a, b, s))],
    [`i32x4.max_${s}`, store(32, max(a, b, s))],
    ["v128.bitselect", `(i64.store o (select ${x} ${y} (i64.lt_${s} ${x} ${y})))`],
    [`i64x2.extmul_high_i32x4_${s}`, `(i64.store o (i64.mul (i64.load32_${s} a) (i64.load32_${s} b)))`],
  ];
}

function floatIdioms(bits: number): Idiom[] {
  const [f, lanes] = [`f${bits}`, shape(bits, "f")];
  const [a, b] = ["a", "b"].map((array) => `(${f}.load ${array})`);
  return [
    [`${lanes}.pmin`, `(${f}.store o (select ${a} ${b} (${f}.lt ${a} ${b})))`],
    [`${lanes}.pmax`, `(${f}.store o (select ${a} ${b} (${f}.gt ${a} ${b})))`],
    [`${lanes}.pmin`, `(${f}.store o (${f}.min ${a} 255))`],
    [`${lanes}.pmax`, `(${f}.store o (${f}.max ${a} 0))`],
  ];
}

function otherIdioms(): Idiom[] {
  const product = (a: string, b: string): string => `(i32.mul ${load(16, "s", a)} ${load(16, "s", b)})`;
  const rounded = `(i32.shr_s (i32.add ${product("a", "b")} 16384) 15)`;
  const [word, sign] = ["(i32.load a)", "(i32.shr_s (i32.load a) 31)"];
  return [
    ["i16x8.q15mulr_sat_s", store(16, clamp(rounded, -32768, 32767))],
    ["i32x4.dot_i16x8_s", store(32, `(i32.add ${product("a", "b")} ${product("c", "d")})`)],
    ["i32x4.dot_i16x8_s", store(32, `(i32.add ${product("a0", "b0")} ${product("a1", "b1")})`)],
    ["i32x4.dot_i16x8_s", store(32, `(i32.mul (i32.load16_s a) (i32.and (i32.load b) 32767))`)],
    ["i8x16.narrow_i16x8_u", store(8, clamp(word, 0, 255))],
    ["i8x16.popcnt", store(8, "(i32.popcnt (i32.load8_u a))")],
    ["i32x4.abs", store(32, `(i32.sub (i32.xor ${word} ${sign}) ${sign})`)],
    ["i32x4.abs", store(32, `(i32.xor (i32.add ${word} ${sign}) ${sign})`)],
    ["v128.andnot", store(32, `(i32.and ${word} (i32.xor (i32.load b) -1))`)],
  ];
}

export function idiomClaims(): Claim[] {
  const integers = (["s", "u"] as const).flatMap((s) => [
    ...narrowIdioms(8, s),
    ...narrowIdioms(16, s),
    ...wideIdioms(s),
  ]);
  const idioms = [...integers, ...floatIdioms(32), ...floatIdioms(64), ...otherIdioms()];
  return idioms.map(([operator, kernel]) => idiomClaim(operator as OperatorName, kernel));
}

/** Second operands for which a vectorizer has code of its own. `n` is the same in every lane. */
const specialOperands: Readonly<Record<string, readonly (string | number)[] | undefined>> = {
  mul: [5, 7],
  div: [8, 10],
  rem: [8],
  shl: ["n", 3],
  shr: ["n", 3],
  rotl: ["n", 3],
  rotr: [3],
};

/** The operator on whole elements, and for an i32 on unsigned bytes and on signed halves too. */
function kernelsFor(op: Operator): string[] {
  const { params, results } = typesOf(op);
  const forms = [{ from: "", to: "" }];
  if (op.type === "i32" && params[0] === "i32") forms.push({ from: "8_u", to: "8" }, { from: "16_s", to: "16" });
  return forms.flatMap(({ from, to }) => {
    const operands = params.map((type, index) => `(${type}.load${from} ${"ab"[index]})`);
    const special = op.isInteger ? (specialOperands[op.operation] ?? []) : [];
    const lists = [operands, ...special.map((second) => [operands[0], second])];
    return lists.map((list) => `(${results[0]}.store${to} o (${op.name} ${list.join(" ")}))`);
  });
}

/** Straight-line code has no guard to rule traps out, so an operator that can trap stays scalar there. */
function claimsFor(op: Operator): Claim[] {
  const forms = op.traps.length > 0 ? (["in a loop"] as const) : (["in a loop", "unrolled"] as const);
  return kernelsFor(op).flatMap((text) => forms.map((form) => kernelClaim(form, text)));
}

export const operatorKernelClaims = (): Claim[] =>
  plainOperators()
    .filter((op) => op.isInteger || op.isFloat)
    .flatMap(claimsFor);
