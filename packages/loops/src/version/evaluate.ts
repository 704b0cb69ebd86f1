// Turns parameters into the code that computes them.
import type { Atom } from "@reknit/analysis";
import type { Cursor, Value } from "@reknit/ir-core";
import { Expander } from "@reknit/transform";
import { binary, extreme } from "../structured.js";
import type { Definition, Operation, Parameters, Rows } from "./parameters.js";

export function evaluate(
  cursor: Cursor,
  definition: Definition,
  expander: Expander,
  operandOf = (value: Value): Value => value,
): Value | undefined {
  if (definition.kind === "operation") {
    const { op, imm, operands, offset = cursor.offset } = definition;
    const args = operands.map((each) =>
      "polynomial" in each ? expander.expand(each.polynomial, each.type) : operandOf(each),
    );
    const outer = cursor.offset;
    cursor.offset = offset;
    const result = cursor.op(op, args, imm);
    cursor.offset = outer;
    return result;
  }
  if (definition.kind !== "least") return undefined;
  const { of, multiple } = definition;
  const type = of.every((each) => each.range().max < 2n ** 32n) ? "i32" : "i64";
  const wide = extreme(
    cursor,
    "lt_u",
    of.map((each) => expander.expand(each, type)),
  );
  const least = type === "i32" ? wide : cursor.op("i32.wrap_i64", [wide]);
  return binary(cursor, "and", least, -multiple);
}

/** Expands polynomials that may name rows, at the row that `indexOf` gives. `valueFor` is for the other atoms. */
export function rowExpander(
  cursor: Cursor,
  parameters: Parameters,
  indexOf: (rows: Rows) => Value,
  valueFor?: (atom: Atom) => Value | undefined,
): Expander {
  const made = new Map<Value, Value>();
  const operandOf = (parameter: Value): Value => {
    const [rows] = parameters.rowsOf([parameter]);
    if (rows === undefined) return parameter;
    const value =
      made.get(parameter) ??
      evaluate(cursor, parameters.definitionOf(parameter) as Operation, expander, operandOf) ??
      indexOf(rows);
    made.set(parameter, value);
    return value;
  };
  const expander: Expander = new Expander(cursor, {
    valueFor: (atom) => valueFor?.(atom) ?? (atom.kind === "value" ? operandOf(atom.value) : undefined),
  });
  return expander;
}
