// The references of a nest's own loads and stores.
import { Polynomial, stridesOf } from "@reknit/analysis";
import type { Instruction, MemoryAccess, Value } from "@reknit/ir-core";
import type { Iterations } from "../iterations/iterations.js";
import { isAccess } from "../operations.js";
import type { Indices } from "./indices.js";
import { type Reference, startOf } from "./nest.js";
import type { Fragment } from "./structure.js";

/** Without the loads of rows' pointers and lengths, which have become parameters. */
export function referencesOf(fragment: Fragment, iterations: Iterations, indices: Indices): Reference[] {
  const accesses = fragment.blocks
    .flatMap((block) => block.instructions())
    .filter((each) => isAccess(each) && !iterations.rows.covered.has(each.results[0]));
  const kinds = findCommuting(accesses, fragment, iterations);
  return accesses.map((instruction, order): Reference => {
    const pattern = iterations.patternOf(instruction);
    const { op, block } = instruction;
    const imm = instruction.imm as MemoryAccess;
    const spans = pattern.spans.map((span) => indices.shiftedSpan(span));
    const access = {
      memory: imm.memory,
      address: indices.shifted(pattern.address),
      bytes: BigInt(op.accessBytes),
      spans,
    };
    const loop = pattern.rowBase && iterations.rows.loopOf(pattern.rowBase);
    return {
      op,
      imm,
      pattern,
      isStore: pattern.isStore,
      isOriginal: true,
      place: fragment,
      position: startOf(fragment) + 1 + order,
      access: pattern.isExact ? access : undefined,
      row: loop && {
        base: pattern.rowBase as Polynomial,
        dimension: indices.dimensionOf(loop),
        index: indices.shifted(Polynomial.iteration(loop)),
      },
      strides: stridesOf(access),
      alwaysRuns: fragment.spine.has(block),
      isAlwaysInBounds: fragment.spine.has(block) ? pattern.isExact : !pattern.isClipped,
      commutes: kinds.get(instruction),
    };
  });
}

/** Finds `*p += x` and its like, which commute if they cannot overlap in part, and stores that always do the same. */
function findCommuting(
  accesses: readonly Instruction[],
  fragment: Fragment,
  { integers, speculation: { root } }: Iterations,
): Map<Instruction, string> {
  const kinds = new Map<Instruction, string>();
  const addressOf = ({ args, imm }: Instruction): Polynomial => integers.of(args[0]).plus((imm as MemoryAccess).offset);
  const memoryOf = ({ imm }: Instruction): number => (imm as MemoryAccess).memory.index;
  const runTogether = (a: Instruction, b: Instruction): boolean =>
    a.block === b.block || (fragment.spine.has(a.block) && fragment.spine.has(b.block));
  for (const [index, store] of accesses.entries()) {
    const { op, args, results } = store;
    if (results.length > 0) continue;
    if (args.every((arg) => root.isInvariant(arg)) && fragment.spine.has(store.block))
      kinds.set(store, `fixed ${fragment.index}`);
    const update = args[1].useCount === 1 ? args[1].instruction : undefined;
    if (!update?.op.isInteger || !(update.op.associative || update.op.operation === "sub")) continue;
    const operands: readonly Value[] = update.op.operation === "sub" ? update.args.slice(0, 1) : update.args;
    const earlier = accesses.slice(
      accesses.findLastIndex((each, at) => at < index && each.results.length === 0) + 1,
      index,
    );
    const load = earlier.find(
      (each) =>
        operands.includes(each.results[0]) &&
        each.results[0].useCount === 1 &&
        runTogether(each, store) &&
        each.op.accessBytes === op.accessBytes &&
        memoryOf(each) === memoryOf(store) &&
        addressOf(each).equals(addressOf(store)),
    );
    const alignment = addressOf(store).wrapped(Math.log2(op.accessBytes));
    if (load === undefined || alignment.variesIn(root)) continue;
    const kind = `${update.op.operation.replace("sub", "add")} ${op.accessBytes} ${memoryOf(store)} ${alignment.key}`;
    kinds.set(load, kind).set(store, kind);
  }
  return kinds;
}
