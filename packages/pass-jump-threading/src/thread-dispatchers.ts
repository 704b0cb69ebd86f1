// Threads the jumps that go round a loop only to be sent on by its header, and makes natural loops of what that leaves.
import { blockFrequency, type Loop, loops } from "@reknit/analysis";
import { type Block, type Func, groupBy, type Instruction } from "@reknit/ir-core";
import { removeDeadCode, removeRedundantParams } from "@reknit/transform";
import { BYTES_PER_INSTRUCTION, cyclesOf, edgeFrequency, sum } from "./cost.js";
import { findCycles } from "./cycles/find.js";
import { addHeaderTests } from "./cycles/header-tests.js";
import { peelSideEntries } from "./cycles/peel.js";
import { testLikelyCases } from "./likely-case.js";
import type { Context } from "./options.js";
import { pathsOf, unfoldChoices } from "./paths/choices.js";
import { copyPaths } from "./paths/copy.js";
import { findThreads, type Thread } from "./paths/find.js";
import { type RefusalCode, refusal } from "./reasons.js";
import { tidy } from "./tidy.js";

const COPY_FACTOR = 4;
const MAX_TRIES = 3;

/** Says whether it changed anything. `weigh` may guess at the branches once their targets show, before any loop is copied. */
export function threadDispatchers(fn: Func, context: Context, weigh: () => void): boolean {
  if (fn.get(loops).roots.length === 0) return false;
  return context.attempt(() => {
    let threads = chooseThreads(fn, context);
    for (let tries = 1; threads.length > 0; tries++) {
      const tried = threads;
      let failure: Failure | undefined;
      const isKept = context.attempt(() => {
        failure = thread(fn, context, tried, weigh);
        return failure === undefined;
      });
      if (isKept || failure === undefined) return true;
      const { code, culprits } = failure;
      if (tries === 1) for (const loop of byDispatcher(tried).keys()) context.missed(loop, refusal(code));
      threads = tries < MAX_TRIES && culprits.size > 0 ? tried.filter((each) => !culprits.has(each)) : [];
    }
    return false;
  });
}

function byDispatcher(threads: readonly Thread[]): Map<Loop, Thread[]> {
  return groupBy(threads, ({ path }) => path.dispatcher as Loop);
}

/** A loop is a dispatcher if some iteration tells the next where to go. Others keep their form for the loop passes. */
function chooseThreads(fn: Func, context: Context): Thread[] {
  const maxCopy = COPY_FACTOR * context.options.maxCopy;
  let found = findThreads(fn, "dispatch", maxCopy);
  const choices = found.choices.filter(({ choice }) => pathsOf(choice).some((path) => path.carriesState));
  if (choices.length > 0) {
    unfoldChoices(fn, choices);
    for (const { choice } of choices) context.applied(choice.source, UNFOLDED);
    found = findThreads(fn, "dispatch", maxCopy);
  }
  const dispatchers = [...byDispatcher(found.threads)].filter(([, all]) => all.some(({ path }) => path.carriesState));
  return dispatchers.flatMap(([loop, threads]) => {
    const bytes = BYTES_PER_INSTRUCTION * sum(threads.map(({ path }) => path.instructions));
    if (bytes === 0 || context.options.force || context.goal === "size") return threads;
    const frequencyOf = edgeFrequency(fn);
    const gain = sum(threads.map(({ path, entries }) => path.cycles * sum(entries.map(frequencyOf))));
    if (gain > 0 && context.requestGrowth({ bytes, gain })) return threads;
    context.missed(loop, refusal(gain > 0 ? "growth-budget" : "cold"));
    return [];
  });
}

export const UNFOLDED = { code: "choice-unfolded", message: "turned a choice of constants into a branch" };

interface Failure {
  readonly code: RefusalCode;
  /** The threads that close cycles with several entries. The rest may do without them. */
  readonly culprits: ReadonlySet<Thread>;
}

function thread(fn: Func, context: Context, threads: readonly Thread[], weigh: () => void): Failure | undefined {
  const branches = new Set<Instruction>(threads.flatMap(({ path }) => path.steps.map(({ edge }) => edge.instruction)));
  const copies = copyPaths(fn, threads);
  removeDeadCode(fn);
  removeRedundantParams(fn);
  weigh();
  const coldBlocks = testLikelyCases(fn, context, branches);
  const cycles = findCycles(fn);
  if (cycles === undefined) return { code: "too-tangled", culprits: new Set() };
  const latches = new Set(cycles.tangled.flatMap(({ backEdges }) => backEdges.map(({ block }) => block)));
  const culprits = new Set(threads.filter((_, at) => latches.has(copies[at].at(-1) as Block)));
  let tested = addHeaderTests(fn, cycles, coldBlocks);
  if (tested === undefined) return { code: "reference-in-loop", culprits };

  if (!context.options.force && tested.some(({ isCold }) => !isCold)) {
    const frequency = fn.get(blockFrequency);
    const cyclesIn = (block: Block): number => frequency.of(block) * cyclesOf(block.terminator);
    const added = sum(tested.map(({ header, table }) => cyclesIn(header) + cyclesIn(table)));
    const saved = sum(
      threads.map(({ path }, at) => (copies[at][0].isRemoved ? 0 : path.cycles * frequency.of(copies[at][0]))),
    );
    if (added >= saved) return { code: "not-cheaper", culprits };
  }
  for (const [loop, own] of byDispatcher(threads)) {
    const count = sum(own.map(({ entries }) => entries.length));
    context.applied(loop, {
      code: "dispatcher",
      message: `sent ${count} of this dispatcher's jumps straight to their targets`,
    });
  }
  if (tested.length > 0 && context.options.copyLoops && context.goal === "speed")
    tested = peelSideEntries(fn, context, tested);
  for (const { header } of tested) {
    context.applied(header, {
      code: "header-test",
      message: "those who enter this loop in the middle pass a test in its header",
    });
  }
  tidy(fn);
  return undefined;
}
