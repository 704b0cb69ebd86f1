// Unrolled loops with their remainders, and straight-line code that repeats.
import type { Func, Instruction } from "@reknit/ir-core";
import type { Call } from "../../case/case.js";
import type { Random } from "../../random.js";
import type { Generator } from "../generator.js";
import { CarriedVariables } from "../toolkit/carried.js";
import type { Code } from "../toolkit/code.js";
import { drawElement, drawFill, type Element } from "../toolkit/elements.js";
import { countedLoop, drawLoopShape, type Stream } from "../toolkit/loops.js";
import { hoistLoads } from "../toolkit/perturb.js";
import { Scaffold } from "../toolkit/scaffold.js";
import { planStatement, type Statement } from "../toolkit/statements.js";
import { planBody, type Words } from "./bodies.js";
import { parameters, Walks } from "./streams.js";

export const repeats: Generator = {
  name: "repeats",
  weight: 18,
  aims: { "loop-reroll": { force: true, hotCount: 1_000_000_000 } },
  generate(random) {
    const scaffold = new Scaffold(random);
    const element = drawElement(random.part("element"));
    const { code, calls } = scaffold.defineRun(parameters, (code) => ({ code, calls: write(random, code, element) }));
    if (random.chance(0.15)) hoistLoads(code.fn);
    if (random.chance(0.1)) swapStores(random.part("swaps"), code.fn);
    return { module: scaffold.module, calls, fill: drawFill(random, element) };
  },
};

/** Moves some stores past the next, as a scheduler would that knows them apart. */
function swapStores(random: Random, fn: Func): void {
  for (const block of fn.blocks()) {
    const stores = block.instructions().filter(({ op }) => op.name.includes(".store"));
    for (let at = 1; at + 1 < stores.length; at += 2) {
      if (random.chance(0.5)) fn.move(stores[at], stores[at + 1].next as Instruction);
    }
  }
}

/** What was written, for the calls to aim at: the largest usual `n`, and the first index and the trips. */
interface Coverage {
  readonly usual: number;
  span(n: number, k: number): [number, number];
}

function write(random: Random, code: Code, element: Element): Call[] {
  code.usesOffsets = !random.chance(0.3);
  const walks = new Walks(random.part("walks"), code, element);
  const carried = new CarriedVariables(code);
  const endings: (() => void)[] = [];
  const words: Words = {
    code,
    type: element.type,
    scalar: code.params[parameters.indexOf("k")],
    place: (choice, use) => walks.place(choice, use),
    carried: carried.get,
    afterwards: (write) => endings.push(write),
  };
  const body = planBody(random.part("body"), words);
  const neighbours = random.list("neighbours", 0, random.chance(0.15) ? 2 : 0, (choice) =>
    planStatement(choice, words),
  );
  const streams = walks.streams();
  const outside = { indices: [{ term: 0, offset: 0 }], streams: streams.map(({ start }) => start), copy: 0 };
  neighbours[1]?.(outside);
  const { usual, span } = random.chance(0.6)
    ? writeLoop(random.part("loop"), code, streams, body, carried)
    : writeStraight(random.part("straight"), code, streams, body);
  for (const ending of endings) ending();
  neighbours[0]?.(outside);
  carried.finish();
  return random.list("calls", 6, 6, (choice, index) => walks.drawCall(choice, usual, span, index === 0));
}

function writeLoop(
  random: Random,
  code: Code,
  streams: Stream[],
  body: Statement,
  carried: CarriedVariables,
): Coverage {
  const [n, k] = code.params.slice(-2);
  const unroll = random.weighted([
    [8, 2],
    [7, 4],
    [1, 3],
    [1, 8],
  ]);
  const startsAtK = random.chance(0.15);
  const fixed = random.chance(0.2) ? unroll * random.int(2, 3) + random.pick([0, 0, 1]) : undefined;
  const from = startsAtK ? k : 0;
  const range = { from, to: code.add(from, fixed ?? n), streams };
  const index = countedLoop(code, drawLoopShape(random.part("shape"), unroll), range, (at) =>
    body({ ...at, indices: [at.index] }),
  );
  if (random.chance(0.15)) carried.add(index);
  return { usual: 3 * unroll + 1, span: (count, start) => [startsAtK ? start : 0, fixed ?? count] };
}

/** Loops that were unrolled completely: one, or one inside another. */
function writeStraight(random: Random, code: Code, streams: Stream[], body: Statement): Coverage {
  const rows = random.chance(0.25) ? random.int(2, 3) : 1;
  const columns = random.int(2, rows > 1 ? 4 : 9);
  const pitch = columns + random.pick([0, 1, 4]);
  const isDescending = random.chance(0.1);
  for (let copy = 0; copy < rows * columns; copy++) {
    const position = isDescending ? rows * columns - 1 - copy : copy;
    const index = Math.floor(position / columns) * pitch + (position % columns);
    const at = streams.map(({ start: { term }, stride }) =>
      typeof stride === "number"
        ? { term, offset: stride * index }
        : { term: code.add(term, code.mul(stride, index)), offset: 0 },
    );
    body({ indices: [{ term: 0, offset: index }], streams: at, copy });
  }
  return { usual: 4, span: () => [0, (rows - 1) * pitch + columns] };
}
