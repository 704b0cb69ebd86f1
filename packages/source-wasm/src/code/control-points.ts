import type { EncodedBody, Module, TableHandle } from "@reknit/ir-core";
import { ByteReader } from "../binary/byte-reader.js";
import { OperatorDecoder } from "./decoder.js";
import { Locals } from "./locals.js";
import type { ReferenceBranch } from "./opcodes.js";

/** The bytes from `start` up to `end`, which count from a body's first. A typed `select` and a tail call go by the plain name. */
export type ControlPoint = { readonly start: number; readonly end: number } & (
  | { readonly kind: "locals" | "if" | "br_if" | "select" | ReferenceBranch }
  /** `head` is where the first operator in it starts that is lifted to an instruction, and so the loop's offset. */
  | { readonly kind: "loop"; readonly head: number }
  /** The default label comes last. */
  | { readonly kind: "br_table"; readonly labels: readonly number[] }
  | { readonly kind: "call_indirect"; readonly table: TableHandle }
);

const SILENT: ReadonlySet<string> = new Set([
  "nop",
  "drop",
  "block",
  "try",
  "try_table",
  "local.get",
  "local.set",
  "local.tee",
]);

/**
 * A body's declarations of locals, and then in order each operator that heads a loop or makes a choice, dead or not.
 * Lifting gives a choice's instruction the offset of its `start`.
 */
export function controlPointsOf(module: Module, { bytes }: EncodedBody): ControlPoint[] {
  const decoder = new OperatorDecoder(module, new ByteReader(bytes, 0, bytes.length, "the body"));
  new Locals(decoder, []);
  const points: ControlPoint[] = [{ kind: "locals", start: 0, end: decoder.position }];
  let loop: { readonly start: number; readonly end: number } | undefined;
  while (decoder.remaining > 0) {
    const opcode = decoder.next();
    const { kind } = opcode;
    const { start, position: end } = decoder;
    if (loop !== undefined && !SILENT.has(kind)) {
      points.push({ kind: "loop", start: loop.start, end: loop.end, head: start });
      loop = undefined;
    }
    switch (kind) {
      case "loop":
        loop = { start, end };
        break;
      case "if":
      case "br_if":
      case "br_on_null":
      case "br_on_non_null":
      case "br_on_cast":
      case "br_on_cast_fail":
        points.push({ kind, start, end });
        break;
      case "br_table":
        points.push({ kind, start, end, labels: decoder.labels });
        break;
      case "general": {
        const imm = decoder.immediate(opcode);
        if (opcode.op.category === "select") points.push({ kind: "select", start, end });
        else if (imm.kind === "indirect") points.push({ kind: "call_indirect", start, end, table: imm.table });
        break;
      }
      default:
    }
  }
  return points;
}
