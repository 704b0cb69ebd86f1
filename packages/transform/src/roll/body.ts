// Writes a template out as the blocks of a loop. Each value is computed at the last place that serves all its uses,
// just before its first use there, so that the back end can leave it on the stack.
import { type Block, type Cursor, type Func, InvariantError, type Successor, type Value } from "@reknit/ir-core";
import { type Materializer, plus } from "../materialize.js";
import { Counters } from "./counters.js";
import type { Expression, LoopPlan } from "./plan.js";
import type { LoopStyle } from "./style.js";

const operandsOf = (expression: Expression): readonly Expression[] =>
  expression.kind === "pure" || expression.kind === "load" ? expression.args : [];

export class LoopWriter {
  readonly header: Block;
  readonly #blocks: Block[] = [];
  readonly #values = new Map<object, Value>();
  readonly #stems = new Map<object, Value>();
  /** Where each computed expression goes. The position after the end is the code after the loop. */
  readonly #placed = new Map<object, number>();
  readonly #counters: Counters;
  readonly #expressions: readonly Expression[];
  readonly #end: number;
  #cursor: Cursor;

  constructor(
    private readonly fn: Func,
    private readonly plan: LoopPlan,
    private readonly outside: Materializer,
    style: LoopStyle,
    after: Block,
    private readonly outputs: readonly Expression[],
  ) {
    const { shape, expressions } = plan.template;
    this.#end = shape.segments.length;
    let block = after;
    for (const [position, sources] of shape.sources.entries()) {
      const continues = sources.length === 1 && !shape.segments[sources[0].position].anchor.isTerminator;
      block = continues ? this.#blocks[sources[0].position] : fn.addBlock(block);
      this.#blocks[position] = block;
    }
    [this.header] = this.#blocks;
    this.#cursor = fn.atEnd(this.header);
    const all = new Set([...expressions, ...outputs]);
    for (const expression of all) for (const operand of operandsOf(expression)) all.add(operand);
    this.#expressions = expressions;
    const inductions = [...all].filter((expression) => expression.kind === "induction");
    this.#counters = new Counters(plan, outside, style, inductions, (type) => fn.addParam(this.header, type));
    for (const expression of expressions) {
      const owner = expression.kind === "param" ? this.#blocks[expression.position] : this.header;
      if (expression.kind === "param" || expression.kind === "carried")
        this.#values.set(expression, fn.addParam(owner, expression.type));
    }
    this.#place();
  }

