// A nest while its code is still the loop's copy: fragments with their references, before they are closed.
import { conditions, type Loop, Polynomial } from "@reknit/analysis";
import type { Block, Edge, Value } from "@reknit/ir-core";
import { Flow } from "../canonicalize/flow.js";
import type { Iterations } from "../iterations/iterations.js";
import type { AccessPattern } from "../iterations/patterns.js";
import type { Count } from "../iterations/scope.js";
import { isAccess } from "../operations.js";
import { Refusal } from "../refusal.js";
import { Indices } from "./indices.js";
import { type Dimension, names, type Predicate, type Reference } from "./nest.js";
import { referencesOf } from "./references.js";
import { type Ends, type Fragment, findStructure, type Structure } from "./structure.js";

const MAX_REFERENCES = 200;

export class Draft {
  readonly root: Loop;
  readonly flow: Flow;
  /** Those in front of the loop too. */
  readonly patterns: readonly AccessPattern[];
  readonly indices: Indices;
  readonly structure: Structure;
  readonly references: readonly Reference[];

  constructor(
    readonly iterations: Iterations,
    readonly interrupt: Block | undefined,
  ) {
    const { fn, root } = iterations.speculation;
    this.root = root;
    this.flow = new Flow(fn, root);
    const accesses = iterations.instructions().filter(isAccess);
    if (accesses.length > MAX_REFERENCES) throw new Refusal("too-large");
    const all = accesses.map((access) => iterations.patternOf(access));
    this.patterns = all.filter(({ instruction }) => !iterations.rows.covered.has(instruction.results[0]));
    this.indices = new Indices(iterations, this.patterns);
    this.structure = findStructure(this.flow, root, {
      dimensionOf: (loop) => this.indices.dimensionOf(loop),
      predicateFor: (edge, dimensions) => this.#predicateFor(edge, dimensions),
    });
    this.references = this.structure.fragments.flatMap((fragment) => referencesOf(fragment, iterations, this.indices));
  }

  endsOf(dimension: Dimension): Ends {
    return this.structure.ends.get(dimension) as Ends;
  }

  edgeOf(predicate: Predicate): Edge {
    return this.structure.edges.get(predicate) as Edge;
  }

  ownerOf({ block }: Value): Fragment | undefined {
    return this.structure.owners.get(block);
  }

  /** Whether a block ends in a choice between blocks of its own fragment, between its exits, or to interrupt the loop. */
  branchesWithin(block: Block): boolean {
    if (block.outgoing.some(({ target }) => target === this.interrupt)) return true;
    return (
      this.flow.onward(block).length > 1 && ![...this.structure.edges.values()].some((edge) => edge.block === block)
    );
  }

  /** In terms of a fragment's indices, of invariants and of rows, if it can be. */
  polynomialOf(value: Value, fragment: Fragment): Polynomial | undefined {
    if (value.type !== "i32" && value.type !== "i64") return undefined;
    const { iterations, root } = this;
    const { covered } = iterations.rows;
    const polynomial = iterations
      .polynomialIn(value, fragment.dimensions.at(-1)?.loop)
      .substitute((atom) => (atom.kind === "value" ? covered.get(atom.value) : undefined));
    const isAround = (loop: Loop): boolean => fragment.dimensions.some((each) => each.loop.header === loop.header);
    const isAtHand = polynomial.leaves.every((leaf) =>
      leaf.kind === "iteration" ? isAround(leaf.loop) : leaf.kind !== "value" || root.isInvariant(leaf.value),
    );
    const rowsAreAtHand = iterations.speculation.parameters
      .rowsOf([polynomial])
      .every((rows) => isAround(iterations.rows.loops.get(rows) as Loop));
    return isAtHand && rowsAreAtHand ? this.indices.shifted(polynomial) : undefined;
  }

  /** Whether a predicate holds for every index of a fragment's loops. */
  isImplied(predicate: Predicate, { dimensions }: Fragment): boolean {
    const { iterations } = this;
    const edge = this.edgeOf(predicate);
    const { condition, when } = iterations.withoutWrapping(
      iterations.conditionOn(edge),
      iterations.scopeOf(edge.block),
    );
    const bounds = dimensions.flatMap(({ loop }) => {
      const { origin, final, isExact } = iterations.countOf(loop) as Count;
      return isExact
        ? [conditions.atLeast(final, origin), conditions.between(Polynomial.iteration(loop), origin, final)]
        : [];
    });
    const counted = conditions.all(dimensions.map(({ loop }) => iterations.scopeOf(loop.header).when));
    const isImplied = iterations.facts
      .assuming(counted)
      .assuming(when)
      .assuming(conditions.all(bounds))
      .proves(condition);
    if (isImplied) iterations.speculation.require(when);
    return isImplied;
  }

  #predicateFor(edge: Edge, dimensions: readonly Dimension[]): Predicate {
    const tested = conditions
      .polynomialsIn(this.iterations.conditionOn(edge))
      .map((each) => this.indices.shifted(each));
    const changes = (dimension: Dimension): boolean =>
      tested.some(
        (each) =>
          names(each, dimension) ||
          each.leaves.some((leaf) => leaf.kind === "value" && !dimension.loop.isInvariant(leaf.value)),
      );
    return { branch: edge.instruction, holds: edge.index === 0, dimensions, changesWith: dimensions.filter(changes) };
  }
}
