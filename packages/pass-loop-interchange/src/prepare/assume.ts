// Compilers wrap an inner loop in tests for sizes of 0 or 1 and strides of 1. Such a test goes one way for any nest worth
// reordering, so it moves into the guard, and the code for the other way disappears.
import { type Condition, conditions, induction, type Loop } from "@reknit/analysis";
import type { Edge, Func, Value } from "@reknit/ir-core";
import { ensurePreheader, takeEdge } from "@reknit/transform";
import { Flow } from "../flow.js";
import { holdsFor, largeSamples } from "../samples.js";
import { instructionsOf, isAccess } from "../screen.js";
import { hoistArithmetic } from "./hoist.js";
import type { WorkingCopy } from "./working-copy.js";

const MAX_ROUNDS = 6;

/** Says whether a loop disappeared or a branch table did. */
export function assumeLargeSizes(copy: WorkingCopy): boolean {
  const { fn } = copy;
  const loopCount = copy.loops().length;
  let hadTable = false;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    for (const loop of copy.loops()) ensurePreheader(fn, loop);
    hoistArithmetic(copy);
    const door = copy.door();
    const edges = likelyEdges(fn, copy.root);
    if (edges.length === 0) break;
    const checked = [new Set<Value>(), new Set<Value>()];
    for (const edge of edges) {
      const [test] = edge.instruction.args;
      const { imm } = edge.instruction;
      if (imm.kind === "cases") {
        copy.require(door, (cursor) => cursor.op("i32.ge_u", [test, cursor.i32(imm.cases.length - 1)]));
        hadTable = true;
      } else if (!checked[edge.index].has(test)) {
        copy.require(door, (cursor) => (edge.index === 0 ? test : cursor.op("i32.eqz", [test])));
        checked[edge.index].add(test);
      }
      takeEdge(fn, edge);
    }
    copy.tidy();
  }
  return hadTable || copy.loops().length < loopCount;
}

/** Only the outermost of nested tests, since those on a way that is dropped must not be demanded. */
function likelyEdges(fn: Func, root: Loop): Edge[] {
  const flow = new Flow(fn, root);
  const integers = fn.get(induction);
  const sizes = sizesOf(fn, root);
  const found: Edge[] = [];
  const reached = new Set([root.header]);
  for (const block of root.blocks()) {
    if (!reached.has(block)) continue;
    const edges = flow.onward(block);
    const { op, args, imm } = block.terminator;
    let likely: Edge | undefined;
    if (op.name === "br_if" && edges.length === 2 && root.isInvariant(args[0])) {
      const edge = edges.find((each) => largeSamples.every((sample) => holdsFor(integers.conditionOn(each), sample)));
      if (edge !== undefined && isWorthAssuming(flow, edge, isAbout(integers.conditionOn(edge), sizes))) likely = edge;
    } else if (imm.kind === "cases" && root.isInvariant(args[0])) {
      const edge = block.outgoing[imm.cases[imm.cases.length - 1]];
      const index = integers.of(args[0]).bits(32, false);
      const isLarge = conditions.atLeast(index, imm.cases.length - 1);
      const isLikely = largeSamples.every((sample) => holdsFor(isLarge, sample));
      if (isLikely && edges.includes(edge) && flow.fork(block, [edge], flow.fork(block).join).hasLoop) likely = edge;
    }
    if (likely !== undefined) found.push(likely);
    for (const edge of likely === undefined ? block.outgoing : [likely]) reached.add(edge.target);
  }
  return found;
}

/** A flag that chooses between two loops is no size, and both loops stay. */
function isWorthAssuming(flow: Flow, edge: Edge, isAboutSizes: boolean): boolean {
  const { join, hasLoop } = flow.fork(edge.block);
  if (!hasLoop || isAboutSizes) return hasLoop;
  return !flow.fork(edge.block, [edge.instruction.edges[1 - edge.index]], join).hasLoop;
}

function isAbout(condition: Condition, sizes: ReadonlySet<string>): boolean {
  return conditions.polynomialsIn(condition).every(({ leaves }) => leaves.every(({ key }) => sizes.has(key)));
}

/** The keys of the atoms in the nest's addresses and loop tests. */
function sizesOf(fn: Func, root: Loop): Set<string> {
  const integers = fn.get(induction);
  const instructions = instructionsOf(root);
  const addresses = instructions.filter(isAccess).map(({ args }) => integers.of(args[0]));
  const tests = instructions
    .filter(({ op, args }) => op.name === "br_if" && !root.isInvariant(args[0]))
    .flatMap(({ edges }) => conditions.polynomialsIn(integers.conditionOn(edges[0])));
  const leaves = [...addresses, ...tests].flatMap((polynomial) => polynomial.leaves);
  // A size may stand behind one operation that polynomials do not follow, such as a signed division.
  const operands = leaves.flatMap((leaf) =>
    leaf.kind === "value" && !leaf.value.instruction?.op.accessBytes ? (leaf.value.instruction?.args ?? []) : [],
  );
  const behind = operands.filter(({ type }) => type === "i32").flatMap((operand) => integers.of(operand).leaves);
  return new Set([...leaves, ...behind].map(({ key }) => key));
}
