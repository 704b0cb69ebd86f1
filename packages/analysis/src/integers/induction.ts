// Describes integer values as polynomials, in two layers. The first follows arithmetic and stops at loop parameters.
// The second replaces a parameter that moves by a fixed step with `start + step * iteration`.
import { type Block, defineAnalysis, dominators, type Edge, type Func, type Value } from "@reknit/ir-core";
import { dominatesBackEdges, type Loop, loops } from "../loops.js";
import { applyArithmetic, isArithmetic, widthOf } from "./arithmetic.js";
import type { Atom } from "./atom.js";
import { type Condition, conditions } from "./condition.js";
import { type ExitCount, solveExit } from "./exit-count.js";
import { Facts } from "./facts.js";
import { Polynomial } from "./polynomial.js";
import { comparisonOf, conditionOf, conditionOnEdge, type Describe } from "./tests.js";

/**
 * What a function's integers are. Answers are worked out on demand from the code as it is then, so ask for the
 * analysis again after an edit that changes a loop or what a value means. Polynomials already returned stay valid.
 */
export interface Induction {
  /**
   * A polynomial congruent to an i32 or i64 modulo 2^32 or 2^64; at worst the value itself, as an atom. Two values of
   * one type are equal if their polynomials are. Read after a loop, that loop's iteration means its last.
   */
  of(value: Value): Polynomial;
  /** The same as seen from a block: the iteration of each loop that has ended by then is its count, if that is proved. */
  at(value: Value, block: Block): Polynomial;
  /** Exactly when an integer is not zero. Comparisons, and their negations, conjunctions and disjunctions, are read. */
  conditionOf(test: Value): Condition;
  /** Exactly when a `br_if` takes this edge. For any other edge, `conditions.always`. */
  conditionOn(edge: Edge): Condition;
  /** For an exit from the innermost loop around the edge whose test runs in every iteration. */
  exitCount(exit: Edge): ExitCount | undefined;
  /** What the tests that dominate a block, and the counts of the loops around it, say there. */
  factsAt(block: Block): Facts;
}

/** Integer values as polynomials, induction variables, trip counts and facts from dominating tests. */
export const induction = defineAnalysis({
  name: "induction",
  dependsOn: "code",
  compute: (fn): Induction => new InductionAnalysis(fn),
});

/** Limits the size and the nesting of a polynomial together, and with them the depth of every recursion over one. */
const MAX_KEY_LENGTH = 400;
const MAX_DEGREE = 10;
/** How deep one parameter's solution may depend on another's, or a polynomial on the loops around it. */
const MAX_DEPTH = 12;
const MAX_MERGED_EDGES = 8;
const MAX_DOMINATORS = 64;

function isSmall(polynomial: Polynomial): boolean {
  return polynomial.key.length <= MAX_KEY_LENGTH && polynomial.terms.every((term) => term.factors.length <= MAX_DEGREE);
}

function common(polynomials: readonly Polynomial[]): Polynomial | undefined {
  return polynomials.every((each) => each.equals(polynomials[0])) ? polynomials[0] : undefined;
}

class InductionAnalysis implements Induction {
  readonly #plain = new Map<Value, Polynomial>();
  readonly #closed = new Map<Value, Polynomial>();
  /** For a loop parameter, in terms of its own loop's iteration and of plain values from outside that loop. */
  readonly #solutions = new Map<Value, Polynomial | undefined>();
  readonly #counts = new Map<Edge, ExitCount | undefined>();
  readonly #facts = new Map<Block, Facts>();
  readonly #forest;
  readonly #tree;
  #depth = 0;

  constructor(fn: Func) {
    this.#forest = fn.get(loops);
    this.#tree = fn.get(dominators);
  }

  of(value: Value): Polynomial {
    let polynomial = this.#closed.get(value);
    if (polynomial === undefined) {
      polynomial = this.#close(this.#plainOf(value)).wrapped(widthOf(value));
      this.#closed.set(value, polynomial);
    }
    return polynomial;
  }

  at(value: Value, block: Block): Polynomial {
    return this.#close(this.#plainOf(value), undefined, block).wrapped(widthOf(value));
  }

