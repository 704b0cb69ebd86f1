// Turns a body into terms. Each block gets the mask of the lanes that reach it, and its parameters become choices.
import { postDominators } from "@reknit/analysis";
import {
  type Block,
  dominators,
  type Edge,
  type Func,
  type Instruction,
  reversePostorder,
  type Value,
} from "@reknit/ir-core";
import { and, not, or, wrap } from "./arithmetic.js";
import { choose } from "./choices.js";
import { equal, isNonzero, select, settle } from "./masks.js";
import { memoryOf, type Order, type Place } from "./order.js";
import { capacity } from "./ranges.js";
import { refusal } from "./reasons.js";
import { bitsOf, type LaneTerm, type Terms } from "./terms.js";
import { translate } from "./translate.js";

/** What the stages that work on terms share. */
export interface Source {
  readonly body: Func;
  readonly table: Terms;
  readonly order: Order;
  /** By parameter. An address has none. */
  readonly inputs: readonly (LaneTerm | undefined)[];
  /** The parameters whose terms are the identities of their reductions. */
  readonly folded: readonly Value[];
  demanded(value: Value): number;
}

export function loadTerm(table: Terms, { access, key, stride }: Place, time: number): LaneTerm {
  const range = capacity(8 * access.op.accessBytes, false);
  return table.leaf({ kind: "load", access, time, range }, `${key} ${time}`, stride === 0n);
}

/** Whether a load from any address up to this one is within the least size of its memory. */
export function isAlwaysReadable(access: Instruction, address: bigint): boolean {
  const { imm, op } = access;
  if (imm.kind !== "access" || imm.memory.shared) return false;
  return address + imm.offset + BigInt(op.accessBytes) <= imm.memory.min * imm.memory.pageSize;
}

export class IfConversion {
  readonly terms = new Map<Value, LaneTerm>();
  readonly results: LaneTerm[] = [];
  /** Lookups that some lanes skip, and that have no safe address to use there. */
  readonly unsafeLookups = new Set<LaneTerm>();
  readonly #blocks: readonly Block[];
  readonly #masks = new Map<Block, LaneTerm>();
  readonly #conditions = new Map<Edge, LaneTerm>();

