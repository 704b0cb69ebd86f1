// Unrolled loops with their remainders, and straight-line code that repeats.
import type { Value } from "@reknit/ir-core";
import type { Call, Program } from "../../case/case.js";
import type { Random } from "../../random.js";
import type { Generator } from "../generator.js";
import { CarriedVariables } from "../toolkit/carried.js";
import type { Code, Int32, Linear } from "../toolkit/code.js";
import { drawElement, drawFill, type Element } from "../toolkit/elements.js";
import { countedLoop, drawLoopShape, type Stream } from "../toolkit/loops.js";
import { Scaffold } from "../toolkit/scaffold.js";
import { planStatement, type StatementWriter } from "../toolkit/statements.js";
import { planBody, type Words } from "./bodies.js";
import { hoistLoads, swapStores } from "./schedule.js";
import { parameters, Walks } from "./streams.js";

const aims = { "loop-reroll": { force: true, hotCount: 1_000_000_000 } };

export const repeats: Generator = { name: "repeats", weight: 30, aims, generate: (random) => generate(random, false) };

/** Passes cut a block of thousands of instructions into pieces. Such a case takes as long as dozens of others. */
export const longBlocks: Generator = {
  name: "long-blocks",
  weight: 0.15,
  aims: { ...aims, "loop-vectorize": { force: true } },
  generate: (random) => generate(random, true),
};

function generate(random: Random, isLong: boolean): Program {
  const scaffold = new Scaffold(random);
  const element = drawElement(random.part("element"));
  const form = isLong ? "long" : random.part("form").chance(0.05) ? "displaced" : "any";
  const { code, calls } = scaffold.defineRun(parameters, (code) => ({
    code,
    calls: write(random, code, element, form),
  }));
  if (random.chance(0.15)) hoistLoads(code.fn);
  if (random.chance(0.1)) swapStores(random.part("swaps"), code.fn);
  const assume = form === "displaced" ? { trapsNeverHappen: true } : undefined;
  return { module: scaffold.module, calls, fill: drawFill(random, element), assume };
}

/** What was written, for the calls to aim at: the largest usual `n`, and the first index and the trips. */
interface Coverage {
  readonly usual: number;
  span(n: number, k: number): [number, number];
}

/**
 * `displaced` is a near miss: a loop and its remainder add a constant to each address, one by an offset and the other by
 * an addition, so that only one of them wraps.
 */
function write(random: Random, code: Code, element: Element, form: "any" | "long" | "displaced"): Call[] {
  code.usesOffsets = !random.chance(form === "displaced" ? 0.6 : 0.3);
  const walks = new Walks(random.part("walks"), code, element, form === "displaced" ? 256 : 0);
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
  const writeCopies =
    form === "any"
      ? random.weighted([
          [55, writeLoop],
          [38, writeStraight],
          [7, writeRestless],
          [6, writeSearch],
        ])
      : { long: writeLong, displaced: writeLoop }[form];
  const { usual, span } = writeCopies(random.part("copies"), code, streams, body, carried);
  for (const ending of endings) ending();
  neighbours[0]?.(outside);
  carried.finish();
  return random.list("calls", 6, 6, (choice, index) => walks.drawCall(choice, usual, span, index === 0));
}

function writeLoop(
  random: Random,
  code: Code,
  streams: Stream[],
  body: StatementWriter,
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
  const index = countedLoop(code, drawLoopShape(random.part("shape"), unroll), range, (at) => {
    if (at.copy === unroll && streams[0].start.offset > 0) code.usesOffsets = !code.usesOffsets;
    body({ ...at, indices: [at.index] });
  });
  if (random.chance(0.15)) carried.add(index);
  return { usual: 3 * unroll + 1, span: (count, start) => [startsAtK ? start : 0, fixed ?? count] };
}

/** The addresses at index `base + offset`. */
function streamsAt(code: Code, streams: readonly Stream[], base: Int32, offset: number): Linear[] {
  return streams.map(({ start, stride }) => {
    const term = code.add(start.term, code.mul(stride, base));
    return typeof stride === "number"
      ? { term, offset: stride * offset }
      : { term: code.add(term, code.mul(stride, offset)), offset: 0 };
  });
}

