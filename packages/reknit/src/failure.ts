import { CommanderError } from "commander";

/** Ends a command with a message for the user and no stack trace. */
export class Failure extends Error {
  constructor(
    /** 1 for a mismatch or a fault; 2 for bad usage or input. */
    readonly status: 1 | 2,
    message: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Errors are told apart by name, so that `--help` need not load the packages that define them. */
function isUsersFault(error: unknown): error is Error {
  return error instanceof Error && (error.name === "InputError" || error.name === "EngineError");
}

/** Buffers lie outside the heap, and V8 throws when it cannot have one. A pass's error may stand in front. */
export function isFailedAllocation(error: unknown): boolean {
  if (error instanceof RangeError)
    return /allocation failed|could not allocate|failed to allocate/i.test(error.message);
  return error instanceof Error && isFailedAllocation(error.cause);
}

/** Runs `work`, and names the file in any complaint about its content. */
export function inFile<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw isUsersFault(error) ? new Failure(2, `${path === "-" ? "standard input" : path}: ${error.message}`) : error;
  }
}

/** Prints what went wrong, and returns the exit status. */
export function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (isFailedAllocation(error)) return reportFailure(new Failure(2, "out of memory: the system has no more to give"));
  if (error instanceof Failure || isUsersFault(error)) {
    process.stderr.write(`error: ${error.message}\n`);
    return error instanceof Failure ? error.status : 2;
  }
  process.stderr.write(`internal error, please report it with the input:\n${(error as Error)?.stack ?? error}\n`);
  return 1;
}
