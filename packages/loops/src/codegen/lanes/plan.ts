// Plans a statement's lanes. The body becomes terms (statement.ts), the terms become the cheapest steps that are found
// for them (run.ts), and the steps are written wherever the caller wants a run (emit.ts).
import type { Cursor, Value } from "@reknit/ir-core";
import type { Accumulators } from "./accumulators.js";
import type { Step, Vectors } from "./code.js";
import { cyclesOfIteration, FLOAT_LATENCY, latencyBetween } from "./costs.js";
import { emit, Sequence } from "./emit.js";
import type { LanePlan, LaneProblem, LaneSite } from "./lanes.js";
import { larger } from "./ranges.js";
import { Run } from "./run.js";
import { LaneStatement } from "./statement.js";

/** Throws a `Refusal` if the statement cannot run in lanes. */
export function planLanes(problem: LaneProblem): LanePlan {
  const statement = new LaneStatement(problem);
  const plain = new Run(statement, false);
  const transposed = plain.reads.canTranspose ? new Run(statement, true) : plain;
  const run = transposed.cycles < plain.cycles ? transposed : plain;
  const accumulatorsOf = (output: number): Accumulators => run.accumulators.get(output) as Accumulators;
  const isWaiting = [...statement.reductions.values()].some((each) => each.kind === "operator" && each.op.isFloat);
  const latency = isWaiting ? FLOAT_LATENCY : 0;
  const serial = Math.max(
    0,
    ...[...statement.serialParts.values()].map(({ from, to }) => latencyBetween(problem.body, from, to) ?? 0),
  );
  return {
    cycles: Math.max(run.cycles, latency, problem.width * serial),
    scalarCycles: problem.width * Math.max(cyclesOfIteration(problem), latency, serial),
    obstacle: statement.obstacle,
    uses: usesOf(run),
    rankOf: (access) => statement.order.rankOf(access),
    overreachOf(access) {
      const reaches = run.steps.map(({ reach }) => (reach?.access === access && reach.overreach) || 0n);
      return [0n, reaches.reduce(larger, 0n)];
    },
    spread(cursor, output, scalar) {
      const given = run.code.given("first", false);
      return evaluate(cursor, accumulatorsOf(output).spread(given), [given], [scalar]);
    },
    gather(cursor, output, values) {
      const accumulators = accumulatorsOf(output);
      return evaluate(cursor, [accumulators.gather()], accumulators.before, values)[0];
    },
    write: (site) => write(run, site),
  };
}

function evaluate(cursor: Cursor, roots: Vectors, given: Vectors, inputs: readonly Value[]): Value[] {
  const values = new Map(given.map((step, index) => [step, inputs[index]]));
  emit(cursor, new Sequence().add(roots).steps, values);
  return roots.map((root) => values.get(root) as Value);
}

function write({ steps, test, inputs, results }: Run, site: LaneSite): Value[][] {
  const values = new Map<Step, Value>();
  const given = new Map<number, readonly Value[]>();
  for (const step of steps) {
    const [input, part] = inputs.sources.get(step) ?? [];
    if (input === undefined || part === undefined) continue;
    given.set(input, given.get(input) ?? site.input(input));
    values.set(step, given.get(input)?.[part] as Value);
  }
  const tested = test === undefined ? 0 : steps.indexOf(test) + 1;
  emit(site.builder, steps.slice(0, tested), values, site);
  if (test !== undefined) site.leaveIf(values.get(test) as Value);
  emit(site.builder, steps.slice(tested), values, site);
  return results.map((vectors) => vectors.map((step) => values.get(step) as Value));
}

/** The remark code for each family of operations. */
const families: Readonly<Record<string, readonly string[]>> = {
  saturation: ["add_sat", "sub_sat", "q15mulr_sat"],
  "dot-product": ["dot_i16x8"],
  "pairwise-sum": ["extadd_pairwise_i8x16", "extadd_pairwise_i16x8"],
  average: ["avgr"],
  extremum: ["min", "max", "pmin", "pmax"],
};

function usesOf({ statement, steps, test, accumulators }: Run): string[] {
  const { problem, reductions, serialParts, runningTotals, order } = statement;
  const ops = steps.flatMap(({ op, isInvariant }) => (op === undefined || isInvariant ? [] : [op]));
  const places = [...order.places.values()];
  const found = Object.entries(families).map(([code, names]) => [code, ops.some((op) => names.includes(op.operation))]);
  const uses: Record<string, boolean | undefined> = {
    ...Object.fromEntries(found),
    "narrow-lanes": ops.some(({ type }) => type === "i8x16" || type === "i16x8"),
    "if-conversion": problem.body.blocks().some(({ outgoing }) => outgoing.length > 1),
    "blended-store": statement.isBlending,
    interleaved: places.some(
      ({ stride = 0n, access }) => stride > access.op.accessBytes || -stride > access.op.accessBytes,
    ),
    reversed: places.some(({ stride = 0n }) => stride < 0n),
    "lane-by-lane":
      ops.some(({ operation }) => operation === "replace_lane") ||
      steps.some(({ reach }) => reach && reach.overreach === undefined && reach.lane !== 0),
    reduction: reductions.size > 0,
    recurrence: accumulators.size > reductions.size + serialParts.size + runningTotals.length,
    "running-total": runningTotals.length > 0,
    "serial-part": serialParts.size > 0,
    search: test !== undefined,
  };
  return Object.keys(uses).filter((code) => uses[code]);
}
