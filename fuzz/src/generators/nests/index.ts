// Loop nests over arrays that are mostly walked in the wrong order.
import type { Value, Variable } from "@reknit/ir-core";
import type { Program } from "../../case/case.js";
import type { Random } from "../../random.js";
import type { Generator } from "../generator.js";
import { CarriedVariables } from "../toolkit/carried.js";
import type { Code, Int32 } from "../toolkit/code.js";
import { drawElement, drawFill } from "../toolkit/elements.js";
import { iteratorLoop } from "../toolkit/iterators.js";
import { countedLoop, type Iteration, type LoopRange } from "../toolkit/loops.js";
import { Scaffold } from "../toolkit/scaffold.js";
import type { Site, Vocabulary } from "../toolkit/statements.js";
import { wideLoop, widen } from "../toolkit/wide.js";
import { planBodies, planEveryArray, planForwarding, planPlainBodies } from "./bodies.js";
import { drawCall } from "./calls.js";
import { Labels, planEscape, withRetries } from "./escapes.js";
import { spillToFrame } from "./frame.js";
import { drawIdiomLevels, drawIdioms, type Idioms, parametersOf } from "./idioms.js";
import { Layout } from "./layout.js";
import type { PlannedLoop } from "./levels.js";
import { writeLimit } from "./limits.js";
import { planPush } from "./push.js";
import { planTableWrite } from "./rows.js";

const aims = { "loop-interchange": { force: true, minTrips: 0, minIterations: 0 } };

export const nests: Generator = { name: "nests", weight: 36, aims, generate: (random) => generateNest(random, {}) };

/** The same nests, with one or more of the idioms that real programs have. */
export const idioms: Generator = {
  name: "idioms",
  weight: 30,
  aims,
  generate: (random) => generateNest(random, drawIdioms(random.part("idioms"))),
};

function generateNest(random: Random, idioms: Idioms): Program {
  const scaffold = new Scaffold(random);
  const element = drawElement(random.part("element"));
  const levels = drawIdiomLevels(random, idioms);
  const parameters = parametersOf(idioms, levels.length);
  const { layout, code } = scaffold.defineRun(parameters, (code) => {
    code.usesOffsets = !random.chance(0.3);
    const layout = new Layout(random.part("layout"), code, element, levels, idioms);
    writeNest(random, code, layout, levels);
    return { code, layout };
  });
  if (random.chance(0.06) && !idioms.deep && !idioms.arrayCount && !idioms.isPlain) spillToFrame(code);
  const calls = random.list("calls", 6, 6, (choice, index) =>
    drawCall(choice, layout, levels, parameters, index === 0),
  );
  return { module: scaffold.module, calls, fill: drawFill(random, element) };
}

function writeNest(random: Random, code: Code, layout: Layout, levels: readonly PlannedLoop[]): void {
  const carried = new CarriedVariables(code);
  const words = levels.map(
    (_, level): Vocabulary => ({
      code,
      type: layout.element.type,
      scalar: code.value(layout.term("k")),
      place: (choice, use) => layout.place(choice, use, level + 1),
      carried: carried.get,
    }),
  );
  const { push, arrayCount, rows, wide, isPlain } = layout.idioms;
  const bodies = (isPlain ? planPlainBodies : planBodies)(random.part("bodies"), words);
  const innermost = levels.length - 1;
  if (innermost > 0 && !wide && !isPlain && random.chance(0.08)) {
    for (const body of random.chance(0.6) ? bodies : []) body.before.length = body.after.length = 0;
    planForwarding(random.part("forwarding"), layout, words, bodies);
  }
  if (push) planPush(random.part("push"), push, words, bodies);
  if (arrayCount)
    bodies[innermost].before.push(...planEveryArray(random.part("every"), layout, words[innermost], levels.length));
  if (rows && random.chance(0.08)) {
    const level = random.int(0, innermost);
    bodies[level].after.push(planTableWrite(random.part("table write"), code, layout.arrays));
  }
  const labels = new Labels(code);
  const hasEscape = random.chance(0.08) && !isPlain;
  if (hasEscape) planEscape(random.part("escape"), words, bodies, labels);
  const escaping = random.chance(0.08) ? random.int(0, levels.length - 1) : undefined;

  const writeBody = (level: number, site: Site): void => {
    for (const statement of bodies[level].before) statement(site);
    if (level + 1 < levels.length)
      underControl(code, layout, levels[level + 1], site, () => writeLevel(level + 1, site));
    for (const statement of bodies[level].after) statement(site);
  };
  const starts = layout.starts();
  const writeLoop = (level: number, outside: Site, body: (at: Iteration) => void): Variable => {
    const { shape, iterator } = levels[level];
    const strides = layout.strides(level);
    const streams = outside.streams.map((start, position) => ({ start, stride: strides[position] }));
    if (iterator !== undefined) {
      const [length, width] = [layout.term("length"), layout.term("width")];
      const column = outside.indices.length > 0 ? code.sum(outside.indices[0]) : 0;
      const walk = { length, width, column, streams, origins: starts, units: layout.rowUnits(level) };
      return iteratorLoop(code, iterator, walk, body);
    }
    const range = { ...boundsOf(code, layout, levels[level], outside), streams };
    if (!wide) return countedLoop(code, shape, range, body);
    const high = level === innermost && wide === "high-bits" ? layout.term("high") : 0;
    return wideLoop(code, shape, range, body, high);
  };
  const writeLevel = (level: number, outside: Site): void => {
    const index: Variable = labels.around("break", level, () =>
      writeLoop(level, outside, (at) => {
        const wideIndices = wide && [...(outside.wideIndices ?? []), at.wideIndex ?? widen(code, code.sum(at.index))];
        const site = { ...at, indices: [...outside.indices, at.index], wideIndices };
        labels.around("continue", level, () => writeBody(level, site));
      }),
    );
    if (level === escaping && !hasEscape && levels.every(({ control }) => control === "none")) carried.add(index);
  };
  const write = (): void => writeLevel(0, { indices: [], streams: starts, copy: 0 });
  if (random.chance(0.03) && !isPlain) withRetries(random.part("retries"), words[0], write);
  else write();
  carried.finish();
}

