// Copies within one expression, such as an unrolled sum or hash: loads and pure operations with no anchor between them.
import type { Instruction, Value } from "@reknit/ir-core";
import type { SymbolicAccess } from "../words/accesses.js";
import type { Term } from "../words/term.js";
import { kindsOf, leavesOf, MAX_PERIOD, recurrenceEndingIn, reduction } from "./chains.js";
import { Counterparts } from "./counterparts.js";
import { BETWEEN, Execution, type Machine, type Node } from "./execution.js";
import type { Generalizer } from "./generalize.js";
import { Proposal } from "./propose.js";
import { Rank } from "./ranks.js";
import { Replay } from "./replay.js";
import type { Segment } from "./segments.js";
import { EMPTY_SHAPE } from "./shape.js";
import type { Expression, Output, Repeat } from "./template.js";
import { traitsOf } from "./traits.js";

const MIN_COPIES = 3;
const MIN_BODY = 12;
const MAX_PERIODS_IN_COPY = 4;
const MAX_SHARE = 32;

/** The last value of a chain; with a period, one whose longest way down repeats that many operators `copies` times. */
export interface Chain {
  readonly root: Instruction;
  readonly repetition?: { readonly period: number; readonly copies: number };
}

/** The chains of a segment that look long enough, judged by their operators alone. */
export function chainsIn({ body }: Segment): Chain[] {
  if (body.length < MIN_BODY) return [];
  const facts = new Map<Instruction | undefined, { height: number; below: Instruction | undefined; leaves: number }>();
  const covered = new Set<Instruction | undefined>();
  const merged = new Set<Instruction | undefined>();
  for (const instruction of body) {
    const own = { height: 0, below: undefined as Instruction | undefined, leaves: 0 };
    for (const { instruction: operand, useCount } of instruction.op.pure ? instruction.args : []) {
      const fact = facts.get(operand);
      if (fact !== undefined && fact.height >= own.height)
        Object.assign(own, { height: fact.height + 1, below: operand });
      const isMerged = fact !== undefined && operand?.op === instruction.op && useCount === 1;
      own.leaves += isMerged ? fact.leaves : 1;
      if (isMerged) merged.add(operand);
    }
    if (instruction.args.length > 0) facts.set(instruction, own);
  }
  const chains: Chain[] = [];
  for (const root of body.toReversed()) {
    const { height = 0, leaves = 0 } = facts.get(root) ?? {};
    if (root.op.commutative && leaves > MIN_COPIES && !merged.has(root)) chains.push({ root });
    if (height < MIN_COPIES || covered.has(root)) continue;
    const spine = [root];
    const best = { period: 0, copies: 0 };
    const at = (depth: number): Instruction | undefined => {
      for (let below = facts.get(spine.at(-1))?.below; below && spine.length <= depth; below = facts.get(below)?.below)
        spine.push(below);
      return spine[depth];
    };
    for (let period = 1; period <= MAX_PERIOD && period * MIN_COPIES <= height + 1; period++) {
      let length = period;
      while (at(length) !== undefined && at(length)?.op === at(length - period)?.op) length++;
      const copies = Math.floor(length / period);
      if (copies >= MIN_COPIES && copies * period > best.copies * best.period) Object.assign(best, { period, copies });
    }
    if (best.copies === 0) continue;
    chains.push({ root, repetition: best });
    for (const member of spine.slice(2 * best.period, best.period * best.copies)) covered.add(member);
  }
  return chains;
}

/** The loops that could compute a chain. The machine starts at its root. */
export function loopsForChain(machine: Machine, { root, repetition }: Chain): Repeat[] {
  const execution = new Execution(machine);
  const { body } = machine.code.around(root);
  const loads = execution.run(body.slice(0, body.indexOf(root)), BETWEEN, Rank.entry);
  execution.run([root], BETWEEN);
  const node = execution.get(root.results[0]);
  // A table explains anything, half a round or the rows of a block too, so the search goes on for a loop without one.
  const found: Repeat[] = [];
  const isSettledBy = (copies: number, explain: (generalizer: Generalizer) => Expression | undefined): boolean => {
    const repeat = copies < MIN_COPIES ? undefined : prove(execution, node, loads, copies, explain, found.length === 0);
    if (repeat !== undefined) found.push(repeat);
    return repeat !== undefined && !repeat.traits.has("table");
  };
  if (repetition !== undefined) {
    const { period, copies } = repetition;
    // One copy may be several periods, and the first may have been simplified.
    for (let step = 1; step <= MAX_PERIODS_IN_COPY; step++) {
      const counts = new Set([0, 1, 2].map((skipped) => Math.floor((copies - skipped) / step)));
      const explain = (generalizer: Generalizer): Expression | undefined =>
        recurrenceEndingIn(generalizer, node, period * step);
      // Values that only trade places show that the true copy is longer.
      if ([...counts].some((count) => isSettledBy(count, explain)) && !rotates(found[found.length - 1])) break;
    }
    return found;
  }
  const leaves = leavesOf(machine.terms, node) ?? [];
  const [kind = []] = kindsOf(
    { machine },
    leaves.filter(({ latest }) => latest >= 0),
  ).sort((a, b) => b.length - a.length);
  for (let share = 1; share <= MAX_SHARE && share * MIN_COPIES <= kind.length; share++) {
    const spare = kind.length % share;
    for (const skipped of share === 1 ? [0, 1] : spare === 0 ? [0] : []) {
      const taken = kind.slice(skipped);
      const others = leaves.filter((leaf) => !taken.includes(leaf));
      if (isSettledBy(taken.length / share, (generalizer) => reduction(generalizer, node, [taken], others)))
        return found;
    }
  }
  return found;
}