/** A near miss: an unrolled loop whose bound changes as it runs, and a remainder that goes on from wherever it stopped. */
function writeRestless(random: Random, code: Code, streams: Stream[], body: StatementWriter): Coverage {
  const [n, k] = code.params.slice(-2);
  const unroll = random.pick([2, 4]);
  const [index, bound] = [code.local(0, "i"), code.local(code.mul(k, 2 * unroll), "bound")];
  const change = random.pick([
    (): Value => code.apply("i32.shr_u", code.get(bound), 1),
    (): Value => code.read("i32.load8_u", { term: code.get(index), offset: 0 }),
    (): Value => code.apply("i32.xor", code.get(bound), unroll),
  ]);
  const run = (copies: number): void => {
    const term = code.get(index);
    for (let copy = 0; copy < copies; copy++) {
      body({ indices: [{ term, offset: copy }], streams: streamsAt(code, streams, term, copy), copy });
    }
    code.set(index, code.value(code.add(term, copies)));
  };
  const [end, relation] = [code.add(code.apply("i32.and", n, 7), 17), random.pick(["i32.ne", "i32.lt_u"] as const)];
  const goesOn = (): Value => {
    code.set(bound, change());
    return code.apply(relation, code.get(index), code.add(code.apply("i32.and", code.get(bound), 3 * unroll), unroll));
  };
  code.doWhile(() => run(unroll), goesOn);
  code.doWhile(
    () => run(1),
    () => code.apply("i32.ne", code.get(index), end),
  );
  return { usual: 7, span: (count) => [0, 17 + (count & 7)] };
}

/** An unrolled search, whose bound and whose answer a branch before it chooses. A bound may never be met. */
function writeSearch(random: Random, code: Code, streams: Stream[], body: StatementWriter): Coverage {
  const [unroll, isTestedAtTop, hasBody] = [random.pick([4, 2]), random.chance(0.3), random.chance(0.4)];
  const [index, answer, bound, place] = ["i", "answer", "bound", "place"].map((name) => code.local(0, name));
  const [odd, even] = [111, 222].map((number) => {
    const limit = random.pick([4 * unroll, -1, -unroll, -1]);
    return (): void => {
      code.set(answer, code.i32(number));
      code.set(bound, code.i32(limit));
    };
  });
  code.when(code.apply("i32.and", code.params[parameters.indexOf("n")], 1), odd, even);
  const found = code.addBlock();
  let firstCopy = found;
  const trip = (): void => {
    firstCopy = code.block;
    const term = code.get(index);
    for (let copy = 0; copy < unroll; copy++) {
      const site = { indices: [{ term, offset: copy }], streams: streamsAt(code, streams, term, copy), copy };
      const next = code.addBlock();
      code.set(place, code.sum(site.streams[0]));
      code.brIf(code.apply("i32.lt_u", code.read("i32.load8_u", site.streams[0]), 40), found, next);
      code.switchTo(next);
      if (hasBody) body(site);
    }
    code.set(index, code.value(code.add(term, unroll)));
  };
  const goesOn = (): Value => code.apply("i32.ne", code.get(index), code.get(bound));
  if (isTestedAtTop) code.whileLoop(goesOn, trip);
  else code.doWhile(trip, goesOn);
  const after = code.block;
  code.switchTo(found);
  if (random.chance(isTestedAtTop ? 0.5 : 0.1)) {
    // It overwrites what it found, and tries the same copies again.
    code.write("i32.store8", { term: code.get(place), offset: 0 }, 99);
    code.br(firstCopy);
  } else code.return([code.get(answer)]);
  code.switchTo(after);
  return { usual: 7, span: () => [0, 4 * unroll] };
}

/** Loops that were unrolled completely: one, or one inside another. */
function writeStraight(random: Random, code: Code, streams: Stream[], body: StatementWriter): Coverage {
  const rows = random.chance(0.25) ? random.int(2, 3) : 1;
  const columns = random.int(2, rows > 1 ? 4 : 9);
  const pitch = columns + random.pick([0, 1, 4]);
  const isDescending = random.chance(0.1);
  for (let copy = 0; copy < rows * columns; copy++) {
    const position = isDescending ? rows * columns - 1 - copy : copy;
    const index = Math.floor(position / columns) * pitch + (position % columns);
    body({ indices: [{ term: 0, offset: index }], streams: streamsAt(code, streams, 0, index), copy });
  }
  return { usual: 4, span: () => [0, (rows - 1) * pitch + columns] };
}

/** Rows of copies, or one long row, until the function has some thousands of instructions. */
function writeLong(random: Random, code: Code, streams: Stream[], body: StatementWriter): Coverage {
  const size = random.pick([2400, 2400, 2400, 4400]) + random.int(0, 400);
  const [columns, gap] = [random.pick([Infinity, 4, 16, 37]), random.pick([0, 1, 4])];
  let index = 0;
  for (let copy = 0; code.fn.instructionIdBound < size && copy < size; copy++) {
    body({ indices: [{ term: 0, offset: index }], streams: streamsAt(code, streams, 0, index), copy });
    index += (copy + 1) % columns === 0 ? 1 + gap : 1;
  }
  return { usual: 4, span: () => [0, index] };
}
