// Conversions between widths. A `wrap` moves towards the operands and an `extend` towards the result, until they meet
// and cancel. Compilers that keep every integer in 64 bits, as Go's does, leave many.
import { operatorFor, operators } from "@reknit/ir-core";
import { type RewriteRule, rule } from "./rule.js";

const wrap = (x: string): string => `(i32.wrap_i64 ${x})`;
const zeroExtend = (x: string): string => `(i64.extend_i32_u ${x})`;
const signExtend = (x: string): string => `(i64.extend_i32_s ${x})`;
const extensions = [zeroExtend, signExtend];

const fitsUnsigned = (x: string): string => `(i64.le_u ${x} 4294967295)`;
const fitsSigned = (t: string, x: string, bits: number): string[] => [
  `(${t}.ge_s ${x} ${-(2 ** (bits - 1))})`,
  `(${t}.lt_s ${x} ${2 ** (bits - 1)})`,
];

const signExtensions = [
  ["i32", 8],
  ["i32", 16],
  ["i64", 8],
  ["i64", 16],
  ["i64", 32],
] as const;

function roundTrips(): RewriteRule[] {
  return [
    ...extensions.map((extend) => rule(wrap(extend("x")), "x")),
    ...extensions.map((extend) => rule(`(i64.extend32_s ${extend("x")})`, signExtend("x"))),
    rule(zeroExtend(wrap("x")), "x", fitsUnsigned("x")),
    rule(signExtend(wrap("x")), "x", ...fitsSigned("i64", "x", 32)),
    rule(wrap("(i64.extend32_s x)"), wrap("x")),
    rule("(i64.and x 4294967295)", zeroExtend(wrap("x"))),
    rule("(i64.shr_u (i64.shl x 32) 32)", zeroExtend(wrap("x"))),
    rule("(i64.shr_s (i64.shl x 32) 32)", signExtend(wrap("x"))),
    ...signExtensions.flatMap(([t, bits]) => [
      rule(`(${t}.extend${bits}_s x)`, "x", ...fitsSigned(t, "x", bits)),
      rule(`(${t}.extend${bits}_s (${t}.and x ${2 ** bits - 1}))`, `(${t}.extend${bits}_s x)`),
      rule(`(${t}.and (${t}.extend${bits}_s x) #c)`, `(${t}.and x #c)`, `(${t}.le_u #c ${2 ** bits - 1})`),
    ]),
  ];
}

function narrowing(): RewriteRule[] {
  return [
    ...["add", "sub", "mul", "and", "or", "xor"].flatMap((op) => [
      ...extensions.map((extend) => rule(wrap(`(i64.${op} ${extend("x")} y)`), `(i32.${op} x ${wrap("y")})`)),
      rule(wrap(`(i64.${op} x #c)`), `(i32.${op} ${wrap("x")} ${wrap("#c")})`),
    ]),
    ...extensions.map((extend) => rule(wrap(`(i64.sub x ${extend("y")})`), `(i32.sub ${wrap("x")} y)`)),
    rule(wrap("(i64.sub #c x)"), `(i32.sub ${wrap("#c")} ${wrap("x")})`),
    rule(wrap("(i64.shl x #c)"), `(i32.shl ${wrap("x")} ${wrap("#c")})`, "(i64.lt_u #c 32)"),
    ...["and", "or", "xor", "div_u", "rem_u"].flatMap((op) => [
      rule(`(i64.${op} ${zeroExtend("x")} ${zeroExtend("y")})`, zeroExtend(`(i32.${op} x y)`)),
      rule(`(i64.${op} ${zeroExtend("x")} #c)`, zeroExtend(`(i32.${op} x ${wrap("#c")})`), fitsUnsigned("#c")),
    ]),
    rule(`(i64.shr_u ${zeroExtend("x")} #c)`, zeroExtend(`(i32.shr_u x ${wrap("#c")})`), "(i64.lt_u #c 32)"),
    rule(`(i64.shr_s ${signExtend("x")} #c)`, signExtend(`(i32.shr_s x ${wrap("#c")})`), "(i64.lt_u #c 32)"),
  ];
}

