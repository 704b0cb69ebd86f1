// Comparisons, and what is done with their answers.
import { operators } from "@reknit/ir-core";
import { isPowerOfTwo } from "./arithmetic.js";
import { conditionRule, type RewriteRule, rule } from "./rule.js";

const isBoolean = "(i32.le_u b 1)";

function negations(): RewriteRule[] {
  return Object.values(operators).flatMap(({ name, isFloat, isInteger, negated }) =>
    negated === undefined || !(isInteger || isFloat)
      ? []
      : [
          rule(`(i32.eqz (${name} x y))`, `(${negated.name} x y)`),
          rule(`(i32.xor (${name} x y) 1)`, `(${negated.name} x y)`),
        ],
  );
}

function equalities(t: "i32" | "i64"): RewriteRule[] {
  return [
    rule(`(${t}.eq x 0)`, `(${t}.eqz x)`),
    rule(`(${t}.lt_u x 1)`, `(${t}.eqz x)`),
    rule(`(${t}.le_u x 0)`, `(${t}.eqz x)`),
    rule(`(${t}.gt_u x 0)`, `(${t}.ne x 0)`),
    rule(`(${t}.ge_u x 1)`, `(${t}.ne x 0)`),
    rule(`(${t}.eqz (${t}.sub x y))`, `(${t}.eq x y)`),
    rule(`(${t}.eqz (${t}.xor x y))`, `(${t}.eq x y)`),
    rule(`(${t}.eqz (${t}.add x #a))`, `(${t}.eq x (${t}.sub 0 #a))`),
    rule(`(${t}.eqz (${t}.rem_s x #c))`, `(${t}.eqz (${t}.and x (${t}.sub #c 1)))`, isPowerOfTwo(t, "#c")),
    ...[`${t}.eq`, `${t}.ne`].flatMap((op) => [
      rule(`(${op} (${t}.add x #a) #b)`, `(${op} x (${t}.sub #b #a))`),
      rule(`(${op} (${t}.sub x #a) #b)`, `(${op} x (${t}.add #b #a))`),
      rule(`(${op} (${t}.xor x #a) #b)`, `(${op} x (${t}.xor #b #a))`),
      rule(`(${op} (${t}.sub x y) 0)`, `(${op} x y)`),
      rule(`(${op} (${t}.add x y) (${t}.add x z))`, `(${op} y z)`),
    ]),
  ];
}

export function comparisonRules(): RewriteRule[] {
  return [
    rule("(i32.ne b 0)", "b", isBoolean),
    rule("(i32.eq b 1)", "b", isBoolean),
    rule("(i32.ne b 1)", "(i32.eqz b)", isBoolean),
    rule("(i32.eqz (i32.eqz b))", "b", isBoolean),
    rule("(i32.xor (i32.eqz x) 1)", "(i32.eqz (i32.eqz x))"),
    rule("(select 1 0 b)", "b", isBoolean),
    rule("(select 0 1 x)", "(i32.eqz x)"),
    rule("(select x 0 x)", "x"),
    ...negations(),
    ...equalities("i32"),
    ...equalities("i64"),
    conditionRule("(i32.ne x 0)", "x"),
    conditionRule("(i32.eqz (i32.eqz x))", "x"),
    conditionRule("(i32.sub 0 x)", "x"),
    conditionRule("(select #a 0 x)", "x", "#a"),
    conditionRule("(i32.rem_s x #c)", "(i32.and x (i32.sub #c 1))", isPowerOfTwo("i32", "#c")),
  ];
}
