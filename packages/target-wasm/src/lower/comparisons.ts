// Operators that give the same answer with their operands swapped, or the opposite answer.
import { type Operator, type OperatorName, operators } from "@reknit/ir-core";
import { operatorsById } from "./steps.js";

const mirrors: (Operator | undefined)[] = operatorsById.map((op) => (op.commutative ? op : undefined));
const opposites: (Operator | undefined)[] = operatorsById.map(() => undefined);

function pair(table: (Operator | undefined)[], first: string, second: string): void {
  const [a, b] = [operators[first as OperatorName], operators[second as OperatorName]];
  table[a.id] = b;
  table[b.id] = a;
}

for (const type of ["i32", "i64", "f32", "f64"]) {
  const isInteger = type.startsWith("i");
  pair(opposites, `${type}.eq`, `${type}.ne`);
  for (const sign of isInteger ? ["_s", "_u"] : [""]) {
    pair(mirrors, `${type}.lt${sign}`, `${type}.gt${sign}`);
    pair(mirrors, `${type}.le${sign}`, `${type}.ge${sign}`);
    // With a NaN, every ordering of floats is false.
    if (!isInteger) continue;
    pair(opposites, `${type}.lt${sign}`, `${type}.ge${sign}`);
    pair(opposites, `${type}.gt${sign}`, `${type}.le${sign}`);
  }
}
opposites[operators["i32.xor"].id] = opposites[operators["i32.sub"].id] = operators["i32.eq"];

/** The operator that gives the same result from swapped operands. */
export function mirrorOf(op: Operator): Operator | undefined {
  return mirrors[op.id];
}

/** The operator whose result is zero exactly when this one's is not. */
export function oppositeOf(op: Operator): Operator | undefined {
  return opposites[op.id];
}
