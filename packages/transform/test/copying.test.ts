import { dominators, loops } from "@reknit/analysis";
import { type Func, parseModule } from "@reknit/ir-core";
import {
  calleeOf,
  cleanUp,
  cloneBlocks,
  ensurePreheader,
  inlineCall,
  repairSsa,
  splitEdge,
  versionRegion,
} from "@reknit/transform";
import { expect, test } from "vitest";
import { checkOnRandomPrograms, expectSameAfter } from "./random-programs.js";

const edgesOf = (fn: Func) => fn.blocks().flatMap((block) => block.outgoing);

function inlineAll(fn: Func) {
  for (const instruction of fn.blocks().flatMap((block) => block.instructions().reverse())) {
    const callee = calleeOf(fn, instruction);
    if (callee !== undefined) inlineCall(fn, instruction, callee);
  }
}

test("any edge can be split", () => {
  checkOnRandomPrograms((fn) => edgesOf(fn).map((edge) => splitEdge(fn, edge)));
});

test("a preheader is a loop's only entry", () => {
  checkOnRandomPrograms((fn) => {
    const count = fn.get(loops).innermostFirst().length;
    for (let index = 0; index < count; index++) {
      const loop = fn
        .get(loops)
        .outermostFirst()
        .toSorted((a, b) => a.header.id - b.header.id)[index];
      const preheader = ensurePreheader(fn, loop);
      expect(
        fn
          .get(loops)
          .loopOf(loop.header)
          ?.entries.map((edge) => edge.block.id),
      ).toEqual([preheader.id]);
      expect(preheader.terminator.op.name).toBe("br");
    }
  });
});

test("any set of blocks can be copied, entered anywhere and mended", () => {
  checkOnRandomPrograms((fn, pick) => {
    const blocks = fn.blocks().filter((block) => block !== fn.entry && pick(3) > 0);
    const copy = cloneBlocks(fn, blocks.reverse());
    for (const edge of edgesOf(fn)) if (pick(3) === 0) fn.redirect(edge, copy.block(edge.target));
    repairSsa(fn, copy.values);
  });
});

test.each(["copy", "original"] as const)("a loop can be versioned with the %s as the fast one", (fast) => {
  checkOnRandomPrograms((fn, pick) => {
    const all = fn.get(loops).innermostFirst();
    if (all.length === 0) return;
    const loop = all[pick(all.length)];
    const { guard, fastEntry, copy } = versionRegion(fn, loop, () => fn.entry.params[0], { fast });
    expect(guard.isGuard && guard.edges[0].target === fastEntry).toBe(true);
    expect(fastEntry.outgoing[0].target.id).toBe((fast === "copy" ? copy.block(loop.header) : loop.header).id);
  });
});

test("all that a block dominates can be versioned", () => {
  checkOnRandomPrograms((fn, pick) => {
    const tree = fn.get(dominators);
    const header = tree.preorder[1 + pick(tree.preorder.length - 1)];
    const blocks = () => tree.preorder.filter((block) => tree.dominates(header, block));
    versionRegion(fn, { header, blocks }, (cursor) => cursor.op("i32.eqz", [fn.entry.params[0]]));
  });
});

test("calls can be inlined, with handlers, tail calls and two results", () => {
  checkOnRandomPrograms((fn) => {
    inlineAll(fn);
    inlineAll(fn);
    expect(fn.blocks().some((block) => block.instructions().some(({ op }) => op.calls))).toBe(false);
  });
});

test("inlined code can be cleaned up", () => {
  checkOnRandomPrograms((fn) => {
    inlineAll(fn);
    cleanUp(fn);
  });
});

const counted = `
export "f" func $f
func $f(%n: i32) -> i32 {
entry:
  br loop(0)
loop(%i: i32):
  %five = i32.const 5
  %next = i32.add %i, %five @0x20
  %more = i32.lt_u %next, %n
  br_if %more, loop(%next), done !weights(9, 1)
done:
  %result = i32.mul %next, %five
  return %result
}`;

test("a copy keeps offsets and weights, and a constant that is used afterwards stays one", () => {
  const version = (fn: Func) => {
    const [loop] = fn.get(loops).roots;
    const twin = versionRegion(fn, loop, () => fn.entry.params[0]).copy.block(loop.header);
    expect([twin.offset, twin.terminator.weights]).toEqual([0x20, [9, 1]]);
    expect(twin.outgoing[1].target.params).toHaveLength(1);
  };
  expectSameAfter(() => parseModule(counted), version, [[0], [23]]);
});

test("a region with a second entry is refused", () => {
  const module = parseModule(counted);
  const fn = module.lift(module.functions[0]);
  const [, loop, done] = fn.blocks();
  expect(() => versionRegion(fn, { header: done, blocks: () => [done, loop] }, () => loop.params[0])).toThrow(
    /other than through its header/,
  );
});
