// Writes the loops of a schedule. Recursion follows their nesting, which the screen has bounded.
import { conditions, type Polynomial } from "@reknit/analysis";
import type { Value, Variable } from "@reknit/ir-core";
import { namesLevel, type Predicate, type Reference } from "../describe/nest.js";
import { boundsOf } from "../plan/bounds.js";
import type { Plan } from "../plan/plan.js";
import type { Branch, Node } from "../plan/schedule.js";
import { sizeOf, type Task } from "../values/tasks.js";
import { isInnermost, streamsOf } from "./pointers.js";
import { type Position, type Writer, withIndex } from "./position.js";
import { Locals, TaskWriter } from "./task.js";

/** An unrolled body has at most this many instructions. Beyond that, the loop's own are lost among them. */
const MAX_UNROLLED_SIZE = 48;

export class LoopWriter {
  /** Whether any loop has been unrolled. */
  hasUnrolled = false;
  readonly #locals: Locals;

  constructor(
    private readonly plan: Plan,
    private readonly writer: Writer,
    private readonly mostCopies: number,
  ) {
    this.#locals = new Locals(plan, writer);
  }

  taskWriter(task: Task, at: Position): TaskWriter {
    return new TaskWriter(this.plan, this.writer, this.#locals, task, at);
  }

  write(nodes: readonly Node[], at: Position): void {
    for (const node of nodes) {
      if (node.kind === "task") this.taskWriter(node.task, at).write();
      else this.#behindTests(node, at);
    }
  }

  /** A test that all the tasks of a loop share, and that does not change in it, is made before it. */
  #behindTests(branch: Branch, at: Position): void {
    const [task] = branch.tasks;
    const test = task.tests.find((each) => !at.passed.has(each));
    if (
      test === undefined ||
      !branch.tasks.every(({ tests }) => tests.includes(test)) ||
      !this.#isDecided(test, branch, task)
    ) {
      this.#branch(branch, at);
      return;
    }
    const value = this.taskWriter(task, at).value(test.edge.instruction.args[0]);
    this.writer.when(value, test.edge.index === 0, () =>
      this.#behindTests(branch, { ...at, passed: new Set(at.passed).add(test) }),
    );
  }

