// A table whose entries are known for good, or only seem to be.
import {
  type ConstantExpression,
  constantOf,
  type FunctionHandle,
  noImmediate,
  operators,
  refType,
  type TableHandle,
} from "@reknit/ir-core";
import type { Random } from "../../random.js";
import { simpleCallee } from "../operators/entities.js";
import type { Scaffold } from "../toolkit/scaffold.js";

/** The first four take two words. Then come one of another type, and a null. */
export const ENTRIES = 6;

/** `change` is a function that writes the table, if there is one. */
export function drawTable(
  random: Random,
  scaffold: Scaffold,
  callees: readonly FunctionHandle[],
): { table: TableHandle; change?: FunctionHandle } {
  const { module } = scaffold;
  const [type, size] = [refType("func"), BigInt(ENTRIES)];
  const addressType = random.chance(0.05) ? "i64" : "i32";
  const table = module.addTable({ name: "table", type, min: size, max: size, addressType });
  const constant = (value: number): ConstantExpression => [
    { op: operators[`${addressType}.const`], imm: constantOf(addressType, value) },
  ];
  const reference = (imm: FunctionHandle): ConstantExpression => [{ op: operators["ref.func"], imm }];
  const place = (offset: ConstantExpression, items: ConstantExpression[]): void => {
    module.addElements({ type, mode: { table, offset }, items });
  };
  const other = scaffold.define("other", callees[0].type, (code) =>
    code.return([code.apply("i32.sub", ...code.params)]),
  );
  const first = [0, 1, 2, 3].map((index) => callees[index % callees.length]);
  place(constant(0), [...first, simpleCallee(scaffold, 1)].map(reference));

  const index = random.int(0, 3);
  const kind = random.weighted([
    [6, "constant"],
    [1, "exported"],
    [2, "overlaid"],
    [1, "overlaid-somewhere"],
    [1, "cleared"],
    [2, "written"],
  ]);
  if (kind === "exported") module.addExport("table", table);
  else if (kind === "overlaid") place(constant(index), [reference(other)]);
  else if (kind === "cleared")
    place(constant(index), [[{ op: operators["ref.null"], imm: { kind: "heap", heap: "func" } }]]);
  else if (kind === "overlaid-somewhere") {
    const sum = { op: operators[`${addressType}.add`], imm: noImmediate };
    place([...constant(0), ...constant(index), sum], [reference(other)]);
  }
  if (kind !== "written") return { table };
  const change = scaffold.define("change", { params: [], results: [] }, (code) => {
    const operands = [code[addressType](index), code.op("ref.func", [], other)];
    if (random.chance(0.5)) code.emit("table.set", operands, table);
    else code.emit("table.fill", [...operands, code[addressType](1)], table);
    code.return();
  });
  return { table, change };
}
