// What later code uses of the original's values, said in terms of the loop's last iteration.
import { type Block, dominators, type Instruction, type Use, type Value } from "@reknit/ir-core";
import type { Term } from "../words/term.js";
import { isInteger } from "../words/term.js";
import { slopeOf } from "../words/terms.js";
import type { Execution, Machine, Node } from "./execution.js";
import { isAvailable, Rank } from "./ranks.js";
import type { Replay } from "./replay.js";
import { isPure } from "./segments.js";
import { invariant, pureExpression } from "./tables.js";
import { type Expression, type Output, type Outputs, reaches } from "./template.js";

const MAX_DEPTH = 48;

/** A path through the original code, at its end. */
export interface Ending {
  readonly execution: Execution;
  /** What it passes to the continuation. */
  readonly passed: readonly Node[];
  /** Absent if it makes no iteration. */
  readonly replay: Replay | undefined;
  /** If it has loops that may all make no iteration: the template in that case. */
  readonly emptyReplay?: Replay;
  /** The iteration of its last loop, and which that is when the loop is left. */
  readonly lastLoop?: { readonly iteration: Term; readonly rounds: Term };
}

export interface Region {
  readonly machine: Machine;
  readonly instructions: ReadonlySet<Instruction>;
  readonly values: readonly Value[];
  readonly endings: readonly Ending[];
  /** Paths that never get to the end. They may still take a side exit. */
  readonly unfinished?: readonly Execution[];
  /** If there are side exits: the block, if any, that only the end leads to. */
  readonly sideExits: { readonly after: Block | undefined } | undefined;
  /** A last resort, which may add to the template. */
  readonly extend?: (node: Node) => Expression | undefined;
}

/** Undefined if the loop does not have some value that is needed. The result is a guess until `confirm` is called. */
export function findOutputs(region: Region): (Outputs & { confirm(endings: readonly Ending[]): boolean }) | undefined {
  const { machine, endings } = region;
  const readers = endings.map((ending) => new Reader(region, ending));
  const unfinished = (region.sideExits && region.unfinished) ?? [];
  const leavers = unfinished.map((execution) => new Reader(region, { execution, passed: [], replay: undefined }));
  const claims: { output: Output; nodes: Node[] }[] = [];
  const outputFor = (nodes: Node[]): Output | undefined => {
    for (const [index, reader] of readers.entries()) {
      const expression = reader.express(nodes[index]);
      const output = expression && withSkipped(expression, nodes, endings);
      if (output === undefined || (region.extend === undefined && !holds(output, nodes, endings))) continue;
      claims.push({ output, nodes });
      return output;
    }
    return undefined;
  };

  const passed = endings[0].passed.map((_, index) => outputFor(endings.map((ending) => ending.passed[index])));
  if (passed.includes(undefined)) return undefined;
  const [replaced, hoisted] = [new Map<Value, Output>(), new Map<Value, Term>()];
  const absorbed = new Set<Instruction>();
  const pending = new Set(region.values);
  for (const value of pending) {
    const uses = value
      .uses()
      .filter((use) => !region.instructions.has(instructionOf(use)) && !absorbed.has(instructionOf(use)));
    machine.budget.spend(1 + (value.useCount >> 2));
    if (uses.length === 0) continue;
    const nodes = readers.map((reader) => reader.nodeFor(value));
    const onAllPaths = [...nodes, ...leavers.map((reader) => reader.nodeFor(value))];
    if (isAvailable(nodes[0].term) && onAllPaths.every(({ term }) => term === nodes[0].term)) {
      hoisted.set(value, nodes[0].term);
      continue;
    }
    if (!uses.every((use) => isAfterEnd(region, use))) return undefined;
    const output = outputFor(nodes);
    if (output !== undefined) replaced.set(value, output);
    else if (!uses.every(({ user }) => user.kind === "instruction" && isPure(user))) return undefined;
    for (const user of output === undefined ? uses.map(instructionOf) : []) {
      absorbed.add(user);
      pending.add(user.results[0]);
    }
  }
  const confirm = (final: readonly Ending[]): boolean =>
    claims.every(({ output, nodes }) => holds(output, nodes, final));
  return { passed: passed as Output[], replaced, hoisted, absorbed: [...absorbed], confirm };
}

const instructionOf = ({ user }: Use): Instruction => (user.kind === "edge" ? user.instruction : user);

function isAfterEnd({ machine, sideExits }: Region, { user }: Use): boolean {
  if (sideExits === undefined) return true;
  return sideExits.after !== undefined && machine.fn.get(dominators).dominates(sideExits.after, user.block);
}

function skippedValue(expression: Expression, node: Node, { replay, emptyReplay }: Ending): Term | undefined {
  return replay === undefined ? node.term : emptyReplay?.finalValueOf(expression);
}

const mayBeEmpty = ({ replay, emptyReplay }: Ending): boolean => replay === undefined || emptyReplay !== undefined;

