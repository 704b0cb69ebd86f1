// Makes each cycle with several entries a natural loop. Side entries go to the header, with a selector that is not zero:
//
//   br_table x, a, b, c                    br_table x, a(0), a(x), a(x)
//   a: …  b: …  c: … br a          =>      a(s): br_if s, { br_table s, b, c }
//                                          …  b: …  c: … br a(0)
import {
  type Block,
  type Cursor,
  type Edge,
  type Func,
  type Instruction,
  isRefType,
  type Successor,
  type Value,
  type ValueType,
} from "@reknit/ir-core";
import { splitEdge } from "@reknit/transform";
import { edgeFrequency, FIRST_IS_LIKELY, sum } from "../cost.js";
import { Carrier } from "./arguments.js";
import type { Cycle, Cycles } from "./find.js";

/** A loop whose header ends in `br_if selector, table, body`. */
export interface TestedLoop {
  readonly header: Block;
  readonly selector: Value;
  readonly table: Block;
  /** Whether its side entries are all rare. */
  readonly isCold: boolean;
}

/** The values of an index that take each edge of a terminator. None is zero. */
interface Keys {
  readonly index: Value;
  readonly byEdge: ReadonlyMap<Edge, readonly number[]>;
}

/** One way on from a header. */
interface Case {
  readonly keys: readonly number[];
  readonly target: Block;
  readonly args: readonly Value[];
  count: number;
}

/** Subtracting the least key takes as many bytes as this many cases. */
const MAX_UNUSED_CASES = 3;

/** Such a type has no value to pass in place of a missing one, or no place in a legacy `catch`. */
const isUnfit = ({ type }: Value): boolean => isRefType(type) && (!type.nullable || type.heap === "exn");

/** `coldBlocks` hardly ever run. Undefined if a loop needs a reference that a side entry cannot make up. */
export function addHeaderTests(fn: Func, cycles: Cycles, coldBlocks: Iterable<Block>): TestedLoop[] | undefined {
  const isPossible = ({ header, sideEntries }: Cycle): boolean =>
    !header.params.some(isUnfit) && !sideEntries.some(({ target }) => target.params.some(isUnfit));
  if (!cycles.tangled.every(isPossible)) return undefined;
  const router = new Router(fn, cycles, reachedOnlyThrough(fn, new Set(coldBlocks)));
  return cycles.tangled.map((cycle) => router.route(cycle));
}

function reachedOnlyThrough(fn: Func, blocks: ReadonlySet<Block>): Set<Block> {
  const usual = new Set([fn.entry]);
  for (const block of usual) for (const { target } of block.outgoing) if (!blocks.has(target)) usual.add(target);
  return new Set(fn.blocks().filter((block) => !usual.has(block)));
}

class Router {
  private readonly zeros = new Map<ValueType, Value>();
  private readonly keys = new Map<Instruction, Keys | undefined>();
  /** With a profile: how often each side entry and each header is passed. */
  private readonly counts = new Map<Edge | Block, number>();

  constructor(
    private readonly fn: Func,
    private readonly cycles: Cycles,
    private readonly coldBlocks: Set<Block>,
  ) {
    if (fn.entryCount === undefined) return;
    const countOf = edgeFrequency(fn);
    for (const { header, sideEntries } of cycles.tangled) {
      this.counts.set(header, Math.round(sum(header.incoming.map(countOf))));
      for (const edge of sideEntries) this.counts.set(edge, Math.round(countOf(edge)));
    }
  }

  route(cycle: Cycle): TestedLoop {
    const { fn } = this;
    const { header, sideEntries } = cycle;
    const isCold = sideEntries.every((edge) => this.coldBlocks.has(edge.block));
    const body = fn.splitBefore(header.first as Instruction);
    if (this.coldBlocks.has(header)) this.coldBlocks.add(body);
    const addParam = (type: ValueType): Value => fn.addParam(header, type, () => this.zero(type));
    const selector = addParam("i32");
    const cases = this.redirect(cycle, selector, new Carrier(this.cycles, cycle, addParam, selector));

    const table = fn.addBlock(header);
    if (isCold) this.coldBlocks.add(table);
    const cursor = fn.atEnd(table);
    cursor.offset = body.offset;
    const edges = this.endWithCases(cursor, selector, cases).edges;
    this.keys.set(table.terminator, {
      index: selector,
      byEdge: new Map(edges.map((edge, at) => [edge, cases[at].keys])),
    });
    for (const [at, edge] of edges.entries()) {
      this.counts.set(edge, cases[at].count);
      let inner = this.cycles.cycleOf(edge.target);
      while (inner !== undefined && inner !== cycle && inner.parent !== cycle) inner = inner.parent;
      if (inner !== cycle && inner?.header !== edge.target) inner?.sideEntries.push(edge);
    }

    fn.remove(header.terminator);
    const test = fn.atEnd(header);
    test.offset = body.offset;
    const branch = test.brIf(selector, table, body);
    if (fn.entryCount !== undefined) {
      const counts = cases.map(({ count }) => count);
      if (counts.length > 1) fn.setWeights(table.terminator, counts);
      fn.setWeights(branch, [sum(counts), this.counts.get(header) ?? 0]);
    } else if (isCold) fn.setWeights(branch, FIRST_IS_LIKELY.toReversed());
    return { header, selector, table, isCold };
  }

