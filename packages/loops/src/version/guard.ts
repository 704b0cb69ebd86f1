// Writes the guard at the start of a loop's copy, cheapest test first:
//
//   for each stage:  compute its parameters;  test the sizes;  test the other conditions
//   for each table:  the same for each row
//   compare many ranges, and rows with rows, in loops
//
// It only computes and loads, so the original can start afresh after any test.
import { type Condition, conditions, type Facts, Polynomial } from "@reknit/analysis";
import { type Block, Builder, InvariantError, type Value } from "@reknit/ir-core";
import { Expander, emitGuard } from "@reknit/transform";
import { binary, whileDo } from "../structured.js";
import { evaluate, rowExpander } from "./evaluate.js";
import type { Exit } from "./extract.js";
import { type RangeSet, writeRangeSetCheck, writeRowsCheck } from "./overlap-checks.js";
import type { Rows } from "./parameters.js";
import type { Bytes, Speculation } from "./speculation.js";

const EXPECTED: readonly [number, number] = [9999, 1];

export interface Guard {
  /** What holds anyway. */
  readonly known: Facts;
  readonly sizes: readonly Condition[];
  readonly conditions: readonly Condition[];
  readonly rangeSet: RangeSet | undefined;
  readonly rowPairs: readonly (readonly [written: Bytes, other: Bytes])[];
  /** About how many iterations the loops make, which limits the time that comparing rows may take. */
  readonly work: Polynomial;
}

/** Gives the guard's blocks. */
export function writeGuard(speculation: Speculation, guard: Guard): Block[] {
  const { fn, parameters } = speculation;
  const body = fn.splitBefore(fn.entry.instructions()[0]);
  fn.remove(fn.entry.terminator);
  const firstBlock = fn.blockIdBound;
  const writer = new GuardWriter(speculation, guard.known);
  const { builder } = writer;
  const rowsOf = (condition: Condition): Rows | undefined => parameters.rowsOf(conditions.polynomialsIn(condition))[0];
  const computed = writer.flat(
    guard.sizes,
    guard.conditions.filter((each) => rowsOf(each) === undefined),
  );
  writer.failTo(speculation.lastFallback);
  for (const rows of new Set(guard.conditions.flatMap((each) => rowsOf(each) ?? [])))
    writer.eachRow(
      rows,
      guard.conditions.filter((each) => rowsOf(each) === rows),
    );
  if (guard.rangeSet !== undefined) writer.test(writeRangeSetCheck(builder, guard.rangeSet));
  for (const [written, other] of guard.rowPairs)
    writer.test(writeRowsCheck(builder, parameters, written, other, guard.work));
  builder.br(body);
  builder.finish();
  for (const [parameter, value] of computed) fn.replaceAllUses(parameter, value);
  fn.removeParams(fn.entry, (parameter) => parameters.definitionOf(parameter)?.kind !== "input");

  const blocks = fn
    .blocks()
    .filter((block) => block === fn.entry || (block.id >= firstBlock && !writer.fallbacks.includes(block)));
  if (blocks.some((block) => block.instructions().some(({ op }) => op.calls || op.writes.length > 0)))
    throw new InvariantError("a guard does something that would show");
  return blocks;
}

class GuardWriter {
  readonly builder: Builder;
  /** A test that fails goes to the last. */
  readonly fallbacks: Block[] = [];

  constructor(
    private readonly speculation: Speculation,
    private facts: Facts,
  ) {
    const { fn, original } = speculation;
    this.builder = new Builder(fn);
    this.builder.offset = original.offset;
    this.failTo(speculation.fallback);
  }

  failTo(exit: Exit): void {
    const { fn, exits } = this.speculation;
    const block = fn.addBlock();
    exits.take(fn.atEnd(block), exit, [], false);
    this.fallbacks.push(block);
  }

  test(holds: Value): void {
    const { builder } = this;
    const next = builder.addBlock();
    builder.fn.markGuard(builder.brIf(holds, next, this.fallbacks[this.fallbacks.length - 1], EXPECTED));
    builder.switchTo(next);
  }

  /** Gives the value of each parameter that it computed. */
  flat(sizes: readonly Condition[], others: readonly Condition[]): Map<Value, Value> {
    const { fn, parameters } = this.speculation;
    const expander = new Expander(this.builder);
    const own = fn.entry.params.filter((each) => parameters.rowsOf([each]).length === 0);
    const computed = new Map<Value, Value>();
    for (let stage = 0; stage <= parameters.stageOf(own); stage++) {
      for (const parameter of own.filter((each) => parameters.stageOf([each]) === stage)) {
        const definition = parameters.definitionOf(parameter);
        const value = definition && evaluate(this.builder, definition, expander);
        if (value !== undefined) computed.set(parameter, value);
        this.facts = this.facts.assuming(parameters.factsAbout(parameter));
      }
      // A small nest is over in a few dozen cycles, so it leaves at the first comparison that it can.
      for (const some of [...sizes.map((each) => [each]), others])
        this.facts = this.#check(this.#inStage(some, stage), this.facts, expander);
    }
    return computed;
  }

  eachRow(rows: Rows, all: readonly Condition[]): void {
    const { builder } = this;
    const { parameters } = this.speculation;
    const [first, last] = [rows.first, rows.last].map((bound) => new Expander(builder).expand(bound, "i32"));
    const lastStage = parameters.stageOf(all.flatMap(conditions.polynomialsIn));
    // It stops at the first row that fails: `last` may be far past the end of the table, and of memory.
    const isLeft = ([index, held]: readonly Value[]): Value =>
      binary(builder, "and", held, binary(builder, "le_s", index, last));
    const [, allHold] = whileDo(builder, [first, builder.i32(1)], isLeft, ([index]) => {
      const expander = rowExpander(builder, parameters, () => index);
      let facts = this.facts.assuming(conditions.between(Polynomial.value(rows.index), rows.first, rows.last));
      for (let stage = 0; stage < lastStage; stage++) facts = this.#check(this.#inStage(all, stage), facts, expander);
      const holds = emitGuard(builder, this.#inStage(all, lastStage), { facts, expander });
      return [binary(builder, "add", index, 1), holds];
    });
    this.test(allHold);
  }

  #inStage(all: readonly Condition[], stage: number): Condition {
    return conditions.all(
      all.filter((each) => this.speculation.parameters.stageOf(conditions.polynomialsIn(each)) === stage),
    );
  }

  #check(condition: Condition, facts: Facts, expander: Expander): Facts {
    if (facts.proves(condition)) return facts;
    this.test(emitGuard(this.builder, condition, { facts, expander }));
    return facts.assuming(condition);
  }
}
