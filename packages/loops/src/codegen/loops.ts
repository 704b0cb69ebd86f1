// Writes the loops of a schedule. Recursion follows their nesting, which is bounded.
import { conditions, type Polynomial } from "@reknit/analysis";
import type { Block, Builder, Value } from "@reknit/ir-core";
import type { Test } from "../model/nest.js";
import { cutsOf, splitOf } from "../schedule/parts.js";
import type { Plan } from "../schedule/plan.js";
import {
  fixedBy,
  isInnermost,
  type LoopNode,
  loopsIn,
  nodesAround,
  pathsOf,
  type Schedule,
  statementsIn,
} from "../schedule/schedule.js";
import { binary, doWhile, extreme, when } from "../structured.js";
import { boundsOf } from "./bounds.js";
import { Pointers } from "./pointers.js";
import { expand, instancesOf, type Position, shifted, type Window, withWindow } from "./position.js";
import { StatementWriter, type Surroundings, type Touch } from "./statements.js";

/** A trip of a loop: `copies` windows of `width` indices each. */
interface Stage {
  readonly copies: number;
  readonly width: number;
}

/** An innermost loop, with the accesses that may go to locals. */
export interface WrittenLoop {
  readonly header: Block;
  readonly touches: readonly Touch[];
}

export class LoopWriter {
  readonly statements: StatementWriter;
  readonly innermost: WrittenLoop[] = [];
  /** Set once a loop that may be left early has been written: how many iterations it made. */
  count: Value | undefined;

  /** The trips of `exactLoop` are known to be a multiple of its step. */
  constructor(
    private readonly plan: Plan,
    private readonly builder: Builder,
    private readonly exactLoop: LoopNode | undefined,
  ) {
    this.statements = new StatementWriter(plan, builder);
  }

  write(schedule: Schedule, at: Position): void {
    if (schedule.kind === "sequence") for (const part of schedule.parts) this.write(part, at);
    else if (schedule.kind === "loop" && schedule.mode === "serial") {
      if (!this.#isEmpty(schedule, at)) this.#behindTests(schedule, this.plan.lowering.tests.get(schedule) ?? [], at);
    } else for (const instance of instancesOf(schedule, { ...at, count: this.count })) this.statements.write(instance);
  }

  /** A window of one index has no ragged edges. */
  #isEmpty(loop: LoopNode, at: Position): boolean {
    return statementsIn(loop).every((statement) => {
      const path = pathsOf(this.plan.schedule).get(statement) as readonly LoopNode[];
      const split = splitOf(path);
      if (split === undefined || split.part.kind === "common" || path.indexOf(loop) <= path.indexOf(split.window))
        return false;
      const window = at.windows.get(split.part.window) as Window;
      const isEntered = fixedBy(path.slice(0, path.indexOf(loop))).includes(split.part.window);
      return (isEntered ? window.outer : window)?.width === 1;
    });
  }

