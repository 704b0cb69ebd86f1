// Decides whether an operation that repeats an earlier one gives way to it.
import type { DominatorTree, Instruction, Value } from "@reknit/ir-core";
import { constantBytes, LOCAL_BYTES } from "./bytes.js";
import { asConstant } from "./evaluate.js";

/** Engines number values themselves, so `paying` shares only what saves bytes. */
export type SharingPolicy = "all" | "paying" | "none";

/** Keeping a value across a call costs a spill, which a short expression is not worth. */
const CALL_BYTES = 4;

export class Sharing {
  /** By value number: the value that stands for it, and how many calls the walk had passed by then. */
  readonly #holders = new Map<number, { readonly value: Value; readonly calls: number }>();
  /** The repeats that were left in place, with the bytes that would go with each. */
  readonly #repeats = new Map<Value, number>();
  #calls = 0;

  constructor(
    private readonly tree: DominatorTree,
    private readonly policy: SharingPolicy,
  ) {}

  passCall(): void {
    this.#calls++;
  }

  /** An earlier value with this number that should replace the instruction's result, if there is one. */
  replacementFor(instruction: Instruction, number: number): Value | undefined {
    if (this.policy === "none") return undefined;
    const [value] = instruction.results;
    const holder = this.#holders.get(number);
    const earlier = holder?.value;
    if (earlier === undefined || earlier.instruction?.isRemoved || !this.tree.dominates(earlier.block, value.block)) {
      this.#holders.set(number, { value, calls: this.#calls });
      return undefined;
    }
    if (earlier === value) return undefined;
    if (this.policy === "all" || instruction.op.traps.length > 0) return earlier;
    const bytes = this.#bytesOf(instruction);
    const saved = bytes + (value.useCount > 1 ? LOCAL_BYTES : 0);
    const spent = LOCAL_BYTES * (earlier.useCount > 1 ? 1 : 2) + (holder?.calls === this.#calls ? 0 : CALL_BYTES);
    if (saved > spent) return earlier;
    this.#repeats.set(value, bytes);
    return undefined;
  }

  #bytesOf({ op, args }: Instruction): number {
    let bytes = op.prefix === undefined && op.immediate === "none" ? 1 : 2;
    for (const arg of args) {
      const constant = asConstant(arg);
      if (constant !== undefined) bytes += constantBytes(constant);
      else bytes += (arg.useCount === 1 ? this.#repeats.get(arg) : undefined) ?? LOCAL_BYTES;
    }
    return bytes;
  }
}
