// Describes the loads and stores: exactly where the address is linear in the indices, and by bounds where it is not.
import {
  type Access,
  conditions,
  type Facts,
  footprintOf,
  type Induction,
  Polynomial,
  type Span,
  stridesOf,
} from "@reknit/analysis";
import type { Instruction, MemoryAccess, Value } from "@reknit/ir-core";
import { isAccess } from "../operations.js";
import { placeOf, Refusal } from "../refusal.js";
import type { Domain } from "./domain.js";
import type { Walk } from "./indices.js";
import { linearBound } from "./linear-bound.js";
import { type Reference, type Statement, startOf } from "./nest.js";

/** A reference while addresses are still in terms of iterations. Without `isExact`, `address` only resembles its own. */
export interface Draft extends Walk, Pick<Reference, "position" | "footprint" | "isClipped"> {
  readonly instruction: Instruction;
  readonly isExact: boolean;
  /** By level: how many iterations at each end the tests around it skip. */
  readonly skipped: readonly (readonly [number, number])[];
}

const MAX_SKIPPED = 4;
const SIDES = [-1, 1] as const;

export function draftsOf(statement: Statement, domain: Domain): Draft[] {
  const instructions = statement.blocks.flatMap((block) => block.instructions());
  return instructions.flatMap((each, order) => (isAccess(each) ? [draftOf(each, statement, order, domain)] : []));
}

export function draftOf(instruction: Instruction, statement: Statement, order: number, domain: Domain): Draft {
  const { memory, offset } = instruction.imm as MemoryAccess;
  const { levels } = statement;
  const tests = levels.length === 0 ? [] : domain.testsBefore(instruction.block, statement);
  const facts = tests.reduce((known, test) => known.assuming(test), domain.factsIn(statement));
  const address = facts.simplify(domain.polynomialOf(instruction.args[0], levels)).plus(offset);
  const skipped = domain
    .spansOf(statement)
    .map((span) => (tests.length === 0 ? ([0, 0] as const) : skippedOf(span, facts)));
  const spans = narrowed(domain.spansOf(statement), skipped);
  const bytes = BigInt(instruction.op.accessBytes);
  const common = { instruction, statement, skipped, position: startOf(statement) + 1 + order };
  const exact = footprintOf({ memory, address, bytes, spans });
  const extent = domain.extentIn(levels, spans, facts);
  const known = extent.inequalitiesOf(conditions.all(tests));
  if (exact !== undefined) {
    const [low, high] = known.length === 0 ? [] : SIDES.map((side) => linearBound(address, side, spans, known));
    const isClipped = low && high && !(low.value.equals(exact.start) && high.value.plus(bytes).equals(exact.end));
    if (!isClipped) return { ...common, address, isExact: true, footprint: exact };
    const when = conditions.all([low.when, high.when]);
    const footprint = { memory, start: low.value, end: high.value.plus(bytes), when };
    return { ...common, address, isExact: true, isClipped, footprint };
  }

  const [start, last] = SIDES.map((side) => extent.bound(address, side, known));
  if (start === undefined || last === undefined) throw new Refusal("irregular-address", placeOf(instruction));
  const footprint = { memory, start, end: last.plus(bytes), when: conditions.all(extent.needs) };
  return { ...common, address: extent.likeness(address), isExact: false, footprint };
}

function skippedOf({ loop, last }: Span, facts: Facts): [number, number] {
  const count = (margin: Polynomial): number => {
    let skipped = 0;
    while (skipped < MAX_SKIPPED && facts.proves(conditions.atLeast(margin, skipped + 1))) skipped++;
    return skipped;
  };
  return [count(Polynomial.iteration(loop)), count(last.minus(Polynomial.iteration(loop)))];
}

function narrowed(spans: readonly Span[], skipped: Draft["skipped"]): Span[] {
  return spans.map(({ loop, first, last }, depth) => ({
    loop,
    first: first.plus(skipped[depth][0]),
    last: last.minus(skipped[depth][1]),
  }));
}

export function referenceOf(
  draft: Draft,
  toIndices: (polynomial: Polynomial) => Polynomial,
  commutes?: string,
): Reference {
  const { instruction, statement, position, footprint, isClipped } = draft;
  const { op } = instruction;
  const imm = instruction.imm as MemoryAccess;
  const spans = narrowed(statement.levels, draft.skipped);
  const access: Access = {
    memory: imm.memory,
    address: toIndices(draft.address),
    bytes: BigInt(op.accessBytes),
    spans,
  };
  const isStore = instruction.results.length === 0;
  const strides = stridesOf(access);
  return {
    op,
    imm,
    instruction,
    isStore,
    statement,
    position,
    footprint,
    isClipped,
    strides,
    commutes,
    access: draft.isExact ? access : undefined,
  };
}

function runTogether({ statement, instruction: { block } }: Draft, other: Draft): boolean {
  return (
    block === other.instruction.block || (statement.spine.has(block) && statement.spine.has(other.instruction.block))
  );
}

/** Finds `*p += x` and its like, which commute with each other if they cannot overlap in part. */
export function findUpdates(drafts: readonly Draft[], integers: Induction): Map<Instruction, string> {
  const kinds = new Map<Instruction, string>();
  const addressOf = ({ instruction }: Draft): Polynomial =>
    integers.of(instruction.args[0]).plus((instruction.imm as MemoryAccess).offset);
  for (const [index, store] of drafts.entries()) {
    const { op, args, results, imm } = store.instruction;
    const update = results.length === 0 && args[1].useCount === 1 ? args[1].instruction : undefined;
    if (!update?.op.isInteger || !(update.op.associative || update.op.operation === "sub")) continue;
    const operands: readonly Value[] = update.op.operation === "sub" ? update.args.slice(0, 1) : update.args;
    const earlier = drafts.slice(
      drafts.findLastIndex((each, at) => at < index && each.instruction.results.length === 0) + 1,
      index,
    );
    const load = earlier.find(
      (each) =>
        operands.includes(each.instruction.results[0]) &&
        each.instruction.results[0].useCount === 1 &&
        runTogether(each, store) &&
        each.instruction.op.accessBytes === op.accessBytes &&
        each.footprint.memory === store.footprint.memory &&
        addressOf(each).equals(addressOf(store)),
    );
    if (load === undefined) continue;
    const alignment = addressOf(store).wrapped(Math.log2(op.accessBytes));
    if (store.statement.levels.length > 0 && alignment.variesIn(store.statement.levels[0].loop)) continue;
    const kind = `${update.op.operation.replace("sub", "add")} ${op.accessBytes} ${(imm as MemoryAccess).memory.index} ${alignment.key}`;
    kinds.set(load.instruction, kind).set(store.instruction, kind);
  }
  return kinds;
}
