// An edit moves the code after it, and remarks and debug information count from the start of the input.
import type { Module, Origin, Remark } from "@reknit/ir-core";
import type { LoweredBody } from "@reknit/target-wasm";
import type { Outcome } from "../optimization.js";
import type { Version } from "./changes.js";

/** How `atOffset` begins an offset in a remark's message. */
const OFFSET_MARK = " at 0x";
const OFFSETS = new RegExp(`(?<=${OFFSET_MARK})[\\da-f]+`, "g");

/** Whether some name would be taken for an offset in a message. */
export function hasMisleadingName(module: Module): boolean {
  const { functions, tables, memories, globals, tags, elements, data, exports, imports } = module;
  const names = [functions, tables, memories, globals, tags, elements, data, exports].flat().map(({ name }) => name);
  const imported = imports.flatMap((entity) => Object.values(entity.import ?? {}));
  return [...names, ...imported].some((name) => ` at ${name}`.includes(OFFSET_MARK));
}

/** Moves an outcome from one build to the next. Its offsets must all lie in functions that did not change. */
export function relocator(before: readonly Version[], now: readonly Version[]): (outcome: Outcome) => Outcome {
  const move = (point: number): number => {
    if (point < 0) return point;
    let [low, high] = [0, before.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (before[middle].offset <= point) low = middle;
      else high = middle - 1;
    }
    return point - before[low].offset + now[low].offset;
  };
  const moveOrigin = (origin: Origin): Origin =>
    typeof origin === "number" ? move(origin) : origin.map((path) => path.map(move));
  const moveOffset = (offset: number | undefined): number | undefined =>
    offset === undefined ? undefined : move(offset);
  const moveRemark = (remark: Remark): Remark => ({
    ...remark,
    message: remark.message.replace(OFFSETS, (digits) => move(Number.parseInt(digits, 16)).toString(16)),
    offset: moveOffset(remark.offset),
  });
  return (outcome) => {
    const body = outcome.lowered as LoweredBody | undefined;
    const offsets = body?.offsets && { ...body.offsets, origins: body.offsets.origins.map(moveOrigin) };
    const lowered = body && { ...body, offsets };
    const grants = outcome.grants.map((grant) => ({ ...grant, offset: moveOffset(grant.offset) }));
    return { ...outcome, lowered, grants, remarks: outcome.remarks.map(moveRemark) };
  };
}
