// Vector code that is planned but not yet written.
import {
  type Immediate,
  type Instruction,
  noImmediate,
  type Operator,
  type OperatorName,
  operators,
  type Value,
} from "@reknit/ir-core";
import type { Group } from "./groups.js";

/** What one lane should hold: a value, or the bits of a constant. */
export type Lane = Value | bigint;

/** One instruction. */
export interface Vector {
  readonly op: Operator;
  readonly imm: Immediate;
  readonly inputs: readonly (Vector | Value)[];
  /** For a load or a store, the accesses that it makes. Its address is not among the inputs. */
  readonly group?: Group;
  /** The scalar instructions whose work it does. */
  readonly replaces?: readonly Instruction[];
  /** Whether each lane holds the whole result of its instruction in `replaces`. */
  readonly isExact?: boolean;
}

export const isVector = (input: Vector | Value): input is Vector => "op" in input;

export function vector(op: Operator | OperatorName, inputs: Vector["inputs"], imm: Immediate = noImmediate): Vector {
  return { op: typeof op === "string" ? operators[op] : op, imm, inputs };
}

export const integerShapes = { 1: "i8x16", 2: "i16x8", 4: "i32x4", 8: "i64x2" } as const;

/** The bytes of a lane. */
export type Width = keyof typeof integerShapes;

export const widthOf = ({ type }: Value): Width => (type === "i64" || type === "f64" ? 8 : 4);

export function laneOf(value: Value): Lane {
  const imm = value.instruction?.op.category === "constant" ? value.instruction.imm : undefined;
  if (imm?.kind === "i32" || imm?.kind === "i64") return BigInt(imm.value);
  return imm?.kind === "f32" || imm?.kind === "f64" ? BigInt(imm.bits) : value;
}

export const definitionOf = (lane: Lane): Instruction | undefined =>
  typeof lane === "bigint" ? undefined : lane.instruction;

/** All that some vectors are made from, each once and after its inputs. */
export function vectorsUnder(roots: readonly Vector[], seen = new Set<Vector>()): Vector[] {
  const order: Vector[] = [];
  // The depth is bounded by the bundler's.
  const visit = (node: Vector): void => {
    if (seen.has(node)) return;
    seen.add(node);
    for (const input of node.inputs) if (isVector(input)) visit(input);
    order.push(node);
  };
  for (const root of roots) visit(root);
  return order;
}
