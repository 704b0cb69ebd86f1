// Which copies of a callee would pay at one call, in cycles saved and bytes added.
import { bodyBytes } from "@reknit/analysis";
import type { Constant, FunctionHandle, GrowthRequest, Instruction, Module } from "@reknit/ir-core";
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
const FOLDED_BYTES = 16;
/** Without a profile, the cycles that a byte must be expected to save in one call of the caller. */
const MIN_GUESSED_GAIN = 1;

export interface Site {
  readonly call: Instruction;
  readonly callee: FunctionHandle;
  /** Its block's frequency. */
  readonly frequency: number;
  readonly isInLoop: boolean;
  /** Its loop has a table of many cases, as an interpreter's has. That runs far longer than its frequency says. */
  readonly isInInterpreter: boolean;
  readonly isProfiled: boolean;
}

export interface Offer {
  readonly variant: Variant;
  readonly args: Arguments;
  readonly bytes: number;
  /** In one call. */
  readonly cycles: number;
}

/** Most calls in loops never run often, so without a profile only the likeliest are worth any bytes. */
export function isWorthGuessing({ isProfiled, isInInterpreter }: Site, { bytes, gain }: GrowthRequest): boolean {
  return isProfiled || isInInterpreter || gain >= MIN_GUESSED_GAIN * bytes;
}

export function canLift({ body }: FunctionHandle): boolean {
  return body?.kind === "encoded" ? body.outline !== undefined : body !== undefined;
}

/** Each offer is larger and saves more than the one before. An empty list needs no remark. */
export function offersFor(module: Module, site: Site, options: Options): Offer[] | RefusalCode {
  const { call, callee, isProfiled, isInLoop } = site;
  const args = call.args.map(({ instruction, type }) =>
    instruction?.imm.kind === type ? (instruction.imm as Constant) : undefined,
  );
  const folds = args.some((constant) => constant !== undefined);
  const guessLimit = isInLoop ? MAX_READ_BYTES.inLoop : folds ? MAX_READ_BYTES.folding : MAX_READ_BYTES.any;
  if (bodyBytes(callee) > (isProfiled || options.force ? MAX_READ_BYTES.profiled : guessLimit))
    return isProfiled ? "too-large" : [];

  const callBytes = CALL_BYTES.call + CALL_BYTES.argument * args.length;
  const limit = isProfiled || options.force ? options.maxBytes : isInLoop ? options.smallBytes : callBytes;
  const offers: Offer[] = [];
  let obstacle: RefusalCode = "too-large";
  for (const extent of ["quick", "usual", "whole"] satisfies Extent[]) {
    const general = describeVariant(module, callee, [], extent);
    // Constants take away little unless they decide a branch.
    const decides = args.some((constant, index) => constant !== undefined && general.steers[index]);
    if (general.bytes > (decides ? 4 * limit + MAX_READ_BYTES.folding : folds ? 1.5 * limit + FOLDED_BYTES : limit))
      break;
    const variant = folds ? describeVariant(module, callee, args, extent) : general;
    if (variant.bytes > limit) break;
    const { work, restartShare } = variant;
    const folded = Math.min(Math.max(0, general.work - work), CYCLES.mostFolded);
    const cycles =
      (1 - restartShare) * (CYCLES.call + CYCLES.argument * args.length + folded) - (restartShare * work) / 2;
    if (work > MAX_WORK && !options.force) obstacle = "callee-too-slow";
    else if (cycles > (offers.at(-1)?.cycles ?? 0))
      offers.push({ variant, args, bytes: variant.bytes - callBytes, cycles });
    if (!general.isCut) break;
  }
  return offers.length > 0 || !isProfiled ? offers : obstacle;
}