  conditionOf(test: Value): Condition {
    return conditionOf(test, true, (value) => this.of(value));
  }

  conditionOn(edge: Edge): Condition {
    return conditionOnEdge(edge, (value) => this.at(value, edge.block));
  }

  exitCount(exit: Edge): ExitCount | undefined {
    return this.#solveExit(exit, () => (value) => this.at(value, exit.block));
  }

  factsAt(block: Block): Facts {
    const path: Block[] = [];
    let above: Block | undefined = block;
    for (
      ;
      above !== undefined && !this.#facts.has(above) && path.length < MAX_DOMINATORS;
      above = this.#tree.parent(above)
    ) {
      path.push(above);
    }
    let facts = (above && this.#facts.get(above)) ?? Facts.none;
    for (const step of path.reverse()) {
      const entry = this.#onlyEntry(step);
      if (entry !== undefined) facts = facts.assuming(this.conditionOn(entry));
      const loop = this.#loopHeadedBy(step);
      for (const exit of loop?.exits.slice(0, MAX_MERGED_EDGES) ?? []) {
        const count = this.#forest.loopOf(exit.block) === loop ? this.exitCount(exit) : undefined;
        if (count === undefined || !facts.proves(count.when)) continue;
        facts = facts.assuming(conditions.atLeast(count.backEdges, Polynomial.iteration(loop as Loop)));
      }
      this.#facts.set(step, facts);
    }
    return facts;
  }

  #loopHeadedBy(block: Block): Loop | undefined {
    const loop = this.#forest.loopOf(block);
    return loop?.header === block ? loop : undefined;
  }

