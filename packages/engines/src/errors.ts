import { formatOutcome, type Outcome } from "./outcome.js";
import { escapeControls } from "./values.js";

/**
 * What an engine was doing when it failed. `use` is a wrong name, argument or address from the caller, and
 * `unsupported` is valid code that the interpreter cannot run.
 */
export type EngineStage = "load" | "compile" | "link" | "start" | "use" | "unsupported";

/** An engine could not do what was asked. The message is fit to show to a user. */
export class EngineError extends Error {
  override readonly name = "EngineError";
  readonly stage: EngineStage;
  /** At the `start` stage, how the segments or the start function ended. */
  readonly outcome: Outcome | undefined;

  constructor(stage: EngineStage, message: string, outcome?: Outcome) {
    super(escapeControls(message));
    this.stage = stage;
    this.outcome = outcome;
  }
}

export function startError(outcome: Outcome): EngineError {
  return new EngineError("start", `while starting, the module ${formatOutcome(outcome)}`, outcome);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function isStackOverflow(error: unknown): boolean {
  return error instanceof RangeError && error.message.includes("call stack");
}
