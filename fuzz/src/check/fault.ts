import type { CheckName } from "../case/case.js";

/** A step of a check: interpreting the original, running the passes, interpreting their result, or a later check. */
export type Stage = "original" | "passes" | "interpreter" | CheckName;

/** Something that went wrong with a case. */
export interface Fault {
  /** `error` is an exception, invalid IR or an invalid binary. The last two befell the process that ran the case. */
  readonly kind: "mismatch" | "error" | "crash" | "hang";
  readonly stage: Stage;
  /** A pass's name, or the part of Reknit that is at fault. */
  readonly culprit: string;
  readonly message: string;
}

/** The same for two faults that are likely to have one cause. */
export function signatureOf({ kind, stage, culprit, message }: Fault): string {
  if (kind !== "error") return `${kind} in ${culprit}${stage === "interpreter" ? "" : ` (${stage})`}`;
  const gist = message
    .split("\n")[0]
    .replace(/^pass \S+ failed on .*?: /, "")
    .replace(/"[^"]*"|[%$][\w.]+|\([^)]*\)|\b[if](32|64)[\w.]*|\S*\d\S*/g, "_");
  return `${kind} in ${culprit}: ${gist.slice(0, 120)}`;
}

/** An error's message, and where the first one was thrown. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { name, message, stack = "" } = error.cause instanceof Error ? error.cause : error;
  // A stack overflows at another place in each run.
  const hasPlace = name !== "VerifyError" && name !== "EngineError" && !message.startsWith("Maximum call stack size");
  const frames = hasPlace ? (stack.match(/^ +at .*/gm) ?? []) : [];
  return [error.message, ...frames.slice(0, 3).map((frame) => frame.replace(/file:\S*\/(?=[^/]+\/dist\/)/, ""))].join(
    "\n",
  );
}
