import type { Func, Instruction, Module } from "@reknit/ir-core";
import type { Random } from "../random.js";
import { bodiesOf, instructionsOf } from "../walk.js";

/** How many ways an instruction can go, if a profile counts them. */
function waysOf({ op, edges }: Instruction): number {
  if (op.name === "select" || op.name === "select_typed") return 2;
  return op.name === "br_if" || op.name === "br_table" ? edges.length : 0;
}

/** Counts the calls and branches of a run. */
export class BranchCounts {
  /** What each event adds. */
  weight = 1;
  readonly #entries = new Map<Func, number>();
  readonly #taken = new Map<Instruction, number[]>();

  enter(fn: Func): void {
    this.#entries.set(fn, (this.#entries.get(fn) ?? 0) + this.weight);
  }

  branch(instruction: Instruction, taken: number): void {
    let counts = this.#taken.get(instruction);
    if (counts === undefined) {
      counts = new Array<number>(waysOf(instruction)).fill(0);
      this.#taken.set(instruction, counts);
    }
    counts[taken] += this.weight;
  }

  applyTo(module: Module): void {
    for (const fn of bodiesOf(module)) {
      fn.entryCount = this.#entries.get(fn) ?? 0;
      for (const instruction of instructionsOf(fn)) {
        const ways = waysOf(instruction);
        if (ways > 0) fn.setWeights(instruction, this.#taken.get(instruction) ?? new Array<number>(ways).fill(0));
      }
    }
  }
}

/** Weights that have nothing to do with what the code does: mostly strongly biased, sometimes even, zero or absent. */
export function drawFalseProfile(random: Random, module: Module): void {
  for (const fn of bodiesOf(module)) {
    fn.entryCount = random.pick([undefined, 100_000, 100_000, 0]);
    for (const instruction of instructionsOf(fn)) {
      const ways = waysOf(instruction);
      const pair =
        ways > 0 && random.pick([undefined, [1e5, 0], [1e5, 1], [1e5, 0], [1e5, 9], [1e6, 0], [5, 5], [0, 0]]);
      if (!pair) continue;
      const likely = random.int(0, ways - 1);
      fn.setWeights(
        instruction,
        Array.from({ length: ways }, (_, way) => pair[way === likely ? 0 : 1]),
      );
    }
  }
}
