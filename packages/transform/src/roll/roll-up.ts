// Replaces repeated code with the loop that it has been proved equal to. The loop is built afresh beside the old code,
// which is then cut off: nothing is rewired in place.
import type { Repeat } from "@reknit/analysis";
import { type Block, type Cursor, dominators, type Func, type Value } from "@reknit/ir-core";
import { removeUnused } from "../clean-up/dead-code.js";
import { splitEdge } from "../edges.js";
import { Materializer } from "../materialize.js";
import { LoopWriter } from "./body.js";
import { type LoopPlan, planOf } from "./plan.js";
import type { LoopStyle } from "./style.js";

/** The blocks that `rollUp` would edit or remove. */
export function blocksRolledUp(repeat: Repeat): Set<Block> {
  const { absorbed, entry } = planOf(repeat);
  return new Set([...repeat.instructions, ...absorbed, entry].map(({ block }) => block));
}

/** Makes the loop for a repeat that was found since the last edit, and returns its header. It tests at the bottom. */
export function rollUp(fn: Func, repeat: Repeat, style: LoopStyle = "counter"): Block {
  const plan = planOf(repeat);
  const { continuation } = plan;
  const uses = [...plan.replaced.keys()].map((value) => value.uses().map(({ user, index }) => ({ user, index })));
  const resumed = continuation?.kind === "resume" ? continuation.at : undefined;
  const entry = plan.entry.kind === "edge" ? splitEdge(fn, plan.entry).terminator : plan.entry;
  const head = entry.block;
  const old = fn.splitBefore(entry);
  const last = resumed?.block;
  const rest = resumed && fn.splitBefore(resumed);
  fn.remove(head.terminator);
  // Invariants are computed as the loop turns out to need them, before this stand-in for the way in.
  const placeholder = fn.atEnd(head).unreachable();
  const cursor = fn.before(placeholder);
  cursor.offset = entry.offset;
  const outside = new Materializer(cursor);

  const firstNew = fn.blockIdBound;
  const outputs = [...plan.passed, ...plan.replaced.values()];
  const writer = new LoopWriter(
    fn,
    plan,
    outside,
    style,
    head,
    outputs.map(({ expression }) => expression),
  );
  const exit = continuation && fn.addBlock(writer.lastBlock);
  writer.write(exit);
  let results: Value[] = [];
  let skip: { target: Block; args: Value[] } | undefined;
  if (exit !== undefined) {
    let after = fn.atEnd(exit);
    results = outputs.map(({ expression }) => writer.output(expression, after));
    if (plan.guard !== undefined) {
      const target = fn.addBlock(exit);
      after.br(target, results);
      after = fn.atEnd(target);
      results = outputs.map(({ type }) => fn.addParam(target, type));
      skip = {
        target,
        args: outputs.map(({ whenSkipped }) => outside.value(whenSkipped as NonNullable<typeof whenSkipped>)),
      };
    }
    const passed = results.slice(0, plan.passed.length);
    if (continuation?.kind === "return") after.return(passed);
    else after.br(continuation?.kind === "jump" ? continuation.to : (rest as Block), passed);
  }
  const hoisted = [...plan.hoisted].map(([value, term]): [Value, Value] => [value, outside.value(term)]);
  enter(
    fn,
    cursor,
    writer,
    plan.guard && skip && { ...skip, condition: () => outside.value(plan.guard as NonNullable<LoopPlan["guard"]>) },
  );
  fn.remove(placeholder);

  for (const [value, replacement] of hoisted) fn.replaceAllUses(value, replacement);
  // A value of an expression may be computed in front of the loop, and what uses it there keeps it.
  for (const [position, replacement] of results.slice(plan.passed.length).entries()) {
    for (const { user, index } of uses[position]) if (user.block !== head) fn.setArg(user, index, replacement);
  }
  const orphans = [...plan.absorbed.flatMap(({ args }) => args), ...plan.replaced.keys()];
  for (const instruction of plan.absorbed) fn.remove(instruction);
  const region = new Set([
    old,
    last ?? old,
    ...repeat.instructions.flatMap((each) => (each.isTerminator ? [each.block] : [])),
  ]);
  removeCutOff(fn, region, firstNew, orphans);
  removeOrphans(fn, plan, [...orphans, ...results, ...hoisted.map(([, value]) => value)]);
  return writer.header;
}

function enter(
  fn: Func,
  cursor: Cursor,
  writer: LoopWriter,
  skip?: { target: Block; args: Value[]; condition: () => Value },
): void {
  const args = writer.initial(cursor);
  if (skip === undefined) {
    cursor.br(writer.header, args);
    return;
  }
  const preheader = fn.addBlock(cursor.block);
  fn.atEnd(preheader).br(writer.header, args);
  cursor.brIf(skip.condition(), preheader, skip);
}

/** Removes the old code, and notes the values that it used. The loop's blocks have ids from `firstNew` up. */
function removeCutOff(fn: Func, dead: Set<Block>, firstNew: number, used: Value[]): void {
  // Where a branch was decided, the proof has not been down its other way. Only then need the whole graph be asked.
  const isLive = (target: Block): boolean =>
    target.incoming.findLast(({ block }) => block.id >= firstNew) !== undefined ||
    fn.get(dominators).position(target) >= 0;
  for (const block of dead) {
    for (const { target } of block.outgoing) if (!dead.has(target) && !isLive(target)) dead.add(target);
  }
  for (const block of dead) {
    for (const instruction of block.instructions()) {
      for (const user of [instruction, ...instruction.edges]) for (const arg of user.args) used.push(arg);
    }
  }
  for (const block of dead) fn.removeBlock(block);
}

/** Removes what only the old code needed. */
function removeOrphans(fn: Func, { repeatedLoads }: LoopPlan, pending: Value[]): void {
  for (const load of repeatedLoads) pending.push(load.results[0]);
  removeUnused(fn, pending, (each) => each.op.pure || repeatedLoads.has(each));
}
