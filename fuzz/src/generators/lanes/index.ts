// Single loops and straight-line code whose iterations or statements could be the lanes of a vector.
import type { Random } from "../../random.js";
import type { Generator } from "../generator.js";
import { CarriedVariables } from "../toolkit/carried.js";
import type { Code } from "../toolkit/code.js";
import { drawFill } from "../toolkit/elements.js";
import { countedLoop, drawLoopShape, type Iteration, type LoopShape } from "../toolkit/loops.js";
import { Scaffold } from "../toolkit/scaffold.js";
import { wideLoop } from "../toolkit/wide.js";
import { Arrays, type LaneSite, parameters } from "./arrays.js";
import { planBody } from "./bodies.js";
import { type Coverage, drawCall } from "./calls.js";
import { Exits } from "./exits.js";

export const lanes: Generator = {
  name: "lanes",
  weight: 30,
  aims: { "loop-vectorize": { force: true, headStart: 1 } },
  generate(random) {
    const scaffold = new Scaffold(random, 2);
    const { arrays, coverage } = scaffold.defineRun(parameters, (code) => write(random, code));
    const calls = random.list("calls", 8, 8, (choice, index) =>
      drawCall(choice, arrays, coverage, index === 0 ? "tame" : index === 7 ? "flush" : "any"),
    );
    return { module: scaffold.module, calls, fill: drawFill(random, arrays.element) };
  },
};

function write(random: Random, code: Code): { arrays: Arrays; coverage: Coverage } {
  code.usesOffsets = !random.chance(0.25);
  const form = random.weighted([
    [72, "loop"],
    [14, "search"],
    [12, "straight"],
    [2, "endless"],
  ]);
  const hasWideMemory = code.scaffold.memory.addressType === "i64";
  const isWide = (form === "loop" || form === "search") && random.chance(hasWideMemory ? 0.75 : 0.03);
  const arrays = new Arrays(random.part("arrays"), code, { isStraight: form === "straight", isWide });
  const carried = new CarriedVariables(code);
  const isSearch = form === "search" || form === "endless";
  const exits = isSearch ? new Exits(random.part("exits"), arrays, carried) : undefined;
  const body = planBody(random.part("body"), arrays, carried, form === "straight" ? "straight" : exits);
  const trip = ({ index, wideIndex, streams, copy }: Iteration): void => {
    const site: LaneSite = { indices: [index], wideIndices: wideIndex && [wideIndex], streams, copy, member: 0 };
    for (const statement of body) statement(site);
    arrays.endTrip();
  };
  let coverage: Coverage = { from: 0, trips: 1, isSearch };
  if (form === "straight") trip({ index: { term: 0, offset: 0 }, streams: arrays.starts(), copy: 0 });
  else if (form === "endless") coverage = writeEndless(code, arrays, trip);
  else coverage = { ...writeLoop(random.part("loop"), arrays, carried, trip, !isSearch), isSearch };
  exits?.join();
  carried.finish();
  return { arrays, coverage };
}

function writeLoop(
  random: Random,
  arrays: Arrays,
  carried: CarriedVariables,
  trip: (at: Iteration) => void,
  mayShowIndex: boolean,
): Omit<Coverage, "isSearch"> {
  const { code } = arrays;
  const unroll = random.weighted([
    [14, 1],
    [3, 2],
    [3, 4],
    [0.3, 3],
    [0.4, 8],
  ]);
  const from = random.weighted<Coverage["from"]>([
    [12, 0],
    [2, 1],
    [1, "k"],
    [1, 8],
  ]);
  const trips = random.chance(0.18) ? random.pick([16, 4, 8, 32, 3, 17, 31, 64, 2, 67, 4, 8, 5, 11]) : "n";
  const first = from === "k" ? arrays.param(from) : from;
  const range = {
    from: first,
    to: code.add(first, trips === "n" ? arrays.param(trips) : trips),
    streams: arrays.streams(),
  };
  const usual = drawLoopShape(random.part("shape"), unroll);
  const shape: LoopShape = from === 8 && random.chance(0.6) ? { ...usual, ending: "stops-midway" } : usual;
  if (arrays.isWide && shape.movesPointers) arrays.startPointers(range, shape.isDescending);
  const index = (arrays.isWide ? wideLoop : countedLoop)(code, shape, range, trip);
  if (random.chance(0.12) && mayShowIndex) carried.add(index);
  return { from, trips };
}

/** As `strlen` is: nothing but the data ends the loop. */
function writeEndless(code: Code, arrays: Arrays, trip: (at: Iteration) => void): Coverage {
  const [index, header] = [code.local(0, "i"), code.addBlock()];
  code.br(header);
  code.switchTo(header);
  const term = code.get(index);
  const streams = arrays
    .streams()
    .map(({ start, stride }) => ({ ...start, term: code.add(start.term, code.mul(term, stride)) }));
  trip({ index: { term, offset: 0 }, streams, copy: 0 });
  code.set(index, code.apply("i32.add", term, 1));
  code.br(header);
  return { from: 0, trips: "n", isSearch: true };
}