  /** The arguments for the way in, computed at `cursor`. */
  initial(cursor: Cursor): Value[] {
    const carried = this.#carried().map((value): [Value, Value] => [
      this.#values.get(value) as Value,
      this.outside.value(value.init, cursor),
    ]);
    return this.#inOrder([...carried, ...this.#counters.initial(cursor)]);
  }

  /** Writes the loop, which leaves for `exit` when its count is done. */
  write(exit: Block | undefined): void {
    const { shape } = this.plan.template;
    for (const position of shape.segments.keys()) this.#writeAnchor(position);
    const cursor = this.#begin(
      this.#end,
      this.#carried().flatMap(({ next }) => next ?? []),
    );
    const carried = this.#carried().map((value): [Value, Value] => [
      this.#values.get(value) as Value,
      this.#value(value.next as Expression),
    ]);
    const { args, goesOn } = this.#counters.advance(cursor);
    const back = { target: this.header, args: this.#inOrder([...carried, ...args]) };
    if (exit === undefined || goesOn === undefined) cursor.br(back.target, back.args);
    else cursor.brIf(goesOn, back, exit);
  }

  /** An output's value, computed at a cursor after the loop. */
  output(expression: Expression, cursor: Cursor): Value {
    this.#cursor = cursor;
    for (const pending = [expression]; pending.length > 0; ) {
      const next = pending.pop() as Expression;
      if (this.#values.has(next)) continue;
      const stepped = next.kind === "induction" ? this.#counters.afterLoop(next) : undefined;
      if (stepped !== undefined) this.#values.set(next, stepped);
      pending.push(...operandsOf(next));
    }
    return this.#value(expression);
  }

  get lastBlock(): Block {
    return this.#blocks[this.#end];
  }

  #carried(): (Expression & { kind: "carried" })[] {
    return this.#expressions.filter((expression) => expression.kind === "carried");
  }

  #inOrder(pairs: readonly [Value, Value][]): Value[] {
    const args = new Map(pairs);
    return this.header.params.map((param) => args.get(param) as Value);
  }

  #paramsAt(position: number): (Expression & { kind: "param" })[] {
    return this.#expressions.flatMap((each) => (each.kind === "param" && each.position === position ? [each] : []));
  }

  /** What leaves a position along a link. */
  #passed(position: number, link: number): readonly Expression[] {
    const { shape, anchors } = this.plan.template;
    const destination = shape.destinations[position][link];
    if (typeof destination !== "number") return anchors[position].exits[link];
    const source = shape.sources[destination].findIndex((each) => each.position === position && each.link === link);
    return shape.sources[destination].length === 1 ? [] : this.#paramsAt(destination).map(({ args }) => args[source]);
  }

  #place(): void {
    const { shape, anchors } = this.plan.template;
    const need = (key: object, position: number): void => {
      let [at, other] = [this.#placed.get(key) ?? position, position];
      while (at !== other) {
        if (at > other) at = shape.parents[at];
        else other = shape.parents[other];
      }
      this.#placed.set(key, at);
    };
    for (const [position, { args }] of anchors.entries()) {
      const passed = shape.destinations[position].flatMap((_, link) => this.#passed(position, link));
      for (const expression of [...args, ...passed]) need(expression, position);
    }
    for (const { next } of this.#carried()) need(next as Expression, this.#end);
    // What only an output needs is computed after the loop, from values that every iteration has at its end.
    const wanted = new Set(this.outputs);
    for (const expression of wanted) for (const operand of operandsOf(expression)) wanted.add(operand);
    for (const expression of this.#expressions.toReversed()) {
      if (expression.kind === "load") this.#placed.set(expression, expression.position);
      if (wanted.has(expression) && this.#placed.has(expression) && expression.kind === "pure")
        need(expression, this.#end);
      const at = this.#placed.get(expression);
      if (at === undefined) continue;
      for (const operand of operandsOf(expression)) need(operand, at);
      if (expression.kind === "induction") need(this.#counters.stemOf(expression).key, at);
    }
    for (const expression of wanted) {
      if (expression.kind !== "induction") continue;
      for (const key of [expression, this.#counters.stemOf(expression).key])
        if (this.#placed.has(key)) need(key, this.#end);
    }
  }

  /** Moves to a position, and computes what belongs there but is no part of `upcoming`. */
  #begin(position: number, upcoming: readonly Expression[]): Cursor {
    const { shape, points } = this.plan.template;
    const cursor = this.fn.atEnd(this.#blocks[position]);
    cursor.offset = (shape.segments[position] ?? shape.segments.at(-1))?.anchor.offset ?? this.plan.entry.block.offset;
    this.#cursor = cursor;
    const later = new Set(upcoming);
    for (const expression of later) for (const operand of operandsOf(expression)) later.add(operand);
    const isDue = (expression: Expression): boolean =>
      !later.has(expression) && (points.get(expression) as number) <= 2 * position;
    this.#computeAt(position, isDue);
    return cursor;
  }

  #computeAt(position: number, isDue: (expression: Expression) => boolean): void {
    const due = this.#expressions.filter(
      (each) => this.#placed.get(each) === position && each.kind !== "invariant" && isDue(each),
    );
    const operands = new Set(due.flatMap(operandsOf));
    for (const expression of due) if (!operands.has(expression)) this.#value(expression);
    for (const expression of this.#expressions) {
      if (
        expression.kind === "induction" &&
        this.#placed.get(this.#counters.stemOf(expression).key) === position &&
        isDue(expression)
      )
        this.#stem(expression);
    }
  }

  #writeAnchor(position: number): void {
    const { shape, anchors } = this.plan.template;
    const { anchor, isFlipped } = shape.segments[position];
    const { args, imm } = anchors[position];
    const cursor = this.#begin(position, args);
    const linksOf = (): Successor[] =>
      shape.destinations[position].map((destination, link) => ({
        target: typeof destination === "number" ? this.#blocks[destination] : (destination.join as Block),
        args: this.#passed(position, link).map((expression) => this.#value(expression)),
      }));
    const successors = anchor.isTerminator ? linksOf() : [];
    const operands = args.map((arg) => this.#value(arg));
    cursor.offset = this.#offsetOf(anchors[position], anchor.offset);
    const instruction = cursor.emit(anchor.op, operands, imm, successors);
    if (anchor.weights !== undefined)
      this.fn.setWeights(instruction, isFlipped ? anchor.weights.toReversed() : anchor.weights);
    if (anchor.isTerminator) return;
    for (const expression of this.#expressions) {
      if (expression.kind === "result" && expression.position === position)
        this.#values.set(expression, instruction.results[expression.index]);
    }
    this.#computeAt(position, () => true);
    const [next] = linksOf() as (Successor & { target: Block; args: Value[] })[];
    const [destination] = shape.destinations[position];
    const fallsThrough = typeof destination === "number" && shape.sources[destination].length === 1;
    if (!fallsThrough) cursor.br(next.target, next.args);
  }

  /** An anchor or a load stands for its counterpart in every copy. */
  #offsetOf(part: Expression | LoopPlan["template"]["anchors"][number], like: number | undefined): number | undefined {
    const offsets = [...(this.plan.originals.get(part) ?? [])].reverse().map(({ offset }) => offset);
    return like === undefined ? undefined : this.fn.module.origins.merged(offsets, like);
  }

  #stem(induction: Expression & { kind: "induction" }): Value {
    const { key, emit } = this.#counters.stemOf(induction);
    const stem = this.#stems.get(key) ?? emit(this.#cursor);
    this.#stems.set(key, stem);
    return stem;
  }

  /** It recurses no deeper than a template's expressions are nested. */
  #value(expression: Expression): Value {
    const cursor = this.#cursor;
    if (expression.kind === "invariant") return this.outside.value(expression.term, cursor);
    let value = this.#values.get(expression);
    if (value !== undefined) return value;
    if (expression.kind === "induction")
      value = plus(cursor, this.#stem(expression), this.#counters.stemOf(expression).offset);
    else if (expression.kind === "pure" || expression.kind === "load") {
      const [args, { offset }] = [expression.args.map((arg) => this.#value(arg)), cursor];
      if (expression.kind === "load") cursor.offset = this.#offsetOf(expression, offset);
      value = cursor.op(expression.op, args, expression.imm);
      cursor.offset = offset;
    } else throw new InvariantError(`a rolled loop uses a ${expression.kind} before it has one`);
    this.#values.set(expression, value);
    return value;
  }
}