const rotates = ({ plan }: Repeat): boolean =>
  plan.template.expressions.some((each) => each.kind === "carried" && each.next?.kind === "carried");

/** The other values of the segment that the last iteration has, as rounds that mix several words do. */
function sideResults(replay: Replay, root: Instruction): [Value, Output][] {
  const { execution, values } = replay;
  const { machine } = execution;
  const known = new Map<Term, Expression>();
  for (const [expression, term] of values) if (expression.kind === "pure") known.set(term, expression);
  const { body } = machine.code.around(root);
  const later = new Map<Value, Term>();
  const termOf = (value: Value): Term | undefined =>
    later.get(value) ??
    (machine.code.isDefinedBefore(value, root.next as Instruction) ? execution.get(value).term : undefined);
  machine.budget.spend(body.length);
  return body.flatMap(({ op, imm, args, results: [value] }): [Value, Output][] => {
    let term = termOf(value);
    if (term === undefined && op.pure) {
      const operands = args.map(termOf);
      if (!operands.includes(undefined)) term = machine.terms.apply(op, imm, operands as Term[], value.type);
      if (term !== undefined) later.set(value, term);
    }
    const expression = term && args.length > 0 ? known.get(term) : undefined;
    return expression === undefined ? [] : [[value, { type: value.type, expression, whenSkipped: undefined }]];
  });
}

function prove(
  execution: Execution,
  root: Node,
  loads: readonly Node[],
  count: number,
  explain: (generalizer: Generalizer) => Expression | undefined,
  allowsTables: boolean,
): Repeat | undefined {
  const { machine, state } = execution;
  const { terms, start } = machine;
  const copy = { id: 0, steps: [], after: state };
  const proposal = new Proposal({
    machine,
    shape: EMPTY_SHAPE,
    copies: Array.from({ length: count }, () => copy),
    allowsTables,
  });
  const expression = explain(proposal.generalizer);
  if (expression === undefined) return undefined;
  proposal.atEnd.push(expression);
  const template = proposal.finish();
  if (template === undefined) return undefined;
  const replay = new Replay(template, execution);
  for (let index = 0; index < count; index++) if (replay.iterate(copy) !== undefined) return undefined;
  const made = replay.templateLoads;
  replay.observe(loads);
  if (replay.settle(undefined, true) !== undefined || replay.finalValueOf(expression) !== root.term) return undefined;

  const repeated = loads.filter(({ access }) => replay.mayDrop(access as SymbolicAccess, made, undefined));
  const value = root.value as Value;
  const isRecurrence = template.expressions.filter(({ kind }) => kind === "carried").length > 1;
  const replaced = new Map(isRecurrence ? sideResults(replay, start) : []);
  replaced.set(value, { type: value.type, expression, whenSkipped: undefined });
  const outputs = { passed: [], replaced, hoisted: new Map(), absorbed: [] };
  return {
    kind: "repeat",
    offset: start.offset,
    copies: count,
    pieces: 0,
    traits: traitsOf(template, outputs, { table: proposal.generalizer.usesTables }),
    instructions: [start],
    plan: {
      ...outputs,
      terms,
      template,
      originals: Counterparts.collect([replay.counterparts]),
      entry: start,
      repeatedLoads: new Set(repeated.map((load) => load.value?.instruction as Instruction)),
      count: terms.constant("i32", BigInt(count)),
      guard: undefined,
      continuation: { kind: "resume", at: start.next as Instruction },
    },
  };
}
