// States what happens in any iteration of a loop's copy in terms of what a guard can know before it.
import {
  type BranchBias,
  branchBias,
  type Condition,
  conditions,
  Facts,
  type Induction,
  induction,
  type Loop,
  type LoopForest,
  loops,
  Polynomial,
  reversePostorder,
  sweep,
  widthOf,
} from "@reknit/analysis";
import { type Block, type DominatorTree, dominators, type Edge, type Instruction, type Value } from "@reknit/ir-core";
import { type Choice, choiceOf } from "../choice.js";
import { orRefusal, Refusal } from "../refusal.js";
import { otherEdge } from "../version/cold-exits.js";
import type { Speculation } from "../version/speculation.js";
import { countOf } from "./count.js";
import { Extent } from "./extent.js";
import { type AccessPattern, patternOf } from "./patterns.js";
import { isMeantToWrap, splitRangeTests } from "./range-tests.js";
import { RowReader } from "./rows.js";
import { type Count, inequalitiesOf, type Scope, variesIn } from "./scope.js";

export interface IterationOptions {
  /** Whether the loops will be written anew, which takes their exact bounds, and lets the guard look at rows. */
  readonly isExact: boolean;
  /** A value with no more possibilities than this may be taken to have any of them, as an index into a table does. */
  readonly largestTable: bigint;
}

/** The copy must not be edited while this is in use. */
export class Iterations {
  readonly integers: Induction;
  readonly forest: LoopForest;
  readonly tree: DominatorTree;
  readonly bias: BranchBias;
  readonly rows: RowReader;
  readonly #scopes = new Map<Block, Scope>();
  readonly #counts = new Map<Block, Count | Refusal>();
  readonly #patterns = new Map<Instruction, AccessPattern>();

