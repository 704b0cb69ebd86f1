// Runs original code on symbols. Each value becomes a node, which keeps how it was written beside what it means.
import {
  type Block,
  dominators,
  type Edge,
  type Func,
  type Immediate,
  type Instruction,
  type MemoryAccess,
  noImmediate,
  type Operator,
  type Value,
  type ValueType,
} from "@reknit/ir-core";
import type { SearchBudget } from "../budget.js";
import { accessAt, type SymbolicAccess } from "../words/accesses.js";
import { oppositeOf } from "../words/comparisons.js";
import { loadedAtMost } from "../words/integers.js";
import { type PathCondition, Solver } from "../words/solver.js";
import type { Term } from "../words/term.js";
import { isInteger } from "../words/term.js";
import { Terms } from "../words/terms.js";
import { clearBitsOf } from "./alignment.js";
import { relateToCounter } from "./enclosing.js";
import {
  commonWitnesses,
  LOOK_BACK,
  type MemoryState,
  resolveLoad,
  unclamped,
  type Witnesses,
  witnessed,
} from "./memory.js";
import { isAvailable, Rank } from "./ranks.js";
import { conditionOf, isPure, type Link, type Segment, type Segmentation, segmentation } from "./segments.js";
import { isCyclic, type Shape } from "./shape.js";

/** How far values from before the code are taken apart, and how many instructions before it are searched. */
const OUTER_DEPTH = 12;
const OUTER_REACH = 1500;

export interface Node {
  readonly id: number;
  readonly term: Term;
  /** An `opaque` node comes from outside the copies. A `param` belongs to a join, and its args are what enters that. */
  readonly role: "opaque" | "pure" | "load" | "result" | "param";
  readonly op: Operator | undefined;
  readonly imm: Immediate;
  readonly args: Node[];
  /** The longest way down, by which chains are found. How an address was computed does not count. */
  readonly height: number;
  /** The id of the latest copy that it depends on, or -1. */
  readonly latest: number;
  readonly value: Value | undefined;
  /** Where a load, a result or a param belongs. */
  readonly place: Place | undefined;
  readonly access: SymbolicAccess | undefined;
}

/** A position in a copy. */
export interface Place {
  readonly copy: { readonly id: number };
  readonly position: number;
}

export const BETWEEN: Place = { copy: { id: 0 }, position: 0 };

/** What holds at a point of a path. */
export interface State {
  readonly memory: MemoryState;
  readonly witnesses: Witnesses | undefined;
}

/** One segment, run. */
export interface Step {
  readonly segment: Segment;
  readonly before: State;
  readonly params: readonly Node[];
  readonly loads: readonly Node[];
  /** The anchor's operands. A `br_if` has the condition for its first link. */
  readonly args: readonly Node[];
  readonly results: readonly Node[];
  /** For each link, what it passes to its join. */
  readonly links: readonly (readonly Node[])[];
  readonly after: State;
}

/** One copy, run. */
export interface Copy {
  readonly id: number;
  readonly steps: readonly Step[];
  readonly end: Segment;
  /** What the copy passes to its end, if that is a join. */
  readonly endParams: readonly Node[];
  readonly after: State;
}

/** What all paths through one piece of code share. */
export class Machine {
  readonly terms: Terms;
  readonly solver: Solver;
  readonly code: Segmentation;
  readonly #outer = new Map<Value, Node>();
  #outerAccesses: SymbolicAccess[] | undefined;
  #count = 1;

  constructor(
    readonly fn: Func,
    /** Execution begins just before this. */
    readonly start: Instruction,
    readonly budget: SearchBudget,
    /** What comes before this is sure to stay. Loads from here to `start` may move into the loop. */
    private readonly firstMovable: Instruction = start,
  ) {
    this.terms = new Terms(budget, fn.module.assumptions.fastMath);
    this.solver = new Solver(this.terms);
    this.code = fn.get(segmentation);
  }

  nextId(): number {
    return this.#count++;
  }

