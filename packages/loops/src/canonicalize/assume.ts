// Compilers wrap an inner loop in tests for sizes of 0 or 1 and strides of 1. Such a test goes one way for any nest worth
// reordering, so it moves into the guard, and the code for the other way disappears.
import { type Atom, type Condition, conditions, induction, type Loop, loops, type Polynomial } from "@reknit/analysis";
import type { Block, Edge, Func, Value } from "@reknit/ir-core";
import { ensurePreheader, takeEdge } from "@reknit/transform";
import { instructionsOf, isAccess } from "../operations.js";
import { Refusal } from "../refusal.js";
import { holdsFor, largeSamples } from "../samples.js";
import { exitUnless, otherEdge } from "../version/cold-exits.js";
import { hoistArithmetic } from "../version/hoist.js";
import type { Speculation } from "../version/speculation.js";
import { Flow } from "./flow.js";

const MAX_ROUNDS = 6;
const MAX_OPERANDS = 16;

/** A branch takes `edge` if `test` is nonzero, or with `holds` false if it is zero. */
interface Assumption {
  readonly edge: Edge;
  readonly test: Value;
  readonly holds: boolean;
  /** For a test that varies, and that the guard has to decide for every iteration. */
  isGuessed?: boolean;
}

/** Says whether a loop disappeared. */
export function assumeLargeSizes(speculation: Speculation): boolean {
  const { fn } = speculation;
  const loopCount = speculation.loops().length;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    for (const loop of speculation.loops()) ensurePreheader(fn, loop);
    const jump = speculation.preheaderTerminator();
    const { root } = speculation;
    hoistArithmetic(fn, root, jump);
    const assumptions = findAssumptions(fn, root);
    if (assumptions.length === 0) break;
    const checked = new Set<string>();
    const tests: Pick<Assumption, "test" | "holds">[] = [];
    for (const { edge, test, holds, isGuessed } of assumptions) {
      const key = `${test.id} ${holds}`;
      if (root.isInvariant(test) && !checked.has(key)) tests.push({ test, holds });
      checked.add(key);
      if (isGuessed)
        fn.redirect(otherEdge(edge), speculation.coldExit(new Refusal("irregular-bounds", edge.instruction)), []);
      else takeEdge(fn, edge);
    }
    // These stay in sight of the analyses, in front of the loops.
    for (const { test, holds } of tests) {
      const value = holds ? test : fn.before(jump).op("i32.eqz", [test]);
      exitUnless(speculation, jump, value, new Refusal("irregular-bounds"));
    }
    speculation.tidy();
  }
  return speculation.loops().length < loopCount;
}

/** Only the outermost of nested tests, since those on a way that is dropped must not be demanded. */
function findAssumptions(fn: Func, root: Loop): Assumption[] {
  const flow = new Flow(fn, root);
  let sizes: Set<string> | undefined;
  const isWorthwhile = (assumption: Assumption): boolean => {
    const { edge, test, holds } = assumption;
    if (!leadsToLoop(flow, edge.block, [edge])) return false;
    const integers = fn.get(induction);
    if (!root.isInvariant(test)) {
      if (test !== edge.instruction.args[0]) return false;
      if (integers.factsAt(edge.block).proves(integers.conditionOn(edge))) return true;
      assumption.isGuessed =
        !leadsToLoop(flow, edge.block, [otherEdge(edge)]) && isNotAtEnd(fn, root, integers.conditionOn(edge));
      return assumption.isGuessed;
    }
    const isNonzero = integers.conditionOf(test);
    const condition = holds ? isNonzero : conditions.not(isNonzero);
    const others = flow.onward(edge.block).filter((other) => other !== edge);
    const isLikely = largeSamples.every((sample) => holdsFor(condition, sample));
    // A flag that chooses between two loops is no size, and both loops stay.
    const dropsLoop = leadsToLoop(flow, edge.block, others);
    if (isLikely && !dropsLoop) return true;
    sizes ??= sizesOf(fn, root);
    return (isLikely || (!dropsLoop && isPlainBound(condition))) && isAbout(condition, sizes);
  };
  const found: Assumption[] = [];
  const reached = new Set([root.header]);
  for (const block of root.blocks()) {
    if (!reached.has(block)) continue;
    const edges = flow.onward(block);
    const likely = edges.length < 2 ? undefined : edges.flatMap(waysToTake).find(isWorthwhile);
    if (likely !== undefined) found.push(likely);
    for (const edge of likely === undefined ? block.outgoing : [likely.edge]) reached.add(edge.target);
  }
  return found;
}

/** One operand of an `or` is enough to decide a branch, and one of an `and`. */
function waysToTake(edge: Edge): Assumption[] {
  const { op, args } = edge.instruction;
  if (op.name !== "br_if") return [];
  const holds = edge.index === 0;
  const tests = new Set([args[0]]);
  for (const { instruction } of tests) {
    if (instruction?.op.name === (holds ? "i32.or" : "i32.and") && tests.size < MAX_OPERANDS)
      for (const arg of instruction.args) tests.add(arg);
  }
  return [...tests].map((test) => ({ edge, test, holds }));
}

function leadsToLoop(flow: Flow, branch: Block, edges: readonly Edge[]): boolean {
  return flow.fork(branch, edges, flow.fork(branch).join).hasLoop;
}

/** That a counter has not reached a length which no loop counts to, as an iterator asks of its slice. */
function isNotAtEnd(fn: Func, root: Loop, condition: Condition): boolean {
  if (condition.kind !== "nonzero") return false;
  const lengths = condition.of.leaves.filter(({ kind }) => kind !== "iteration");
  const tests = root.blocks().flatMap((block) => {
    const loop = fn.get(loops).loopOf(block) as Loop;
    return loop.backEdges[0].block === block
      ? conditions.polynomialsIn(fn.get(induction).conditionOn(loop.backEdges[0]))
      : [];
  });
  const isOwn = (leaf: Atom): boolean =>
    leaf.kind === "value" &&
    root.isInvariant(leaf.value) &&
    !tests.some(({ leaves }) => leaves.some(({ key }) => key === leaf.key));
  return lengths.length > 0 && lengths.every(isOwn);
}

/** Such as `top <= bottom`, and unlike a test for a remainder. */
function isPlainBound(condition: Condition): boolean {
  const isPlain = (atom: Atom): boolean =>
    !("of" in atom) || (atom.kind === "bits" && atom.width >= 32 && hasPlainAtoms(atom.of));
  const hasPlainAtoms = ({ terms }: Polynomial): boolean => terms.every(({ factors }) => factors.every(isPlain));
  return condition.kind === "nonnegative" && hasPlainAtoms(condition.of) && condition.of.leaves.length > 1;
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
