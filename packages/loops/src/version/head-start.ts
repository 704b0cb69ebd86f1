// Most searches end within a few iterations, before a guard has paid for itself. So a scalar copy goes first:
//
//   for (k = 0; k < trips; k++) { the loop's body, which may leave }
//   the guard, and either version from the start
import { effects, type Loop } from "@reknit/analysis";
import type { Block, Func, Instruction, Value } from "@reknit/ir-core";
import { cloneBlocks, funnelEdges } from "@reknit/transform";
import { instructionsOf } from "../operations.js";
import { binary } from "../structured.js";

/** Whether nothing shows that some of its iterations ran twice. */
export function mayStartOver(fn: Func, loop: Loop): boolean {
  const oracle = fn.get(effects);
  return instructionsOf(loop).every((each) => !oracle.of(each).writesState && !oracle.of(each).isAtomic);
}

/** Puts the copy in front of `jump`, the only way into the loop. Gives each value that outlives the loop, with its twin. */
export function addHeadStart(fn: Func, loop: Loop, jump: Instruction, trips: number): (readonly [Value, Value])[] {
  const { block } = jump;
  const twins = cloneBlocks(fn, loop.blocks(), block);
  const header = twins.block(loop.header);
  const latch = funnelEdges(fn, header.incoming.slice()).terminator;
  const later: Block = fn.splitBefore(jump);
  fn.redirect(block.terminator.edges[0], header, jump.edges[0].args);
  const left = fn.addParam(header, "i32", ({ instruction }) => fn.before(instruction).i32(trips));
  const cursor = fn.before(latch);
  const next = binary(cursor, "sub", left, 1);
  cursor.brIf(next, { target: header, args: [...latch.edges[0].args.slice(0, -1), next] }, later);
  fn.remove(latch);
  return [...twins.values].filter(([value]) => value.uses().some(({ user }) => !loop.contains(user.block)));
}
