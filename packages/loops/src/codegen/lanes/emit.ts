// Puts steps in order, and writes them.
import type { Cursor, MemoryAccess, Value } from "@reknit/ir-core";
import { type Step, stepsUnder, type Vectors } from "./code.js";
import type { LaneSite } from "./lanes.js";
import { refusal } from "./reasons.js";

/** Steps in an order that puts each after its operands, and as late as it can. */
export class Sequence {
  readonly steps: Step[] = [];
  readonly #placed = new Set<Step>();

  /** `time` groups of stores have run by now. */
  add(roots: Vectors, time = Infinity): this {
    const pending = roots.toReversed();
    for (let step = pending.at(-1); step !== undefined; step = pending.at(-1)) {
      const missing = step.args.filter((arg) => !this.#placed.has(arg));
      pending.push(...missing.reverse());
      if (missing.length > 0) continue;
      pending.pop();
      if (this.#placed.has(step)) continue;
      if (step.reach !== undefined && step.reach.time > time) throw refusal("load-after-store", step.reach.access);
      this.#placed.add(step);
      this.steps.push(step);
    }
    return this;
  }
}

/** One run: the test for leaving, each group of stores after all the loads that precede it, and the results. */
export function sequenceRun(test: Step | undefined, groups: readonly Vectors[], results: Vectors): readonly Step[] {
  const sequence = new Sequence().add(test === undefined ? [] : [test], 0);
  const loads = [...stepsUnder([...groups.flat(), ...results])].filter(({ op }) => op?.category === "load");
  for (const [time, stores] of groups.entries()) {
    sequence.add(
      stores.flatMap(({ args }) => args),
      time,
    );
    sequence.add(
      loads.filter(({ reach }) => reach?.time === time),
      time,
    );
    sequence.add(stores, time);
  }
  return sequence.add(results).steps;
}

/** The most vectors that are live at once. Invariants are live throughout, and so are the `results`' registers. */
export function pressureOf(steps: readonly Step[], results: Vectors): number {
  const varying = steps.filter((step) => !step.isInvariant);
  const isVector = ({ op }: Step): boolean =>
    op === undefined || (op.feature === "simd128" && op.operation !== "extract_lane" && op.category !== "store");
  const invariants = new Set(varying.flatMap(({ args }) => args.filter((arg) => arg.isInvariant && isVector(arg))));
  const live = new Set(results.filter((step) => !step.isInvariant));
  let most = live.size;
  for (const step of varying.reverse()) {
    if (step.op !== undefined) live.delete(step);
    for (const arg of step.args) if (!arg.isInvariant && isVector(arg)) live.add(arg);
    most = Math.max(most, live.size);
  }
  return most + invariants.size;
}

/** Adds the value of each step to `values`, which has those that are given. */
export function emit(cursor: Cursor, steps: readonly Step[], values: Map<Step, Value>, site?: LaneSite): void {
  const { offset } = cursor;
  for (const step of steps) {
    const { op, imm, reach } = step;
    if (op === undefined) continue;
    const args = step.args.map((arg) => values.get(arg) as Value);
    cursor.offset = reach?.access.offset ?? step.offset ?? offset;
    const made =
      reach?.lane === undefined
        ? cursor.emit(op, args, imm)
        : (site as LaneSite).access(reach.access, reach.lane, reach.bytes ?? 0n, (base, ahead) =>
            cursor.emit(op, [base, ...args], { ...(imm as MemoryAccess), offset: ahead }),
          );
    values.set(step, made.results[0]);
  }
  cursor.offset = offset;
}
