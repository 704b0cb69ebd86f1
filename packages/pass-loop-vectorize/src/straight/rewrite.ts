// Writes a plan:
//
//   head -> region -> tail     =>     head -> guard -> vector code -> tail
//                                                   -> region      -> tail
//
// Without a guard, the vector code takes the region's place.
import { type Condition, conditions, Polynomial } from "@reknit/analysis";
import {
  type Cursor,
  constantOf,
  type Func,
  type Instruction,
  type MemoryAccess,
  operatorFor,
  type Value,
} from "@reknit/ir-core";
import { emitGuard } from "@reknit/transform";
import type { Group } from "./groups.js";
import { scalarShapes } from "./packing.js";
import type { Plan } from "./plan.js";
import { anchorOf } from "./region.js";
import type { RunAccess, Stream } from "./runs.js";
import { isVector, type Vector, vectorsUnder } from "./vector.js";

const EXPECTED = [2000, 1] as const;

/** A value that a stream's accesses are `start - delta` bytes from. */
interface Base {
  readonly value: Value;
  readonly delta: number;
}

export function rewrite(fn: Func, plan: Plan): void {
  if (plan.isGuarded) {
    version(fn, plan);
    return;
  }
  const { instructions } = plan;
  const results = new Writer(fn.before(instructions[0]), plan, new Map()).write(instructions);
  for (const [old, result] of results) fn.replaceAllUses(old, result);
  for (const instruction of instructions.toReversed()) fn.remove(instruction);
}

function version(fn: Func, plan: Plan): void {
  const streams = new Set([...plan.inBounds, ...plan.clashes.flatMap(({ first, second }) => [first, second])]);
  const lowest = [...streams].map((stream) =>
    plan.accesses.filter((each) => each.stream === stream).reduce((a, b) => (b.delta < a.delta ? b : a)),
  );
  const hoisted = neededByGuard(plan, lowest);
  const rest = plan.instructions.filter((instruction) => !hoisted.has(instruction));
  for (const instruction of plan.instructions) if (hoisted.has(instruction)) fn.move(instruction, rest[0]);

  const head = rest[0].block;
  const fallback = fn.splitBefore(rest[0]);
  const tail = fn.splitBefore(rest[rest.length - 1].next as Instruction);
  const fast = fn.addBlock(head);
  const jump = head.terminator;
  const cursor = fn.before(jump);
  cursor.offset = rest[0].offset;
  const bases = new Map(
    lowest.map((access) => [access.stream, baseOf(cursor, plan, access, access.instruction.args[0])]),
  );
  fn.markGuard(cursor.brIf(emitGuard(cursor, conditionOf(plan, bases)), fast, fallback, EXPECTED));
  fn.remove(jump);

  const results = new Writer(fn.atEnd(fast), plan, bases).write(rest);
  fn.atEnd(fast).br(tail);
  for (const [old, result] of results) {
    const later = old.uses().filter(({ user }) => user.block !== fallback);
    const merged = fn.addParam(tail, old.type, (edge) => (edge.block === fast ? result : old));
    for (const { user, index } of later) fn.setArg(user, index, merged);
  }
}

/** The code of some addresses, whose loads all precede the first store. Constants go too, so that they stay constants. */
function neededByGuard({ instructions }: Plan, accesses: readonly RunAccess[]): Set<Instruction> {
  const needed = new Set(accesses.map(({ instruction }) => instruction.args[0]));
  const hoisted = new Set<Instruction>();
  for (const instruction of instructions.toReversed()) {
    if (!needed.has(instruction.results[0]) && instruction.op.category !== "constant") continue;
    hoisted.add(instruction);
    for (const arg of instruction.args) needed.add(arg);
  }
  return hoisted;
}

function baseOf(cursor: Cursor, { run }: Plan, { stream, delta }: RunAccess, operand: Value): Base {
  return { value: stream.isAbsolute ? cursor.constant(constantOf(run.memory.addressType, 0)) : operand, delta };
}

