// Chooses the pointers that an inner loop moves, since engines do not turn multiplications into additions themselves.
import type { Polynomial } from "@reknit/analysis";
import type { Level } from "../describe/nest.js";
import type { Plan } from "../plan/plan.js";
import { coversLoops } from "../plan/promote.js";
import type { Branch } from "../plan/schedule.js";
import { type Position, pointerKey, shifted } from "./position.js";

export interface Stream {
  readonly key: string;
  /** In terms of the counters. */
  readonly address: Polynomial;
  readonly type: "i32" | "i64";
  readonly isInBounds: boolean;
}

export function isInnermost({ children }: Branch): boolean {
  return children.every(({ kind }) => kind === "task" || kind === "copies");
}

/** For a loop whose body is `copies` iterations. Each stream is at the lowest of its addresses that is surely in bounds. */
export function streamsOf(plan: Plan, branch: Branch, copies: number, at: Position): Stream[] {
  if (branch.kind !== "loop" || !isInnermost(branch)) return [];
  const strip = plan.schedule.order.strip?.level;
  const aheads = (level: Level, count: number): [Level, { ahead: number }][] =>
    Array.from({ length: count }, (_, ahead) => [level, { ahead }]);
  const streams = new Map<string, Stream>();
  for (const task of branch.tasks) {
    const across =
      strip !== undefined && task.statement.levels.includes(strip)
        ? aheads(strip, at.width).map((shift) => [shift])
        : [[]];
    const shifts = aheads(branch.level, copies).flatMap((along) => across.map((more) => [along, ...more]));
    const seamless = new Set(
      [...task.sources.values()].flatMap((source) =>
        source.kind === "forwarded" && source.starts.every((start) => "origin" in start) ? [source.reload.load] : [],
      ),
    );
    for (const reference of plan.referencesOf(task)) {
      if (reference.access === undefined || at.promoted.has(reference)) continue;
      const isInBounds =
        (coversLoops(reference) || seamless.has(reference)) && task.tests.every((test) => at.passed.has(test));
      for (const shift of shifts) {
        const address = shifted(reference.access.address, shift);
        const key = pointerKey(reference, address);
        const other = streams.get(key);
        const isBetter =
          other === undefined ||
          (isInBounds === other.isInBounds ? address.constantTerm < other.address.constantTerm : isInBounds);
        if (isBetter) streams.set(key, { key, address, type: reference.imm.memory.addressType, isInBounds });
      }
    }
  }
  return [...streams.values()];
}
