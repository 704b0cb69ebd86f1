// Puts committed copies in front of their originals.
//
//   entries -> guard -> fast loop -> exits
//                    -> original  -> exits
import type { Loop } from "@reknit/analysis";
import { reversePostorder } from "@reknit/analysis";
import type { Block, Func, Value } from "@reknit/ir-core";
import { cloneBlocks, funnelEdges, repairSsa } from "@reknit/transform";
import { addHeadStart } from "./head-start.js";
import type { Speculation } from "./speculation.js";

/** All are of loops of this function, none inside another. Doing them together keeps the time linear. */
export function splice(fn: Func, speculations: readonly Speculation[]): void {
  if (speculations.length === 0) return;
  const ranks = new Map(fn.get(reversePostorder).map((block, rank) => [block, rank]));
  const rankOf = ({ original }: Speculation): number => ranks.get(original.header) as number;
  const definitions = new Map<Value, Value[]>();
  // In this order, a loop that is left for the header of the next reaches that one's guard.
  for (const speculation of speculations.toSorted((a, b) => rankOf(a) - rankOf(b)))
    spliceOne(fn, speculation, definitions);
  repairSsa(fn, definitions.values());
}

function spliceOne(fn: Func, speculation: Speculation, definitions: Map<Value, Value[]>): void {
  const { fn: copy, original, parameters, exits, isReentered, headStart } = speculation;
  const { header } = original;
  const hasGivenUp = isReentered ? addFlag(fn, original) : undefined;
  const jump = funnelEdges(
    fn,
    header.incoming.filter(({ block }) => isReentered || !original.contains(block)),
  ).terminator;
  const define = (value: Value, twin: Value): void =>
    void definitions.set(value, [...(definitions.get(value) ?? [value]), twin]);
  for (const [value, twin] of headStart > 0 ? addHeadStart(fn, original, jump, headStart) : []) define(value, twin);
  const entryArgs = [...jump.edges[0].args];
  const twins = cloneBlocks(fn, copy.get(reversePostorder), jump.block);
  const entry = twins.block(copy.entry);
  for (const parameter of copy.entry.params) {
    const definition = parameters.definitionOf(parameter);
    if (definition?.kind !== "input") continue;
    const { value } = definition;
    fn.replaceAllUses(twins.value(parameter), value.definition === header ? entryArgs[value.index] : value);
  }
  fn.removeParams(entry, () => true);
  if (hasGivenUp === undefined) fn.redirect(jump.edges[0], entry, []);
  else {
    fn.before(jump).brIf(entryArgs[hasGivenUp.index], { target: header, args: entryArgs }, entry);
    fn.remove(jump);
  }

  for (const block of twins.blocks.values()) {
    const call = block.terminator.previous;
    const exit = call && exits.takenBy(call);
    if (call === undefined || exit === undefined) continue;
    const target = exit.target as Block;
    const flag = (value: number): Value[] => (hasGivenUp ? [fn.before(call).i32(value)] : []);
    let args = exit === speculation.resume ? [...call.args, ...flag(0)] : call.args;
    if (exit === speculation.fallback) args = entryArgs;
    else if (exit === speculation.lastFallback) args = [...entryArgs.slice(0, -1), ...flag(1)];
    const landing = fn.addBlock(block);
    for (const output of exit.outputs) define(output, fn.addParam(landing, output.type));
    fn.atEnd(landing).br(target, args.slice(0, target.params.length));
    fn.before(call).br(landing, args.slice(target.params.length));
    fn.remove(block.terminator);
    fn.remove(call);
  }
}

/** A parameter of the header that is zero on entry, and stays as it is. */
function addFlag(fn: Func, loop: Loop): Value {
  const flag = fn.addParam(loop.header, "i32", ({ instruction }) => fn.before(instruction).i32(0));
  for (const edge of loop.backEdges) fn.setArg(edge, flag.index, flag);
  return flag;
}
