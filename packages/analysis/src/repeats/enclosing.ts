// An enclosing loop often steps a counter and several pointers side by side, and the pieces of an inner loop do not all
// use the same of them. Saying each in terms of one makes those pieces comparable.
import type { Func, Value } from "@reknit/ir-core";
import { magnitude } from "../integers/interval.js";
import { type Loop, loops } from "../loops.js";
import { constantIn, isInteger, type Term } from "../words/term.js";
import type { Terms } from "../words/terms.js";

const MAX_PARAMS = 64;

/** A header parameter in terms of the one with the smallest constant step, or undefined if it is that one or has no step. */
export function relateToCounter(
  fn: Func,
  terms: Terms,
  param: Value,
  termOf: (value: Value) => Term,
): Term | undefined {
  const { block, type } = param;
  if (param.definition !== block || !isInteger(type) || block.incoming.length !== 2) return undefined;
  const loop = fn.get(loops).loopOf(block);
  if (loop?.header !== block || block.params.length > MAX_PARAMS || loop.entries[0].outputs.length > 0)
    return undefined;
  const step = stepOf(terms, loop, param, termOf);
  let counter: { param: Value; step: bigint } | undefined;
  for (const other of step === undefined ? [] : block.params) {
    const own = other.type === type ? stepOf(terms, loop, other, termOf) : undefined;
    const constant = own && constantIn(own);
    if (
      constant &&
      (counter === undefined || magnitude(constant) < magnitude(counter.step) || (constant === 1n && counter.step < 0n))
    ) {
      counter = { param: other, step: constant };
    }
  }
  const ratio = step && counter && counter.param !== param ? terms.dividedBy(step, counter.step) : undefined;
  if (ratio === undefined || counter === undefined) return undefined;
  const initOf = ({ index }: Value): Term => termOf(loop.entries[0].args[index]);
  return terms.add(initOf(param), terms.multiply(ratio, terms.subtract(termOf(counter.param), initOf(counter.param))));
}

function stepOf(terms: Terms, loop: Loop, param: Value, termOf: (value: Value) => Term): Term | undefined {
  const { op, args } = loop.backEdges[0].args[param.index].instruction ?? {};
  const isSubtraction = op?.name === `${param.type}.sub`;
  if (
    args === undefined ||
    !(isSubtraction ? args[0] === param : op?.name === `${param.type}.add` && args.includes(param))
  )
    return undefined;
  const amount = args[0] === param ? args[1] : args[0];
  if (!loop.isInvariant(amount) && amount.instruction?.imm.kind !== param.type) return undefined;
  const imm = amount.instruction?.imm;
  // A constant inside the loop may come later than the code in question, so it is not asked for as a value.
  const term = imm !== undefined && "value" in imm ? terms.constant(param.type, BigInt(imm.value)) : termOf(amount);
  return isSubtraction ? terms.scale(term, -1n) : term;
}

/** For a loop that counts by a constant from one constant to another: a test that its counter passes in every iteration. */
export function counterRange(terms: Terms, loop: Loop, termOf: (value: Value) => Term): Term | undefined {
  if (loop.isIrreducible || loop.entries.length !== 1 || loop.backEdges.length !== 1) return undefined;
  const [[entry], [back]] = [loop.entries, loop.backEdges];
  const test = back.instruction.op.name === "br_if" ? back.instruction.args[0].instruction : undefined;
  if (entry.outputs.length > 0 || test?.op.name !== (back.index === 0 ? "i32.ne" : "i32.eq")) return undefined;
  const [next, param] = [test.args[0], test.args[0].instruction?.args[0]];
  if (param?.definition !== loop.header || back.args[param.index] !== next || next.instruction?.op.name !== "i32.add")
    return undefined;
  const [start, step, end] = [entry.args[param.index], next.instruction.args[1], test.args[1]].map(({ instruction }) =>
    instruction?.imm.kind === "i32" ? instruction.imm.value : Number.NaN,
  );
  const trips = (end - start) / step;
  if (!Number.isInteger(trips) || trips < 1) return undefined;
  const low = BigInt(Math.min(start, end - step));
  return terms.integer(
    "le_u",
    terms.plus(termOf(param), -low),
    terms.constant("i32", BigInt(Math.abs(step) * (trips - 1))),
  );
}
