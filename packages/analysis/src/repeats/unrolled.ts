// Finds the one loop that an unrolled loop and its remainders stand for. Each piece that can be reached first is tried
// as the model for a template, from ever earlier starts, and the proof that takes in most pieces wins.
import { type Block, dominators, type Edge, type Func, type Instruction, type Value } from "@reknit/ir-core";
import { OutOfBudget, SearchBudget } from "../budget.js";
import { type Loop, loops } from "../loops.js";
import type { PathCondition } from "../words/solver.js";
import { type Count, findCount } from "./count.js";
import { Counterparts } from "./counterparts.js";
import { counterRange } from "./enclosing.js";
import { BETWEEN, Execution, Machine } from "./execution.js";
import { bodiesOf, copiesIn, type LoopBody, runIteration, type Split, splitsOf, wholeOf } from "./loop-body.js";
import { type Ending, findOutputs } from "./outputs.js";
import { Proposal } from "./propose.js";
import { furthest, type RefusalCode, type RepeatRefusal, refusal } from "./refusals.js";
import { Replay } from "./replay.js";
import { isBranch, isPlainLoad, isPure, type Segment, type Segmentation, segmentation } from "./segments.js";
import type { Repeat, Template } from "./template.js";
import { traitsOf } from "./traits.js";
import { carriedValues, type Meeting, type Path, pathsFrom, Walk } from "./walk.js";

const DEFAULT_BUDGET = 400_000;
const MAX_STARTS = 6;
const MAX_FACTS = 24;
const MAX_ENCLOSING = 3;
const MAX_ROUTE = 12;
const MAX_MEETINGS = 3;
/** Counting is the dearest step, and an earlier start rarely mends it. */
const MAX_COUNT_FAILURES = 3;

/** A loop to take the template from, and the links that lead to it past no other piece. */
interface Model extends Split {
  readonly body: LoopBody;
  readonly route: readonly number[];
}

/**
 * Proves that a loop whose body is several copies, together with the loops and straight-line code around it that make
 * the remaining iterations, does what one plain loop does. `rollUp` in `@reknit/transform` makes that loop.
 */
export function findUnrolledLoop(
  fn: Func,
  loop: Loop,
  budget: SearchBudget = new SearchBudget(DEFAULT_BUDGET),
): Repeat | RepeatRefusal {
  const search = new UnrolledSearch(fn, loop, budget);
  try {
    for (const body of loop.isIrreducible ? [] : bodiesOf(search.code, loop))
      if (search.best === undefined) search.run(body);
  } catch (error) {
    if (!(error instanceof OutOfBudget)) throw error;
    search.obstacle = "search-budget";
  }
  return search.best ?? refusal(search.obstacle);
}

class UnrolledSearch {
  readonly code: Segmentation;
  best: Repeat | undefined;
  obstacle: RefusalCode = "not-unrolled";
  /** In any walk, whether its proof could be finished or not. */
  #mostPieces = 0;
  #countFailures = 0;

  constructor(
    private readonly fn: Func,
    private readonly loop: Loop,
    private readonly budget: SearchBudget,
  ) {
    this.code = fn.get(segmentation);
  }