function comparisons(): RewriteRule[] {
  const wide = Object.values(operators).filter((op) => op.type === "i64" && op.category === "comparison");
  return [
    ...extensions.map((extend) => rule(`(i64.eqz ${extend("x")})`, "(i32.eqz x)")),
    rule("(i64.eqz (i64.extend32_s x))", `(i32.eqz ${wrap("x")})`),
    ...wide.flatMap(({ name, mnemonic, operation, signedness }) => {
      const same = operatorFor("i32", mnemonic).name;
      const unsigned = signedness === undefined ? same : operatorFor("i32", `${operation}_u`).name;
      const fits = fitsSigned("i64", "#c", 32);
      return [
        rule(`(${name} ${zeroExtend("x")} ${zeroExtend("y")})`, `(${unsigned} x y)`),
        rule(`(${name} ${zeroExtend("x")} y)`, `(${unsigned} x ${wrap("y")})`, fitsUnsigned("y")),
        rule(`(${name} ${signExtend("x")} ${signExtend("y")})`, `(${same} x y)`),
        rule(`(${name} ${signExtend("x")} y)`, `(${same} x ${wrap("y")})`, ...fitsSigned("i64", "y", 32)),
        rule(`(${name} (i64.extend32_s x) (i64.extend32_s y))`, `(${same} ${wrap("x")} ${wrap("y")})`),
        rule(`(${name} (i64.extend32_s x) #c)`, `(${same} ${wrap("x")} ${wrap("#c")})`, ...fits),
      ];
    }),
  ];
}

/** Each keeps the bytes that are accessed, and so the trap. */
function accesses(): RewriteRule[] {
  const narrowStores = [
    ["store8", "store8"],
    ["store16", "store16"],
    ["store", "store32"],
  ] as const;
  const twins = [
    ["f32", "i32"],
    ["i32", "f32"],
    ["f64", "i64"],
    ["i64", "f64"],
  ];
  return [
    ...["load8_u", "load8_s", "load16_u", "load16_s"].flatMap((load) => [
      rule(wrap(`(i64.${load} p)`), `(i32.${load} p)`),
      rule(signExtend(`(i32.${load} p)`), `(i64.${load} p)`),
    ]),
    ...["load8_u", "load16_u"].map((load) => rule(zeroExtend(`(i32.${load} p)`), `(i64.${load} p)`)),
    ...["load32_u", "load32_s"].map((load) => rule(wrap(`(i64.${load} p)`), "(i32.load p)")),
    rule(zeroExtend("(i32.load p)"), "(i64.load32_u p)"),
    rule(signExtend("(i32.load p)"), "(i64.load32_s p)"),
    ...signExtensions.flatMap(([t, bits]) => [
      rule(`(${t}.extend${bits}_s (${t}.load${bits}_u p))`, `(${t}.load${bits}_s p)`),
      rule(`(${t}.and (${t}.load${bits}_s p) ${2 ** bits - 1})`, `(${t}.load${bits}_u p)`),
      rule(`(${t}.store${bits} p (${t}.extend${bits}_s x))`, `(${t}.store${bits} p x)`),
      rule(
        `(${t}.store${bits} p (${t}.and x #m))`,
        `(${t}.store${bits} p x)`,
        `(${t}.eq (${t}.and #m ${2 ** bits - 1}) ${2 ** bits - 1})`,
      ),
    ]),
    ...narrowStores.flatMap(([narrow, wide]) => [
      ...extensions.map((extend) => rule(`(i64.${wide} p ${extend("x")})`, `(i32.${narrow} p x)`)),
      rule(`(i32.${narrow} p ${wrap("x")})`, `(i64.${wide} p x)`),
    ]),
    ...twins.flatMap(([to, from]) => [
      rule(`(${to}.reinterpret_${from} (${from}.load p))`, `(${to}.load p)`),
      rule(`(${to}.store p (${to}.reinterpret_${from} x))`, `(${from}.store p x)`),
    ]),
  ];
}

export function widthRules(): RewriteRule[] {
  return [...roundTrips(), ...narrowing(), ...comparisons(), ...accesses()];
}
