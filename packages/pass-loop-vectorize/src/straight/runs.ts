// Cuts a block into runs: stretches of arithmetic, loads and stores of one memory. All that can go wrong in a run is an
// access out of bounds, and each of its addresses can be computed before its first store.
import { type Induction, Location, Polynomial } from "@reknit/analysis";
import type { Block, Instruction, MemoryAccess, MemoryHandle, Value } from "@reknit/ir-core";

/** The accesses of a run whose addresses differ by constants. */
export interface Stream {
  /** The first one's operand, as a polynomial. A constant for the stream of absolute addresses. */
  readonly address: Polynomial;
  readonly isAbsolute: boolean;
  /** `address` modulo 16, if that is known. */
  readonly misalignment: number | undefined;
}

export interface RunAccess {
  readonly instruction: Instruction;
  /** Its index in the run. */
  readonly position: number;
  readonly stream: Stream;
  /** Its operand less the stream's address. That addition wraps. */
  readonly delta: number;
  /** `delta` plus its offset, which does not wrap. */
  readonly start: number;
  readonly size: number;
  readonly isStore: boolean;
}

export interface Run {
  readonly memory: MemoryHandle;
  readonly instructions: readonly Instruction[];
  readonly positions: ReadonlyMap<Instruction, number>;
  /** In the order of the code. */
  readonly accesses: ReadonlyMap<Instruction, RunAccess>;
}

/** Checking a plan takes time in the square of a run's accesses. */
const MAX_ACCESSES = 192;
const MAX_INSTRUCTIONS = 1500;

type Filter = (instructions: readonly Instruction[]) => boolean;

const isPlainAccess = ({ op }: Instruction): boolean => op.category === "load" || op.category === "store";

/** The runs of a block that have at least two stores and are wanted. */
export function findRuns(block: Block, integers: Induction, isWanted: Filter): Run[] {
  const runs: Run[] = [];
  let open = new OpenRun(integers);
  const close = (): void => {
    const run = open.finish(isWanted);
    if (run !== undefined) runs.push(run);
    open = new OpenRun(integers);
  };
  for (const instruction of block.instructions()) {
    const fits = instruction.op.pure || instruction.op.name === "global.get" || isPlainAccess(instruction);
    if (!fits) close();
    else if (!open.add(instruction)) {
      close();
      open.add(instruction);
    }
  }
  return runs;
}

function streamAt(address: Polynomial): Stream {
  const low = address.wrapped(4).constant;
  return {
    address,
    isAbsolute: address.constant !== undefined,
    misalignment: low === undefined ? low : Number(low & 15n),
  };
}

class OpenRun {
  readonly #instructions: Instruction[] = [];
  readonly #accesses: Instruction[] = [];
  /** What rests on a load that follows a store. */
  readonly #late = new Set<Value>();
  #storeCount = 0;
  #memory: MemoryHandle | undefined;

  constructor(private readonly integers: Induction) {}

  add(instruction: Instruction): boolean {
    const { op, imm, args, results } = instruction;
    if (this.#instructions.length === MAX_INSTRUCTIONS) return false;
    if (imm.kind === "access") {
      this.#memory ??= imm.memory;
      if (imm.memory !== this.#memory || this.#late.has(args[0]) || this.#accesses.length === MAX_ACCESSES)
        return false;
      this.#accesses.push(instruction);
      if (op.category === "store") this.#storeCount++;
    }
    if (this.#storeCount > 0 && (op.category === "load" || args.some((arg) => this.#late.has(arg)))) {
      for (const result of results) this.#late.add(result);
    }
    this.#instructions.push(instruction);
    return true;
  }

  finish(isWanted: Filter): Run | undefined {
    if (this.#memory === undefined || this.#storeCount < 2 || !isWanted(this.#instructions)) return undefined;
    const bits = this.#memory.addressType === "i32" ? 32 : 64;
    const positions = new Map(this.#instructions.map((instruction, position) => [instruction, position]));
    const streams = new Map<string, Stream>();
    const accesses = new Map<Instruction, RunAccess>();
    for (const instruction of this.#accesses) {
      const address = this.integers.of(instruction.args[0]);
      const { key } = address.minus(address.constantTerm);
      const isAbsolute = address.constant !== undefined;
      const stream = streams.get(key) ?? streamAt(isAbsolute ? Polynomial.zero : address);
      streams.set(key, stream);
      const { offset } = instruction.imm as MemoryAccess;
      const delta = isAbsolute ? 0n : BigInt.asIntN(bits, address.constantTerm - stream.address.constantTerm);
      const start = offset + (isAbsolute ? BigInt.asUintN(bits, address.constantTerm) : delta);
      if (Math.max(Math.abs(Number(delta)), Number(offset), Number(start)) >= Location.reach / 2) return undefined;
      accesses.set(instruction, {
        instruction,
        position: positions.get(instruction) as number,
        stream,
        delta: Number(delta),
        start: Number(start),
        size: instruction.op.accessBytes,
        isStore: instruction.op.category === "store",
      });
    }
    return { memory: this.#memory, instructions: this.#instructions, positions, accesses };
  }
}