  /** The terms are right in the lanes where `known` holds. */
  constructor(
    readonly source: Source,
    readonly known: LaneTerm,
  ) {
    const { body, inputs, table } = source;
    this.#blocks = body.get(reversePostorder);
    for (const [index, term] of inputs.entries())
      if (term !== undefined) this.terms.set(body.entry.params[index], term);
    for (const block of this.#blocks) {
      table.offset = block.offset;
      this.#masks.set(block, this.#maskOfBlock(block));
      for (const param of block === body.entry ? [] : block.params) this.terms.set(param, this.#choiceFor(param));
      for (const instruction of block.instructions()) {
        table.offset = instruction.offset;
        this.#convert(instruction);
      }
    }
  }

  /** The lanes that run an instruction. */
  maskOf({ block }: Instruction): LaneTerm {
    return this.#masks.get(block) as LaneTerm;
  }

  termOf(value: Value): LaneTerm {
    return this.terms.get(value) as LaneTerm;
  }

  #convert(instruction: Instruction): void {
    const { op, args, results, edges, imm } = instruction;
    const { table, folded, demanded } = this.source;
    if ([...args, ...results].some(({ type }) => typeof type !== "string" || type === "v128")) {
      throw refusal("no-vector-form", instruction);
    }
    const terms = args.map((arg) => this.termOf(arg));
    const test = (term: LaneTerm): LaneTerm => settle(isNonzero(wrap(term, 32, true)), this.known);
    if (op.name === "return") this.results.push(...terms);
    else if (op.name === "br") this.#conditions.set(edges[0], table.constant(-1n));
    else if (op.name === "br_if") this.#conditions.set(edges[0], test(terms[0])).set(edges[1], not(test(terms[0])));
    else if (imm.kind === "cases") this.#convertCases(edges, imm.cases, wrap(terms[0], 32, false));
    else if (op.category === "load") this.terms.set(results[0], this.#load(instruction, terms[0]));
    else if (op.category === "select") {
      this.terms.set(results[0], choose(test(terms[2]), terms[0], terms[1], this.#bitsWanted(results[0])));
    } else if (op.category !== "store" && op.name !== "unreachable") {
      if (results.length !== 1) throw refusal("no-vector-form", instruction);
      const identity = op.isFloat && op.commutative ? args.findIndex((arg) => folded.includes(arg)) : -1;
      const term = identity < 0 ? translate(table, instruction, terms, demanded(results[0])) : terms[1 - identity];
      this.terms.set(results[0], term);
    }
  }

  #bitsWanted(value: Value): number {
    return value.type === "f32" || value.type === "f64" ? bitsOf(value.type) : this.source.demanded(value);
  }

  #convertCases(edges: readonly Edge[], cases: readonly number[], index: LaneTerm): void {
    const fallback = edges[cases[cases.length - 1]];
    let isListed = index.table.constant(0n);
    for (const edge of edges) {
      if (edge === fallback) continue;
      const tests = cases.flatMap((taken, value) => (taken === edge.index ? [equal(index, BigInt(value))] : []));
      const mask = tests.reduce((all, test) => or(all, test), index.table.constant(0n));
      this.#conditions.set(edge, mask);
      isListed = or(isListed, mask);
    }
    this.#conditions.set(fallback, not(isListed));
  }

  #load(access: Instruction, address: LaneTerm): LaneTerm {
    const { table, order } = this.source;
    const [place, time, bits] = [order.places.get(access), order.timeOf(access), 8 * access.op.accessBytes];
    const term = place === undefined ? this.#lookup(access, address, time) : loadTerm(table, place, time);
    return wrap(term, bits, access.op.signedness !== "unsigned");
  }

  #lookup(access: Instruction, operand: LaneTerm, time: number): LaneTerm {
    const mask = this.maskOf(access);
    const given = wrap(operand, bitsOf(memoryOf(access).addressType), false);
    const isSkipped = mask.max === 0n && !isAlwaysReadable(access, given.max);
    const shape = { kind: "lookup", access, time, range: capacity(8 * access.op.accessBytes, false) } as const;
    const term = given.table.make(shape, [isSkipped ? select(mask, given, 0n) : given], `${access.id}`);
    if (isSkipped && !isAlwaysReadable(access, 0n)) this.unsafeLookups.add(term);
    return term;
  }

  #maskOfBlock(block: Block): LaneTerm {
    const { body, table } = this.source;
    const parent = body.get(dominators).parent(block);
    if (parent === undefined) return table.constant(-1n);
    if (body.get(postDominators).postDominates(block, parent)) return this.#masks.get(parent) as LaneTerm;
    const ways = block.incoming.flatMap((edge) => {
      const mask = this.#masks.get(edge.block);
      return mask === undefined ? [] : [and(mask, this.#conditions.get(edge) as LaneTerm)];
    });
    return settle(ways.reduce(or), this.known);
  }

  /** Works back from a block to its dominator, so that nested branches become nested choices. */
  #choiceFor(param: Value): LaneTerm {
    const { block } = param;
    const parent = this.source.body.get(dominators).parent(block) as Block;
    const between = this.#blocks.slice(this.#blocks.indexOf(parent), this.#blocks.indexOf(block));
    const values = new Map<Block, LaneTerm | undefined>();
    for (const from of between.reverse()) {
      let value: LaneTerm | undefined;
      for (const edge of from.outgoing.toReversed()) {
        const arm = edge.target === block ? this.termOf(edge.args[param.index]) : values.get(edge.target);
        if (arm === undefined) continue;
        const condition = this.#conditions.get(edge) as LaneTerm;
        value = value === undefined ? arm : choose(condition, arm, value, this.#bitsWanted(param));
      }
      values.set(from, value);
    }
    return values.get(parent) as LaneTerm;
  }
}
