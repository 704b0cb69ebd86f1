import { dominators, loops, postDominators, survivingLoops } from "@reknit/analysis";
import { type Block, createFunction, Module } from "@reknit/ir-core";
import fc from "fast-check";
import { expect, test } from "vitest";

/** A function whose block `i` goes to `successors[i]`, behind an entry block. */
function graph(successors: number[][]) {
  const module = new Module();
  const fn = createFunction(module, module.addFunction({ type: { params: ["i32"], results: [] } }));
  const blocks = successors.map(() => fn.addBlock());
  fn.atEnd(fn.entry).br(blocks[0]);
  for (const [index, list] of successors.entries()) {
    const targets = list.map((target) => ({ target: blocks[target % blocks.length] }));
    const cursor = fn.atEnd(blocks[index]);
    if (targets.length === 0) cursor.return();
    else cursor.brTable(fn.entry.params[0], targets.slice(1), targets[0]);
  }
  return { fn, blocks };
}

const graphs = fc
  .array(fc.array(fc.nat(99), { maxLength: 3 }), { minLength: 1, maxLength: 14, size: "max" })
  .map((successors) => graph(successors).fn);
const runs = { numRuns: 1500 };

function reach(starts: Block[], without?: Block) {
  const seen = new Set(starts.filter((block) => block !== without));
  for (const block of seen) for (const { target } of block.outgoing) if (target !== without) seen.add(target);
  return seen;
}

const ids = (blocks: Iterable<Block>) => [...blocks].map(({ id }) => id).sort((a, b) => a - b);

function hasCycle(blocks: Block[], follows: (from: Block, to: Block) => boolean) {
  const left = new Set(blocks);
  for (let size = -1; size !== left.size; ) {
    size = left.size;
    for (const block of left) {
      if (!block.outgoing.some(({ target }) => left.has(target) && follows(block, target))) left.delete(block);
    }
  }
  return left.size > 0;
}

test("a block dominates those that cannot be reached without it", () => {
  const property = fc.property(graphs, (fn) => {
    const tree = fn.get(dominators);
    const all = [...reach([fn.entry])];
    for (const a of all) {
      const others = reach([fn.entry], a);
      expect(ids(fn.blocks().filter((b) => tree.dominates(a, b)))).toEqual(ids(all.filter((b) => !others.has(b))));
    }
  });
  fc.assert(property, runs);
});

test("a block post-dominates those that reach no end without it, and each endless loop has one end", () => {
  const property = fc.property(graphs, (fn) => {
    const tree = fn.get(postDominators);
    const all = [...reach([fn.entry])];
    for (const end of tree.ends) {
      for (const later of reach([end])) {
        expect(reach([later]).has(end) && (later === end || !tree.ends.includes(later))).toBe(true);
      }
    }
    for (const b of all) {
      expect(tree.ends.some((end) => reach([b]).has(end))).toBe(true);
      const expected = all.filter((a) => !tree.ends.some((end) => reach([b], a).has(end)));
      expect(ids(all.filter((a) => tree.postDominates(a, b)))).toEqual(ids(expected));
      const parent = tree.parent(b);
      const aboveParent = all.filter((a) => parent !== undefined && tree.postDominates(a, parent));
      expect(ids([b, ...aboveParent])).toEqual(ids(expected));
    }
  });
  fc.assert(property, runs);
});