  /** Adds the bounds of a loop's part. */
  #cut({ index, part }: LoopNode, at: Position, starts: Value[], ends: Value[]): void {
    const { builder, plan } = this;
    if (part === undefined) return;
    const own = at.windows.get(part.window) as Window;
    const whole = part.kind === "common" ? own : (own.outer as Window);
    for (const { bound, slope, end } of cutsOf(index, part)) {
      const gap = binary(
        builder,
        "add",
        binary(builder, "sub", whole.counter, own.counter),
        whole.ahead - own.ahead + (end === "last" ? whole.width - 1 : 0),
      );
      const { start, step } = bound.linearIn(index.loop) as { start: Polynomial; step: Polynomial };
      const moved = binary(builder, "mul", builder.op("i64.extend_i32_s", [gap]), slope);
      const rest = binary(builder, "add", expand(plan.model, builder, shifted(start, at), "i64", at), moved);
      if (step.equals(1)) starts.push(binary(builder, "sub", builder.i64(0), rest));
      else ends.push(rest);
    }
  }

  #behindTests(loop: LoopNode, [test, ...rest]: readonly Test[], at: Position): void {
    if (test === undefined) this.#withinBounds(loop, at);
    else
      when(this.builder, this.statements.region(test.region, at)[0], test.predicate.holds, () =>
        this.#behindTests(loop, rest, at),
      );
  }

  #withinBounds(loop: LoopNode, at: Position): void {
    const { builder, plan } = this;
    const { lower, upper, entry } = boundsOf(loop, nodesAround(plan.schedule, loop));
    const { last } = loop.index;
    // Sums of several bounds might not fit in 32 bits, though every index between them does.
    const isPlain =
      loop.part === undefined &&
      lower.length === 1 &&
      upper.length === 1 &&
      lower[0].equals(0) &&
      upper[0].equals(last);
    const boundOf = (bound: Polynomial, type: "i32" | "i64" = isPlain ? "i32" : "i64"): Value =>
      expand(plan.model, builder, shifted(bound, at), type, at);
    const [starts, ends] = [lower, upper].map((bounds) => bounds.map((bound) => boundOf(bound)));
    this.#cut(loop, at, starts, ends);
    const tile = at.windows.get(loop.index);
    if (tile !== undefined) {
      const counter = isPlain ? tile.counter : builder.op("i64.extend_i32_s", [tile.counter]);
      starts.push(binary(builder, "add", counter, tile.ahead));
      ends.push(binary(builder, "add", counter, tile.ahead + tile.width - 1));
    }
    const [first, final] = [extreme(builder, "gt_s", starts), extreme(builder, "lt_s", ends)];
    const run = (): void => {
      const [from, to] = [first, final].map((bound) => (isPlain ? bound : builder.op("i32.wrap_i64", [bound])));
      this.#range(loop, from, to, at);
    };
    const isProved = (atLeastZero: Polynomial): boolean => plan.model.facts.proves(conditions.atLeast(atLeastZero, 0));
    const tests = entry
      .filter((each) => !isProved(each))
      .map((each) => binary(builder, "ge_s", boundOf(each, "i64"), 0));
    if (!isPlain || tile !== undefined || !isProved(last)) tests.push(binary(builder, "le_s", first, final));
    if (tests.length === 0) run();
    else
      when(
        builder,
        tests.reduce((a, b) => binary(builder, "and", a, b)),
        true,
        run,
      );
  }

  /** A range that is not empty: first in the longest trips, and then in ever shorter ones. */
  #range(loop: LoopNode, from: Value, to: Value, at: Position): void {
    const { builder } = this;
    const { index, step, unroll } = loop;
    const fullWindows = loopsIn(loop.body).filter((inner) => inner.index === index && inner.mode !== "serial");
    const needsFullWindows = fullWindows.some(
      (inner) => nodesAround(loop, inner).findLast((each) => each.index === index && each.mode === "serial") === loop,
    );
    if (!needsFullWindows && unroll === 1) {
      this.#loop(loop, from, to, { copies: 1, width: step }, at);
      return;
    }
    // A loop further in looks after the lanes that it makes, and their accumulators.
    const statements = [...pathsOf(loop)].flatMap(([statement, path]) => {
      const last = path[path.length - 1];
      const maker = path.findLast((each) => each.index === last.index && each.mode === "serial");
      return last.mode === "vector" && maker === loop ? [statement] : [];
    });
    const lanes = Math.max(0, ...statements.map((each) => this.plan.vectors.get(each)?.width ?? 0));
    const stages: Stage[] = [{ copies: unroll, width: step }];
    if (unroll > 1) stages.push({ copies: 1, width: step });
    if (lanes > 0 && lanes < step) stages.push({ copies: 1, width: lanes });
    const next = builder.variable("i32");
    const run = (stage: Stage, leaveIf?: Surroundings["leaveIf"]): void => {
      const isPartial = !needsFullWindows && stage.copies === 1;
      const [start, limit] = [
        builder.get(next),
        binary(builder, "sub", to, isPartial ? 0 : stage.copies * stage.width - 1),
      ];
      const write = (): void => builder.set(next, this.#loop(loop, start, limit, stage, at, leaveIf));
      if (loop === this.exactLoop && stages.length === 1) write();
      else when(builder, binary(builder, "le_s", start, limit), true, write);
    };
    builder.set(next, from);
    this.statements.withAccumulators(statements, at, () => {
      const left = builder.addBlock();
      const leaveIf = (test: Value, { windows }: Position): void => {
        const [leave, stay] = [builder.addBlock(), builder.addBlock()];
        const { counter, ahead } = windows.get(index) as Window;
        builder.brIf(test, leave, stay, [1, 99]);
        builder.switchTo(leave);
        builder.set(next, binary(builder, "add", counter, ahead));
        builder.br(left);
        builder.switchTo(stay);
      };
      for (const stage of stages) run(stage, leaveIf);
      builder.br(left);
      builder.switchTo(left);
    });
    if (statements.some(({ mayLeave }) => mayLeave)) this.count = builder.get(next);
    if (needsFullWindows && loop !== this.exactLoop) run({ copies: 1, width: 1 });
  }

  /** A loop that tests at the bottom. Returns its counter's value afterwards. */
  #loop(
    loop: LoopNode,
    from: Value,
    to: Value,
    { copies, width }: Stage,
    at: Position,
    leaveIf?: Surroundings["leaveIf"],
  ): Value {
    const { builder } = this;
    const { index, part, body } = loop;
    const outer = at.windows.get(index);
    const positions = (counter: Value): Position[] =>
      Array.from({ length: copies }, (_, copy) =>
        withWindow(at, index, { counter, ahead: copy * width, width, outer, part }),
      );
    const instances = (counter: Value): ReturnType<typeof instancesOf> =>
      isInnermost(loop) ? positions(counter).flatMap((each) => instancesOf(body, each)) : [];
    const pointers = new Pointers(this.plan, index, instances(from));
    const [starts, strides] = [
      pointers.starts(builder, positions(from)[0]),
      pointers.strides(builder, copies * width, at),
    ];
    const [next] = doWhile(builder, [from, ...starts], ([counter, ...values]) => {
      const around = { pointers, leaveIf, promotions: this.plan.promotions.get(loop), touches: [] };
      pointers.bind(values);
      if (isInnermost(loop)) this.innermost.push({ header: builder.block, touches: around.touches });
      else for (const each of positions(counter)) this.write(body, each);
      for (const instance of instances(counter)) this.statements.write(instance, around);
      const moved = values.map((value, position) => binary(builder, "add", value, strides[position]));
      const counted = binary(builder, "add", counter, copies * width);
      return { next: [counted, ...moved], goesOn: binary(builder, "le_s", counted, to) };
    });
    return next;
  }
}
