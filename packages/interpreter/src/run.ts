// The run loop. Calls push onto a list of its own, so the depth of a program never touches JavaScript's stack.
import type { Func } from "@reknit/ir-core";
import { type Code, emptySegment, type Jump, type Segment } from "./code.js";
import { copySlot, setI32, slotWords, stackBottom, stackWords, u32, words } from "./registers.js";
import type { Exception, FunctionInstance, RuntimeValue } from "./state.js";
import { runOutOfFuel, trap } from "./stop.js";
import type { Store } from "./store.js";

/** A call in progress: `site` is the segment that it ends. */
interface Caller {
  readonly code: Code;
  readonly frame: number;
  readonly site: Segment;
}

/** Where the next run starts: above the frames of any run that is waiting for its host. */
let stackTop = stackBottom;

/** Calls a function. A trap or the end of the fuel is thrown as a `Stop`. */
export function run(store: Store, callee: FunctionInstance, args: readonly RuntimeValue[]): RuntimeValue[] | Exception {
  const [base, depth] = [stackTop, store.depth];
  try {
    store.writeAll(base, args);
    const thread = new Thread(store, base, callee);
    return thread.runToEnd() ?? store.readAll(thread.beyondFrame, callee.type.results);
  } finally {
    stackTop = base;
    store.depth = depth;
  }
}

/** The code of a host function, whose frame holds just its arguments. */
export function hostCode(
  store: Store,
  { params, results }: FunctionInstance["type"],
  host: (args: readonly RuntimeValue[]) => readonly RuntimeValue[] | Exception,
): Code {
  const frameWords = params.length * slotWords;
  const call = (frame: number): Exception | undefined => {
    stackTop = frame + frameWords;
    const result = host(store.readAll(frame, params));
    if ("kind" in result) return { ...result, payload: store.check(result.payload, result.tag.type.params) };
    store.writeAll(frame + frameWords, store.check(result, results));
    return undefined;
  };
  const entry: Segment = { ...emptySegment(), exit: { kind: "host", run: call } };
  return { entry, fn: undefined, frameWords, transferWords: results.length * slotWords };
}

class Thread {
  readonly #store: Store;
  readonly #callers: Caller[] = [];
  #code: Code;
  #frame: number;
  #uncaught: Exception | undefined;

  constructor(store: Store, frame: number, callee: FunctionInstance) {
    this.#store = store;
    this.#frame = frame;
    this.#deepen();
    this.#code = this.#load(callee);
  }

  get beyondFrame(): number {
    return this.#frame + this.#code.frameWords;
  }

  /** Returns the exception that ended the run, if one did. Otherwise the results lie beyond the frame. */
  runToEnd(): Exception | undefined {
    const store = this.#store;
    for (let segment: Segment | undefined = this.#code.entry; segment !== undefined; segment = this.#leave(segment)) {
      const { steps } = segment;
      const frame = this.#frame;
      store.fuel -= steps.length + 1;
      if (store.fuel < 0) runOutOfFuel();
      for (let index = 0; index < steps.length; index++) {
        const step = steps[index];
        step.run(frame + step.d, frame + step.a, frame + step.b, frame + step.c);
      }
    }
    return this.#uncaught;
  }

  /** Carries out a segment's exit, and returns the next segment to run. */
  #leave(segment: Segment): Segment | undefined {
    const { exit, args, jumps } = segment;
    const frame = this.#frame;
    switch (exit.kind) {
      case "jump":
        return this.#follow(jumps[0]);
      case "branch":
      case "switch": {
        const operand = u32(frame + args[0]);
        const taken =
          exit.kind === "branch" ? Number(operand === 0) : exit.cases[Math.min(operand, exit.cases.length - 1)];
        this.#store.observer.branch?.(exit.instruction, taken, this.#code.fn as Func);
        return this.#follow(jumps[taken]);
      }
      case "call":
      case "tail-call": {
        const callee = exit.callee(frame);
        const beyond = this.#passOn(args);
        if (exit.kind === "call") {
          this.#deepen();
          this.#callers.push({ code: this.#code, frame, site: segment });
          this.#frame = beyond;
        } else words.copyWithin(frame, beyond, beyond + args.length * slotWords);
        this.#code = this.#load(callee);
        return this.#code.entry;
      }
      case "return":
        this.#passOn(args);
        return this.#return();
      case "throw":
        return this.#unwind(segment, exit.exception(frame));
      case "host": {
        const exception = exit.run(frame);
        return exception ? this.#unwind(segment, exception) : this.#return();
      }
      case "unreachable":
        return trap("unreachable");
    }
  }

  #deepen(): void {
    if (++this.#store.depth > this.#store.maxCallDepth) trap("stack-overflow");
  }

  #load(callee: FunctionInstance): Code {
    callee.code ??= callee.prepare();
    const { code } = callee;
    if (this.#frame + code.frameWords + code.transferWords > stackWords) trap("stack-overflow");
    if (code.fn) this.#store.observer.enter?.(code.fn);
    return code;
  }

  /** Copies values to the slots beyond the frame, and returns where those start. */
  #passOn(positions: readonly number[]): number {
    const beyond = this.beyondFrame;
    for (let index = 0; index < positions.length; index++)
      copySlot(beyond + index * slotWords, this.#frame + positions[index]);
    return beyond;
  }

  #receive(first: number, positions: readonly number[]): void {
    for (let index = 0; index < positions.length; index++)
      copySlot(this.#frame + positions[index], first + index * slotWords);
  }

  #follow({ target, from, to, overlaps }: Jump): Segment {
    const frame = this.#frame;
    if (overlaps) this.#receive(this.#passOn(from), to);
    else for (let index = 0; index < to.length; index++) copySlot(frame + to[index], frame + from[index]);
    return target;
  }

  /** Goes back to the caller's frame, and returns the segment that made the call. */
  #pop(): Segment | undefined {
    const caller = this.#callers.pop();
    if (caller === undefined) return undefined;
    this.#store.depth--;
    this.#code = caller.code;
    this.#frame = caller.frame;
    return caller.site;
  }

  #return(): Segment | undefined {
    const results = this.beyondFrame;
    const jump = this.#pop()?.jumps[0];
    if (jump === undefined) return undefined;
    this.#receive(results, jump.outputs);
    return this.#follow(jump);
  }

  #unwind(thrower: Segment, exception: Exception): Segment | undefined {
    for (let site: Segment | undefined = thrower; site !== undefined; site = this.#pop()) {
      const handler = site.jumps.find(
        ({ isHandler, tag }) => isHandler && (tag === undefined || tag === exception.tag),
      );
      if (handler === undefined) continue;
      for (const [index, position] of handler.outputs.entries())
        this.#store.write(this.#frame + position, exception.payload[index]);
      if (handler.exception !== undefined) setI32(this.#frame + handler.exception, this.#store.numberOf(exception));
      return this.#follow(handler);
    }
    this.#uncaught = exception;
    return undefined;
  }
}

/** The first free slot, for work between calls. */
export function freeSlot(): number {
  return stackTop;
}
