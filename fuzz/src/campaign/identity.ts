// When are two failures one fault? Only a fix can tell in general, so this file keeps apart what is certain (the same
// failure of the same case, or an exception from the same place) and what is a guess (the same operators).
import { parseModule } from "@reknit/ir-core";
import { formatCaseFile } from "../case/format.js";
import type { Failing } from "../check/examine.js";
import { type Fault, signatureOf } from "../check/fault.js";
import { isConstant } from "../reduce/edits.js";
import { bodiesOf, instructionsOf } from "../walk.js";

/** The whole case and how it fails, as text. */
export function describeFailing(failing: Failing, notes: readonly string[] = []): string {
  return formatCaseFile(failing, [signatureOf(failing.fault), failing.fault.message, ...notes]);
}

/**
 * The stack frames of a pass that threw. Such a fault is safe to excuse: it can be told from others, and gives no
 * output that could be wrong. Invalid IR has no frames, since the verifier's would say nothing about the cause.
 */
export function throwSiteOf({ kind, stage, message }: Fault): string | undefined {
  const frames = kind === "error" && stage === "passes" ? message.match(/(?<=^ +)at .*/gm) : null;
  return frames?.join(" ");
}

/** A crash or a hang would take the worker with it at each attempt. */
export function canShrink({ kind }: Fault): boolean {
  return kind !== "crash" && kind !== "hang";
}

/** A shrunk case has little but the operators that its fault needs, so a case that lacks one likely has another fault. */
export function operatorsOf({ case: { rir }, fault }: Failing): string[] {
  if (!canShrink(fault)) return [];
  const instructions = bodiesOf(parseModule(rir)).flatMap((fn) => instructionsOf(fn).filter((it) => !isConstant(it)));
  return [...new Set(instructions.map(({ op }) => op.name))].sort();
}
