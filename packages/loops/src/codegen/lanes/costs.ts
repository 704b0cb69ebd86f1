// What operators cost, in cycles of throughput.
//
// Method: for each vector operator, a loop of ten independent chains ran a million times on wasmtime 49 and on the
// optimizing tier of V8 in Node 24, on an AMD EPYC (Zen 3, AVX2). The least CPU time of three runs was divided by that
// of a chain of i32.mul, whose latency is three cycles. A figure is near the mean of the two engines, with constants
// out of the loop. Loads and stores are what the core's ports allow. Scalar figures are estimates for the same core.
import { blockFrequency } from "@reknit/analysis";
import { type Func, type Instruction, type Operator, reversePostorder, type Value } from "@reknit/ir-core";
import type { LaneProblem } from "./lanes.js";

/** Each row gives the cycles of some operators, by name or else by mnemonic. */
type Rows = readonly (readonly [cycles: number, operators: string])[];

const vectorRows: Rows = [
  [0.3, "add sub and or xor andnot eq lt_s min_s min_u max_s max_u"],
  [0.6, "neg ge_s ge_u"],
  [0.75, "swizzle extadd_pairwise_i8x16_s extadd_pairwise_i8x16_u extadd_pairwise_i16x8_s"],
  [0.85, "extmul_low_i8x16_s extmul_low_i8x16_u"],
  [0.9, "not bitselect i64x2.abs"],
  [1, "ne i64x2.ge_s f32x4.abs f32x4.neg f64x2.abs f64x2.neg any_true splat store"],
  [1, "extract_lane extract_lane_s extract_lane_u replace_lane"],
  [1, "extend_high_i8x16_s extend_high_i16x8_s extend_high_i32x4_s"],
  [1, "extmul_low_i16x8_s extmul_low_i16x8_u extmul_high_i16x8_s extmul_high_i16x8_u"],
  [1, "extmul_low_i32x4_s extmul_low_i32x4_u extmul_high_i32x4_s extmul_high_i32x4_u"],
  [0.9, "load8_lane load16_lane load32_lane load64_lane"],
  [1, "store8_lane store16_lane store32_lane store64_lane"],
  [1.2, "lt_u convert_low_i32x4_u"],
  [1.3, "q15mulr_sat_s extadd_pairwise_i16x8_u i8x16.shr_u"],
  [1.5, "i8x16.shl extmul_high_i8x16_s extmul_high_i8x16_u"],
  [1.6, "trunc_sat_f64x2_s_zero"],
  [1.9, "trunc_sat_f32x4_s"],
  [2.2, "min i64x2.mul i64x2.shr_s trunc_sat_f64x2_u_zero"],
  [2.6, "max popcnt i8x16.shr_s convert_i32x4_u"],
  [3, "f32x4.div"],
  [3.4, "trunc_sat_f32x4_u"],
  [4.4, "f64x2.div"],
  [4.8, "f32x4.sqrt"],
  [8.5, "f64x2.sqrt"],
  [0.5, "f32x4.add f32x4.sub f64x2.add f64x2.sub f32x4.eq f32x4.ne f64x2.eq f64x2.ne i64x2.eq"],
];

const scalarRows: Rows = [
  [0, "const br return unreachable wrap_i64 extend_i32_u"],
  [0.6, "select br_if"],
  [1, "i32.mul i64.mul copysign convert_i32_s convert_i64_s"],
  [2, "min max br_table convert_i64_u"],
  [
    2,
    "trunc_f32_s trunc_f32_u trunc_f64_s trunc_f64_u trunc_sat_f32_s trunc_sat_f32_u trunc_sat_f64_s trunc_sat_f64_u",
  ],
  [3, "f32.div"],
  [4.4, "f64.div"],
  [4.8, "f32.sqrt"],
  [6, "div_s div_u rem_s rem_u"],
  [8.5, "f64.sqrt"],
];