  /** Sends the side entries to the header, and returns where they go on to. */
  private redirect({ header, sideEntries }: Cycle, selector: Value, carrier: Carrier): Case[] {
    const { fn } = this;
    const cases: Case[] = [];
    const enter = (edge: Edge, slots: ReadonlyMap<number, Value>, key: Value): void => {
      const argFor = (param: Value): Value =>
        param === selector ? key : (slots.get(param.index) ?? this.zero(param.type));
      fn.redirect(edge, header, header.params.map(argFor));
    };
    const countOf = (edge: Edge): number => this.counts.get(edge) ?? 0;

    // The edges of one table can pass its index on as it is, and so become one edge.
    const { keys, edges } = this.largestTable(sideEntries);
    const others = sideEntries.filter((edge) => !edges.has(edge));
    let lastKey = 0;
    if (keys !== undefined) {
      const { slots, onward } = carrier.carry([...edges]);
      for (const [at, edge] of [...edges].entries()) {
        const own = keys.byEdge.get(edge) as readonly number[];
        cases.push({ keys: own, target: edge.target, args: onward[at], count: countOf(edge) });
        lastKey = Math.max(lastKey, own[own.length - 1]);
        enter(edge, slots, keys.index);
      }
    }
    const shared = new Map<string, Case>();
    for (const entry of others) {
      // A handler or a return has outputs that only its own arguments may use.
      const edge = entry.outputs.length > 0 ? splitEdge(fn, entry).outgoing[0] : entry;
      const { slots, onward } = carrier.carry([edge]);
      const name = `${edge.target.id} ${onward[0].map(({ id }) => id)}`;
      let found = shared.get(name);
      if (found === undefined) {
        found = { keys: [++lastKey], target: edge.target, args: onward[0], count: 0 };
        shared.set(name, found);
        cases.push(found);
      }
      found.count += countOf(entry);
      enter(edge, slots, fn.before(edge.instruction).i32(found.keys[0]));
    }
    return cases;
  }

  private largestTable(sideEntries: readonly Edge[]): { keys: Keys | undefined; edges: Set<Edge> } {
    const bySource = new Map<Keys, Set<Edge>>();
    let best: { keys: Keys | undefined; edges: Set<Edge> } = { keys: undefined, edges: new Set() };
    for (const edge of sideEntries) {
      const keys = this.keysOf(edge.instruction);
      if (!keys?.byEdge.has(edge)) continue;
      const edges = (bySource.get(keys) ?? new Set()).add(edge);
      bySource.set(keys, edges);
      if (edges.size > best.edges.size) best = { keys, edges };
    }
    return best;
  }

  /** The default edge has too many keys, and zero means "no side entry". */
  private keysOf(terminator: Instruction): Keys | undefined {
    const { imm, edges, args } = terminator;
    if (!this.keys.has(terminator) && imm.kind === "cases") {
      const byEdge = new Map(edges.map((edge) => [edge, [] as number[]]));
      for (const [key, index] of imm.cases.entries()) byEdge.get(edges[index])?.push(key);
      for (const [edge, keys] of byEdge) {
        if (!(keys[0] > 0 && keys[keys.length - 1] < imm.cases.length - 1)) byEdge.delete(edge);
      }
      this.keys.set(terminator, { index: args[0], byEdge });
    }
    return this.keys.get(terminator);
  }

  /** Sorts the cases into the order of the edges that it makes. */
  private endWithCases(cursor: Cursor, selector: Value, cases: Case[]): Instruction {
    cases.sort((a, b) => a.keys[0] - b.keys[0]);
    const constants = new Map<Value, Value>();
    const repeat = (arg: Value): Value => {
      if (!arg.instruction?.isConstant) return arg;
      const copy = constants.get(arg) ?? cursor.copy(arg.instruction as Instruction, (value) => value).results[0];
      constants.set(arg, copy);
      return copy;
    };
    const successors = cases.map(({ target, args }) => ({ target, args: args.map(repeat) }));
    const [first, second] = successors;
    if (cases.length === 1) return cursor.br(first.target, first.args);
    const { keys } = cases[0];
    if (cases.length === 2 && keys[keys.length - 1] < cases[1].keys[0]) {
      return cursor.brIf(cursor.op("i32.lt_u", [selector, cursor.i32(cases[1].keys[0])]), first, second);
    }
    const least = keys[0] > MAX_UNUSED_CASES ? keys[0] : 0;
    const targets: Successor[] = [];
    for (const [at, each] of cases.entries()) for (const key of each.keys) targets[key - least] = successors[at];
    // Keys that never come here may go anywhere.
    const filled = Array.from(targets, (target) => target ?? first);
    const fallback = filled.pop() as Successor;
    while (filled.at(-1) === fallback) filled.pop();
    return cursor.brTable(
      least === 0 ? selector : cursor.op("i32.sub", [selector, cursor.i32(least)]),
      filled,
      fallback,
    );
  }

  /** One for each type, so that a parameter which only ever gets it is seen to be redundant. */
  private zero(type: ValueType): Value {
    const { fn } = this;
    const zero = this.zeros.get(type) ?? fn.before(fn.entry.first as Instruction).zero(type);
    this.zeros.set(type, zero);
    return zero;
  }
}