  run(body: LoopBody): void {
    let splits = splitsOf(this.code, body, this.budget);
    if (splits.length === 0) return;
    const [{ copies }] = splits;
    for (const start of this.#starts(body)) {
      if (this.#countFailures >= MAX_COUNT_FAILURES) return;
      const { found, frontier } = this.#loopsAfter(start);
      if (!this.#mayGain(frontier)) continue;
      for (const [loop, route] of found) {
        const model = loop === this.loop ? undefined : this.#remainder(loop, body);
        if (model !== undefined && this.#attempt(start, { ...model, route }, copies)) break;
        if (loop !== this.loop) continue;
        // A split that fails from one start fails from all, and one that works needs no rival.
        const split = splits.find((each) => this.#attempt(start, { ...each, body, route }, each.copies));
        splits = split === undefined ? [] : [split];
      }
    }
  }

  /** Whether a start that leads to these segments could take in more than the best so far. */
  #mayGain(frontier: readonly Segment[]): boolean {
    const { best } = this;
    if (best === undefined || best.pieces < this.#mostPieces) return true;
    const own = new Set(best.instructions);
    const { segments } = best.plan.template.shape;
    const mayBePiece = ({ join, token, body }: Segment): boolean =>
      (join !== undefined && this.code.isLoopHeader(join)) ||
      (segments.length === 0 ? body.some(isPlainLoad) : token === segments[0].token);
    return frontier.some((segment) => !own.has(segment.anchor) && mayBePiece(segment));
  }

  /** The way into the loop, and then the branches above it that only pure code separates from it. */
  #starts({ test }: LoopBody): (Instruction | Edge)[] {
    const { header, entries } = this.loop;
    const starts: (Instruction | Edge)[] = entries.length === 1 && entries[0].outputs.length === 0 ? [entries[0]] : [];
    const tree = this.fn.get(dominators);
    const forest = this.fn.get(loops);
    let block = test === undefined ? undefined : tree.parent(header);
    for (let steps = 0; block !== undefined && steps < 4 * MAX_STARTS && starts.length < MAX_STARTS; steps++) {
      const around = forest.loopOf(block);
      if (around === this.loop.parent && block.outgoing.length > 1 && isBranch(block.terminator))
        starts.push(block.terminator);
      if (around === this.loop.parent && (around?.header === block || !this.#isTransparent(block))) break;
      block = tree.parent(block);
    }
    return starts;
  }

  #isTransparent(block: Block): boolean {
    const { start, body, anchor } = this.code.around(block.terminator);
    return start === block.first && body.every(isPure) && isBranch(anchor);
  }

  /** The loops that pure code and branches alone lead to; this loop is last, since a remainder is the better model. */
  #loopsAfter(start: Instruction | Edge): { found: [Loop, number[]][]; frontier: Segment[] } {
    const { code } = this;
    const first = code.around(start.kind === "edge" ? start.instruction : start);
    if (!isBranch(first.anchor)) return { found: [], frontier: [] };
    const found: [Loop, number[]][] = [];
    const routes = new Map<Segment, number[]>([[first, []]]);
    for (const [segment, route] of routes) {
      this.budget.spend(1);
      const loop = segment.join && this.fn.get(loops).loopOf(segment.join);
      if (segment !== first && loop !== undefined && loop.header === segment.join) found.push([loop, route]);
      else if (segment === first || (route.length < MAX_ROUTE && this.#isTransparent(segment.start.block))) {
        for (const [link, { target, arrival }] of code.linksOf(segment).entries()) {
          if (!routes.has(target) && (start.kind !== "edge" || arrival === start)) routes.set(target, [...route, link]);
        }
      }
    }
    found.sort(([a], [b]) => Number(a === this.loop) - Number(b === this.loop));
    return { found, frontier: [...routes.keys()].slice(1) };
  }

  /** Another loop, if this one's body is copies of the whole of that one's. */
  #remainder(loop: Loop, unrolled: LoopBody): Omit<Model, "route"> | undefined {
    const [body] = loop.parent === this.loop.parent ? bodiesOf(this.code, loop) : [];
    const whole = body?.test && wholeOf(this.code, body);
    return whole && copiesIn(this.code, unrolled, whole.shape, this.budget) && { ...whole, body };
  }

  /** Says whether the template fits this loop, whatever came of the rest. */
  #attempt(start: Instruction | Edge, model: Model, copies: number): boolean {
    const machine = new Machine(this.fn, start.kind === "edge" ? start.instruction : start, this.budget);
    const proposed = propose(machine, start, model);
    if (proposed === undefined) return false;
    const facts = factsAt(machine, start);
    const walk = new Walk(machine, proposed, model.body.test !== undefined);
    const piecesOf = ({ paths }: Meeting): Set<Segment> => new Set(paths.flatMap(({ pieces }) => pieces));
    const meetings = walk.meetings(begin(machine, start, proposed, facts)).filter((meeting) => {
      return [...piecesOf(meeting)].some(({ join }) => join === this.loop.header);
    });
    if (walk.obstacle !== "copies-differ" && meetings.length === 0)
      this.obstacle = furthest(this.obstacle, walk.obstacle);
    // Of meetings after the same pieces the first leaves most code alone; a later one may find totals added up.
    const ranked = meetings.sort((a, b) => piecesOf(b).size - piecesOf(a).size).slice(0, 2 * MAX_MEETINGS);
    let uncounted: number | undefined;
    for (const meeting of ranked) {
      const pieces = piecesOf(meeting).size;
      this.#mostPieces = Math.max(this.#mostPieces, pieces);
      if (pieces <= (this.best?.pieces ?? 0)) break;
      const isPlain = ({ trips }: Path): boolean => trips.every((trip) => trip.copies === 1);
      if (pieces === uncounted || (pieces === 1 && meeting.continuation && meeting.paths.every(isPlain))) continue;
      const found = conclude(machine, start, meeting, facts);
      if (found === "trip-count") {
        uncounted = pieces;
        this.#countFailures++;
      }
      if (typeof found === "string") this.obstacle = furthest(this.obstacle, found);
      else
        this.best = {
          kind: "repeat",
          offset: this.loop.offset,
          copies:
            meeting.paths.reduce((most, { trips }) => Math.max(most, ...trips.map((trip) => trip.copies)), 0) || copies,
          pieces,
          ...found,
        };
    }
    return meetings.length > 0 || walk.obstacle === "trip-count";
  }
}

/** The paths just after the start. */
function begin(machine: Machine, start: Instruction | Edge, template: Template, facts?: PathCondition): Path[] {
  const execution = new Execution(machine);
  execution.conditions = facts;
  const segment = machine.code.around(machine.start);
  const step = execution.step(segment, BETWEEN, undefined, []);
  const empty = {
    trips: [],
    fixed: 0,
    pieces: [],
    joins: [],
    passed: [],
    lastIteration: undefined,
    mergesAccumulators: false,
  };
  const path = {
    ...empty,
    replay: new Replay(template, execution),
    conditions: facts,
    at: segment,
    isAtAnchor: true,
    from: machine.start.block,
  };
  if (start.kind !== "edge") return pathsFrom(path, step);
  // The branch and all beyond its other edges stay as they are.
  execution.instructions = [];
  execution.values.clear();
  return pathsFrom(
    path,
    step,
    machine.code.linksOf(segment).findIndex(({ arrival }) => arrival === start),
  );
}

function propose(
  machine: Machine,
  start: Instruction | Edge,
  { body, shape, copies, route }: Model,
): Template | undefined {
  const execution = new Execution(machine);
  let segment = machine.code.around(machine.start);
  let passed = start.kind === "edge" ? start.args.map((arg) => execution.get(arg)) : [];
  for (const [index, link] of route.entries()) {
    if (index > 0) execution.enter(segment.join, passed);
    passed = [...execution.step(segment, BETWEEN, undefined, index > 0 ? segment.body : []).links[link]];
    segment = machine.code.linksOf(segment)[link].target;
  }
  const segments = copiesIn(machine.code, body, shape, machine.budget);
  if (segments === undefined) return undefined;
  const iteration = runIteration(execution, body, shape, segments, passed);
  const proposal = new Proposal({
    machine,
    shape,
    copies: segments.length > 0 ? iteration.copies : Array.from({ length: copies }, () => ({ id: 0, steps: [] })),
    loop: { iteration: iteration.number, recurrences: iteration.recurrences },
  });
  return proposal.gather(iteration.last?.loads) ? proposal.finish() : undefined;
}

/** The ranges of the counters around it, and the outcomes of the nearest branches that every path to the start has passed. */
function factsAt(machine: Machine, start: Instruction | Edge): PathCondition | undefined {
  const tree = machine.fn.get(dominators);
  let facts: PathCondition | undefined;
  for (
    let loop = machine.fn.get(loops).loopOf(start.block), depth = 0;
    loop && depth < MAX_ENCLOSING;
    loop = loop.parent, depth++
  ) {
    const term = counterRange(machine.terms, loop, (value) => machine.outer(value).term);
    if (term !== undefined) facts = { term, holds: true, previous: facts };
  }
  let count = 0;
  let block: Block | undefined = start.block;
  for (let steps = 0; block !== undefined && count < MAX_FACTS && steps < 16 * MAX_FACTS; steps++) {
    const entries =
      block.incoming.length > 8 ? [] : block.incoming.filter((edge) => !tree.dominates(block as Block, edge.block));
    if (entries.length === 1 && entries[0].instruction.op.name === "br_if") {
      facts = {
        term: machine.outer(entries[0].instruction.args[0]).term,
        holds: entries[0].index === 0,
        previous: facts,
      };
      count++;
    }
    block = tree.parent(block);
  }
  return facts;
}

/** Finishes the proof for the code from the start to a meeting: it has one way in, one count, and outputs that the loop has. */
function conclude(
  machine: Machine,
  start: Instruction | Edge,
  { paths, continuation }: Meeting,
  facts: PathCondition | undefined,
): Pick<Repeat, "traits" | "instructions" | "plan"> | RefusalCode {
  const { template } = paths[0].replay;
  const instructions = new Set(paths.flatMap(({ replay }) => replay.execution.instructions));
  const joins = new Set(paths.flatMap((path) => path.joins));
  const exits = template.shape.destinations.flat().flatMap((to) => (typeof to === "number" ? [] : [to.join]));
  const isOwn = (edge: Edge): boolean => edge === start || instructions.has(edge.instruction);
  if ([...joins].some((join) => exits.includes(join) || !join.incoming.every(isOwn))) return "value-escapes";

  const count = continuation && findCount(machine, template, paths, facts);
  if (continuation !== undefined && count === undefined) return "trip-count";
  const values = new Set<Value>(paths.flatMap(({ replay }) => [...replay.execution.values.keys()]));
  const end =
    continuation?.kind === "jump"
      ? continuation.to
      : continuation?.kind === "resume"
        ? continuation.at.block
        : undefined;
  const isShared = continuation?.kind === "jump" && (exits.includes(end) || !continuation.to.incoming.every(isOwn));
  const sideExits = template.shape.hasSideExits ? { after: isShared ? undefined : end } : undefined;
  const endings = endingsOf(paths, count);
  const outputs = findOutputs({
    machine,
    instructions,
    values: [...values],
    endings,
    unfinished: paths
      .map(({ replay }) => replay.execution)
      .filter((own) => !endings.some(({ execution }) => execution === own)),
    sideExits,
  });
  if (outputs === undefined) return "value-escapes";
  const more = {
    "split-accumulators": paths.some((path) => path.mergesAccumulators),
    "unknown-count": count === undefined,
  };
  return {
    traits: traitsOf(template, outputs, more),
    instructions: [...instructions],
    plan: {
      ...outputs,
      terms: machine.terms,
      template,
      originals: Counterparts.collect(paths.map(({ replay }) => replay.counterparts)),
      entry: start,
      repeatedLoads: new Set(),
      count: count?.count,
      guard: count?.guard,
      continuation,
    },
  };
}

function endingsOf(paths: readonly Path[], count: Count | undefined): Ending[] {
  return paths.flatMap(({ replay, passed, lastIteration, trips }, index): Ending[] => {
    const { execution, template } = replay;
    if (count === undefined) return [{ execution, passed: [], replay }];
    const { mayBeEmpty, mayRun } = count.routes[index];
    const emptyReplay = mayBeEmpty && lastIteration !== undefined ? new Replay(template, execution) : undefined;
    if (emptyReplay !== undefined) emptyReplay.values = carriedValues(emptyReplay.carried);
    const lastLoop = lastIteration && { iteration: lastIteration, rounds: trips[trips.length - 1].rounds };
    return mayRun || mayBeEmpty
      ? [{ execution, passed, replay: mayRun || emptyReplay ? replay : undefined, emptyReplay, lastLoop }]
      : [];
  });
}
