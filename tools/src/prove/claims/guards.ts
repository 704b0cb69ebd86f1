// A guard's condition is about exact integers, and its code wraps. The claim is that the code does not trap, and is
// nonzero only where the condition holds. A constant 0 would do that, so it must also pass somewhere if the condition can
// hold.
import { type Condition, conditions, Facts, Polynomial } from "@reknit/analysis";
import { buildFunction, type MemoryHandle, Module, type Value } from "@reknit/ir-core";
import { emitGuard } from "@reknit/transform";
import { randomIntegers } from "../../workloads/inputs.js";
import type { Claim, Theorem } from "../claim.js";
import { holds } from "../meaning/conditions.js";
import { Execution } from "../meaning/execution.js";
import { widthOf } from "../meaning/operators.js";
import { pick, type Random } from "../samples.js";
import { any, compare, isNonzero, literal, not, resize, variable } from "../terms.js";

/** A condition on a function's parameters, and what is known of them already. */
export interface Guard {
  readonly condition: Condition;
  readonly known: Condition;
}

export type GuardMaker = (params: readonly Polynomial[], memory: MemoryHandle) => Guard;

const describe = (condition: Condition): string =>
  "of" in condition
    ? `${condition.of.key} ${{ nonnegative: ">=", zero: "=", nonzero: "!=" }[condition.kind]} 0`
    : `${condition.kind}(${condition.parts.map(describe).join(", ")})`;

export function guardClaim(type: "i32" | "i64", make: GuardMaker, emit: typeof emitGuard = emitGuard): Claim {
  const module = new Module();
  const memory = module.addMemory({ min: 1n });
  const handle = module.addFunction({ type: { params: [type, type, type, type], results: ["i32"] } });
  let guard: Guard | undefined;
  const fn = buildFunction(module, handle, (builder) => {
    guard = make(
      builder.params.map((param: Value) => Polynomial.value(param)),
      memory,
    );
    builder.return([emit(builder, guard.condition, { facts: Facts.none.assuming(guard.known) })]);
  });
  const { condition, known } = guard as Guard;
  const state = (): Theorem => {
    const inputs = fn.entry.params.map(({ id }) => variable(`v${id}`, widthOf(type)));
    const pages = variable("pages", 17);
    const execution = new Execution({ contents: literal(0, 8), pages: resize(pages, 32) });
    const [passes] = execution.call(fn, inputs);
    const sizes = [compare("bvuge", pages, memory.min), compare("bvule", pages, 65536)];
    const [doesPass, doesHold] = [isNonzero(passes), holds(condition, inputs, pages)];
    return {
      premises: known === conditions.always ? sizes : [...sizes, holds(known, inputs, pages)],
      goals: [...execution.survival, any([not(doesPass), doesHold])],
      witness: {
        given: doesHold,
        wanted: doesPass,
        otherwise: "the guard never passes, though its condition can hold",
        // `emitGuard` may give up on what does not fit in 64 bits.
        isExcused: type === "i64",
      },
    };
  };
  const given = known === conditions.always ? "" : `, given ${describe(known)}`;
  return { name: `the guard over ${type} for ${describe(condition)}${given}`, state };
}

/** The shapes that the loop passes ask for: bounds, overlaps, trip counts and alignment. */
function sampleGuard(random: Random, width: number, [p, q, n, m]: readonly Polynomial[], memory: MemoryHandle): Guard {
  const either = (value: Polynomial): Polynomial => pick(random, [value, value.bits(width, false)]);
  const count = (): Polynomial =>
    pick(random, [
      () => either(n),
      () => either(n.minus(m)),
      () => either(n).plus(random(9) - 4),
      () => either(n).dividedBy(pick(random, [2, 3, 8, 12])),
      () => n.bits(pick(random, [8, 16]), random(2) === 0),
      () => either(n).times(either(m)),
    ])();
  const span = (base: Polynomial): { memory: MemoryHandle; start: Polynomial; end: Polynomial } => {
    const start = base.plus(pick(random, [0, 0, 16, -4])).bits(width, false);
    return { memory, start, end: start.plus(count().times(pick(random, [1, 4, 8, 12, 4096]))) };
  };
  const test = (): Condition =>
    pick(random, [
      () => conditions.inBounds(span(p)),
      () => conditions.apart(span(p), span(q)),
      () => conditions.atLeast(count(), either(q)),
      () => conditions.atLeast(2n ** BigInt(pick(random, [31, 32, 63, 64])) - 1n, span(p).end),
      () => conditions.equal(p.minus(q).bits(pick(random, [2, 3, width]), false), random(2)),
    ])();
  const parts = Array.from({ length: 1 + random(2) }, () => (random(6) === 0 ? conditions.not(test()) : test()));
  const known = pick(random, [
    conditions.always,
    conditions.atLeast(n, 1),
    conditions.between(n, 0, 1000),
    conditions.atLeast(n, m),
  ]);
  return { condition: pick(random, [conditions.all, conditions.all, conditions.any])(parts), known };
}

export function guardClaims(count: number): Claim[] {
  const random = randomIntegers(1);
  return Array.from({ length: count }, (_, index) => {
    const type = index % 3 === 2 ? "i64" : "i32";
    return guardClaim(type, (params, memory) => sampleGuard(random, widthOf(type), params, memory));
  });
}
