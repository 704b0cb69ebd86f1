// Describes a load or a store: exactly where its address is linear in the indices, perhaps from the start of a row, and
// by bounds where it is not.
import { conditions, type Facts, type Footprint, footprintOf, Polynomial, type Span, widthOf } from "@reknit/analysis";
import type { Instruction, MemoryAccess } from "@reknit/ir-core";
import { Refusal } from "../refusal.js";
import { Extent } from "./extent.js";
import type { Iterations } from "./iterations.js";
import { linearBound } from "./linear-bound.js";
import { type Scope, variesIn } from "./scope.js";

const MAX_SKIPPED = 4;
const SIDES = [-1, 1] as const;

export interface AccessPattern {
  readonly instruction: Instruction;
  readonly isStore: boolean;
  /** With its `offset`. Without `isExact`, it only resembles the address. */
  readonly address: Polynomial;
  readonly isExact: boolean;
  /** If set, the address and the footprint count from here. It names the parameters of one `Rows`. */
  readonly rowBase?: Polynomial;
  /** Without the iterations at each end that the tests around it skip. */
  readonly spans: readonly Span[];
  readonly footprint: Footprint;
  /** Whether the footprint leaves out iterations in which a test skips it. */
  readonly isClipped: boolean;
}

export function patternOf(iterations: Iterations, instruction: Instruction): AccessPattern {
  const { op, imm, args, block } = instruction;
  const { memory, offset } = imm as MemoryAccess;
  const whole = iterations.scopeOf(block);
  const scope =
    whole.tested.length === 0 ? whole : { ...whole, spans: whole.spans.map((span) => narrowed(span, whole.facts)) };
  const { spans } = scope;
  const isNarrowed = spans.some((span, depth) => span !== whole.spans[depth]);
  const bytes = BigInt(op.accessBytes);
  const common = { instruction, spans, isStore: op.writes.length > 0 };
  const between = (start: Polynomial, last: Polynomial, needs: Footprint["when"][]): Footprint => ({
    memory,
    start,
    end: last.plus(bytes),
    when: conditions.all([scope.when, ...needs]),
  });
  const linear = (address: Polynomial, rowBase?: Polynomial): AccessPattern | undefined => {
    if (footprintOf({ memory, address, bytes, spans }) === undefined) return undefined;
    const boundsGiven = (known: readonly Polynomial[]): Footprint => {
      const [low, high] = SIDES.map(
        (side) => linearBound(address, side, spans, known) as NonNullable<ReturnType<typeof linearBound>>,
      );
      return between(low.value, high.value, [low.when, high.when]);
    };
    const covering = boundsGiven(scope.constraints);
    const footprint = scope.tested.length === 0 ? covering : boundsGiven([...scope.constraints, ...scope.tested]);
    const isClipped = isNarrowed || !footprint.start.equals(covering.start) || !footprint.end.equals(covering.end);
    return { ...common, address, rowBase, isExact: true, isClipped, footprint };
  };

  const address = scope.facts.simplify(iterations.polynomialOf(args[0], block)).plus(offset);
  const exact = linear(address);
  if (exact !== undefined) return exact;

  const extent = new Extent(iterations, scope, block);
  const checked = withCheckedIndex(address, scope, widthOf(args[0].type));
  const [start, last] = SIDES.map((side) => extent.bound(checked, side, [...scope.constraints, ...scope.tested]));
  if (start !== undefined && last !== undefined && conditions.all(extent.needs) !== conditions.never)
    return {
      ...common,
      address: extent.likeness(address),
      isExact: false,
      isClipped: true,
      footprint: between(start, last, extent.needs),
    };

  const loaded = Polynomial.sum(
    address.terms.filter((term) =>
      Polynomial.sum([term]).leaves.some(
        (leaf) => leaf.kind === "value" && variesIn(scope, Polynomial.value(leaf.value)),
      ),
    ),
  );
  const isBase = loaded.leaves.every(({ kind }) => kind !== "iteration");
  const view = isBase ? iterations.rows.view([loaded], scope) : undefined;
  const [base, rest] = [view?.read(loaded), address.minus(loaded)];
  const inRow = base && (view?.loop === undefined ? linear(rest.plus(base)) : linear(rest, base));
  if (inRow === undefined) throw new Refusal("irregular-address", instruction);
  return inRow;
}

function narrowed(span: Span, facts: Facts): Span {
  const { loop, first, last } = span;
  const skipped = (margin: Polynomial): number => {
    let count = 0;
    while (count < MAX_SKIPPED && facts.proves(conditions.atLeast(margin, count + 1))) count++;
    return count;
  };
  const [atStart, atEnd] = [
    skipped(Polynomial.iteration(loop).minus(first)),
    skipped(last.minus(Polynomial.iteration(loop))),
  ];
  return atStart + atEnd === 0 ? span : { loop, first: first.plus(atStart), last: last.minus(atEnd) };
}

/** After a check that `index < length`, unsigned, an address `base + scale * index` is the same with that reading. */
function withCheckedIndex(address: Polynomial, scope: Scope, width: number): Polynomial {
  for (const atom of scope.tested.flatMap(({ terms }) => terms.flatMap(({ factors }) => factors))) {
    if (atom.kind !== "bits" || atom.signed || atom.width < width) continue;
    const lead = atom.of.terms.find((term) => variesIn(scope, Polynomial.sum([term])));
    const scale = lead && (address.terms.find(({ key }) => key === lead.key)?.coefficient ?? 0n) / lead.coefficient;
    const base = scale ? address.minus(atom.of.times(scale)) : address;
    if (scale && !variesIn(scope, base)) return base.plus(Polynomial.product(scale, [atom]));
  }
  return address;
}