const tableOf = (rows: Rows): Map<string, number> =>
  new Map(rows.flatMap(([cycles, names]) => names.split(" ").map((name) => [name, cycles] as const)));

const [vectorCycles, scalarCycles] = [tableOf(vectorRows), tableOf(scalarRows)];

/** A shuffle counts as one that x86 has an instruction for. No other is made: V8 takes up to 5.4 cycles for those. */
export function cyclesOf(op: Operator): number {
  const table = op.feature === "simd128" ? vectorCycles : scalarCycles;
  const listed = table.get(op.name) ?? table.get(op.mnemonic);
  if (listed !== undefined) return listed;
  if (op.category === "store") return 0.7;
  return op.feature === "simd128" || op.isFloat || op.category === "load" ? 0.5 : 0.3;
}

/** How long the users of a scalar operator's result wait for it. */
function latencyOf(op: Operator): number {
  const cycles = cyclesOf(op);
  if (op.category === "load") return 5;
  return cycles >= 3 ? 3 * cycles : op.isFloat || cycles >= 1 ? FLOAT_LATENCY : 1;
}

/** Along the longest way. Undefined if the one does not depend on the other. */
export function latencyBetween(body: Func, from: Value, to: Value): number | undefined {
  const times = new Map([[from, 0]]);
  const reach = (value: Value, sources: readonly Value[], latency: number): void => {
    const known = sources.flatMap((source) => times.get(source) ?? []);
    if (known.length > 0) times.set(value, Math.max(...known) + latency);
  };
  for (const block of body.get(reversePostorder)) {
    for (const param of block.params)
      reach(
        param,
        block.incoming.map(({ args }) => args[param.index]),
        1,
      );
    for (const { op, args, results } of block.instructions())
      for (const result of results) reach(result, args, latencyOf(op));
  }
  return times.get(to);
}

/** The vectors that x86 holds in registers, and what each one more costs a run. */
export const VECTOR_REGISTERS = 16;
export const SPILL_CYCLES = 0.7;
/** How long a float accumulator makes the next run wait. */
export const FLOAT_LATENCY = 3;

const MISPREDICTION_CYCLES = 14;
/** Of the times that a branch on data goes its rarer way, the share that is mispredicted. */
const MISPREDICTED_SHARE = 0.3;
/** Engines multiply in place of a division by a constant. */
const CONSTANT_DIVISION_CYCLES = 1.8;

/** The cycles of one scalar iteration, without the work that is the same in all of them. */
export function cyclesOfIteration({ body, inputs, outputs }: LaneProblem): number {
  const frequency = body.get(blockFrequency);
  const varying = new Set<Value>(body.entry.params.filter(({ index }) => inputs[index].kind !== "uniform"));
  // In a search, nearly every branch goes the way that stays in the loop.
  const isSearch = outputs.includes("exit");
  let total = 0;
  for (const block of body.get(reversePostorder)) {
    const share = isSearch ? 1 : frequency.of(block) / frequency.of(body.entry);
    for (const param of block === body.entry ? [] : block.params) varying.add(param);
    for (const instruction of block.instructions()) {
      const { op, args, results } = instruction;
      if (!args.some((arg) => varying.has(arg))) continue;
      for (const result of results) varying.add(result);
      const isByConstant = op.traps.includes("divide-by-zero") && args[1].instruction?.op.category === "constant";
      total += share * (isByConstant ? CONSTANT_DIVISION_CYCLES : cyclesOf(op));
      if (!isSearch) total += share * mispredictionsOf(instruction) * MISPREDICTION_CYCLES;
    }
  }
  return total;
}

function mispredictionsOf({ edges, weights }: Instruction): number {
  if (edges.length < 2) return 0;
  const total = weights?.reduce((sum, weight) => sum + weight) ?? 0;
  // With no profile, a test is taken to fail one time in four.
  return MISPREDICTED_SHARE * (weights === undefined || total === 0 ? 0.25 : 1 - Math.max(...weights) / total);
}
