// Follows every path through an unrolled loop, its remainders and the tests between them, and replays one template
// along each. Paths advance together, and wherever they all meet, the code so far could be one loop.
import {
  type Block,
  defineAnalysis,
  type Func,
  type Instruction,
  type Operator,
  reversePostorder,
} from "@reknit/ir-core";
import { loops } from "../loops.js";
import { upperBound } from "../words/integers.js";
import { constantIn, type Term } from "../words/term.js";
import type { Terms } from "../words/terms.js";
import { accumulatorGroups, fold } from "./chains.js";
import { type Route, roundsOf, type Trip } from "./count.js";
import { BETWEEN, type Machine, type Node, type Step } from "./execution.js";
import type { Recurrence } from "./generalize.js";
import { bodiesOf, copiesIn, type Iteration, type LoopBody, runIteration } from "./loop-body.js";
import type { RefusalCode } from "./refusals.js";
import type { Mismatch, Replay } from "./replay.js";
import { isBranch, isPlainLoad, type Segment } from "./segments.js";
import { matchShape } from "./shape.js";
import type { Carried, Continuation, Expression, Template } from "./template.js";

const MAX_PATHS = 32;
const MAX_MOVES = 256;
const MAX_PAIRINGS = 24;

/** It is never changed: a move makes new ones. */
export interface Path extends Route {
  readonly replay: Replay;
  /** The next segment, or undefined after a return. */
  readonly at: Segment | undefined;
  /** Whether that segment's body has run. */
  readonly isAtAnchor: boolean;
  /** For its join, or for the caller. */
  readonly passed: readonly Node[];
  /** The block that it comes from. */
  readonly from: Block;
  readonly lastIteration: Term | undefined;
  /** The first segments of the loops and copies that it has passed. */
  readonly pieces: readonly Segment[];
  readonly joins: readonly Block[];
  readonly mergesAccumulators: boolean;
}

export interface Meeting {
  readonly paths: readonly Path[];
  readonly continuation: Continuation | undefined;
}

const ranks = defineAnalysis({
  name: "block-ranks",
  dependsOn: "shape",
  compute: (fn: Func): ReadonlyMap<Block, number> =>
    new Map(fn.get(reversePostorder).map((block, rank) => [block, rank])),
});

/** The paths that leave a step by each of its links, or by one. */
export function pathsFrom(path: Path, step: Step, only?: number): Path[] {
  const { execution } = path.replay;
  const { segment, args, links } = step;
  const known = segment.anchor.op.name === "br_if" ? constantIn(args[0].term) : undefined;
  return execution.machine.code.linksOf(segment).flatMap(({ target, arrival }, link) => {
    if (link !== (only ?? (known === undefined ? link : Number(known === 0n)))) return [];
    const own = execution.fork();
    own.state = step.after;
    if (links.length > 1) {
      const outcome = outcomeOf(execution.machine.terms, segment.anchor, args[0].term, link);
      own.conditions = { ...outcome, previous: own.conditions };
    }
    const from = arrival?.block ?? segment.anchor.block;
    return [
      {
        ...path,
        replay: path.replay.fork(own),
        conditions: own.conditions,
        at: target,
        isAtAnchor: false,
        passed: links[link],
        from,
      },
    ];
  });
}

/** What holds of a branch's operand when it takes this link. */
function outcomeOf(terms: Terms, { imm }: Instruction, operand: Term, link: number): { term: Term; holds: boolean } {
  if (imm.kind !== "cases") return { term: operand, holds: link === 0 };
  const last = imm.cases.length - 1;
  const tests = imm.cases.flatMap((edge, index) =>
    edge === link ? [terms.integer(index === last ? "ge_u" : "eq", operand, terms.constant("i32", BigInt(index)))] : [],
  );
  return { term: tests.reduce((a, b) => terms.integer("or", a, b), terms.constant("i32", 0n)), holds: true };
}

export class Walk {
  /** Why the last path stopped. */
  obstacle: RefusalCode = "copies-differ";

  constructor(
    private readonly machine: Machine,
    private readonly template: Template,
    /** Whether the loops have tests of their own. */
    private readonly isCounted: boolean,
  ) {}

