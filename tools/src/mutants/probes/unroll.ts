import { loops } from "@reknit/analysis";
import { type Constant, definePass, type Edge, type Func, type Value } from "@reknit/ir-core";
import { evaluate } from "@reknit/transform";

const MOST_TRIPS = 64;

/** Runs a loop of one block on the constants that enter it. Undefined if they do not decide when it ends. */
function countTrips(entry: Edge, back: Edge): number | undefined {
  const { block } = back;
  const known = new Map<Value, Constant | undefined>();
  const read = (value: Value): Constant | undefined =>
    value.instruction?.op.category === "constant" ? (value.instruction.imm as Constant) : known.get(value);
  for (let trips = 1; trips <= MOST_TRIPS; trips++) {
    const incoming = (trips === 1 ? entry : back).args.map(read);
    for (const param of block.params) known.set(param, incoming[param.index]);
    for (const { op, args, results } of block.instructions()) {
      if (!op.pure || !op.isInteger || args.length === 0 || args.length > 2) continue;
      const [first, second] = args.map(read);
      known.set(results[0], first && (second || args.length === 1) ? evaluate(op, first, second) : undefined);
    }
    const test = read(back.instruction.args[0]);
    if (test?.kind !== "i32") return undefined;
    if ((test.value !== 0) !== (back.index === 0)) return trips;
  }
  return undefined;
}

/** Puts copies of the body, without its test, before the original. */
function repeatBody(fn: Func, back: Edge, copies: number): void {
  const { block } = back;
  const body = block.instructions();
  const uses = block.params.map((param) => param.uses());
  const at = fn.before(body[0]);
  const values = new Map<Value, Value>();
  const valueFor = (value: Value): Value => values.get(value) ?? value;
  for (let copy = 0; copy < copies; copy++) {
    for (const original of body.slice(0, -1)) {
      const { results } = at.copy(original, valueFor);
      for (const result of original.results) values.set(result, results[result.index]);
    }
    const next = back.args.map(valueFor);
    for (const param of block.params) values.set(param, next[param.index]);
  }
  for (const param of block.params) {
    for (const { user, index } of uses[param.index]) fn.setArg(user, index, valueFor(param));
  }
}

export default definePass({
  name: "unroll",
  apiVersion: 1,
  description: "Unroll loops of one block by a factor of their constant trip count",
  runFunction(fn, context) {
    for (const { blockCount, entries, backEdges } of context.get(loops).innermostFirst()) {
      const [[entry], [back]] = [entries, backEdges];
      if (blockCount > 1 || entries.length > 1 || backEdges.length > 1) continue;
      if (back.instruction.op.name !== "br_if" || entry.outputs.length > 0) continue;
      const trips = countTrips(entry, back);
      const factor = trips && [4, 3, 2].find((each) => trips % each === 0);
      if (factor) repeatBody(fn, back, factor - 1);
    }
  },
});
