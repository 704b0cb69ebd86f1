// The part of a run that some vector stores would replace, and the order of the code that takes its place. A vector load
// stands where its first lane did, a vector store where its last did, and arithmetic waits until a store wants it.
import type { Instruction, Value } from "@reknit/ir-core";
import type { Group } from "./groups.js";
import type { Run, RunAccess } from "./runs.js";
import { isVector, type Vector, vectorsUnder } from "./vector.js";

/** An access of the original, and when the new code makes it. A load may be made more than once. */
export interface Move {
  readonly access: RunAccess;
  readonly time: number;
}

export interface Region {
  readonly run: Run;
  /** The position of the first of `instructions`. */
  readonly start: number;
  readonly instructions: readonly Instruction[];
  readonly accesses: readonly RunAccess[];
  /** The stores and all that they are made from. */
  readonly vectors: readonly Vector[];
  /** The scalar instructions that the new code still needs. */
  readonly kept: ReadonlySet<Instruction>;
  /** The values that later code uses, each with the lane to take it from unless it is kept. */
  readonly results: ReadonlyMap<Value, { readonly vector: Vector; readonly lane: number } | undefined>;
  readonly moves: readonly Move[];
  /** When each vector load and store is made. A scalar instruction's time is its position. */
  readonly times: ReadonlyMap<Vector, number>;
}

/** The access of a vector load or store whose operand it uses: a load's first, a store's last. */
export function anchorOf(group: Group): RunAccess {
  return group.reduce((a, b) => (b.position > a.position === b.isStore ? b : a));
}

/** Where the scalars that some vectors take are computed, as far as that is in the run. */
export function inputPositions({ positions }: Run, vectors: readonly Vector[]): number[] {
  const scalars = vectors.flatMap(({ inputs }) =>
    inputs.flatMap((input) => (isVector(input) ? [] : (input.instruction ?? []))),
  );
  return scalars.flatMap((instruction) => positions.get(instruction) ?? []);
}

/** The positions from the first instruction that some vectors replace, to just past the last that they replace or need. */
export function spanOf(run: Run, vectors: readonly Vector[]): { start: number; end: number } {
  const positions = vectors.flatMap(({ replaces = [] }) => replaces.map((each) => run.positions.get(each) as number));
  return { start: Math.min(...positions), end: Math.max(...positions, ...inputPositions(run, vectors)) + 1 };
}

/** After a transposition, a store also waits for the inputs of other rows. Those that wait together keep their order. */
function timeOf(run: Run, vector: Vector, group: Group): number {
  const { position, isStore } = anchorOf(group);
  if (!isStore) return position;
  const under = vectorsUnder([vector]);
  const anchors = under.flatMap((each) => (each.group === undefined ? [] : anchorOf(each.group).position));
  return Math.max(...anchors, ...inputPositions(run, under)) + (position + 1) / (run.instructions.length + 1);
}

export function regionOf(run: Run, stores: readonly Vector[]): Region {
  const vectors = vectorsUnder(stores);
  const positionOf = (instruction: Instruction): number => run.positions.get(instruction) ?? Infinity;
  const replaced = new Set(vectors.flatMap(({ replaces = [] }) => replaces));
  const { start, end } = spanOf(run, vectors);
  const instructions = run.instructions.slice(start, end);

  const lanes = new Map<Instruction, { vector: Vector; lane: number }>();
  const needed = new Set<Value>();
  const moves: Move[] = [];
  const times = new Map<Vector, number>();
  for (const vector of vectors) {
    if (vector.isExact) for (const [lane, each] of vector.replaces?.entries() ?? []) lanes.set(each, { vector, lane });
    for (const input of vector.inputs) if (!isVector(input)) needed.add(input);
    if (vector.group === undefined) continue;
    const time = timeOf(run, vector, vector.group);
    times.set(vector, time);
    for (const access of vector.group) moves.push({ access, time });
    needed.add(anchorOf(vector.group).instruction.args[0]);
  }

  const kept = new Set<Instruction>();
  const results = new Map<Value, { vector: Vector; lane: number } | undefined>();
  for (const instruction of instructions.toReversed()) {
    const [result] = instruction.results;
    const access = run.accesses.get(instruction);
    const isUsedLater = result?.uses().some(({ user }) => user.kind === "edge" || positionOf(user) >= end) ?? false;
    const isKept =
      needed.has(result) || (isUsedLater && !lanes.has(instruction)) || (access && !replaced.has(instruction));
    if (isUsedLater) results.set(result, isKept ? undefined : lanes.get(instruction));
    if (!isKept) continue;
    kept.add(instruction);
    for (const arg of instruction.args) needed.add(arg);
    if (access !== undefined) moves.push({ access, time: access.position });
  }
  const accesses = instructions.flatMap((instruction) => run.accesses.get(instruction) ?? []);
  return { run, start, instructions, accesses, vectors, kept, results, moves, times };
}
