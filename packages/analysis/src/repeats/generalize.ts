// Proposes a template. The nodes that answer to each other in the copies form a column, and a column becomes one
// expression: an invariant, an induction, an operator on further columns, a value carried from the copy before, or a
// table. Nothing here needs to be right, for the result is checked by replaying it.
import { constantOf, type MemoryAccess, noImmediate, operators, type ValueType } from "@reknit/ir-core";
import { mirrorOf } from "../words/comparisons.js";
import { smallestOf } from "../words/integers.js";
import { constantIn, integerOperator, isInteger, offsetIn, type Term } from "../words/term.js";
import { slopeOf, type Terms } from "../words/terms.js";
import type { Copy, Machine, Node } from "./execution.js";
import { ExpressionPool, valueAt } from "./expressions.js";
import { alignWith, fingerprint, isSameOperation, likeness, summandsOf } from "./likeness.js";
import { clamped } from "./memory.js";
import { isAvailable, Rank } from "./ranks.js";
import { dominatesIn, isCyclic, type Shape } from "./shape.js";
import { invariant, lookUp, pureExpression } from "./tables.js";
import type { Carried, Expression, Param } from "./template.js";

const MAX_DEPTH = 64;

/** A node for each copy. A hole is a copy that has none, or says nothing useful. */
export type Column = readonly (Node | undefined)[];

/** A header parameter that is no induction variable. */
export interface Recurrence {
  readonly node: Node;
  readonly init: Term;
  readonly latch: Node;
}

export interface Subject {
  readonly machine: Machine;
  readonly shape: Shape;
  readonly copies: readonly Pick<Copy, "id" | "steps">[];
  /** If the copies are the body of a loop: its iteration, as an i64. */
  readonly loop?: { readonly iteration: Term; readonly recurrences: readonly Recurrence[] };
  readonly allowsTables?: boolean;
  /** Whether accesses that not every copy makes go through a `clamped` base. */
  readonly clampsBases?: boolean;
}

interface Entry {
  readonly column: Column;
  expression: Expression | undefined;
  isOpen: boolean;
}

const present = (column: Column): Node[] => column.filter((node) => node !== undefined);
const shifted = (column: Column, last?: Node): Column => [...column.slice(1), last];

export class Generalizer {
  usesTables = false;
  usesClamps = false;
  /** The columns of carried values whose `next` is still to be found. */
  readonly waiting = new Map<Carried, Column>();
  /** The parameters of inner loops whose arguments are still to be found, and what each copy passes. */
  readonly unfed = new Map<Param, readonly (readonly Node[] | undefined)[]>();
  readonly #entries = new Map<Term, Entry[]>();
  readonly #pool = new ExpressionPool();
  readonly #terms: Terms;
  #depth = 0;

  constructor(readonly subject: Subject) {
    this.#terms = subject.machine.terms;
  }

  /** The expression that has this node in this copy, if there is one yet. */
  knownFor(node: Node, copy: number): Expression | undefined {
    return this.#entries.get(node.term)?.find((entry) => entry.expression && entry.column[copy]?.term === node.term)
      ?.expression;
  }

