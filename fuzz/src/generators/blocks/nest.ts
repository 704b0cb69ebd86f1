// The loops and statements of a nest. Planning draws every choice once, since an unrolled loop writes its body often.
import type { Value } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Int32 } from "../toolkit/code.js";
import { combiners, constant, isLess } from "../toolkit/elements.js";
import { countedLoop, drawLoopShape, type LoopShape } from "../toolkit/loops.js";
import { MARGIN, type Matrices, type MatrixElement, type Subscript } from "./matrices.js";

type Write = () => void;

export function planNest(random: Random, matrices: Matrices, depth: number, at = 0): Write {
  const isLast = at === depth - 2;
  const parts = random.list("parts", 1, random.chance(0.25) ? 2 : 1, (choice, index) =>
    isLast ? planKernel(choice, matrices, at + 1, index > 0) : planNest(choice, matrices, depth, at + 1),
  );
  if (random.chance(0.15))
    parts.splice(random.int(0, parts.length), 0, planUpdate(random.part("between"), matrices, at));
  return planLoop(random.part("loop"), matrices, at, false, () => {
    for (const part of parts) part();
  });
}

function planLoop(random: Random, matrices: Matrices, depth: number, isInnermost: boolean, body: Write): Write {
  const { code, indices } = matrices;
  const drawn = drawLoopShape(random.part("shape"), isInnermost && random.chance(0.12) ? 2 : 1);
  const shape: LoopShape = {
    ...drawn,
    exit: drawn.exit === "pointer" ? "signed" : drawn.exit,
    ending: "plain",
    peelsFirst: false,
  };
  const [size, start] = [random.pick(["n", "n", "m"]), random.pick([0, 0, 1])];
  const tie =
    depth === 0
      ? "none"
      : random.weighted([
          [5, "none"],
          [2, "ends-at"],
          [2, "starts-at"],
          [0.6, "shrinks"],
          [0.6, "band"],
        ]);
  const [outer, shift] = [random.int(0, Math.max(0, depth - 1)), random.pick([0, 1, 1, 2])];
  return () => {
    const tied = (): Int32 => code.add(code.sum(indices[outer]), shift);
    const end = matrices.size(size);
    const from = tie === "starts-at" || tie === "band" ? tied() : start;
    const to =
      tie === "ends-at" ? tied() : tie === "shrinks" ? code.sub(end, tied()) : tie === "band" ? code.add(from, 5) : end;
    const loop = (): void =>
      void countedLoop(code, shape, { from, to, streams: [] }, ({ index }) => {
        indices.push(index);
        body();
        indices.pop();
      });
    if (tie === "none") loop();
    else code.when(code.apply("i32.lt_s", from, to), loop);
  };
}