function underControl(
  code: Code,
  layout: Layout,
  { control }: PlannedLoop,
  { indices }: Site,
  write: () => void,
): void {
  if (control === "flag") code.when(code.apply("i32.ne", layout.term("k"), 2), write);
  else if (control === "table") code.choose(code.sum(indices[indices.length - 1]), [(): void => {}, write]);
  else if (control === "version") code.when(code.apply("i32.eq", layout.term("width"), 1), write, write);
  else if (control === "outcome") behindOutcome(code, code.sum(indices[indices.length - 1]), write);
  else write();
}

/** One arm overwrites the very value that chose between the two. */
function behindOutcome(code: Code, index: Value, write: () => void): void {
  const [hash, left] = [code.local(index, "hash"), code.local(2, "left")];
  const record = (offset: number, value: Int32): void =>
    code.write("i32.store", { term: code.mul(index, 4), offset }, value);
  const step = (): void => {
    code.set(hash, code.apply("i32.rotl", code.get(hash), 1));
    code.set(left, code.apply("i32.sub", code.get(left), 1));
  };
  code.doWhile(step, () => code.get(left));
  const reset = (): void => {
    write();
    code.set(hash, code.i32(0));
  };
  code.when(code.apply("i32.gt_u", code.get(hash), 3), reset, () => record(512, 99));
  record(768, code.get(hash));
}

function boundsOf(code: Code, layout: Layout, level: PlannedLoop, { indices }: Site): Omit<LoopRange, "streams"> {
  const from = layout.term(level.from);
  const count = level.limit ? writeLimit(code, level.limit, level.count) : layout.term(level.count);
  const bounds = { from, to: code.add(from, count), step: layout.term(level.step) };
  const outer = (extra = 0): Value =>
    code.value(code.add(code.sum(indices[indices.length - 1]), level.tieOffset + extra));
  switch (level.tie) {
    case "none":
      return bounds;
    case "starts-at":
      return { ...bounds, from: outer() };
    case "ends-at":
      return { ...bounds, to: outer() };
    case "ends-past":
      return { ...bounds, to: code.add(outer(), layout.term("k")) };
    case "also-below":
      return { ...bounds, also: (index) => code.apply("i32.le_s", index, outer()) };
    case "steps-by":
      return { ...bounds, step: outer(1) };
    case "band": {
      const [low, high] = [code.sub(outer(), layout.term("k")), code.add(outer(1), layout.term("k"))];
      return { ...bounds, from: code.prefer("i32.gt_s", low, from), to: code.prefer("i32.lt_s", high, bounds.to) };
    }
    case "at-least":
      return { ...bounds, to: code.prefer("i32.gt_s", outer(1), bounds.to) };
    case "ends-at-half":
      return { ...bounds, to: code.apply("i32.div_s", outer(3), 2) };
    case "ends-at-shift":
      return { ...bounds, to: code.apply("i32.shr_u", code.sum(indices[indices.length - 1]), 1) };
    case "starts-at-half":
      return { ...bounds, from: code.apply("i32.shr_u", outer(), 1) };
  }
}