function withSkipped(expression: Expression, nodes: readonly Node[], endings: readonly Ending[]): Output {
  const empty = endings.findIndex(mayBeEmpty);
  const whenSkipped = empty < 0 ? undefined : skippedValue(expression, nodes[empty], endings[empty]);
  return { type: nodes[0].value?.type ?? expression.type, expression, whenSkipped };
}

function holds({ expression, whenSkipped }: Output, nodes: readonly Node[], endings: readonly Ending[]): boolean {
  return endings.every((ending, index) => {
    const { execution, replay } = ending;
    const is = (a: Term | undefined, b: Term | undefined): boolean =>
      a !== undefined && b !== undefined && execution.equal(a, b);
    if (replay !== undefined && !is(replay.finalValueOf(expression), nodes[index].term)) return false;
    if (!mayBeEmpty(ending)) return true;
    return is(whenSkipped, skippedValue(expression, nodes[index], ending)) && isAvailable(whenSkipped as Term);
  });
}

/** Reads the values at the end of one path. */
class Reader {
  readonly #known = new Map<Term, Expression>();
  readonly #expressed = new Map<Node, Expression | undefined>();
  readonly #late = new Map<Value, Node>();

  constructor(
    private readonly region: Region,
    private readonly ending: Ending,
  ) {
    if (ending.replay === undefined) return;
    const { template, values } = ending.replay;
    for (const [expression, term] of values) {
      const point = template.points.get(expression);
      const isAtEnd = point !== undefined && reaches(template.shape, point, 2 * template.shape.segments.length);
      if (isAtEnd && !this.#known.has(term)) this.#known.set(term, expression);
    }
  }

  /** Works for a value after the code too, which is opaque unless it is pure. */
  nodeFor(value: Value, depth = MAX_DEPTH): Node {
    const { machine } = this.region;
    let node = this.ending.execution.values.get(value) ?? this.#late.get(value);
    if (node !== undefined) return node;
    if (machine.code.isDefinedBefore(value, machine.start)) return machine.outer(value);
    const { instruction, type } = value;
    if (instruction !== undefined && isPure(instruction) && depth > 0) {
      const args = instruction.args.map((arg) => this.nodeFor(arg, depth - 1));
      node = machine.pure(instruction.op, instruction.imm, args, type, value);
    } else node = machine.node(machine.terms.leaf(type, Rank.inner), "opaque");
    this.#late.set(value, node);
    return node;
  }

  express(node: Node, depth = MAX_DEPTH): Expression | undefined {
    if (this.#expressed.has(node) || depth === 0) return this.#expressed.get(node);
    const { term, role, op, imm } = node;
    const { extend } = this.region;
    let expression = isAvailable(term) && extend !== undefined ? invariant(term) : this.#known.get(term);
    expression ??= this.#induction(term) ?? (isAvailable(term) ? invariant(term) : this.#nearCarried(term));
    if (expression === undefined && role === "pure" && op !== undefined) {
      const args = node.args.map((arg) => this.express(arg, depth - 1));
      if (!args.includes(undefined))
        expression = { kind: "pure", type: node.value?.type ?? term.type, op, imm, args: args as Expression[] };
    }
    expression ??= extend?.(node) ?? this.#afterRounds(term);
    this.#expressed.set(node, expression);
    return expression;
  }

  /** A counter or a pointer after its last step. */
  #induction(term: Term): Expression | undefined {
    const { replay, lastLoop } = this.ending;
    if (replay === undefined || lastLoop === undefined || !isInteger(term.type)) return undefined;
    const { terms } = this.region.machine;
    const last = terms.convert(terms.plus(replay.index, -1n), term.type);
    const copies = slopeOf(terms, last, lastLoop.iteration).slope;
    const { slope } = slopeOf(terms, term, lastLoop.iteration);
    const step = copies.kind === "sum" ? terms.dividedBy(slope, copies.constant) : undefined;
    const base = step && terms.subtract(term, terms.multiply(step, last));
    const isInduction = step && base && !isAvailable(term) && isAvailable(step) && isAvailable(base);
    return isInduction ? { kind: "induction", type: term.type, base, step } : undefined;
  }

  /** A counter of whole bodies, which has no twin in the rolled loop. */
  #afterRounds(term: Term): Expression | undefined {
    const { lastLoop } = this.ending;
    if (lastLoop === undefined || !isInteger(term.type)) return undefined;
    const { terms } = this.region.machine;
    const { rest, slope } = slopeOf(terms, term, lastLoop.iteration);
    const final = terms.add(rest, terms.multiply(slope, terms.convert(lastLoop.rounds, term.type)));
    return isAvailable(final) ? invariant(final) : undefined;
  }

  /** The total of split accumulators, with something else added in between. */
  #nearCarried(term: Term): Expression | undefined {
    if (!isInteger(term.type)) return undefined;
    for (const [{ next, type }, total] of this.ending.replay?.carried ?? []) {
      const rest = type === term.type ? this.region.machine.terms.subtract(term, total) : undefined;
      if (rest?.rank === Rank.outer)
        return pureExpression(`${term.type}.add`, type, next as Expression, invariant(rest));
    }
    return undefined;
  }
}
