// The algebra of one integer type. Floats have next to none: even `x * 1` changes a signalling NaN.
import { operators } from "@reknit/ir-core";
import { type RewriteRule, rule } from "./rule.js";

type IntegerType = "i32" | "i64";

export const isPowerOfTwo = (t: IntegerType, c: string): string => `(${t}.eq (${t}.popcnt ${c}) 1)`;

/** What the columns of the operator table say. */
function fromTable(t: IntegerType): RewriteRule[] {
  return Object.values(operators)
    .filter((op) => op.type === t)
    .flatMap(({ name, identity, absorbing, associative }) => [
      ...(identity === undefined ? [] : [rule(`(${name} x ${identity})`, "x")]),
      ...(absorbing === undefined ? [] : [rule(`(${name} x ${absorbing})`, `${absorbing}`)]),
      ...(associative ? [rule(`(${name} (${name} x #a) #b)`, `(${name} x (${name} #a #b))`)] : []),
    ]);
}

function sums(t: IntegerType): RewriteRule[] {
  const [add, sub, mul] = [`${t}.add`, `${t}.sub`, `${t}.mul`];
  return [
    rule(`(${sub} x x)`, "0"),
    rule(`(${sub} (${add} x y) y)`, "x"),
    rule(`(${add} (${sub} x y) y)`, "x"),
    rule(`(${sub} x (${sub} x y))`, "y"),
    rule(`(${sub} x (${add} x y))`, `(${sub} 0 y)`),
    rule(`(${sub} (${add} x y) (${add} x z))`, `(${sub} y z)`),
    rule(`(${add} x (${sub} 0 y))`, `(${sub} x y)`),
    rule(`(${sub} x (${sub} 0 y))`, `(${add} x y)`),
    rule(`(${sub} 0 (${sub} x y))`, `(${sub} y x)`),
    rule(`(${add} (${sub} x #a) #b)`, `(${add} x (${sub} #b #a))`),
    rule(`(${add} (${sub} #a x) #b)`, `(${sub} (${add} #a #b) x)`),
    rule(`(${sub} (${add} x #a) #b)`, `(${add} x (${sub} #a #b))`),
    rule(`(${sub} (${sub} x #a) #b)`, `(${sub} x (${add} #a #b))`),
    rule(`(${sub} (${sub} #a x) #b)`, `(${sub} (${sub} #a #b) x)`),
    rule(`(${sub} #a (${add} x #b))`, `(${sub} (${sub} #a #b) x)`),
    rule(`(${sub} #a (${sub} x #b))`, `(${sub} (${add} #a #b) x)`),
    rule(`(${sub} #a (${sub} #b x))`, `(${add} x (${sub} #a #b))`),
    rule(`(${add} (${add} x #a) (${add} y #b))`, `(${add} (${add} x y) (${add} #a #b))`),
    rule(`(${add} (${mul} x #a) (${mul} x #b))`, `(${mul} x (${add} #a #b))`),
    rule(`(${add} (${mul} x #a) x)`, `(${mul} x (${add} #a 1))`),
    rule(`(${add} (${mul} (${add} x #a) #b) #c)`, `(${add} (${mul} x #b) (${add} (${mul} #a #b) #c))`),
    rule(`(${add} (${t}.shl (${add} x #a) #b) #c)`, `(${add} (${t}.shl x #b) (${add} (${t}.shl #a #b) #c))`),
  ];
}

function products(t: IntegerType): RewriteRule[] {
  return [
    rule(`(${t}.mul x -1)`, `(${t}.sub 0 x)`),
    rule(`(${t}.mul (${t}.shl x #a) #b)`, `(${t}.mul x (${t}.shl #b #a))`),
    rule(`(${t}.shl (${t}.mul x #a) #b)`, `(${t}.mul x (${t}.shl #a #b))`),
    rule(`(${t}.mul x #c)`, `(${t}.shl x (${t}.ctz #c))`, isPowerOfTwo(t, "#c")),
    rule(`(${t}.div_u x #c)`, `(${t}.shr_u x (${t}.ctz #c))`, isPowerOfTwo(t, "#c")),
    rule(`(${t}.rem_u x #c)`, `(${t}.and x (${t}.sub #c 1))`, isPowerOfTwo(t, "#c")),
    rule(`(${t}.rem_u x y)`, "x", `(${t}.lt_u x y)`),
    rule(`(${t}.div_u x y)`, "0", `(${t}.lt_u x y)`),
    rule(`(${t}.rem_s x 1)`, "0"),
    rule(`(${t}.div_s x #c)`, `(${t}.div_u x #c)`, `(${t}.ge_s x 0)`, `(${t}.gt_s #c 0)`),
    rule(`(${t}.rem_s x #c)`, `(${t}.rem_u x #c)`, `(${t}.ge_s x 0)`, `(${t}.gt_s #c 0)`),
  ];
}