  meetings(start: readonly Path[]): Meeting[] {
    const meetings: Meeting[] = [];
    const order = this.machine.fn.get(ranks);
    const rankOf = ({ at, from }: Path): number => {
      const rank = order.get(at?.start.block as Block) ?? Infinity;
      return at?.join !== undefined && rank <= (order.get(from) as number) ? Infinity : rank;
    };
    let paths = start;
    for (let moves = 0; moves < MAX_MOVES && paths.length > 0 && paths.length <= MAX_PATHS; moves++) {
      const next = paths.reduce((first, path) => (rankOf(path) < rankOf(first) ? path : first));
      const wave = paths.filter(({ at, isAtAnchor }) => at === next.at && isAtAnchor === next.isAtAnchor);
      if (wave.length === paths.length && paths.every(isSettled))
        meetings.push({ paths, continuation: continuationAt(next) });
      if (rankOf(next) === Infinity || wave.some((path) => rankOf(path) === Infinity)) break;
      const moved = wave.map((path) => this.#move(path));
      if (moved.includes(undefined)) break;
      paths = [...paths.filter((path) => !wave.includes(path)), ...(moved as Path[][]).flat()];
      if (!this.isCounted && paths[0].pieces.length > 0) return [{ paths, continuation: undefined }];
    }
    return meetings;
  }

  #move(path: Path): Path[] | undefined {
    const at = path.at as Segment;
    const { fn, code } = this.machine;
    const loop = at.join && fn.get(loops).loopOf(at.join);
    if (loop !== undefined && loop.header === at.join && !path.isAtAnchor) {
      const body = bodiesOf(code, loop).find(({ test }) => (test !== undefined) === this.isCounted);
      return body && this.#loop(path, body);
    }
    return (path.isAtAnchor ? undefined : this.#copy(path, at)) ?? this.#between(path, at);
  }

  /** A copy of the path that has entered its segment. */
  #enter(path: Path, { join }: Segment): Path {
    const execution = path.replay.execution.fork();
    const isNew = join !== undefined && !path.isAtAnchor;
    if (isNew) execution.enter(join, path.passed);
    return { ...path, replay: path.replay.fork(execution), joins: isNew ? [...path.joins, join] : path.joins };
  }

  #copy(before: Path, at: Segment): Path[] | undefined {
    const { shape } = this.template;
    const segments =
      shape.segments.length === 0 ? undefined : matchShape(this.machine.code, shape, at, this.machine.budget);
    if (segments === undefined) return undefined;
    const path = this.#enter(before, at);
    const copy = path.replay.execution.copy(shape, segments);
    if (path.replay.iterate(copy) !== undefined) return undefined;
    const moved = {
      at: copy.end,
      passed: copy.endParams,
      from: at.start.block,
      fixed: path.fixed + 1,
      pieces: [...path.pieces, at],
    };
    return [{ ...path, ...moved }];
  }

  /** A segment between pieces. Its loads must be those of the copy before it, or of copies without anchors. */
  #between(before: Path, at: Segment): Path[] | undefined {
    const path = this.#enter(before, at);
    const { replay } = path;
    const { execution } = replay;
    if (!path.isAtAnchor && at.body.some(isPlainLoad)) {
      const loads = execution.run(at.body, BETWEEN);
      replay.observe(loads);
      const copies =
        this.template.shape.segments.length > 0 ? 0 : Math.ceil(loads.length / (this.#loadCount() || Infinity));
      if (this.#iterateFreely(replay, copies) !== undefined || replay.settle(execution.state.witnesses) !== undefined)
        return undefined;
      return [
        {
          ...path,
          isAtAnchor: true,
          passed: [],
          fixed: path.fixed + copies,
          pieces: copies > 0 ? [...path.pieces, at] : path.pieces,
        },
      ];
    }
    const { name } = at.anchor.op;
    if (!isBranch(at.anchor) && name !== "return") return undefined;
    const step = execution.step(at, BETWEEN, undefined, path.isAtAnchor ? [] : at.body);
    return name === "return"
      ? [{ ...path, at: undefined, isAtAnchor: false, passed: step.args }]
      : pathsFrom(path, step);
  }

  #loadCount(): number {
    return this.template.expressions.filter(({ kind }) => kind === "load").length;
  }

  #iterateFreely(replay: Replay, copies: number, after = replay.execution.state): Mismatch | undefined {
    for (let copy = 0; copy < copies; copy++) {
      const mismatch = replay.iterate({ id: 0, steps: [], after });
      if (mismatch !== undefined) return mismatch;
    }
    return undefined;
  }

  #loop(before: Path, body: LoopBody): Path[] | undefined {
    const { code, budget, terms, solver } = this.machine;
    const segments = copiesIn(code, body, this.template.shape, budget);
    if (segments === undefined || !isSettled(before)) return undefined;
    const path = this.#enter(before, body.header);
    const { execution } = path.replay;
    const iteration = runIteration(execution, body, this.template.shape, segments, path.passed);
    const { test, number } = iteration;
    const rounds = body.test && test && roundsOf(terms, test.args[0].term, body.test.exit === 1, number);
    if (rounds !== undefined && number.kind === "leaf") number.max = upperBound(rounds);
    const proof = this.#prove(path.replay, iteration, body.test?.isAtTop === true);
    if (proof === undefined) return undefined;
    const { replay, copies, mergesAccumulators } = proof;
    const common = {
      ...path,
      replay,
      pieces: [...path.pieces, body.header],
      mergesAccumulators: path.mergesAccumulators || mergesAccumulators,
    };
    if (body.test === undefined || test === undefined) return [common];
    this.obstacle = "trip-count";
    if (rounds === undefined) return undefined;
    // From here on the iteration is the one that leaves.
    solver.define(number, terms.convert(rounds, "i64"));
    const [left] = pathsFrom(common, test, body.test.exit);
    const fixed = path.fixed + (body.test.isAtTop ? 0 : copies);
    const trip: Trip = { rounds, copies, fixed, exit: left.conditions as NonNullable<Path["conditions"]> };
    return [{ ...left, trips: [...path.trips, trip], fixed, lastIteration: number }];
  }

  /** By induction: if the loop begins an iteration in step with the template, it ends it so. Gives the state at its test. */
  #prove(
    before: Replay,
    iteration: Iteration,
    isTestAtTop: boolean,
  ): { replay: Replay; copies: number; mergesAccumulators: boolean } | undefined {
    const { terms } = this.machine;
    const { last, number } = iteration;
    const [own, loads] = [this.#loadCount(), last?.loads.length ?? 0];
    const guesses = own === 0 ? [1, 2, 4, 8, 16, 3] : [Math.ceil(loads / own), loads - own + 1, loads];
    const counts =
      iteration.copies.length > 0 ? [iteration.copies.length] : new Set(guesses.filter((count) => count > 0));
    for (const pairing of pairings(before, iteration.recurrences)) {
      for (const copies of counts) {
        const replay = before.fork(before.execution);
        replay.index = terms.add(before.index, number, BigInt(copies));
        replay.carried = new Map([...pairing].map(([carried, { current }]) => [carried, current]));
        const atTop = replay.fork(replay.execution);
        const mismatch = this.#replayBody(replay, iteration, copies);
        if (mismatch === "trap-order") this.obstacle = mismatch;
        if (mismatch !== undefined) continue;
        if (
          ![...pairing].every(([carried, { next }]) =>
            replay.execution.equal(replay.carried.get(carried) as Term, next),
          )
        )
          continue;
        atTop.values = carriedValues(atTop.carried);
        return {
          replay: isTestAtTop ? atTop : replay,
          copies,
          mergesAccumulators: [...pairing.values()].some(({ isSplit }) => isSplit),
        };
      }
    }
    return undefined;
  }

  #replayBody(replay: Replay, { copies, last }: Iteration, count: number): Mismatch | undefined {
    for (const copy of copies) {
      const mismatch = replay.iterate(copy);
      if (mismatch !== undefined) return mismatch;
    }
    const state = last?.before ?? replay.execution.state;
    const mismatch = this.#iterateFreely(replay, count - copies.length, state);
    replay.observe(last?.loads ?? []);
    return mismatch ?? replay.settle(state.witnesses);
  }
}

