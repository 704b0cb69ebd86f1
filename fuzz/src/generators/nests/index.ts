// Loop nests one to four deep, over arrays that are mostly walked in the wrong order.
import type { Value, Variable } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Generator } from "../generator.js";
import { CarriedVariables } from "../toolkit/carried.js";
import type { Code, Term } from "../toolkit/code.js";
import { drawElement, drawFill, type Element } from "../toolkit/elements.js";
import { countedLoop, type LoopRange } from "../toolkit/loops.js";
import { Scaffold } from "../toolkit/scaffold.js";
import type { Site, Vocabulary } from "../toolkit/statements.js";
import { planBodies } from "./bodies.js";
import { drawCall } from "./calls.js";
import { Labels, planEscape } from "./escapes.js";
import { spillToFrame } from "./frame.js";
import { Layout, parameters, type Size } from "./layout.js";
import { drawLevels, type Level } from "./levels.js";

export const nests: Generator = {
  name: "nests",
  weight: 36,
  aims: { "loop-interchange": { force: true, minTrips: 0, minIterations: 0 } },
  generate(random) {
    const scaffold = new Scaffold(random);
    const element = drawElement(random.part("element"));
    const levels = drawLevels(random.part("levels"));
    const { layout, code } = scaffold.defineRun(parameters, (code) => ({
      code,
      layout: writeNest(random, code, element, levels),
    }));
    if (random.chance(0.06)) spillToFrame(code);
    const calls = random.list("calls", 6, 6, (choice, index) => drawCall(choice, layout, levels, index === 0));
    return { module: scaffold.module, calls, fill: drawFill(random, element) };
  },
};

function writeNest(random: Random, code: Code, element: Element, levels: readonly Level[]): Layout {
  code.usesOffsets = !random.chance(0.3);
  const { count } = levels[0];
  const rows: Size[] = typeof count === "number" ? [16, 16, 12, count] : ["width", count, "width", 16];
  const layout = new Layout(random.part("layout"), code, element, levels.length, rows);
  const carried = new CarriedVariables(code);
  const words = levels.map(
    (_, level): Vocabulary => ({
      code,
      type: element.type,
      scalar: code.value(layout.term("k")),
      place: (choice, use) => layout.place(choice, use, level + 1),
      carried: carried.get,
    }),
  );
  const bodies = planBodies(random.part("bodies"), words);
  const labels = new Labels(code);
  const hasEscape = random.chance(0.08);
  if (hasEscape) planEscape(random.part("escape"), words, bodies, labels);
  const escaping = random.chance(0.08) ? random.int(0, levels.length - 1) : undefined;

  const writeBody = (level: number, site: Site): void => {
    for (const statement of bodies[level].before) statement(site);
    if (level + 1 < levels.length) behindGate(code, layout, levels[level + 1], site, () => writeLevel(level + 1, site));
    for (const statement of bodies[level].after) statement(site);
  };
  const writeLevel = (level: number, outside: Site): void => {
    const strides = layout.strides(level);
    const streams = outside.streams.map((start, position) => ({ start, stride: strides[position] }));
    const range = { ...boundsOf(code, layout, levels[level], outside), streams };
    const index: Variable = labels.around("break", level, () =>
      countedLoop(code, levels[level].shape, range, (at) => {
        const site = { ...at, indices: [...outside.indices, at.index] };
        labels.around("continue", level, () => writeBody(level, site));
      }),
    );
    if (level === escaping && !hasEscape && levels.every(({ gate }) => gate === "none")) carried.add(index);
  };
  writeLevel(0, { indices: [], streams: layout.starts(), copy: 0 });
  carried.finish();
  return layout;
}

function behindGate(code: Code, layout: Layout, { gate }: Level, { indices }: Site, write: () => void): void {
  if (gate === "flag") code.when(code.apply("i32.ne", layout.term("k"), 2), write);
  else if (gate === "table") code.choose(code.sum(indices[indices.length - 1]), [(): void => {}, write]);
  else if (gate === "version") code.when(code.apply("i32.eq", layout.term("width"), 1), write, write);
  else if (gate === "outcome") behindOutcome(code, code.sum(indices[indices.length - 1]), write);
  else write();
}

/** One arm overwrites the very value that chose between the two. */
function behindOutcome(code: Code, index: Value, write: () => void): void {
  const [hash, left] = [code.local(index, "hash"), code.local(2, "left")];
  const record = (offset: number, value: Term): void =>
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
  code.when(code.get(hash), reset, () => record(512, 99));
  record(768, code.get(hash));
}

function boundsOf(code: Code, layout: Layout, level: Level, { indices }: Site): Omit<LoopRange, "streams"> {
  const from = layout.term(level.from);
  const bounds = { from, to: code.add(from, layout.term(level.count)), step: layout.term(level.step) };
  const outer = (extra = 0): Value =>
    code.value(code.add(code.sum(indices[indices.length - 1]), level.tieOffset + extra));
  switch (level.tie) {
    case "none":
      return bounds;
    case "starts-at":
      return { ...bounds, from: outer() };
    case "ends-at":
      return { ...bounds, to: outer() };
    case "also-below":
      return { ...bounds, also: (index) => code.apply("i32.le_s", index, outer()) };
    case "steps-by":
      return { ...bounds, step: outer(1) };
  }
}
