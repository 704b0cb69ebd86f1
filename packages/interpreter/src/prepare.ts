import { type Block, type Edge, type Func, type Instruction, InvariantError, type Value } from "@reknit/ir-core";
import { type Code, type Exit, emptySegment, type Jump, type Segment, type Step } from "./code.js";
import type { ImmediateOf } from "./operators/case.js";
import { type ControlName, kernelOf } from "./operators/table.js";
import { copySlot, i32, type Kernel, slotWords, unsigned } from "./registers.js";
import type { Exception, FunctionInstance, ModuleInstance } from "./state.js";
import { trap } from "./stop.js";

/** Turns verified IR into code for one instance. */
export function prepare(fn: Func, instance: ModuleInstance): Code {
  return new Preparer(fn, instance).prepare();
}

class Preparer {
  readonly #fn: Func;
  readonly #instance: ModuleInstance;
  readonly #code: Code;
  /** By value id; -1 until the value is met. */
  readonly #positions: Int32Array;
  readonly #segments = new Map<Block, Segment>();

  constructor(fn: Func, instance: ModuleInstance) {
    this.#fn = fn;
    this.#instance = instance;
    this.#positions = new Int32Array(fn.valueIdBound).fill(-1);
    this.#code = { entry: this.#segmentOf(fn.entry), fn, frameWords: 0, transferWords: 0 };
  }

  prepare(): Code {
    this.#positionsOf(this.#fn.entry.params);
    // The map grows as edges are met, so this visits exactly the reachable blocks.
    for (const [block, first] of this.#segments) {
      let segment = first;
      for (let instruction = block.first; instruction !== undefined; instruction = instruction.next) {
        const kernel = kernelOf(instruction.op, instruction.imm, this.#instance);
        if (kernel) segment.steps.push(this.#step(instruction, kernel));
        else segment = this.#finish(segment, instruction);
      }
    }
    return this.#code;
  }

  #segmentOf(block: Block): Segment {
    const segment = this.#segments.get(block) ?? emptySegment();
    this.#segments.set(block, segment);
    return segment;
  }

  #position(value: Value | undefined): number {
    if (value === undefined) return 0;
    if (this.#positions[value.id] < 0) {
      this.#positions[value.id] = this.#code.frameWords;
      this.#code.frameWords += slotWords;
    }
    return this.#positions[value.id];
  }

  #positionsOf(values: readonly Value[]): number[] {
    this.#code.transferWords = Math.max(this.#code.transferWords, values.length * slotWords);
    return values.map((value) => this.#position(value));
  }

  #step(instruction: Instruction, kernel: Kernel): Step {
    const { op, args, results } = instruction;
    const run = op.name === "select" || op.name === "select_typed" ? this.#observed(instruction, kernel) : kernel;
    for (const result of results) this.#position(result);
    if (args.length > 3) return this.#gathering(instruction, kernel);
    return {
      run,
      d: this.#position(results[0]),
      a: this.#position(args[0]),
      b: this.#position(args[1]),
      c: this.#position(args[2]),
    };
  }

  /** A step that first lines its operands up, in slots of its own. */
  #gathering({ args, results }: Instruction, kernel: Kernel): Step {
    const sources = args.map((arg) => this.#position(arg));
    const start = this.#code.frameWords;
    this.#code.frameWords += args.length * slotWords;
    const run: Kernel = (d, frame) => {
      const first = frame + start;
      for (const [index, source] of sources.entries()) copySlot(first + index * slotWords, frame + source);
      kernel(d, first, first + slotWords, first + 2 * slotWords);
    };
    return { run, d: this.#position(results[0]), a: 0, b: 0, c: 0 };
  }

  #observed(select: Instruction, kernel: Kernel): Kernel {
    const { observer } = this.#instance.store;
    if (!observer.branch) return kernel;
    return (d, a, b, c) => {
      kernel(d, a, b, c);
      observer.branch?.(select, i32(c) !== 0 ? 0 : 1, this.#fn);
    };
  }

  /** Ends a segment with a control operator, and returns the one for what follows in the block. */
  #finish(segment: Segment, instruction: Instruction): Segment {
    segment.args = this.#positionsOf(instruction.args);
    segment.exit = this.#exit(instruction, segment.args);
    segment.jumps = instruction.edges.map((edge) => this.#jump(edge));
    if (instruction.isTerminator) return segment;
    const [target, outputs] = [emptySegment(), this.#positionsOf(instruction.results)];
    segment.jumps = [
      { target, outputs, exception: undefined, isHandler: false, tag: undefined, from: [], to: [], overlaps: false },
    ];
    return target;
  }

  #jump({ target, args, outputs, isHandler, tag }: Edge): Jump {
    const exception = isHandler ? outputs.at(-1) : undefined;
    return {
      target: this.#segmentOf(target),
      outputs: this.#positionsOf(isHandler ? outputs.slice(0, -1) : outputs),
      exception: exception?.useCount ? this.#position(exception) : undefined,
      isHandler,
      tag: tag && this.#instance.tags[tag.index],
      from: this.#positionsOf(args),
      to: this.#positionsOf(target.params),
      overlaps: args.some((arg, index) => arg.definition === target && arg.index < index),
    };
  }

  #exit(instruction: Instruction, args: readonly number[]): Exit {
    const { imm } = instruction;
    const { store, functions, tags } = this.#instance;
    const name = instruction.op.name as ControlName;
    switch (name) {
      case "unreachable":
      case "return":
        return { kind: name };
      case "br":
        return { kind: "jump" };
      case "br_if":
        return { kind: "branch", instruction };
      case "br_table":
        return { kind: "switch", instruction, cases: (imm as ImmediateOf<"cases">).cases };
      case "call":
      case "return_call": {
        const callee = functions[(imm as ImmediateOf<"function">).index];
        return { kind: name === "call" ? "call" : "tail-call", callee: () => callee };
      }
      case "call_indirect":
      case "return_call_indirect": {
        const callee = this.#indirectCallee(imm as ImmediateOf<"indirect">, args[args.length - 1]);
        return { kind: name === "call_indirect" ? "call" : "tail-call", callee };
      }
      case "call_ref":
      case "return_call_ref": {
        const callee = (frame: number): FunctionInstance => {
          const reference = store.reference(i32(frame + args[args.length - 1]));
          return reference.kind === "function" ? reference : trap("null-reference");
        };
        return { kind: name === "call_ref" ? "call" : "tail-call", callee };
      }
      case "throw": {
        const tag = tags[(imm as ImmediateOf<"tag">).index];
        const exception = (frame: number): Exception => {
          const payload = tag.type.params.map((type, index) => store.read(frame + args[index], type));
          return { kind: "exception", tag, payload };
        };
        return { kind: "throw", exception };
      }
      case "throw_ref": {
        const exception = (frame: number): Exception => {
          const reference = store.reference(i32(frame + args[0]));
          return reference.kind === "exception" ? reference : trap("null-reference");
        };
        return { kind: "throw", exception };
      }
      default:
        throw new InvariantError(`the interpreter has no case for ${name satisfies never}`);
    }
  }

  #indirectCallee({ table, type }: ImmediateOf<"indirect">, position: number): (frame: number) => FunctionInstance {
    const { store, tables, types } = this.#instance;
    return (frame) => {
      const { elements } = tables[table.index];
      const index = unsigned(frame + position, table.addressType === "i64");
      if (index >= elements.length) trap("table-out-of-bounds");
      const callee = store.reference(elements[index]);
      if (callee.kind !== "function") trap("null-call");
      return store.isSubtypeDefinition(callee.type, types[type.index]) ? callee : trap("signature-mismatch");
    };
  }
}