/** All that is known of the iteration before, when only what it carried over is left. */
export function carriedValues(carried: ReadonlyMap<Carried, Term>): Map<Expression, Term> {
  return new Map([...carried].map(([{ next }, term]) => [next as Expression, term]));
}

const isSettled = ({ replay }: Path): boolean =>
  replay.templateLoads.every((load) => replay.follows(load, [], replay.execution.state.witnesses));

function continuationAt({ at, isAtAnchor }: Path): Continuation {
  if (at === undefined) return { kind: "return" };
  if (isAtAnchor) return { kind: "resume", at: at.anchor };
  return at.join === undefined ? { kind: "resume", at: at.start } : { kind: "jump", to: at.join };
}

/** What a loop holds for a carried value: one header parameter, or the total of several. */
interface Holder {
  readonly current: Term;
  readonly next: Term;
  readonly isSplit: boolean;
}

/** The ways to give each carried value a holder that starts out equal to it. */
function pairings({ carried, execution }: Replay, recurrences: readonly Recurrence[]): Map<Carried, Holder>[] {
  const { terms } = execution.machine;
  const groups = accumulatorGroups(terms, recurrences).filter((group) => group.length > 1);
  const holders = [...groups, ...recurrences.map((recurrence) => [recurrence])].map((group) => {
    const total = (termOf: (recurrence: Recurrence) => Term): Term =>
      fold(terms, group[0].latch.op as Operator, group.map(termOf));
    return {
      init: total(({ init }) => init),
      current: total(({ node }) => node.term),
      next: total(({ latch }) => latch.term),
      isSplit: group.length > 1,
    };
  });
  let all = [new Map<Carried, Holder>()];
  for (const [value, term] of carried) {
    const fitting = holders.filter(({ init }) => execution.equal(init, term));
    all = all
      .flatMap((pairing) => {
        const free = fitting.filter((holder) => ![...pairing.values()].includes(holder));
        return free.map((holder) => new Map(pairing).set(value, holder));
      })
      .slice(0, MAX_PAIRINGS);
  }
  return all;
}