/** An innermost loop at this depth, with what comes just before and after it. `isBeside` if another comes first. */
function planKernel(random: Random, matrices: Matrices, depth: number, isBeside: boolean): Write {
  const { code, element } = matrices;
  const kind = random.weighted([
    [4, "sum"],
    [2, "stored-sum"],
    [4, "update"],
    [3, "stencil"],
    [2, "recurrence"],
    [isBeside ? 8 : 1, "total"],
  ]);
  const loop = (body: Write): Write => planLoop(random.part("loop"), matrices, depth, true, body);
  if (kind === "total") {
    const term = planExpression(random.part("term"), matrices, depth, drawReference(random.part("result"), 2, depth));
    const factor = random.pick([1, 1, 31]);
    return loop(() => matrices.addToTotal(term(), factor));
  }
  if (kind === "update" || kind === "stencil") {
    const statements = random.list("statements", 1, random.chance(0.2) ? 2 : 1, (choice) =>
      planUpdate(choice, matrices, depth, kind === "stencil"),
    );
    return loop(() => {
      for (const statement of statements) statement();
    });
  }
  const result = drawReference(random.part("result"), 2, kind === "recurrence" ? depth : depth - 1);
  const first = kind === "recurrence" ? { ...result, column: { shift: random.pick([0, -1]) } } : result;
  const start = random.pick(["zero", "loaded", "stored"]);
  const term = planExpression(random.part("term"), matrices, depth, result);
  const op = random.pick(combiners[element.type]);
  const finish =
    kind === "sum" || random.chance(0.3)
      ? planExpression(random.part("finish"), matrices, depth - 1, result)
      : undefined;
  const isKnown = [first.row, first.column].every((each) => each.depth !== depth);
  const [stored, isScaled] = [random.chance(0.1) ? 1 : 0, random.chance(0.4)];
  const variable = code.variable(element.type, "sum");
  const inner = loop(() => {
    const value = code.apply(op, code.get(variable), term());
    code.set(variable, value);
    if (kind !== "sum") matrices.store(result, value);
  });
  return () => {
    // Compilers store a float's zero as an integer.
    const asInteger = { f32: "i32", f64: "i64" }[element.type as string] as "i32" | "i64" | undefined;
    if (start === "stored" && isKnown)
      matrices.store(first, constant(code, asInteger ?? element.type, stored), asInteger && `${asInteger}.store`);
    code.set(variable, start === "loaded" && isKnown ? matrices.load(first) : constant(code, element.type, 0));
    inner();
    if (finish !== undefined && isKnown)
      matrices.store(first, isScaled ? code.apply(op, code.get(variable), finish()) : code.get(variable));
  };
}

function planUpdate(random: Random, matrices: Matrices, depth: number, isStencil = false): Write {
  const { code, element } = matrices;
  const target = isStencil
    ? { array: 2, row: { depth: depth - 1, shift: 0 }, column: { depth, shift: 0 } }
    : drawReference(random.part("target"), random.pick([2, 2, 2, 1]), depth);
  const neighbours = isStencil
    ? random.list("neighbours", 1, 3, (choice) => nearby(choice, { ...target, array: choice.pick([2, 2, 0]) }))
    : [];
  const term = planExpression(random.part("term"), matrices, depth, target);
  const op = random.pick(combiners[element.type]);
  const [isAccumulated, isConditional] = [random.chance(0.6), random.chance(0.06)];
  return () => {
    const value = [...neighbours, ...(isAccumulated ? [target] : [])].reduce(
      (sum, reference) => code.apply(op, matrices.load(reference), sum),
      term(),
    );
    if (isConditional) code.when(isLess(code, value, matrices.load(target)), () => matrices.store(target, value));
    else matrices.store(target, value);
  };
}

/** Mostly of the arrays that are only read. A near miss reads what `written` or its neighbour holds. */
function planExpression(random: Random, matrices: Matrices, depth: number, written: MatrixElement): () => Value {
  const isInReach = [written.row, written.column].every((each) => (each.depth ?? 0) <= depth);
  const references = random.list("cells", 1, 2, (choice, index) =>
    isInReach && choice.chance(0.07)
      ? nearby(choice, written)
      : drawReference(choice, choice.chance(0.15) ? written.array : index, depth),
  );
  const op = random.pick(combiners[matrices.element.type]);
  return () => references.map((reference) => matrices.load(reference)).reduce((a, b) => matrices.code.apply(op, a, b));
}

/** By the indices down to this depth. */
function drawReference(random: Random, array: number, depth: number): MatrixElement {
  const depths = random.shuffled(Array.from({ length: depth + 1 }, (_, each) => depth - each));
  const subscript = (own: number | undefined, absence: number): Subscript => ({
    depth: random.chance(absence) ? undefined : own,
    shift: random.chance(0.1) ? random.pick([1, -1]) : 0,
  });
  return {
    array,
    column: subscript(depths[0], 0.05),
    row: subscript(random.chance(0.04) ? depths[0] : depths[1], 0.15),
  };
}

function nearby(random: Random, { array, row, column }: MatrixElement): MatrixElement {
  const moved = ({ depth }: Subscript, most: number): Subscript => ({ depth, shift: random.int(-most, most) });
  return { array, row: moved(row, 1), column: moved(column, MARGIN) };
}
