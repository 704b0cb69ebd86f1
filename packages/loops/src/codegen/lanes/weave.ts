// Where the members of a record are computed alike, as the channels of a pixel often are, they can stay interleaved.
// Their terms are woven into one, which has a lane for each member of each record, so nothing is taken apart and put
// together again.
import { orRefusal, Refusal } from "../../refusal.js";
import { times, type Vectors } from "./code.js";
import type { Reads } from "./loads.js";
import { type Candidates, Lowering } from "./lowering.js";
import { select } from "./masks.js";
import { type Byte, byteOf, permute } from "./permute.js";
import { union } from "./ranges.js";
import { isConstant, type LaneTerm, type Shape, termsUnder } from "./terms.js";

/** A term for each slot of a record. Undefined where any value will do. */
export type Slots = readonly (LaneTerm | undefined)[];

const present = (slots: Slots): LaneTerm[] => slots.filter((term) => term !== undefined);
const keyOf = (slots: Slots): string => slots.map((term) => term?.id).join();

/** The same for terms that one vector operator can compute together. Empty for those that are only ever gathered. */
function likenessOf(term: LaneTerm): string {
  if (term.args.length === 0 || term.isUniform || ["lookup", "scalar", "total"].includes(term.kind)) return "";
  if (term.kind === "wrap") return `wrap ${term.bits} ${term.isSigned}`;
  if (term.kind === "shl" || term.kind === "shr") return isSplat(term.args[1]) ? `${term.kind} ${term.args[1].id}` : "";
  return term.kind === "vector" ? term.op.name : term.kind;
}

/** Whether a term's vectors can be made for any number of lanes. */
const isSplat = (term: LaneTerm): boolean =>
  term.isUniform && ![...termsUnder([term])].some(({ kind }) => kind === "lookup");

function commutes(term: LaneTerm): boolean {
  return term.kind === "vector"
    ? term.op.commutative
    : ["add", "mul", "and", "or", "xor", "min", "max", "eq"].includes(term.kind);
}

/** A term's operands, in the order that is most like the model's. */
function alignedWith(model: LaneTerm, term: LaneTerm): readonly LaneTerm[] {
  const likeness = (a: LaneTerm, b: LaneTerm): number =>
    Number(a === b) + Number(a.kind === b.kind) + Number(a.isUniform === b.isUniform);
  const score = (args: readonly LaneTerm[]): number =>
    likeness(args[0], model.args[0]) + likeness(args[1], model.args[1]);
  return commutes(term) && score(term.args.toReversed()) > score(term.args) ? term.args.toReversed() : term.args;
}

/** Past this many woven terms, the rest are gathered. */
const MAX_WOVEN = 200;

function weave(slots: Slots, known: Map<string, LaneTerm>): LaneTerm {
  const key = keyOf(slots);
  const term = known.get(key) ?? (known.size < MAX_WOVEN ? weaveAlike(slots, known) : undefined) ?? gathered(slots);
  known.set(key, term);
  return term;
}

function gathered(slots: Slots): LaneTerm {
  const terms = present(slots);
  const [first] = terms;
  if (terms.every((term) => term === first) && isSplat(first)) return first;
  const { min, max } = terms.reduce(union, first);
  return first.table.leaf({ kind: "woven", slots, range: { min, max } }, keyOf(slots), false);
}

function weaveAlike(slots: Slots, known: Map<string, LaneTerm>): LaneTerm | undefined {
  const terms = present(slots);
  const model = terms.find(
    (term) =>
      likenessOf(term) !== "" && terms.some((other) => other !== term && likenessOf(other) === likenessOf(term)),
  );
  if (model === undefined) return undefined;
  const { table } = model;
  const likeness = likenessOf(model);
  const isAlike = slots.map((term) => term !== undefined && likenessOf(term) === likeness);
  if (terms.some((term) => likenessOf(term) !== likeness)) {
    const [alike, others] = [true, false].map((side) =>
      weave(
        slots.map((term, slot) => (isAlike[slot] === side ? term : undefined)),
        known,
      ),
    );
    return select(gathered(isAlike.map((flag) => table.constant(flag ? -1n : 0n))), alike, others);
  }
  const operands = slots.map((term) => term && alignedWith(model, term));
  const args = model.args.map((_, index) =>
    weave(
      operands.map((each) => each?.[index]),
      known,
    ),
  );
  const { min, max } = terms.reduce(union, model);
  const shape: Shape = "range" in model ? { ...model, range: { min, max } } : model;
  const term = table.make(shape, args, `woven ${keyOf(slots)}`);
  // Operands that are wide in different slots can get a product wrapped, which no slot's own was.
  return term.kind === model.kind ? term : undefined;
}

/** The records that these slots make, in lanes of `bits`. */
export function woven(lowering: Lowering, reads: Reads, slots: Slots, bits: number): Vectors | undefined {
  const { code, width, scalars, rules } = lowering;
  const gather = (wide: Lowering, term: LaneTerm, size: number): Candidates =>
    term.kind === "woven"
      ? [reads.woven(term.slots, size), interleaved(lowering, term.slots, size, wide.count(size))]
      : [];
  const wide = new Lowering(code, width * slots.length, scalars, [gather, ...rules]);
  const vectors = orRefusal(() => wide.lanes(weave(slots, new Map()), bits));
  return vectors instanceof Refusal ? undefined : vectors;
}

function interleaved(lowering: Lowering, slots: Slots, bits: number, count: number): Vectors {
  const { code, width } = lowering;
  const size = bits / 8;
  return times(count, (index) => {
    const laneAt = (position: number): number => Math.floor((16 * index + position) / size);
    if (present(slots).every((term) => isConstant(term))) {
      return code.constant(bits, (lane) => slots[laneAt(lane * size) % slots.length]?.min ?? 0n);
    }
    const bytes = times(16, (position): Byte => {
      const [term, record] = [slots[laneAt(position) % slots.length], Math.floor(laneAt(position) / slots.length)];
      if (term === undefined || record >= width) return undefined;
      return byteOf(lowering.lanes(term, bits), bits, term.isUniform ? 0 : record, position % size);
    });
    return permute(code, bytes);
  });
}