  column(column: Column): Expression | undefined {
    const nodes = present(column);
    if (nodes.length === 0 || this.#depth > MAX_DEPTH) return undefined;
    const [{ term }] = nodes;
    if (nodes.some((node) => node.term.type !== term.type)) return undefined;
    this.subject.machine.budget.spend(1 + (column.length >> 2));
    const known = this.#find(column);
    if (known !== undefined) return known.expression;
    const entry: Entry = { column, expression: undefined, isOpen: true };
    for (const { term } of nodes) {
      const entries = this.#entries.get(term);
      if (entries === undefined) this.#entries.set(term, [entry]);
      else if (entries.at(-1) !== entry) entries.push(entry);
    }
    this.#depth++;
    const expression = this.#explain(entry, nodes);
    entry.expression = expression && this.#pool.shared(expression);
    entry.isOpen = false;
    this.#depth--;
    return entry.expression;
  }

  /** An address and an offset that serve all the accesses: what the offsets differ in moves into the address. */
  access(
    given: Column,
    immediates: readonly (MemoryAccess | undefined)[],
    position: number,
  ): [Expression, MemoryAccess] | undefined {
    const all = immediates.filter((imm) => imm !== undefined);
    const offset = smallestOf(all.map((imm) => imm.offset));
    const { machine, shape, clampsBases } = this.subject;
    const [{ term }] = present(given);
    const isClamped =
      clampsBases &&
      term.type === "i32" &&
      isAvailable(term) &&
      !dominatesIn(shape, position, shape.segments.length) &&
      all.some((imm) => imm.offset !== offset) &&
      present(given).every((node) => node.term === term);
    const base = isClamped ? machine.node(clamped(this.#terms, term), "opaque") : undefined;
    if (isClamped) this.usesClamps = true;
    const addresses = given.map((node) => node && (base ?? node));
    const address = this.column(
      addresses.map((node, copy) => {
        const extra = (immediates[copy]?.offset ?? offset) - offset;
        if (node === undefined || extra === 0n) return node;
        const { type } = node.term;
        return machine.pure(integerOperator(type, "add"), noImmediate, [node, this.#constant(type, extra)], type);
      }),
    );
    return address && [address, { ...all[0], offset, align: Math.min(...all.map(({ align }) => align)) }];
  }

  /** Undefined if any of the columns fails. */
  columns(rows: readonly (readonly Node[] | undefined)[], from = 0): Expression[] | undefined {
    const expressions: Expression[] = [];
    for (let index = from; index < (rows.find((row) => row !== undefined)?.length ?? 0); index++) {
      const expression = this.column(rows.map((row) => row?.[index]));
      if (expression === undefined) return undefined;
      expressions.push(expression);
    }
    return expressions;
  }

  #find(column: Column): Entry | undefined {
    const first = column.findIndex((node) => node !== undefined);
    const entries = this.#entries.get(column[first]?.term as Term) ?? [];
    this.subject.machine.budget.spend(entries.length >> 3);
    return entries.find(
      (entry) =>
        entry.column[first] !== undefined &&
        column.every((node, copy) => {
          const other = entry.column[copy];
          // What failed for more copies may work for fewer.
          if (node === undefined) return other === undefined || entry.isOpen || entry.expression !== undefined;
          // What was made with a hole in the last copy will very likely do for that copy too.
          return other === undefined ? copy === column.length - 1 && copy > 1 : other.term === node.term;
        }),
    );
  }

  #explain(entry: Entry, nodes: readonly Node[]): Expression | undefined {
    const { column } = entry;
    const [{ term }] = nodes;
    if (isAvailable(term) && nodes.every((node) => node.term === term)) return invariant(term);
    const induction = isInteger(term.type) ? this.#induction(column) : undefined;
    if (induction !== undefined) return induction;
    const isOuter = nodes.every((node) => node.term.rank === Rank.outer);
    const isPassedOn = column.length > 1 && column[1] !== undefined && (this.#find(shifted(column)) ?? entry) !== entry;
    const carried = isPassedOn && !nodes.every((node) => constantIn(node.term) !== undefined) && this.#carried(column);
    if (carried) return carried;
    const mirror = mirrorOf(nodes[0].op);
    const facing = column.map((node) =>
      mirror !== undefined && node?.op === mirror ? { ...node, op: nodes[0].op, args: node.args.toReversed() } : node,
    );
    const alike = present(facing).every((node) => isSameOperation(node, nodes[0]))
      ? this.#operation(facing)
      : undefined;
    if (alike !== undefined) return alike;
    const counted = nodes.every((node) => node.latest < 0) ? this.#fromSomeCopies(column, nodes) : undefined;
    if (counted !== undefined || isOuter) return counted ?? this.#table(column);
    return this.#addends(column) ?? this.#carried(column) ?? this.#polynomial(column) ?? this.#majority(column, nodes);
  }

  #induction(column: Column): Expression | undefined {
    const terms = this.#terms;
    const [first, second] = [...column.keys()].filter((copy) => column[copy] !== undefined);
    const { term } = column[first] as Node;
    const { loop } = this.subject;
    let start = term;
    let step: Term | undefined;
    if (loop !== undefined) {
      const { rest, slope } = slopeOf(terms, term, loop.iteration);
      [start, step] = [rest, terms.dividedBy(slope, BigInt(column.length))];
    } else if (second !== undefined && column.every((node) => node === undefined || isAvailable(node.term))) {
      step = terms.dividedBy(terms.subtract((column[second] as Node).term, term), BigInt(second - first));
    }
    if (step?.rank !== Rank.outer || !isAvailable(start) || constantIn(step) === 0n) return undefined;
    const expected = (copy: number): Term => terms.add(term, step, BigInt(copy - first));
    if (loop === undefined && column.some((node, copy) => node && node.term !== expected(copy))) return undefined;
    return { kind: "induction", type: term.type, base: terms.add(start, step, BigInt(-first)), step };
  }

  #table(column: Column): Expression | undefined {
    if (!this.subject.allowsTables) return undefined;
    let [last] = present(column);
    const entries = column.map((node) => {
      last = node ?? last;
      return last.term;
    });
    this.usesTables = true;
    return lookUp(this.#terms, entries);
  }

  #carried(column: Column): Expression | undefined {
    const [first] = column;
    if (first === undefined) return undefined;
    const { loop } = this.subject;
    const recurrence = loop?.recurrences.find(({ node }) => node.term === first.term);
    const init = loop === undefined ? first.term : recurrence?.init;
    if (init === undefined || !isAvailable(init)) return undefined;
    const carried: Carried = { kind: "carried", type: first.value?.type ?? init.type, init };
    this.waiting.set(carried, shifted(column, recurrence?.latch));
    return carried;
  }

  /** The position that a node has if it is taken to be part of this copy. */
  #positionOf({ place, role }: Node, copy: number): number | undefined {
    const { shape, copies, loop } = this.subject;
    if (place?.copy === copies[copy]) return place.position;
    if (role !== "load" || (loop === undefined && shape.segments.length > 0)) return undefined;
    // A load after a copy's last anchor stands in the segment that begins the next.
    const isNext = place?.position === 0 && (place.copy === copies[copy + 1] || place.copy.id === 0);
    return isNext ? shape.segments.length : undefined;
  }

  #operation(column: Column, isLenient = false): Expression | undefined {
    const [{ role, op, imm, term, value }] = present(column);
    const type = value?.type ?? term.type;
    if (role === "opaque") return undefined;
    if (role === "pure" && op !== undefined) {
      let model: readonly Node[] | undefined;
      const rows = column.map((node) => {
        if (node === undefined) return undefined;
        model = op.commutative && model !== undefined ? alignWith(model, node.args, likeness) : node.args;
        return model;
      });
      const args = this.columns(rows);
      return args && { kind: "pure", type, op, imm, args };
    }
    const positions = column.flatMap((node, copy) => (node === undefined ? [] : [this.#positionOf(node, copy)]));
    const [position] = positions;
    if (position === undefined || (!isLenient && positions.some((other) => other !== position))) return undefined;
    if (role === "result") return { kind: "result", type, position, index: value?.index ?? 0 };
    const rows = column.map((node) => node?.args);
    if (role === "load" && op !== undefined) {
      const addresses = rows.map((row) => row?.[0]);
      const access = this.access(
        addresses,
        column.map((node) => node?.imm as MemoryAccess | undefined),
        position,
      );
      const rest = access && this.columns(rows, 1);
      return access && rest && { kind: "load", type, op, imm: access[1], args: [access[0], ...rest], position };
    }
    const param: Param = { kind: "param", type, position, args: [], hints: column.map((node) => node?.value?.index) };
    // The back edge of an inner loop leads to columns that are still being explained.
    if (isCyclic(this.subject.shape, position)) {
      this.unfed.set(param, rows);
      return param;
    }
    const args = this.columns(rows);
    for (const arg of args ?? []) param.args.push(arg);
    return args && param;
  }

  /** `x`, `x + 4`, `x | 8`: the constants are a column of their own. */
  #addends(column: Column): Expression | undefined {
    const { type } = present(column)[0].term;
    if (!isInteger(type)) return undefined;
    const cores = column.map((node) => node && this.#withoutAddend(node));
    if (cores.every((core, copy) => core === column[copy])) return undefined;
    const addends = cores.map((core, copy) => {
      return core && this.#constant(type, offsetIn((column[copy] as Node).term) - offsetIn(core.term));
    });
    const core = this.column(cores);
    const addend = core && this.column(addends);
    if (addend?.kind === "invariant" && constantIn(addend.term) === 0n) return core;
    return core && addend && pureExpression(`${type}.add`, type, core, addend);
  }

  #withoutAddend(node: Node): Node {
    const isInner = (outer: Node, arg: Node): boolean => this.#terms.stem(arg.term) === this.#terms.stem(outer.term);
    for (let core = node; ; ) {
      const inner =
        core.role === "pure"
          ? core.args.find((arg) => arg.term.type === core.term.type && isInner(core, arg))
          : undefined;
      if (inner === undefined) return core;
      core = inner;
    }
  }

  /** Sums that are spelled differently: the summands that come from the copies are paired, and the rest is a column. */
  #polynomial(column: Column): Expression | undefined {
    const { type } = present(column)[0].term;
    if (!isInteger(type) || !column.some((node) => node?.term.kind === "sum")) return undefined;
    let model: { node: Node; scale: bigint }[] | undefined;
    const rows: ({ node: Node; scale: bigint }[] | undefined)[] = [];
    const rests: (Node | undefined)[] = [];
    for (const node of column) {
      const summands = node && summandsOf(node);
      if (summands !== undefined && (summands.length === 0 || summands.length !== (model ?? summands).length))
        return undefined;
      if (summands !== undefined) {
        const score = (a: (typeof summands)[0], b: (typeof summands)[0]): number =>
          likeness(a.node, b.node) + Number(a.scale === b.scale) + Number(fingerprint(a.node) === fingerprint(b.node));
        model = model === undefined ? summands : alignWith(model, summands, score);
      }
      rows.push(summands && model);
      const rest = summands?.reduce(
        (left, part) => this.#terms.add(left, part.node.term, -part.scale),
        (node as Node).term,
      );
      rests.push(rest && this.subject.machine.node(rest, "opaque"));
    }
    let total = this.column(rests);
    for (const index of (model ?? []).keys()) {
      const summand = total && this.column(rows.map((row) => row?.[index].node));
      const scale = summand && this.column(rows.map((row) => row && this.#constant(type, row[index].scale)));
      if (total === undefined || summand === undefined || scale === undefined) return undefined;
      const is = (expression: Expression, value: bigint): boolean =>
        expression.kind === "invariant" && constantIn(expression.term) === value;
      const scaled = is(scale, 1n) || is(scale, -1n) ? summand : pureExpression(`${type}.mul`, type, summand, scale);
      total =
        is(total, 0n) && !is(scale, -1n)
          ? scaled
          : pureExpression(`${type}.${is(scale, -1n) ? "sub" : "add"}`, type, total, scaled);
    }
    return total;
  }

  /** A function of the iteration that the compiler spelled differently in some copies: any spelling that suits all. */
  #fromSomeCopies(column: Column, nodes: readonly Node[]): Expression | undefined {
    const { loop, machine } = this.subject;
    const terms = this.#terms;
    const first = loop === undefined ? terms.constant("i64", 0n) : terms.scale(loop.iteration, BigInt(column.length));
    const suits = (expression: Expression): boolean =>
      column.every((node, copy) => {
        const term = node && valueAt(terms, expression, terms.plus(first, BigInt(copy)));
        return node === undefined || (term !== undefined && machine.solver.equal(term, node.term, undefined));
      });
    // In a loop, one copy shows the steps. In a row it takes most of them.
    const models = new Set(
      loop === undefined ? [nodes[nodes.length >> 1], nodes[1]] : [nodes[0], nodes.at(-1), nodes[1]],
    );
    for (const model of models) {
      if (model?.role !== "pure" || model.args.length === 0) continue;
      const isKept = (node: Node): boolean => (loop === undefined ? isSameOperation(node, model) : node === model);
      const kept = column.map((node) => (node && isKept(node) ? node : undefined));
      const count = present(kept).length;
      if (count === nodes.length || (loop === undefined && count < Math.max(2, nodes.length * 0.75))) continue;
      const expression = this.#operation(kept);
      if (expression !== undefined && suits(expression)) return expression;
    }
    return undefined;
  }

  /** Leaves out the copies that a compiler simplified: the first of a run, or the later ones of a loop. */
  #majority(column: Column, nodes: readonly Node[]): Expression | undefined {
    const isLoop = this.subject.loop !== undefined;
    const model = isLoop ? nodes[0] : nodes[nodes.length - 1];
    const kept = column.map((node) => (node !== undefined && isSameOperation(node, model) ? node : undefined));
    const count = present(kept).length;
    if (count === nodes.length ? model.role !== "load" : !isLoop && (count < 2 || count < nodes.length - 1))
      return undefined;
    return this.#operation(kept, true);
  }

  #constant(type: ValueType, value: bigint): Node {
    const kind = type === "i64" ? "i64" : "i32";
    return this.subject.machine.pure(operators[`${kind}.const`], constantOf(kind, value), [], kind);
  }
}