  node(term: Term, role: Node["role"], fields: Partial<Node> = {}): Node {
    const { op, imm = noImmediate, args = [], value, place, access } = fields;
    let [height, latest] = [fields.height ?? 0, place?.copy.id ?? -1];
    for (const arg of args) {
      height = Math.max(height, role === "load" && arg.latest < 0 ? 1 : arg.height + 1);
      latest = Math.max(latest, arg.latest);
    }
    return { id: this.#count++, term, role, op, imm, args, height, latest, value, place, access };
  }

  pure(op: Operator, imm: Immediate, args: Node[], type: ValueType, value?: Value): Node {
    const operands = args.map(({ term }) => term);
    return this.node(this.terms.apply(op, imm, operands, type), "pure", { op, imm, args, value });
  }

  /** A value that is defined before execution begins. */
  outer(value: Value, depth = OUTER_DEPTH): Node {
    let node = this.#outer.get(value);
    if (node !== undefined) return node;
    const { instruction, type } = value;
    let term: Term | undefined;
    if (instruction !== undefined && isPure(instruction) && (depth > 0 || instruction.args.length === 0)) {
      const args = instruction.args.map((arg) => this.outer(arg, depth - 1).term);
      term = this.terms.apply(instruction.op, instruction.imm, args, type);
    } else if (depth > 0)
      term = relateToCounter(this.fn, this.terms, value, (other) => this.outer(other, depth - 1).term);
    if (term === undefined || !isAvailable(term)) {
      term = hold(this.terms.leaf(type, Rank.outer, undefined, loadedAtMost(instruction?.op)), value);
      if (instruction === undefined && isInteger(type)) Object.assign(term, { zeros: clearBitsOf(value) });
    }
    node = this.node(hold(term, value), "opaque", { value });
    this.#outer.set(value, node);
    return node;
  }

  /** The accesses that every path makes shortly before execution begins. A memory never shrinks. */
  outerAccesses(): readonly SymbolicAccess[] {
    if (this.#outerAccesses !== undefined) return this.#outerAccesses;
    const accesses: SymbolicAccess[] = [];
    const tree = this.fn.get(dominators);
    const back = (at: Instruction): Instruction | undefined => at.previous ?? tree.parent(at.block)?.last;
    let left = OUTER_REACH;
    for (
      let at = back(this.firstMovable);
      at !== undefined && left-- > 0 && accesses.length < LOOK_BACK;
      at = back(at)
    ) {
      if (at.imm.kind !== "access") continue;
      const { term } = this.outer(at.args[0]);
      accesses.push(accessAt(this.terms, at.op, at.imm, term));
    }
    this.#outerAccesses = accesses;
    return accesses;
  }
}

function hold(term: Term, value: Value): Term {
  if (isAvailable(term)) Object.assign(term, { value: term.value ?? value, depth: 0 });
  return term;
}

/** One path. */
export class Execution {
  /** The values that the path has defined. */
  values = new Map<Value, Node>();
  /** The instructions that it has run. */
  instructions: Instruction[] = [];
  state: State;
  conditions: PathCondition | undefined;
  /** Addresses seen since the path's last test, which may be spelled differently and still be equal. */
  #addresses: Term[] = [];

  constructor(readonly machine: Machine) {
    this.state = { memory: { id: machine.nextId() }, witnesses: undefined };
  }

  fork(): Execution {
    this.machine.budget.spend(this.instructions.length >> 3);
    const { state, conditions } = this;
    const copies = { values: new Map(this.values), instructions: this.instructions.slice() };
    return Object.assign(new Execution(this.machine), { state, conditions }, copies);
  }

  get(value: Value): Node {
    return this.values.get(value) ?? this.machine.outer(value);
  }

  equal(a: Term, b: Term): boolean {
    return this.machine.solver.equal(a, b, this.conditions);
  }

  access(op: Operator, written: MemoryAccess, operand: Term): SymbolicAccess {
    const { terms, fn } = this.machine;
    // A capped base is aligned, so a misaligned atomic access would trap in another way.
    const [imm, address] = op.atomic ? [written, operand] : unclamped(fn.module, terms, written, operand);
    let sum = terms.plus(address, imm.offset);
    if (this.conditions !== undefined && !this.#addresses.includes(sum)) {
      const isSame = (known: Term): boolean => terms.stem(known) !== terms.stem(sum) && this.equal(known, sum);
      const known = this.#addresses.slice(-LOOK_BACK).find(isSame);
      if (known === undefined) this.#addresses.push(sum);
      else sum = known;
    }
    return accessAt(terms, op, imm, address, sum);
  }

  /** What a load gives if it succeeds. `rest` is the vector whose lane it replaces. */
  loaded(
    access: SymbolicAccess,
    rest: readonly Term[],
    type: ValueType,
    memory: MemoryState,
    rank: number = Rank.inner,
  ): Term {
    const { terms } = this.machine;
    const source = resolveLoad(terms, access, memory);
    if ("kind" in source) return source;
    const { op, imm, stem, start } = access;
    const key = `load ${op.id} ${imm.memory.index} ${imm.lane} ${stem.id} ${start} ${source.id} ${rest[0]?.id}`;
    return terms.leaf(type, rank, key, loadedAtMost(op));
  }

  /** What a join gives: two values that are equal on every way in are equal after it. */
  merged(copy: number, position: number, incoming: readonly Term[], type: ValueType): Term {
    if (incoming.every((term) => term === incoming[0])) return incoming[0];
    const key = `join ${copy} ${position} ${incoming.map(({ id }) => id).join()}`;
    return this.machine.terms.leaf(type, Rank.inner, key);
  }

  /** Runs pure operations and loads, and returns the loads. At `Rank.entry` they stay in front of the loop to be. */
  run(body: readonly Instruction[], place: Place, rank: number = Rank.inner): Node[] {
    const loads: Node[] = [];
    this.machine.budget.spend(1 + body.length);
    for (const instruction of body) {
      const { op, imm, results } = instruction;
      const [value] = results;
      const args = instruction.args.map((arg) => this.get(arg));
      let node: Node;
      if (imm.kind === "access") {
        const [address, ...rest] = args.map(({ term }) => term);
        const access = this.access(op, imm, address);
        const term = this.loaded(access, rest, value.type, this.state.memory, rank);
        node = this.machine.node(term, "load", { op, imm, args, value, place, access });
        loads.push(node);
      } else node = this.machine.pure(op, imm, args, value.type, value);
      this.values.set(value, node);
      if (rank === Rank.entry) hold(node.term, value);
      else this.instructions.push(instruction);
    }
    return loads;
  }

  /** Runs a segment and the way along each of its links. */
  step(segment: Segment, place: Place, rank: number = Rank.inner, body = segment.body): Step {
    const { machine, state: before } = this;
    const { anchor, join } = segment;
    const params = join?.params.map((param) => this.get(param)) ?? [];
    const loads = this.run(body, place, rank);
    const args = anchor.op.name === "br_if" ? [this.condition(anchor)] : anchor.args.map((arg) => this.get(arg));
    const results = anchor.results.map((value) => {
      const node = machine.node(machine.terms.leaf(value.type, Rank.inner), "result", { op: anchor.op, value, place });
      this.values.set(value, node);
      return node;
    });
    this.instructions.push(anchor);
    this.state = this.#after(anchor, args, loads);
    const links = machine.code.linksOf(segment).map((link) => this.#follow(link));
    return { segment, before, params, loads, args, results, links, after: this.state };
  }

  /** The condition under which a `br_if` takes its first link. */
  condition(branch: Instruction): Node {
    const { value } = conditionOf(branch);
    const node = this.get(value);
    const { instruction } = value;
    const opposite = oppositeOf(instruction?.op);
    if (instruction === undefined || opposite === undefined) return node;
    const args = instruction.args.map((arg) => this.get(arg));
    return this.machine.pure(opposite, noImmediate, args, "i32");
  }

  /** Gives a join's parameters their values. */
  enter(join: Block | undefined, args: readonly Node[]): void {
    for (const param of join?.params ?? []) this.values.set(param, args[param.index]);
  }

  /** Runs the segments that `matchShape` found. The parameters of the first are set already, and those of the end not. */
  copy(shape: Shape, segments: readonly Segment[], rank: number = Rank.inner): Copy {
    const steps: Step[] = [];
    const copy = { id: this.machine.nextId(), steps, end: segments[shape.segments.length], endParams: [] as Node[] };
    for (const position of shape.segments.keys()) {
      const segment = segments[position];
      if (position > 0) this.enter(segment.join, this.#arrive(shape, copy, segment, position));
      steps.push(this.step(segment, { copy, position }, position === 0 ? rank : Rank.inner));
    }
    for (const [position, { params }] of steps.entries()) {
      if (!isCyclic(shape, position)) continue;
      const incoming = shape.sources[position].map((source) => steps[source.position].links[source.link]);
      for (const [index, param] of params.entries()) param.args.push(...incoming.map((args) => args[index]));
    }
    copy.endParams = this.#arrive(shape, copy, copy.end, steps.length);
    return Object.assign(copy, { after: this.state });
  }

  #arrive(shape: Shape, copy: Pick<Copy, "id" | "steps">, { join }: Segment, position: number): Node[] {
    const { machine } = this;
    const sources = shape.sources[position].filter((source) => source.position < position);
    const states = sources.map((source) => copy.steps[source.position].after);
    const isLoop = isCyclic(shape, position);
    const isSame = !isLoop && states.every(({ memory }) => memory === states[0].memory);
    const witnesses = states.map((state) => state.witnesses).reduce(commonWitnesses);
    this.state = { memory: isSame ? states[0].memory : { id: machine.nextId() }, witnesses };
    const place = { copy, position };
    return (join?.params ?? []).map((value) => {
      if (isLoop) return machine.node(machine.terms.leaf(value.type, Rank.inner), "param", { value, place });
      const args = sources.map((source) => copy.steps[source.position].links[source.link][value.index]);
      const incoming = args.map(({ term }) => term);
      const term = this.merged(copy.id, position, incoming, value.type);
      return term === incoming[0] ? args[0] : machine.node(term, "param", { args, value, place });
    });
  }

  #after({ op, imm }: Instruction, args: readonly Node[], loads: readonly Node[]): State {
    let { memory, witnesses } = this.state;
    for (const { access } of loads) witnesses = witnessed(witnesses, access as SymbolicAccess);
    const access = imm.kind === "access" ? this.access(op, imm, args[0].term) : undefined;
    if (access !== undefined) witnesses = witnessed(witnesses, access);
    if (access !== undefined && !op.atomic && op.writes.length > 0) {
      memory = { id: this.machine.nextId(), store: { access, value: args[1].term, previous: memory } };
    } else if (op.calls || op.atomic || op.writes.some((kind) => kind.startsWith("memory"))) {
      memory = { id: this.machine.nextId() };
    }
    return { memory, witnesses };
  }

  #follow({ through, arrival }: Link): Node[] {
    const passed = (edge: Edge): Node[] => edge.args.map((arg) => this.get(arg));
    for (const item of through) {
      if (item.kind === "edge") this.enter(item.target, passed(item));
      else if (item.isTerminator) this.instructions.push(item);
      else this.run([item], BETWEEN);
    }
    return arrival === undefined ? [] : passed(arrival);
  }
}
