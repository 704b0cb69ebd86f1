import { dependenceBetween, footprintOf, inequalities, loops, Polynomial } from "@reknit/analysis";
import { parseModule } from "@reknit/ir-core";
import fc from "fast-check";
import { expect, test } from "vitest";

const module = parseModule(`
memory $memory 1
func $f(%rows: i32, %cols: i32, %stride: i32) {
  br outer
outer:
  br inner
inner:
  br_if %rows, inner, latch
latch:
  br_if %cols, outer, done
done:
  return
}`);
const fn = module.lift(module.functions[0]);
const [outer, inner] = fn.get(loops).outermostFirst();
const [j, i] = [outer, inner].map((loop) => Polynomial.iteration(loop));
const [rows, cols, stride] = fn.entry.params.map((param) => Polynomial.value(param));
const [memory] = module.memories;

function access(address, bytes = 4n, firstRow = Polynomial.zero) {
  const spans = [
    { loop: outer, first: Polynomial.zero, last: cols.minus(1) },
    { loop: inner, first: firstRow, last: rows.minus(1) },
  ];
  return { memory, address, bytes, spans };
}

const element = (down, right) => i.plus(down).times(stride).plus(j).plus(right).times(4);
const at = (values) => (leaf) => BigInt(values.find(([atom]) => atom.atom.key === leaf.key)[1]);

function holds(condition, valueFor) {
  if ("parts" in condition)
    return condition.parts[condition.kind === "all" ? "every" : "some"]((part) => holds(part, valueFor));
  const value = condition.of.evaluate(valueFor);
  return { nonnegative: value >= 0n, zero: value === 0n, nonzero: value !== 0n }[condition.kind];
}

test("rows of a run-time length give directions and distances, provided that they do not overlap", () => {
  const found = dependenceBetween(access(element(0, 0)), access(element(-2, 0)));
  expect(found.vectors).toEqual([["=", "<"]]);
  expect([found.distance(0), found.distance(1)]).toEqual([0n, 2n]);
  const isRight = (length) =>
    holds(
      found.when,
      at([
        [rows, 9],
        [cols, 7],
        [stride, length],
      ]),
    );
  expect([7, 6, 0, -7].map(isRight)).toEqual([true, false, false, false]);
});

test("a loop that is in neither address carries every direction", () => {
  expect(dependenceBetween(access(i.times(4)), access(i.times(4))).vectors).toEqual([["*", "="]]);
});

test("accesses of different widths meet where their bytes do", () => {
  const vectors = (offset, bytes) =>
    dependenceBetween(access(j.times(8), 4n), access(j.times(8).plus(offset), bytes)).vectors;
  expect([vectors(4, 4n), vectors(3, 1n), vectors(4, 5n)]).toEqual([[], [["=", "*"]], [[">", "*"]]]);
});

test("an address that is not linear is unknown", () => {
  expect(dependenceBetween(access(i.times(j)), access(j)).kind).toBe("unknown");
  expect(footprintOf(access(i.times(j)))).toBeUndefined();
});

test("every meeting that enumeration finds is among the vectors, and inside the footprints", () => {
  const small = (min, max) => fc.integer({ min, max });
  const side = fc.tuple(small(-1, 1), small(-1, 2), small(-1, 1), small(-6, 6), fc.constantFrom(1n, 4n, 8n));
  const sizes = fc.tuple(small(1, 4), small(1, 4), small(-2, 9), fc.boolean(), fc.boolean());
  let meetings = 0;
  const property = fc.property(side, side, sizes, (first, second, [height, width, length, isConstant, isTriangle]) => {
    const row = isConstant ? Polynomial.from(length * 8) : stride;
    const [a, b] = [first, second].map(([perRow, perColumn, down, offset, bytes]) => {
      const address = i.times(perRow).plus(down).times(row).plus(j.times(perColumn)).times(4).plus(offset);
      return access(address, bytes, isTriangle ? j : Polynomial.zero);
    });
    const fixed = [
      [rows, height],
      [cols, width],
      [stride, length],
    ];
    const points = Array.from({ length: width * height }, (_, n) => [n % width, Math.floor(n / width)]);
    const [firsts, seconds] = [a, b].map(({ address }) =>
      points
        .filter(([x, y]) => !isTriangle || y >= x)
        .map((point) => ({ point, start: address.evaluate(at([...fixed, [j, point[0]], [i, point[1]]])) })),
    );
    const { start, end, when } = footprintOf(a);
    for (const each of holds(when, at(fixed)) ? firsts : [])
      expect(each.start >= start.evaluate(at(fixed)) && each.start + a.bytes <= end.evaluate(at(fixed))).toBe(true);

    const found = dependenceBetween(a, b);
    if (found.kind === "unknown" || !holds(found.when, at(fixed))) return;
    for (const p of firsts) {
      for (const q of seconds.filter((each) => each.start < p.start + a.bytes && p.start < each.start + b.bytes)) {
        const way = p.point.map((index, depth) => ["<", "=", ">"][Math.sign(index - q.point[depth]) + 1]);
        expect(found.vectors.some((vector) => vector.every((each, depth) => each === "*" || each === way[depth]))).toBe(
          true,
        );
        meetings++;
      }
    }
  });
  fc.assert(property, { numRuns: 1500, seed: 1 });
  expect(meetings).toBeGreaterThan(500);
});

test("a system is called impossible only if no integers satisfy it", () => {
  const row = fc.tuple(...Array(3).fill(fc.integer({ min: -4, max: 4 })));
  const box = [rows, cols].flatMap((variable) => [variable.plus(3), variable.times(-1).plus(3)]);
  let refuted = 0;
  const property = fc.property(fc.array(row, { maxLength: 5 }), (system) => {
    const polynomials = system.map(([a, b, c]) => rows.times(a).plus(cols.times(b)).plus(c));
    if (inequalities.mayHold([...box, ...polynomials])) return;
    refuted++;
    for (let n = 0; n < 49; n++)
      expect(system.some(([a, b, c]) => a * ((n % 7) - 3) + b * (Math.floor(n / 7) - 3) + c < 0)).toBe(true);
  });
  fc.assert(property, { numRuns: 500, seed: 1 });
  expect(refuted).toBeGreaterThan(50);
});