function conditionOf({ run, accesses, inBounds, clashes }: Plan, bases: ReadonlyMap<Stream, Base>): Condition {
  const bits = run.memory.addressType === "i32" ? 32 : 64;
  const addressOf = (stream: Stream): Polynomial =>
    stream.isAbsolute ? Polynomial.zero : Polynomial.value((bases.get(stream) as Base).value);
  const deltaOf = (stream: Stream): number => (bases.get(stream) as Base).delta;
  // From its lowest operand, a stream that ends within memory has not wrapped on the way.
  const bounds = [...inBounds].map((stream) => {
    const end = Math.max(...accesses.filter((each) => each.stream === stream).map(({ start, size }) => start + size));
    return conditions.atLeast(
      Polynomial.memorySize(run.memory),
      addressOf(stream)
        .bits(bits, false)
        .plus(end - deltaOf(stream)),
    );
  });
  const apart = clashes.map(({ first, second, low, high }) => {
    const distance = addressOf(first)
      .minus(addressOf(second))
      .minus(deltaOf(first) - deltaOf(second));
    return conditions.atLeast(distance.minus(low).bits(bits, false), high - low + 1);
  });
  return conditions.all([...bounds, ...apart]);
}

class Writer {
  readonly #values = new Map<Vector | Value, Value>();
  readonly #written = new Set<Vector>();

  constructor(
    private readonly cursor: Cursor,
    private readonly plan: Plan,
    private readonly bases: ReadonlyMap<Stream, Base>,
  ) {}

  /** Gives each of these instructions' results that later code uses, with its new value. */
  write(instructions: readonly Instruction[]): [Value, Value][] {
    const { cursor, plan } = this;
    const pending = new Set(instructions);
    const scalars = instructions.filter((instruction) => plan.kept.has(instruction));
    const steps = [
      ...plan.times,
      ...scalars.map((instruction) => [instruction, plan.run.positions.get(instruction) as number] as const),
    ].sort((a, b) => a[1] - b[1]);
    for (const [step] of steps) {
      if ("kind" in step) {
        const copy = cursor.copy(step, (value) => this.#valueOf(value));
        for (const result of copy.results) this.#values.set(step.results[result.index], result);
      } else {
        for (const vector of vectorsUnder([step], this.#written)) {
          cursor.offset = cursor.fn.module.origins.merged(
            (vector.replaces ?? step.replaces ?? []).map(({ offset }) => offset),
          );
          this.#writeVector(vector);
        }
      }
    }
    return [...plan.results]
      .filter(([old]) => pending.has(old.instruction as Instruction))
      .map(([old, source]) => {
        if (source === undefined) return [old, this.#valueOf(old)];
        cursor.offset = old.instruction?.offset;
        const extract = operatorFor(scalarShapes[old.type as "i32"], "extract_lane");
        return [old, cursor.op(extract, [this.#valueOf(source.vector)], { kind: "lane", lane: source.lane })];
      });
  }

  #writeVector(vector: Vector): void {
    const { op, group } = vector;
    const args = vector.inputs.map((input) => this.#valueOf(input));
    const [address, imm] = group === undefined ? [undefined, vector.imm] : this.#locate(vector, group);
    const [result] = this.cursor.emit(op, address === undefined ? args : [address, ...args], imm).results;
    this.#values.set(vector, result);
  }

  #locate(vector: Vector, group: Group): [Value, MemoryAccess] {
    const { cursor, plan } = this;
    const [{ stream, start, instruction }] = group;
    const here = anchorOf(group);
    const { value, delta } = plan.inBounds.has(stream)
      ? (this.bases.get(stream) as Base)
      : baseOf(cursor, plan, here, this.#valueOf(here.instruction.args[0]));
    const imm = { ...(instruction.imm as MemoryAccess), offset: BigInt(start - delta) };
    return [value, vector.op.laneCount > 0 ? { ...imm, lane: 0 } : imm];
  }

  #valueOf(input: Vector | Value): Value {
    const value = this.#values.get(input);
    return isVector(input) ? (value as Value) : (value ?? input);
  }
}
