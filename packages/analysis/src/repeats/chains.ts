// Values that pass from copy to copy without reaching an anchor: recurrences, which keep their order, and
// reductions by an associative operator, which a compiler may have shuffled or split over several accumulators.
import { groupBy, noImmediate, type Operator, operators } from "@reknit/ir-core";
import type { SymbolicAccess } from "../words/accesses.js";
import { isInteger, offsetIn, partsOf, type Term } from "../words/term.js";
import { slopeOf, type Terms } from "../words/terms.js";
import type { Node } from "./execution.js";
import type { Generalizer, Recurrence, Subject } from "./generalize.js";
import { fingerprint } from "./likeness.js";
import { isAvailable } from "./ranks.js";
import { invariant } from "./tables.js";
import type { Carried, Expression } from "./template.js";

export const MAX_PERIOD = 40;
const MAX_LEAF_SIZE = 32;

/** The longest way down from a node. */
function spineOf(root: Node, limit: number): Node[] {
  const spine = [root];
  for (let node = root; node.height > 0 && node.args.length > 0 && spine.length < limit; spine.push(node)) {
    node = node.args.reduce((tallest, arg) =>
      (arg.height - tallest.height || tallest.id - arg.id) > 0 ? arg : tallest,
    );
  }
  return spine;
}

/** `root` as the last copy's value of a recurrence. */
export function recurrenceEndingIn(generalizer: Generalizer, root: Node, onlyPeriod?: number): Expression | undefined {
  const { length } = generalizer.subject.copies;
  const spine = spineOf(root, length * MAX_PERIOD);
  const all = onlyPeriod === undefined ? Array.from({ length: MAX_PERIOD }, (_, index) => index + 1) : [onlyPeriod];
  const possible = all.filter((period) => spine[(length - 1) * period]?.op === root.op);
  const isRegular = (period: number): boolean =>
    spine.slice(period, 2 * period).every(({ op, args }, depth) => args.length === 0 || op === spine[depth].op);
  for (const period of new Set([...possible.filter(isRegular), ...possible])) {
    const column = Array.from({ length }, (_, copy): Node | undefined => spine[(length - 1 - copy) * period]);
    if (column.some((node) => node?.op !== root.op || node?.role !== root.role)) continue;
    const expression = generalizer.column(column);
    if (expression !== undefined) return expression;
  }
  return undefined;
}

/** The operands of the tree of one associative operator under `root`. Undefined if its operator is none. */
export function leavesOf(terms: Terms, root: Node): Node[] | undefined {
  if (root.role !== "pure" || !terms.isAssociative(root.op as Operator)) return undefined;
  const leaves: Node[] = [];
  const pending = [...root.args];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (node.role === "pure" && node.op === root.op && node.value?.useCount === 1) pending.push(...node.args);
    else leaves.push(node);
  }
  return leaves.sort((a, b) => a.id - b.id);
}

export function fold(terms: Terms, op: Operator, operands: readonly Term[]): Term {
  return operands.reduce((a, b) => terms.apply(op, noImmediate, [a, b], a.type));
}

/** The access that tells which copy a leaf belongs to: the lowest of those that depend on no other. */
function firstAccessUnder(terms: Terms, root: Node): SymbolicAccess | undefined {
  let first: SymbolicAccess | undefined;
  const seen = new Set([root]);
  for (const { access, args, role } of seen) {
    const isDirect = access !== undefined && args[0].latest < 0;
    if (isDirect && (first === undefined || compareAccesses(terms, access, first) < 0)) first = access;
    for (const arg of role === "param" || seen.size > MAX_LEAF_SIZE ? [] : args) if (arg.latest >= 0) seen.add(arg);
  }
  return first;
}

const signOf = (term: Term): number => Math.sign(Number(partsOf(term)[0]?.scale ?? offsetIn(term)));

/** By address, as if every unknown stride were large and positive. */
function compareAccesses(terms: Terms, a: SymbolicAccess, b: SymbolicAccess): number {
  if (a.stem.type !== b.stem.type) return 0;
  return a.stem === b.stem ? Number(a.start - b.start) : signOf(terms.subtract(a.stem, b.stem));
}

/** Leaves that look alike, each kind in the order of the copies that they seem to come from. */
export function kindsOf(
  subject: Pick<Subject, "machine" | "loop"> & Partial<Subject>,
  leaves: readonly Node[],
): Node[][] {
  const { machine, loop, copies } = subject;
  const { terms } = machine;
  const accesses = new Map(leaves.map((leaf) => [leaf, firstAccessUnder(terms, leaf)]));
  const kinds = [...groupBy(leaves, (leaf) => fingerprint(leaf)).values()].flatMap((alike) => {
    const arrays = [...groupBy(alike, (leaf) => accesses.get(leaf)?.stem).values()];
    return copies !== undefined && arrays.every(({ length }) => length % copies.length === 0) ? arrays : [alike];
  });
  // The latch's loads belong to the last copy.
  const copyOf = ({ latest }: Node): number => latest || Number.MAX_SAFE_INTEGER;
  return kinds.map((kind) => {
    const stem = accesses.get(kind[0])?.stem;
    const direction = (loop && stem && signOf(slopeOf(terms, stem, loop.iteration).slope)) || 1;
    return kind.sort((a, b) => {
      const [x, y] = [accesses.get(a), accesses.get(b)];
      return copyOf(a) - copyOf(b) || (x && y && direction * compareAccesses(terms, x, y)) || a.id - b.id;
    });
  });
}

