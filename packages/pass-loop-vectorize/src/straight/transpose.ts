// A two-dimensional transform does unlike things along a row, and the same to every row:
//
//   (a0 + b0, a0 - b0, …)
//   (a1 + b1, a1 - b1, …)     =>     transpose(a + b, a - b, …)
//
// So four bundles whose lanes are unlike in the same way are made by columns, and transposed.
import { groupBy, type Value } from "@reknit/ir-core";
import { permute } from "./packing.js";
import type { Run } from "./runs.js";
import type { Vector } from "./vector.js";

/** Four rows of four 32-bit values. */
export type Matrix = readonly (readonly Value[])[];

export function findMatrices(run: Run, rows: readonly (readonly Value[])[]): Matrix[] {
  const kinds = groupBy(rows, (row) => row.map(({ instruction }) => instruction?.op.id).join());
  const matrices: Matrix[] = [];
  let lowest: Map<Value, number> | undefined;
  for (const alike of kinds.values()) {
    for (let at = 0; at + 4 <= alike.length; at += 4) {
      lowest ??= lowestLoads(run);
      const rank = (row: readonly Value[]): number => lowest?.get(row[0]) ?? 0;
      // In the order of their loads, the columns need no further shuffle.
      matrices.push(alike.slice(at, at + 4).sort((a, b) => rank(a) - rank(b)));
    }
  }
  return matrices;
}

/** For each value, the lowest `start` among the loads that it rests on. */
function lowestLoads({ instructions, accesses }: Run): Map<Value, number> {
  const lowest = new Map<Value, number>();
  for (const instruction of instructions) {
    const start = accesses.get(instruction)?.start;
    const starts = start === undefined ? instruction.args.flatMap((arg) => lowest.get(arg) ?? []) : [start];
    if (starts.length > 0 && instruction.results.length > 0) lowest.set(instruction.results[0], Math.min(...starts));
  }
  return lowest;
}

/** Two rounds of interleaving, which engines have single instructions for. */
export function transpose([a, b, c, d]: readonly Vector[]): Vector[] {
  const interleave = (x: Vector, y: Vector, width: 4 | 8, half: number): Vector =>
    permute(
      Array.from({ length: 16 / width }, (_, lane) => ({
        vector: lane % 2 ? y : x,
        byte: 8 * half + width * (lane >> 1),
      })),
      width,
    );
  return [0, 1].flatMap((half) => {
    const [top, bottom] = [interleave(a, b, 4, half), interleave(c, d, 4, half)];
    return [interleave(top, bottom, 8, 0), interleave(top, bottom, 8, 1)];
  });
}
