// Nests with simple bodies and unusual geometry: either in their bounds, or in their subscripts.
import type { Program } from "../../case/case.js";
import type { Random } from "../../random.js";
import { eagerChr } from "../branches/eager.js";
import type { Generator } from "../generator.js";
import { CarriedVariables } from "../toolkit/carried.js";
import { Scaffold } from "../toolkit/scaffold.js";
import { type Bounds, drawBounds, drawPlainBounds } from "./bounds.js";
import { drawCall, type Nest, SIZES } from "./calls.js";
import { FormulaWriter, type IndexType } from "./formulas.js";
import { columnSum, fields, forwarded, gather, plain, planHead, type Setting } from "./kernels.js";
import { ARRAYS, type Loop, type Part, writeParts } from "./nest.js";

const INDICES = ["i", "j", "k"];
const eagerInterchange = { force: true, minTrips: 0, minIterations: 0 };

/** Bands, fractions and extremes as bounds, in loops side by side, with a radius at the limits of 32 or 64 bits. */
export const domains: Generator = {
  name: "domains",
  weight: 5,
  aims: { "loop-interchange": eagerInterchange, chr: eagerChr },
  generate: (random) => generate(random, random.pick(["i32", "i64"]), planDomain),
};

/** Forwarded loads, fields of records and tables of rows, walked in any direction. */
export const subscripts: Generator = {
  name: "subscripts",
  weight: 7,
  aims: { "loop-interchange": eagerInterchange, "loop-vectorize": { force: true } },
  generate: (random) => generate(random, "i32", planSubscripts),
};

type Plan = (random: Random, setting: Setting) => Omit<Nest, "type">;

function generate(random: Random, type: IndexType, plan: Plan): Program {
  const scaffold = new Scaffold(random, 3);
  let nest!: Nest;
  const params = [...ARRAYS.map((): IndexType => "i32"), ...SIZES.map(() => type)];
  const run = scaffold.define("run", { params, results: ["i32"] }, (code) => {
    for (const param of code.params) param.name = [...ARRAYS, ...SIZES][param.index];
    code.usesOffsets = !random.chance(0.3);
    const [writer, carried] = [new FormulaWriter(code, type), new CarriedVariables(code)];
    const width = random.chance(0.3) ? random.pick([32, 20]) : "width";
    nest = { type, ...plan(random.part("nest"), { writer, carried, width, indices: [] }) };
    writeParts(writer, nest.parts);
    carried.finish();
  });
  scaffold.module.addExport("run", run);
  const calls = random.list("calls", 8, 8, (choice, index) => drawCall(choice, nest, index === 0));
  return { module: scaffold.module, calls, fill: nest.fill };
}

/** A loop without its body, and the setting inside it. */
function enter(random: Random, setting: Setting, bounds: Bounds, heads = 0): [Omit<Loop, "body">, Setting] {
  const index = INDICES[setting.indices.length];
  const inside = { ...setting, indices: [...setting.indices, index] };
  const head = random.chance(heads) ? planHead(random.part("head"), inside) : [];
  const form = head.length > 0 ? "top" : random.pick(["guarded", "top", "guarded", "guarded-ne"] as const);
  return [{ index, ...bounds, form, head }, inside];
}

function planDomain(random: Random, setting: Setting): Omit<Nest, "type"> {
  let side = 8;
  const planLoop = (choice: Random, around: Setting): Part[] => {
    const outer = around.indices.length === 0 ? undefined : choice.pick(around.indices.toReversed());
    const isPlain = choice.chance(around.indices.length === 2 ? 0.6 : 0.2);
    const bounds = isPlain ? drawPlainBounds(choice, outer, 0) : drawBounds(choice.part("bounds"), outer);
    const [loop, inside] = enter(choice, around, bounds);
    const depth = inside.indices.length;
    if (depth === 3) side = 5;
    if (depth === 3 || (depth === 2 && !choice.chance(0.25))) {
      return (choice.chance(0.15) ? columnSum : plain)(choice.part("kernel"), inside, loop);
    }
    const most = depth === 1 && choice.chance(0.5) ? 2 : 1;
    return [{ ...loop, body: choice.list("loops", most, most, (each) => planLoop(each, inside)).flat() }];
  };
  const parts = planLoop(random, setting);
  return { parts, side, fill: "random" };
}

function planSubscripts(random: Random, setting: Setting): Omit<Nest, "type"> {
  const kernel = random.weighted([
    [1.5, plain],
    [4, forwarded],
    [2.5, fields],
    [1, columnSum],
    [3, gather],
  ]);
  const isBatch = random.chance(kernel === forwarded ? 0.35 : 0.05);
  const [batch, inBatch] = isBatch ? enter(random.part("batch"), setting, { from: 0, to: 3 }) : [undefined, setting];
  const [outer, around] = enter(random.part("outer"), inBatch, { from: 0, to: "n" }, kernel === plain ? 0.8 : 0.03);
  const body = random.list("kernels", 1, kernel === columnSum ? 3 : 1, (choice) => {
    const bounds = drawPlainBounds(choice.part("bounds"), outer.index, kernel === gather ? 0.5 : 0.1);
    const [inner, inside] = enter(choice, around, bounds, 0.03);
    return kernel(choice.part("kernel"), inside, inner);
  });
  const parts = [{ ...outer, body: body.flat() }];
  // Small words are pointers too, so a guard that looks beside a table finds nothing wrong.
  return { parts: batch ? [{ ...batch, body: parts }] : parts, side: 8, fill: kernel === gather ? "small" : "random" };
}