/** The next value of an accumulator that starts at `init` and takes an equal share of each kind in each copy. */
function accumulate(
  generalizer: Generalizer,
  op: Operator,
  init: Term,
  kinds: readonly (readonly Node[])[],
  extra?: Term,
): Expression | undefined {
  const { length } = generalizer.subject.copies;
  if (kinds.length === 0 || kinds.some((kind) => kind.length % length !== 0)) return undefined;
  const { type } = init;
  const carried: Carried = { kind: "carried", type, init };
  let next: Expression = carried;
  for (const kind of kinds) {
    const share = kind.length / length;
    const operands = generalizer.columns(
      Array.from({ length }, (_, copy) => kind.slice(copy * share, (copy + 1) * share)),
    );
    if (operands === undefined) return undefined;
    for (const operand of operands) next = { kind: "pure", type, op, imm: noImmediate, args: [next, operand] };
  }
  if (extra !== undefined) next = { kind: "pure", type, op, imm: noImmediate, args: [next, invariant(extra)] };
  carried.next = next;
  return next;
}

function identityOf(terms: Terms, op: Operator, { type }: Term): Term | undefined {
  if (isInteger(type)) return op.identity === undefined ? undefined : terms.constant(type, BigInt(op.identity));
  return type === "v128" && ["add", "or", "xor"].includes(op.operation)
    ? terms.apply(operators["v128.const"], { kind: type, bits: 0n }, [], type)
    : undefined;
}

/** `root` as a reduction over straight-line copies of `kinds`, combined with `others`, which are there before them. */
export function reduction(
  generalizer: Generalizer,
  root: Node,
  kinds: readonly Node[][],
  others: readonly Node[],
): Expression | undefined {
  const op = root.op as Operator;
  const { type } = root.term;
  const init = others[0]?.term ?? identityOf(generalizer.subject.machine.terms, op, root.term);
  let total = init && accumulate(generalizer, op, init, kinds);
  for (const { term } of others.slice(1)) {
    total &&= { kind: "pure", type, op, imm: noImmediate, args: [total, invariant(term)] };
  }
  return total;
}

/** `root` as the last value of a chain through all the straight-line copies. */
export function chainEndingIn(generalizer: Generalizer, root: Node): Expression | undefined {
  const recurrence = recurrenceEndingIn(generalizer, root);
  const leaves = recurrence === undefined ? leavesOf(generalizer.subject.machine.terms, root) : undefined;
  if (leaves === undefined) return recurrence;
  const kinds = kindsOf(
    generalizer.subject,
    leaves.filter((leaf) => !isAvailable(leaf.term) || leaf.latest >= 0),
  );
  // A leaf of the first copy can be computed before the loop too, so it is left over only if the others have no twin.
  const { length } = generalizer.subject.copies;
  const spare = kinds.flatMap((kind) => kind.splice(0, kind.length % length));
  const others = [...leaves.filter((leaf) => isAvailable(leaf.term) && leaf.latest < 0), ...spare];
  if (!others.every((leaf) => isAvailable(leaf.term))) return undefined;
  return reduction(
    generalizer,
    root,
    kinds.filter((kind) => kind.length > 0),
    others,
  );
}

/** Header parameters that gather the same sort of thing with the same associative operator, and so may be one. */
export function accumulatorGroups(terms: Terms, recurrences: readonly Recurrence[]): Recurrence[][] {
  const accumulators = recurrences.filter(({ node, latch }) => leavesOf(terms, latch)?.includes(node));
  const groups = groupBy(accumulators, ({ latch }) => {
    const prints = new Set(leavesOf(terms, latch)?.map((leaf) => fingerprint(leaf)));
    return `${latch.op?.id} ${[...prints].sort()}`;
  });
  return [...groups.values()];
}

/** The next value of one accumulator that stands for all in the group. */
export function mergedAccumulator(generalizer: Generalizer, group: readonly Recurrence[]): Expression | undefined {
  const { machine, copies } = generalizer.subject;
  const { terms } = machine;
  const op = group[0].latch.op as Operator;
  const leaves = group.flatMap(({ node, latch }) => (leavesOf(terms, latch) as Node[]).filter((leaf) => leaf !== node));
  const fixed = leaves.filter(({ term }) => isAvailable(term)).map(({ term }) => term);
  const extra =
    fixed.length > 0 && op.isInteger && op.operation === "add"
      ? terms.dividedBy(fold(terms, op, fixed), BigInt(copies.length))
      : undefined;
  const init = fold(
    terms,
    op,
    group.map((recurrence) => recurrence.init),
  );
  const kinds = kindsOf(
    generalizer.subject,
    leaves.filter(({ term }) => extra === undefined || !isAvailable(term)),
  );
  return isAvailable(init) ? accumulate(generalizer, op, init, kinds, extra) : undefined;
}
