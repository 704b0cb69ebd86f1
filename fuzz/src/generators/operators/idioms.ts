// Short sequences that clean-ups and back ends treat specially, and that independent draws would seldom line up.
import { type Handler, operators } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";
import { convert } from "../toolkit/elements.js";
import type { Pool } from "./pool.js";

const comparisons = Object.values(operators).filter(
  (op) => op.category === "comparison" && (op.isInteger || op.isFloat),
);

export function writeIdiom(random: Random, code: Code, pool: Pool, handlers: readonly Handler[]): void {
  random.pick([closeComparison, checkedTrap, earlyDivision])(random, code, pool, handlers);
}

/** Operands that are often equal or NaN. The outcome is negated or branched on, and may be asked both ways round. */
function closeComparison(random: Random, code: Code, pool: Pool): void {
  const op = random.pick(comparisons);
  const type = op.type as "i32" | "i64" | "f32" | "f64";
  const args = code.params.map((param) => convert(code, code.apply("i32.and", param, 1), type));
  if ((type === "f32" || type === "f64") && random.chance(0.5)) args[0] = code.apply(`${type}.div`, args[0], args[1]);
  const [outcome] = code.emit(op, args).results;
  if (random.chance(0.5)) pool.add([code.apply("i32.eqz", outcome)]);
  else {
    const note = (): void => code.observe(code.params[0]);
    if (random.chance(0.5)) code.when(outcome, () => {}, note);
    else code.when(outcome, note);
  }
  if (random.chance(0.4)) pool.add(code.emit(op, args.toReversed()).results);
}

/** An operator that can trap, behind the test that keeps it from doing so. */
function checkedTrap(random: Random, code: Code, pool: Pool): void {
  const type = random.pick(["i32", "f32", "f64"]);
  if (type === "i32") {
    const divisor = pool.take(random, type);
    code.when(divisor, () => code.observe(code.apply("i32.rem_u", code.params[0], divisor)));
    return;
  }
  const value = random.chance(0.5) ? pool.take(random, type) : convert(code, code.params[0], type);
  const fits = code.apply(`${type}.ge`, value, code[type](0));
  code.when(fits, () => code.observe(code.apply(`i32.trunc_${type}_u`, value)));
}

/** A division that may trap, whose result is not used at all, or only after that of a call. */
function earlyDivision(random: Random, code: Code, pool: Pool, handlers: readonly Handler[]): void {
  const quotient = code.apply("i32.div_u", code.params[0], code.apply("i32.and", code.params[1], 3));
  if (!random.chance(0.5)) return;
  const [result] = code.call(code.scaffold.host(), [code.params[0]], handlers);
  pool.add([code.apply("i32.sub", result, quotient)]);
}