function bitwise(t: IntegerType): RewriteRule[] {
  const [and, or, xor] = [`${t}.and`, `${t}.or`, `${t}.xor`];
  const isWithin = (x: string, mask: string): string => `(${t}.eqz (${and} ${x} (${xor} ${mask} -1)))`;
  const isLowMask = `(${t}.eqz (${and} #c (${t}.add #c 1)))`;
  return [
    rule(`(${and} x x)`, "x"),
    rule(`(${or} x x)`, "x"),
    rule(`(${xor} x x)`, "0"),
    rule(`(${xor} (${xor} x y) y)`, "x"),
    rule(`(${and} (${or} x y) x)`, "x"),
    rule(`(${or} (${and} x y) x)`, "x"),
    rule(`(${and} x #c)`, "x", isWithin("x", "#c")),
    rule(`(${or} x #c)`, "#c", isWithin("x", "#c")),
    ...[or, xor].map((op) => rule(`(${and} (${op} x y) #c)`, `(${and} x #c)`, `(${t}.eqz (${and} y #c))`)),
    rule(`(${or} (${and} x #a) (${and} x #b))`, `(${and} x (${or} #a #b))`),
    // The low bits of these depend on the low bits of their operands alone.
    ...[`${t}.add`, `${t}.sub`, `${t}.mul`, or, xor].map((op) =>
      rule(`(${and} (${op} (${and} x #m) y) #c)`, `(${and} (${op} x y) #c)`, isLowMask, isWithin("#c", "#m")),
    ),
  ];
}

function shifts(t: IntegerType): RewriteRule[] {
  const bits = t === "i32" ? 32 : 64;
  const [shl, shrU, shrS] = [`${t}.shl`, `${t}.shr_u`, `${t}.shr_s`];
  const isCount = (count: string): string => `(${t}.lt_u ${count} ${bits})`;
  const greatest = `(${shrU} (${shrU} -1 1) #c)`;
  return [
    ...[shl, shrU, shrS].map((op) =>
      rule(`(${op} (${op} x #a) #b)`, `(${op} x (${t}.add #a #b))`, ...["#a", "#b", `(${t}.add #a #b)`].map(isCount)),
    ),
    ...[shl, shrU, shrS, `${t}.rotl`, `${t}.rotr`].map((op) =>
      rule(`(${op} x (${t}.and y #m))`, `(${op} x y)`, `(${t}.eq (${t}.and #m ${bits - 1}) ${bits - 1})`),
    ),
    rule(`(${shrU} (${shl} x #c) #c)`, "x", `(${t}.le_u x (${shrU} -1 #c))`),
    rule(`(${shrS} (${shl} x #c) #c)`, "x", `(${t}.le_s x ${greatest})`, `(${t}.ge_s x (${t}.xor ${greatest} -1))`),
    rule(`(${shrU} (${shl} x #c) #c)`, `(${t}.and x (${shrU} -1 #c))`, `(${t}.le_u (${shrU} -1 #c) 65535)`),
    ...[shrU, shrS].map((op) => rule(`(${shl} (${op} x #c) #c)`, `(${t}.and x (${shl} -1 #c))`, `(${t}.le_u #c 20)`)),
    rule(`(${shl} (${t}.and x #m) #c)`, `(${shl} x #c)`, `(${t}.eqz (${shl} (${t}.xor #m -1) #c))`),
    rule(`(${t}.or (${shl} x #a) (${shrU} x #b))`, `(${t}.rotl x #a)`, `(${t}.eq (${t}.add #a #b) ${bits})`),
  ];
}

/** These only move bits, so they hold for NaNs too. */
function floats(f: "f32" | "f64", t: IntegerType): RewriteRule[] {
  return [
    rule(`(${f}.neg (${f}.neg x))`, "x"),
    rule(`(${f}.abs (${f}.neg x))`, `(${f}.abs x)`),
    rule(`(${f}.abs (${f}.abs x))`, `(${f}.abs x)`),
    rule(`(${f}.reinterpret_${t} (${t}.reinterpret_${f} x))`, "x"),
    rule(`(${t}.reinterpret_${f} (${f}.reinterpret_${t} x))`, "x"),
  ];
}

export function arithmeticRules(): RewriteRule[] {
  const integers = (t: IntegerType): RewriteRule[] =>
    [fromTable, sums, products, bitwise, shifts].flatMap((rules) => rules(t));
  return [...integers("i32"), ...integers("i64"), ...floats("f32", "i32"), ...floats("f64", "i64")];
}