  constructor(
    readonly speculation: Speculation,
    readonly options: IterationOptions,
  ) {
    const { fn, parameters } = speculation;
    this.integers = fn.get(induction);
    this.forest = fn.get(loops);
    this.tree = fn.get(dominators);
    this.bias = fn.get(branchBias);
    this.rows = new RowReader(this);
    const facts = Facts.none.assuming(conditions.all(fn.entry.params.map((each) => parameters.factsAbout(each))));
    this.#scopes.set(fn.entry, {
      spans: [],
      facts,
      constraints: [],
      tested: [],
      branches: [],
      when: conditions.always,
    });
  }

  /** What holds on entry to the loop. */
  get facts(): Facts {
    return this.scopeBefore(this.speculation.root).facts;
  }

  /** Those of the loop, and of the code in front of it. */
  instructions(): Instruction[] {
    const { fn, root } = this.speculation;
    const blocks = new Set([root.header]);
    for (const block of blocks) for (const edge of block.incoming) blocks.add(edge.block);
    return fn.get(reversePostorder).flatMap((block) => (blocks.has(block) ? block.instructions() : []));
  }

  /** How a loop runs, or why that is not known. */
  countOf(loop: Loop): Count | Refusal {
    if (!this.#counts.has(loop.header)) {
      // A count may start from what the same loop left the last time around.
      this.#counts.set(loop.header, new Refusal("unknown-trip-count"));
      this.#counts.set(
        loop.header,
        orRefusal(() => countOf(this, loop)),
      );
    }
    return this.#counts.get(loop.header) as Count | Refusal;
  }

  /** Refuses an address that has no bounds. */
  patternOf(access: Instruction): AccessPattern {
    const pattern = this.#patterns.get(access) ?? patternOf(this, access);
    this.#patterns.set(access, pattern);
    return pattern;
  }

  /** In terms of parameters and of the indices of the loops around a block. The other loops have ended. */
  read(polynomial: Polynomial, block: Block): Polynomial {
    return this.#read(polynomial, (count) => this.#hasEnded(count, block));
  }

  /** For loops that have no other exit: a value as seen from the body of one, or from after them all. */
  polynomialIn(value: Value, loop: Loop | undefined): Polynomial {
    const hasEnded = ({ span }: Count): boolean => loop === undefined || !span.loop.contains(loop.header);
    return this.#read(this.integers.of(value), hasEnded).wrapped(widthOf(value.type));
  }

  #read(polynomial: Polynomial, hasEnded: (count: Count) => boolean): Polynomial {
    const named = new Map<Block, Count>();
    const countsIn = ({ leaves }: Polynomial): void => {
      for (const leaf of leaves) {
        const count = leaf.kind === "iteration" && !named.has(leaf.loop.header) ? this.countOf(leaf.loop) : undefined;
        if (count === undefined || count instanceof Refusal) continue;
        named.set(count.span.loop.header, count);
        if (hasEnded(count)) countsIn(count.final);
      }
    };
    countsIn(polynomial);
    const indexed = this.speculation.inParameters(polynomial).substitute((atom) => {
      const origin = atom.kind === "iteration" ? named.get(atom.loop.header)?.origin : undefined;
      return origin === undefined || origin.equals(0) ? undefined : Polynomial.product(1n, [atom]).minus(origin);
    });
    return [...named.values()]
      .filter(hasEnded)
      .sort((a, b) => this.tree.depth(b.span.loop.header) - this.tree.depth(a.span.loop.header))
      .reduce((result, { span, final }) => result.atIteration(span.loop, final), indexed);
  }

  polynomialOf(value: Value, block: Block): Polynomial {
    return this.read(this.integers.of(value), block).wrapped(widthOf(value.type));
  }

  conditionOf(test: Value, block: Block): Condition {
    return conditions.map(this.integers.conditionOf(test), (of) => this.read(of, block));
  }

  conditionOn({ instruction, index, block }: Edge): Condition {
    const condition = this.conditionOf(instruction.args[0], block);
    return index === 0 ? condition : conditions.not(condition);
  }

  choiceOf(value: Value): Choice | undefined {
    return choiceOf(this.speculation.fn, value);
  }

  /** What a guard must check for a `br_if` to take this edge every time; `never` if nothing will do. */
  alwaysTaken(edge: Edge): Condition {
    return this.holdsAt(this.conditionOn(edge), edge.block);
  }

  /** What a guard must check for a condition to hold whenever a block runs. */
  holdsAt(condition: Condition, block: Block): Condition {
    const scope = this.scopeOf(block);
    const isInvariant = (each: Condition): boolean => !conditions.polynomialsIn(each).some((of) => variesIn(scope, of));
    const swept = this.always(condition, scope, block);
    if (swept === conditions.never) return swept;
    // Code that an invariant test skips need not be safe.
    const skipped = scope.branches.filter(isInvariant).map(conditions.not);
    return conditions.all([scope.when, conditions.any([swept, ...skipped])]);
  }

  /** The same, given that `scope.when` holds. */
  always(condition: Condition, scope: Scope, block: Block): Condition {
    const left = scope.facts.reduce(condition);
    if (!("of" in left)) return conditions[left.kind](left.parts.map((part) => this.always(part, scope, block)));
    if (!variesIn(scope, left.of)) return left;
    const known = [...scope.constraints, ...scope.tested];
    let swept = sweep.always(left, scope.spans);
    if (left.kind === "nonnegative" && (swept === conditions.never || known.length > 0)) {
      // A check on a table lookup or a clamped index holds if it does at the worst that the index can be.
      const extent = new Extent(this, scope, block);
      const least = extent.bound(left.of, -1, known);
      const bounded = least && conditions.all([conditions.atLeast(least, 0), ...extent.needs]);
      if (bounded !== undefined && bounded !== conditions.never) swept = bounded;
    }
    return swept === conditions.never ? this.rows.always(left, scope) : swept;
  }

  scopeOf(block: Block): Scope {
    const path: Block[] = [];
    for (let above = block; !this.#scopes.has(above); above = this.tree.parent(above) as Block) path.push(above);
    for (const step of path.reverse()) this.#scopes.set(step, this.#findScope(step));
    return this.#scopes.get(block) as Scope;
  }

  scopeBefore(loop: Loop): Scope {
    return this.#arrive(loop.header, loop.parent, loop.entries);
  }

  /** An equal condition on plain sums of counters, where a guard can check that those do not wrap. */
  withoutWrapping(condition: Condition, scope: Scope): { readonly condition: Condition; readonly when: Condition } {
    const needs: Condition[] = [];
    const grants = (need: Condition, isProofNeeded = false): boolean => {
      const check = scope.facts.reduce(sweep.always(need, scope.spans));
      if (check === conditions.never || (isProofNeeded && check !== conditions.always)) return false;
      needs.push(check);
      return true;
    };
    const split = scope.spans.length === 0 ? condition : splitRangeTests(condition, scope.spans[0].loop, grants);
    const plain = conditions.map(split, (polynomial) => {
      const { value, when } = sweep.unwrapped(polynomial, (of) => variesIn(scope, of));
      return grants(
        when,
        polynomial.terms.some(({ factors }) => factors.some(isMeantToWrap)),
      )
        ? value
        : polynomial;
    });
    return { condition: plain, when: conditions.all(needs) };
  }

  #findScope(block: Block): Scope {
    const loop = this.forest.loopOf(block);
    if (loop?.header !== block) return this.#arrive(block, loop, block.incoming);
    const before = this.scopeBefore(loop);
    const count = this.countOf(loop);
    const index = Polynomial.iteration(loop);
    if (count instanceof Refusal)
      return { ...before, spans: [...before.spans, { loop, first: Polynomial.zero, last: index }] };
    const { span, constraints, origin, final, when } = count;
    const bounds = [span.last.minus(index), final.minus(index), index.minus(origin), ...constraints];
    return {
      ...before,
      spans: [...before.spans, span],
      facts: before.facts.assuming(when).assuming(conditions.all(bounds.map((each) => conditions.atLeast(each, 0)))),
      constraints: [...before.constraints, ...constraints],
      when: conditions.all([before.when, when]),
    };
  }

  /** The scope in which these edges arrive at a block of `loop`. */
  #arrive(block: Block, loop: Loop | undefined, edges: readonly Edge[]): Scope {
    const above = this.tree.parent(block) as Block;
    let left: Loop | undefined;
    for (let each = this.forest.loopOf(above); each !== loop && each !== undefined; each = each.parent) left = each;
    if (left !== undefined) return { ...this.scopeBefore(left), when: this.scopeOf(above).when };
    const scope = this.scopeOf(above);
    const [edge] = edges;
    return edges.length === 1 && edge.instruction.op.name === "br_if" ? this.#pass(scope, edge, loop) : scope;
  }

  #pass(scope: Scope, edge: Edge, loop: Loop | undefined): Scope {
    const raw = this.conditionOn(edge);
    if (loop === undefined) return { ...scope, facts: scope.facts.assuming(raw) };
    if (loop.contains(otherEdge(edge).target)) {
      const { condition, when } = this.withoutWrapping(raw, scope);
      const facts = scope.facts.assuming(when).assuming(condition);
      const tested = inequalitiesOf(condition, facts).filter((each) => variesIn(scope, each));
      return {
        ...scope,
        facts,
        tested: [...scope.tested, ...tested],
        branches: [...scope.branches, condition],
        when: conditions.all([scope.when, when]),
      };
    }
    const count = this.countOf(loop);
    if (!(count instanceof Refusal) && count.exit === otherEdge(edge) && count.constraints.length === 0) {
      // The last iteration leaves before it gets here.
      const span = { ...count.span, last: count.span.last.minus(1) };
      return {
        ...scope,
        spans: scope.spans.with(-1, span),
        facts: scope.facts.assuming(conditions.atLeast(span.last, Polynomial.iteration(loop))),
      };
    }
    // A check on a counter says nothing that the guard will not, but one on data is all that bounds it.
    const isOnData = ({ leaves }: Polynomial): boolean =>
      leaves.some((leaf) => leaf.kind === "value" && variesIn(scope, Polynomial.value(leaf.value)));
    return this.options.isExact
      ? scope
      : { ...scope, tested: [...scope.tested, ...inequalitiesOf(raw, scope.facts).filter(isOnData)] };
  }

  /** Whether a block can be reached from a loop only once that has run its whole count. */
  #hasEnded({ span: { loop }, exit }: Count, block: Block): boolean {
    if (loop.contains(block) || !this.tree.dominates(loop.header, block)) return false;
    const { parent } = loop;
    // Any other way out leads nowhere, or past the rest of the loop around.
    const isAside = ({ target }: Edge): boolean =>
      (parent?.contains(block) && !parent.contains(target)) || (target !== block && target.outgoing.length === 0);
    return loop.exits.every((other) => other === exit || isAside(other));
  }
}
