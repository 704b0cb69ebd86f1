// Which copies of a callee would pay at one call, in cycles saved and bytes added.
import type { Constant, FunctionHandle, Instruction, Module } from "@reknit/ir-core";
import type { Options } from "./options.js";
import type { RefusalCode } from "./reasons.js";
import { type Arguments, describeVariant, type Extent, type Variant } from "./variant.js";

/** The call and return, the stack check, and the registers saved around them. */
const CYCLES = { call: 12, argument: 1, mostFolded: 16 };
const CALL_BYTES = { call: 3, argument: 2 };
/** Beyond this many instructions in a call, a worse register allocation would cost more than the call does. */
const MAX_WORK = 400;
/** Larger callees are not even read. */
const MAX_READ_BYTES = { profiled: 12_000, inLoop: 400, folding: 160, any: 24 };

export interface Site {
  readonly call: Instruction;
  readonly callee: FunctionHandle;
  /** Its block's frequency. */
  readonly frequency: number;
  readonly isInLoop: boolean;
  readonly isProfiled: boolean;
}

export interface Offer {
  readonly variant: Variant;
  readonly args: Arguments;
  readonly bytes: number;
  /** In one call. */
  readonly cycles: number;
}

export function sizeOf({ body }: FunctionHandle): number {
  if (body?.kind === "encoded") return body.outline === undefined ? Infinity : body.bytes.length;
  return body === undefined ? Infinity : 2 * body.instructionIdBound;
}

/** Each offer is larger and saves more than the one before. An empty list needs no remark. */
export function offersFor(module: Module, site: Site, options: Options): Offer[] | RefusalCode {
  const { call, callee, isProfiled, isInLoop } = site;
  const args = call.args.map(({ instruction, type }) =>
    instruction?.imm.kind === type ? (instruction.imm as Constant) : undefined,
  );
  const folds = args.some((constant) => constant !== undefined);
  const guessLimit = isInLoop ? MAX_READ_BYTES.inLoop : folds ? MAX_READ_BYTES.folding : MAX_READ_BYTES.any;
  if (sizeOf(callee) > (isProfiled || options.force ? MAX_READ_BYTES.profiled : guessLimit))
    return isProfiled ? "too-large" : [];

  const callBytes = CALL_BYTES.call + CALL_BYTES.argument * args.length;
  const limit = isProfiled || options.force ? options.maxBytes : isInLoop ? options.smallBytes : callBytes;
  const offers: Offer[] = [];
  let obstacle: RefusalCode = "too-large";
  for (const extent of ["quick", "usual", "whole"] satisfies Extent[]) {
    const general = describeVariant(module, callee, [], extent);
    if (general.bytes > (folds ? 4 * limit + MAX_READ_BYTES.folding : limit)) break;
    const variant = folds ? describeVariant(module, callee, args, extent) : general;
    if (variant.bytes > limit) break;
    const { work, restartShare } = variant;
    const folded = Math.min(Math.max(0, general.work - work), CYCLES.mostFolded);
    const cycles =
      (1 - restartShare) * (CYCLES.call + CYCLES.argument * args.length + folded) - (restartShare * work) / 2;
    if (work > MAX_WORK && !options.force) obstacle = "callee-too-slow";
    else if (cycles > (offers.at(-1)?.cycles ?? 0))
      offers.push({ variant, args, bytes: variant.bytes - callBytes, cycles });
  }
  return offers.length > 0 || !isProfiled ? offers : obstacle;
}