  #onlyEntry(block: Block): Edge | undefined {
    const entries = this.#loopHeadedBy(block)?.entries ?? block.incoming;
    return entries.length === 1 ? entries[0] : undefined;
  }

  /** What a value's first-layer polynomial is made from. */
  #inputsOf(value: Value): readonly Value[] | undefined {
    const { definition } = value;
    if (definition.kind === "instruction") return isArithmetic(definition) ? definition.args : undefined;
    if (definition.kind === "edge" || this.#loopHeadedBy(definition) !== undefined) return undefined;
    if (definition.incoming.length === 0 || definition.incoming.length > MAX_MERGED_EDGES) return undefined;
    const args = definition.incoming.map((edge) => edge.args[value.index]);
    return args.some((arg) => arg.definition.kind === "edge") ? undefined : args;
  }

  #plainOf(wanted: Value): Polynomial {
    const known = this.#plain;
    // A value is its own atom while its inputs are worked out, which ends the cycles that are not loops.
    const stack = known.has(wanted) ? [] : [{ value: wanted, isReady: false }];
    for (let top = stack.pop(); top !== undefined; top = stack.pop()) {
      const { value, isReady } = top;
      if (!isReady && known.has(value)) continue;
      const inputs = this.#inputsOf(value);
      if (!isReady) {
        known.set(value, Polynomial.value(value));
        if (inputs !== undefined)
          stack.push({ value, isReady: true }, ...inputs.map((input) => ({ value: input, isReady })));
        continue;
      }
      const args = (inputs ?? []).map((input) => known.get(input) as Polynomial);
      const result = value.instruction === undefined ? common(args) : applyArithmetic(value.instruction, args);
      if (result !== undefined && isSmall(result)) known.set(value, result);
    }
    return known.get(wanted) as Polynomial;
  }

  /** Replaces the parameters of `scope` and the loops in it, or of all loops, and the iterations ended at `place`. */
  #close(polynomial: Polynomial, scope?: Loop, place?: Block): Polynomial {
    const replace = (atom: Atom): Polynomial | undefined => {
      if (atom.kind === "value") return scope?.isInvariant(atom.value) ? undefined : this.#solve(atom.value);
      if (atom.kind !== "iteration" || place === undefined || atom.loop.contains(place)) return undefined;
      // A value that the polynomial still takes from the loop is its last, so the two stay in step.
      return this.#lastIteration(atom.loop, place);
    };
    let current = polynomial;
    for (let round = 0; round < 2 * MAX_DEPTH; round++) {
      const next = current.substitute(replace);
      if (next === current || !isSmall(next)) break;
      current = next;
    }
    return current;
  }

  #solve(param: Value): Polynomial | undefined {
    const loop = param.definition.kind === "block" ? this.#loopHeadedBy(param.definition) : undefined;
    if (loop === undefined || this.#solutions.has(param) || this.#depth >= MAX_DEPTH) return this.#solutions.get(param);
    this.#solutions.set(param, undefined);
    const edges = [...loop.entries, ...loop.backEdges];
    if (edges.length > MAX_MERGED_EDGES || edges.some((edge) => edge.args[param.index].definition === edge))
      return undefined;
    const width = widthOf(param);
    this.#depth++;
    const start = common(loop.entries.map((edge) => this.#plainOf(edge.args[param.index])));
    const next = common(
      loop.backEdges.map((edge) => this.#close(this.#plainOf(edge.args[param.index]), loop, edge.block).wrapped(width)),
    );
    this.#depth--;
    const solution = start && next && solveRecurrence(param, loop, start, next);
    this.#solutions.set(param, solution);
    return solution;
  }

  #solveExit(exit: Edge, describeIn: (loop: Loop) => Describe): ExitCount | undefined {
    const loop = this.#forest.loopOf(exit.block);
    const { op, args, edges } = exit.instruction;
    if (loop === undefined || op.name !== "br_if" || loop.contains(exit.target)) return undefined;
    if (!loop.contains(edges[1 - exit.index].target)) return undefined;
    if (!dominatesBackEdges(this.#tree, exit.block, loop)) return undefined;
    return solveExit(loop, comparisonOf(args[0], exit.index === 1, describeIn(loop)));
  }

  /** In terms of plain values, so that the loops around this one can use it to solve their own parameters. */
  #lastIteration(loop: Loop, place: Block): Polynomial | undefined {
    const exits = loop.exits.filter(({ target }) => target.outgoing.length > 0 || target === place);
    const [exit] = exits;
    if (exits.length !== 1 || this.#forest.loopOf(exit.block) !== loop) return undefined;
    if (!this.#counts.has(exit)) {
      this.#counts.set(exit, undefined);
      const count = this.#solveExit(exit, () => (value) => this.#close(this.#plainOf(value), loop, exit.block));
      const isProved =
        count !== undefined && (count.when === conditions.always || this.#plainFactsAt(loop.header).proves(count.when));
      if (isProved) this.#counts.set(exit, count);
    }
    return this.#counts.get(exit)?.backEdges;
  }

  #plainFactsAt(block: Block): Facts {
    const known: Condition[] = [];
    let above: Block | undefined = block;
    for (let steps = 0; above !== undefined && steps < MAX_DOMINATORS; steps++, above = this.#tree.parent(above)) {
      const entry = this.#onlyEntry(above);
      if (entry !== undefined) known.push(conditionOnEdge(entry, (value) => this.#plainOf(value)));
    }
    return known.reduceRight((facts, condition) => facts.assuming(condition), Facts.none);
  }
}

/** `next` is what the back edges pass, in terms of the parameter itself or of the loop's iteration. */
function solveRecurrence(param: Value, loop: Loop, start: Polynomial, next: Polynomial): Polynomial | undefined {
  const width = widthOf(param);
  const iteration = Polynomial.iteration(loop);
  const step = next.minus(Polynomial.value(param)).wrapped(width);
  // Or the parameter trails another: it holds what that had one iteration ago, and starts where that would have been.
  const trailed = next.linearIn(loop);
  let solution: Polynomial | undefined;
  if (!step.variesIn(loop)) solution = start.plus(step.times(iteration));
  else if (
    trailed !== undefined &&
    !trailed.step.variesIn(loop) &&
    trailed.start.minus(trailed.step).wrapped(width).equals(start)
  ) {
    solution = start.plus(trailed.step.times(iteration));
  }
  // The parameter's atom is its signed reading, which the solution matches only in its low bits.
  return solution?.bits(width, true);
}