test("loops are what reaches a back edge without passing its header", () => {
  const seen = { nested: 0, irreducible: 0 };
  const property = fc.property(graphs, (fn) => {
    const forest = fn.get(loops);
    const all = [...reach([fn.entry])];
    const dominates = (a: Block, b: Block) => !reach([fn.entry], a).has(b);
    const bodies = new Map<Block, Block[]>();
    for (const header of all) {
      const latches = all.filter((b) => dominates(header, b) && b.outgoing.some((edge) => edge.target === header));
      const body = all.filter((b) => b === header || latches.some((latch) => reach([b], header).has(latch)));
      if (latches.length > 0) bodies.set(header, body);
    }
    const around = (block: Block) =>
      [...bodies].filter(([, body]) => body.includes(block)).sort(([, a], [, b]) => a.length - b.length);
    const isForward = (from: Block, to: Block) => !dominates(to, from);

    const [inner, outer] = [forest.innermostFirst(), forest.outermostFirst()];
    expect(ids(inner.map((loop) => loop.header))).toEqual(ids(bodies.keys()));
    expect(forest.roots).toEqual(outer.filter((loop) => loop.depth === 1));
    expect(forest.isIrreducible).toBe(hasCycle(all, isForward));
    for (const block of fn.blocks()) expect(forest.loopOf(block)?.header.id).toBe(around(block)[0]?.[0].id);
    for (const loop of inner) {
      const body = bodies.get(loop.header) ?? [];
      const edges = all.flatMap((block) => block.outgoing);
      const crossing = (from: boolean, to: (target: Block) => boolean) =>
        edges.filter((edge) => body.includes(edge.block) === from && to(edge.target));
      const same = (a: readonly unknown[], b: unknown[]) => a.length === b.length && b.every((x) => a.includes(x));
      expect(ids(loop.blocks())).toEqual(ids(body));
      expect(loop.blocks()[0]).toBe(loop.header);
      expect(ids(fn.blocks().filter((block) => loop.contains(block)))).toEqual(ids(body));
      expect(loop.depth).toBe(around(loop.header).length);
      expect(loop.parent?.header.id).toBe(around(loop.header)[1]?.[0].id);
      expect(loop.isIrreducible).toBe(hasCycle(body, isForward));
      expect([
        same(
          loop.entries,
          crossing(false, (target) => target === loop.header),
        ),
        same(
          loop.backEdges,
          crossing(true, (target) => target === loop.header),
        ),
        same(
          loop.exits,
          crossing(true, (target) => !body.includes(target)),
        ),
        same(
          loop.children,
          inner.filter((other) => other.parent === loop),
        ),
      ]).toEqual([true, true, true, true]);
      if (loop.parent === undefined) continue;
      seen.nested++;
      expect(inner.indexOf(loop)).toBeLessThan(inner.indexOf(loop.parent));
      expect(outer.indexOf(loop)).toBeGreaterThan(outer.indexOf(loop.parent));
    }
    if (forest.isIrreducible) seen.irreducible++;
  });
  fc.assert(property, runs);
  expect(Math.min(seen.nested, seen.irreducible)).toBeGreaterThan(20);
});

test("a walk over loops gets each afresh, and skips one that an edit has undone", () => {
  const { fn, blocks } = graph([[0, 1], [1, 2], [2, 3], []]);
  const walk = survivingLoops(fn, fn.get(loops).innermostFirst());
  expect(walk.next().value?.header).toBe(blocks[0]);
  fn.redirect(blocks[1].outgoing.find(({ target }) => target === blocks[1]) ?? expect.fail(), blocks[2]);
  fn.splitBefore(blocks[2].terminator);
  expect([...walk].map(({ header, blockCount }) => [header.id, blockCount])).toEqual([[blocks[2].id, 2]]);
});

test("20,000 nested loops need no recursion", () => {
  const depth = 20_000;
  const headers = Array.from({ length: depth }, (_, index) => [index + 1]);
  const latches = Array.from({ length: depth }, (_, index) => [depth - 1 - index, depth + index + 1]);
  const { fn, blocks } = graph([...headers, ...latches, []]);
  const [innermost] = fn.get(loops).innermostFirst();
  expect([innermost.depth, innermost.blockCount, innermost.exits.length]).toEqual([depth, 2, 1]);
  expect(fn.get(loops).roots[0].contains(blocks[depth])).toBe(true);
  expect(fn.get(postDominators).postDominates(blocks[2 * depth], fn.entry)).toBe(true);
});

test("a loop describes the graph as it was, whatever is edited later", () => {
  const { fn, blocks } = graph([[1], [0, 2], []]);
  const [loop] = fn.get(loops).roots;
  const exit = blocks[2].incoming[0];
  fn.redirect(exit, blocks[0]);
  expect(loop.exits.map((edge) => edge === exit)).toEqual([true]);
  expect(loop.contains(fn.addBlock())).toBe(false);
});