  #isDecided({ edge }: Predicate, { outer }: Branch, task: Task): boolean {
    const { root, levels } = this.plan.nest;
    const open = levels.filter((level) => !outer.includes(level) || level === this.plan.schedule.order.strip?.level);
    const isKnown = (value: Value): boolean => {
      const source = task.sources.get(value);
      if (source?.kind === "polynomial") return !open.some((level) => namesLevel(source.polynomial, level));
      return source?.kind === "recomputed" ? source.instruction.args.every(isKnown) : root.isInvariant(value);
    };
    return isKnown(edge.instruction.args[0]);
  }

  #branch(branch: Branch, at: Position): void {
    const { writer } = this;
    const { level, children } = branch;
    if (branch.kind === "copies") {
      const counter = at.indices.get(level)?.counter as Value;
      for (let ahead = 0; ahead < at.width; ahead++) this.write(children, withIndex(at, level, counter, ahead));
      return;
    }
    const { lower, upper, entry } = boundsOf(branch);
    // Sums of several bounds might not fit in 32 bits, though every index between them does.
    const isPlain = lower.length === 1 && upper.length === 1 && lower[0].equals(0) && upper[0].equals(level.last);
    const extreme = (bounds: readonly Polynomial[], test: string): Value =>
      bounds
        .map((bound) => writer.expand(bound, isPlain ? "i32" : "i64", at))
        .reduce((a, b) => writer.builder.op("select", [a, b, writer.binary(test, a, b)]));
    const [first, last] = [extreme(lower, "gt_s"), extreme(upper, "lt_s")];
    const run = (): void => {
      const [from, to] = [first, last].map((bound) => (isPlain ? bound : writer.builder.op("i32.wrap_i64", [bound])));
      this.#withPromotions(branch, at, (inside) => this.#range(branch, from, to, inside));
    };
    const isProved = (atLeastZero: Polynomial): boolean =>
      this.plan.nest.facts.proves(conditions.atLeast(atLeastZero, 0));
    const tests = entry
      .filter((each) => !isProved(each))
      .map((each) => writer.binary("ge_s", writer.expand(each, "i64", at), 0));
    if (!isPlain || !isProved(level.last)) tests.push(writer.binary("le_s", first, last));
    if (tests.length === 0) run();
    else
      writer.when(
        tests.reduce((a, b) => writer.binary("and", a, b)),
        true,
        run,
      );
  }

  #withPromotions(branch: Branch, at: Position, write: (at: Position) => void): void {
    const { writer } = this;
    const promotions = this.plan.promotions.get(branch) ?? [];
    const promoted = new Map<Reference, Variable>();
    for (const { references, load } of promotions) {
      const value = writer.access(load, [], at) as Value;
      const variable = writer.builder.variable(value.type);
      writer.builder.set(variable, value);
      for (const reference of references) promoted.set(reference, variable);
    }
    write({ ...at, promoted });
    for (const { store } of promotions) {
      if (store !== undefined) writer.access(store, [writer.builder.get(promoted.get(store) as Variable)], at);
    }
  }

  /** A range that is not empty: first in steps of several iterations, and then the rest one by one. */
  #range(branch: Branch, from: Value, to: Value, at: Position): void {
    const { writer } = this;
    const { builder } = writer;
    const step = branch.kind === "strip" ? (this.plan.schedule.order.strip?.width ?? 1) : this.#copiesFor(branch, at);
    if (step === 1) {
      this.#loop(branch, from, to, 1, at);
      return;
    }
    this.hasUnrolled ||= branch.kind === "loop";
    const next = builder.variable("i32");
    builder.set(next, from);
    for (const [copies, limit] of [
      [step, writer.binary("sub", to, step - 1)],
      [1, to],
    ] as const) {
      const start = builder.get(next);
      writer.when(writer.binary("le_s", start, limit), true, () =>
        builder.set(next, this.#loop(branch, start, limit, copies, at)),
      );
    }
  }

  #copiesFor(branch: Branch, at: Position): number {
    const { level, tasks, children } = branch;
    const depth = level.path.length - 1;
    const isHot = tasks.some(({ statement }) =>
      this.plan.tasks.every((other) => !isDeeper(other.statement.levels, statement.levels)),
    );
    if (!isHot || children.some(({ kind }) => kind !== "task")) return 1;
    const references = tasks.flatMap(this.plan.referencesOf).filter((reference) => !at.promoted.has(reference));
    if (references.some(({ strides }) => strides[depth].constant === undefined)) return 1;
    const size = tasks.reduce((sum, task) => sum + sizeOf(task), 0);
    const trips = Number(level.last.minus(level.first).constant ?? Infinity) + 1;
    return 2 ** Math.floor(Math.log2(Math.max(1, Math.min(this.mostCopies, MAX_UNROLLED_SIZE / size, trips / 2))));
  }

  /** A loop that tests at the bottom. Returns its counter's value afterwards. */
  #loop(branch: Branch, from: Value, to: Value, step: number, outer: Position): Value {
    const { writer } = this;
    const { builder } = writer;
    const { level, children, kind } = branch;
    const at = kind === "strip" ? { ...outer, width: step } : outer;
    const copies = kind === "strip" ? 1 : step;
    const streams = isInnermost(branch) ? streamsOf(this.plan, branch, copies, at) : [];
    const starts = streams.map(({ address, type }) => writer.expandCounters(address, type, withIndex(at, level, from)));
    const strides = streams.map(({ address, type }) =>
      writer.expandCounters(address.atIteration(level.loop, step).minus(address.atIteration(level.loop, 0)), type, at),
    );
    const header = builder.addBlock();
    const [counter, ...values] = [from, ...starts].map(({ type }) => builder.fn.addParam(header, type));
    builder.br(header, [from, ...starts]);
    builder.switchTo(header);
    const pointers = new Map(
      streams.map(({ key, address, isInBounds }, index) => [
        key,
        { value: values[index], constant: address.constantTerm, isInBounds },
      ]),
    );
    for (let ahead = 0; ahead < copies; ahead++)
      this.write(children, withIndex({ ...at, pointers }, level, counter, ahead));
    const moved = values.map((value, index) => writer.binary("add", value, strides[index]));
    const next = writer.binary("add", counter, step);
    const after = builder.addBlock();
    builder.brIf(writer.binary("le_s", next, to), { target: header, args: [next, ...moved] }, after);
    builder.switchTo(after);
    return next;
  }
}

function isDeeper<Item>(a: readonly Item[], b: readonly Item[]): boolean {
  return a.length > b.length && b.every((item) => a.includes(item));
}
