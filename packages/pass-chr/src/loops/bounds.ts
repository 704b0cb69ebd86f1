// Moves the loads of arrays' pointers and lengths before the loop, behind a test that they cannot trap. That no store
// changes them is required later, once the loop's ranges can be stated in terms of what they gave.
import { type ByteRange, conditions, effects, induction } from "@reknit/analysis";
import { type Instruction, type MemoryAccess, sameImmediate, type Value } from "@reknit/ir-core";
import { isPlainLoad, sliceOf } from "./checks.js";
import type { FastLoop } from "./fast-loop.js";
import { accessRange, joinRanges } from "./ranges.js";

/** How many loads may depend on one another, as `this.rows.data` does on `this`. */
const MAX_STAGES = 3;
const MAX_LOADS = 32;

/** The plain stores of a loop, or undefined if something else in it writes to a memory. */
export function storesIn(fast: FastLoop): Instruction[] | undefined {
  const oracle = fast.fn.get(effects);
  const writers = fast.loop
    .blocks()
    .flatMap((block) => block.instructions().filter((instruction) => oracle.of(instruction).writesMemory()));
  return writers.every(({ op, imm }) => imm.kind === "access" && !op.atomic) ? writers : undefined;
}

/**
 * Hoists what is invariant among the instructions that addresses and tests are computed from, and returns the loads
 * among them. Without `stores` it moves no load.
 */
export function hoistBounds(fast: FastLoop, stores: readonly Instruction[] | undefined): Instruction[] {
  const code = fast.loop.blocks().flatMap((block) => block.instructions());
  const roots = code.flatMap(({ op, imm, args }) => (imm.kind === "access" || op.name === "br_if" ? [args[0]] : []));
  const slice = sliceOf(fast.loop, roots);
  const wanted = code.filter((instruction) => slice.has(instruction));
  const hoisted = new Hoisted(fast);
  for (let stage = 0; ; stage++) {
    const { loop } = fast;
    const isReady = ({ isRemoved, block, args }: Instruction): boolean =>
      !isRemoved && loop.contains(block) && args.every((arg) => loop.isInvariant(arg));
    for (const instruction of wanted) if (instruction.op.pure && isReady(instruction)) hoisted.add(instruction);
    if (stores === undefined || stage === MAX_STAGES || hoisted.loads.length > MAX_LOADS) break;
    const loads = wanted.filter(
      (load) => isPlainLoad(load) && isReady(load) && !stores.some((store) => overwrites(store, load)),
    );
    if (loads.length === 0 || !fast.require(conditions.all(rangesOf(fast, loads).map(conditions.inBounds)))) break;
    for (const load of loads) hoisted.add(load);
  }
  return hoisted.loads;
}

/** The bytes that accesses at invariant addresses touch, with the fields of one object taken together. */
export function rangesOf({ fn }: FastLoop, loads: readonly Instruction[]): ByteRange[] {
  const integers = fn.get(induction);
  return joinRanges(loads.map((load) => accessRange(integers, load)));
}

/** A guard could never hold for a load that the loop plainly stores to. */
function overwrites(store: Instruction, load: Instruction): boolean {
  const [written, read] = [store.imm as MemoryAccess, load.imm as MemoryAccess];
  const distance = Number(written.offset - read.offset);
  return store.args[0] === load.args[0] && distance < load.op.accessBytes && -distance < store.op.accessBytes;
}

/** Moves instructions to the preheader, where equal ones become one. */
class Hoisted {
  readonly loads: Instruction[] = [];
  readonly #byOperands = new Map<string, Instruction[]>();

  constructor(private readonly fast: FastLoop) {}

  add(instruction: Instruction): void {
    const { fn, preheader } = this.fast;
    const { op, imm, args, results } = instruction;
    const key = `${op.id} ${args.map(({ id }: Value) => id)} ${"value" in imm ? imm.value : ""}`;
    const alike = this.#byOperands.get(key) ?? [];
    const equal = alike.find((other) => sameImmediate(other.imm, imm));
    if (equal !== undefined) {
      fn.replaceAllUses(results[0], equal.results[0]);
      fn.remove(instruction);
      return;
    }
    fn.move(instruction, preheader.terminator);
    this.#byOperands.set(key, [...alike, instruction]);
    if (!op.pure) this.loads.push(instruction);
  }
}
