// Finds values in memory: a compiler keeps in a register what it has loaded or stored, and that can be undone.
// Nothing here checks that the place is still intact when it is read again. The plan does.
import { Polynomial, type Span, stridesOf } from "@reknit/analysis";
import { isRefType, type Operator, type OperatorName, operators, type Value, type ValueType } from "@reknit/ir-core";
import {
  commonLength,
  isPrefix,
  type Level,
  type Nest,
  type Reference,
  type Statement,
  startOf,
} from "../describe/nest.js";
import type { Forwarding, Reload } from "./tasks.js";

const MAX_LAG = 4;

/** The load or store of a whole value, if its type can be in memory. */
export function wholeAccess(type: ValueType, kind: "load" | "store"): Operator | undefined {
  return isRefType(type) ? undefined : operators[`${type}.${kind}` as OperatorName];
}

/** Another access to the bytes that `origin` names, made by `statement`. */
export function accessLike(
  origin: Reference,
  op: Operator,
  statement: Statement,
  position: number,
  address: Polynomial = origin.access?.address ?? Polynomial.zero,
  spans: readonly Span[] = statement.levels,
): Reference {
  const { imm, footprint } = origin;
  const access = { memory: imm.memory, address, bytes: BigInt(op.accessBytes), spans };
  return {
    op,
    imm: { ...imm, lane: undefined, align: Math.min(imm.align, op.accessBytes) },
    instruction: undefined,
    isStore: op.writes.length > 0,
    statement,
    position,
    access,
    footprint,
    strides: stridesOf(access),
  };
}

export function alwaysRuns({ instruction, statement }: Reference): boolean {
  return instruction !== undefined && statement.spine.has(instruction.block);
}

/** The load that gives `value` from the place of `reference`, just after that has run. */
function loadFor(reference: Reference, value: Value): Operator | undefined {
  const { instruction, op, access } = reference;
  if (instruction === undefined || access === undefined || !alwaysRuns(reference)) return undefined;
  // Another thread may write there in between, and one value would become two.
  if (access.memory.shared) return undefined;
  if (instruction.results[0] === value) return instruction.args.length === 1 ? op : undefined;
  return instruction.args[1] === value && op === wholeAccess(value.type, "store")
    ? wholeAccess(value.type, "load")
    : undefined;
}

interface Residence {
  readonly origin: Reference;
  readonly op: Operator;
  readonly address: Polynomial;
}

/** Where a value is, whenever `statement` has run. The latest come first, since they are the likeliest to be intact. */
function residences(nest: Nest, value: Value, { levels, predicates }: Statement): Residence[] {
  return nest.references.toReversed().flatMap((origin) => {
    const op = loadFor(origin, value);
    const runsAlike =
      origin.statement.levels.at(-1) === levels.at(-1) && isPrefix(origin.statement.predicates, predicates);
    return op !== undefined && origin.access !== undefined && runsAlike
      ? [{ origin, op, address: origin.access.address }]
      : [];
  });
}

/** For a value that an earlier statement makes. */
export function findReload(nest: Nest, value: Value, user: Statement): Reload | undefined {
  const maker = nest.statementOf(value.block) as Statement;
  if (!isPrefix(maker.predicates, user.predicates)) return undefined;
  const found = residences(nest, value, maker).find(({ origin }) => origin.statement.index < user.index);
  if (found === undefined) return undefined;
  const ended = maker.levels.slice(commonLength(maker.levels, user.levels));
  const address = ended.reduceRight((result, { loop, last }) => result.atIteration(loop, last), found.address);
  return { origin: found.origin, load: accessLike(found.origin, found.op, user, startOf(user), address) };
}

/** For a parameter of one of the loops around `user`. */
export function findForwarding(nest: Nest, param: Value, user: Statement): Forwarding | undefined {
  const level = user.levels.find(({ loop }) => loop.header === param.definition);
  if (level === undefined) return undefined;
  const { loop, first, last } = level;
  const entries: Value[] = [];
  for (let current = param; current.definition === loop.header && entries.length < MAX_LAG; ) {
    entries.push(loop.entries[0].args[current.index]);
    current = loop.backEdges[0].args[current.index];
    const [found] = loop.isInvariant(current) ? [] : residences(nest, current, level.bottom);
    if (found === undefined) continue;

    const lag = entries.length;
    const address = found.address.atIteration(loop, Polynomial.iteration(loop).minus(lag));
    const loadIn = ({ origin, op }: Residence, at: Polynomial, from: Polynomial, to: Polynomial): Reference => {
      const spans = user.levels.map((each) => (each === level ? { loop, first: from, last: to } : each));
      return accessLike(origin, op, user, startOf(user), at, spans);
    };
    const starts = entries.map((entry, step) => {
      const index = first.plus(step);
      const start = findStart(nest, entry, level, { ...found, address: address.atIteration(loop, index) });
      return start === undefined ? entry : { origin: start.origin, load: loadIn(start, address, index, index) };
    });
    const load = loadIn(found, address, first.plus(lag), last);
    return { kind: "forwarded", level, reload: { origin: found.origin, load, lag }, starts };
  }
  return undefined;
}

/** Whether the value that a loop starts with is just where an iteration before the first would have left it. */
function findStart(nest: Nest, entry: Value, { before }: Level, wanted: Residence): Residence | undefined {
  return residences(nest, entry, before).find(
    ({ origin, op, address }) =>
      origin.statement.index <= before.index &&
      origin.imm.memory === wanted.origin.imm.memory &&
      op === wanted.op &&
      address.equals(wanted.address),
  );
}
