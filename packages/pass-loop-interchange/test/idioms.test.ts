// Matrices as real programs have them: rows of their own, growing results, computed bounds, many loops or many arrays.
import { describe, expect, test } from "vitest";
import { A, AT, B, COLUMNS, check, compileCases, END, ROWS } from "./harness.js";

const FAST = { fast: true, fallback: false };
const SLOW = { fast: false, fallback: true };
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

// A vector at address 16 has a capacity, a pointer and a length.
const helpers = `
function grow(): void {
  const old = get(16, 1), fresh = old + 1024;
  memory.copy(fresh, old, 4 * get(16, 2));
  set(16, 0, 2 * get(16, 0) + 4);
  set(16, 1, fresh);
}`;
const mix = `set(a, ${AT}, get(a, ${AT}) * 3 + i)`;

/** The sizes are at `b`, and the outermost loop takes the shortest steps. */
const deep = (depth) => `const ${times(depth, (at) => `n${at} = get(b, ${at})`)};
  ${times(depth, (at) => `for (let i${at} = 0; i${at} < n${at}; i${at}++)`).join(" ")} {
    const at = ${times(depth, (at) => at).reduceRight((index, at) => `(${index}) * n${at} + i${at}`, "0")};
    set(a, at, get(a, at) * 3 + i1);
  }`;

/** The pointers are at `a`, and every second array is written. */
const many = (count) => `const ${times(count, (at) => `p${at} = get(a, ${at})`)};
  ${COLUMNS} ${ROWS} { ${times(count / 2, (at) => `set(p${2 * at}, ${AT}, get(p${2 * at + 1}, ${AT}) + i);`).join(" ")} }`;

const sources = {
  // Each entry of the table at `a` is a pointer and a length.
  rows: `${COLUMNS} ${ROWS} {
    if (<u32>j >= <u32>get(a, 2 * i + 1)) unreachable();
    const row = get(a, 2 * i);
    set(row, j, get(row, j) * 3 + i);
  }`,
  push: `${COLUMNS} {
    let sum = 0;
    ${ROWS} sum += get(a, ${AT});
    const length = get(16, 2);
    if (length == get(16, 0)) grow();
    set(get(16, 1), length, sum);
    set(16, 2, length + 1);
  }`,
  minimum: `${COLUMNS} for (let i = 0; i < min(rows, j + b); i++) ${mix}`,
  maximum: `${COLUMNS} for (let i = max(0, j - b); i < rows; i++) ${mix}`,
  band: `${COLUMNS} for (let i = max(0, j - b); i < min(rows, j + b); i++) ${mix}`,
  quotient: `${COLUMNS} for (let i = 0; i <= j >>> 1; i++) ${mix}`,
  divided: `${COLUMNS} for (let i = 0; i < (rows * cols) / b; i++) ${mix}`,
  ...Object.fromEntries([7, 8, 9, 10].map((depth) => [`deep${depth}`, deep(depth)])),
  many12: many(12),
  many36: many(36),
};
const compiled = await compileCases(
  Object.entries(sources).map(([name, code]) => ({ name, code })),
  helpers,
);
const nests = Object.fromEntries(compiled.map(({ name, rir }) => [name, rir]));

describe("an array of rows", () => {
  const [rows, cols] = [9, 7];
  const bytes = 4 * cols;
  const packed = times(rows, (row) => [B + row * bytes, cols]);
  const shuffled = times(rows, (row) => packed[(4 * row + 2) % rows]);
  const run = (tables) =>
    check({
      rir: nests.rows,
      calls: tables.map((table) => ({ args: [A, 0, rows, cols], writes: [{ address: A, words: table.flat() }] })),
    });

  test.each([
    ["ascend", packed],
    ["descend", packed.toReversed()],
    ["are shuffled", shuffled],
    ["differ in length", packed.with(8, [END - bytes, 99])],
    ["border on the table", packed.with(0, [A - bytes, cols]).with(8, [A + 8 * rows, cols])],
  ])("takes the new order if they %s", async (_, table) => {
    const { codes, guards } = await run([table]);
    expect(codes).toContain("rows");
    expect(guards).toEqual(FAST);
  });

  const spoiled = (entries) =>
    [packed, shuffled].flatMap((table) =>
      [0, 4, 8].flatMap((row) =>
        entries(table[row][0], table[(row + 3) % rows][0]).map((entry) => table.with(row, entry)),
      ),
    );

  test.each([
    ["is another", (_, other) => [[other, cols]]],
    ["shares a byte with another", () => [B + rows * bytes - 1, B - bytes + 1].map((data) => [data, cols])],
    ["is too short", (own) => [cols - 1, 0].map((length) => [own, length])],
    ["holds some of the table", () => [A, A + 8 * rows - 1, A - bytes + 1].map((data) => [data, cols])],
    ["ends past memory", () => [[END - bytes + 1, cols]]],
  ])("takes the old order if one %s", async (name, entries) => {
    // A row that moves away from an end of the block leaves room there.
    const tables = spoiled(entries).filter(
      (table) => !name.includes("byte") || [packed[0], packed[8]].every((end) => table.includes(end)),
    );
    expect((await run(tables)).guards).toEqual(SLOW);
  });
});

test.each([
  ["has room for all", [40, B, 2], false],
  ["is one short", [21, B, 2], true],
  ["starts empty, and grows three times", [0, B, 0], true],
])("sums are pushed in the new order onto a vector that %s", async (_, words, fallback) => {
  const { codes, guards } = await check({ rir: nests.push, args: [[A, 0, 9, 20]], writes: [{ address: 16, words }] });
  expect(codes).toContain("between-calls");
  expect(guards).toEqual({ fast: true, fallback });
});

test("sums are pushed in the old order onto a vector that lies in the matrix", async () => {
  const writes = [{ address: 16, words: [40, A + 4 * 20 * 8, 0] }];
  expect((await check({ rir: nests.push, args: [[A, 0, 9, 20]], writes })).guards).toEqual(SLOW);
});

test.each([
  ["minimum", "extreme-bounds"],
  ["maximum", "extreme-bounds"],
  ["band", "extreme-bounds"],
  ["quotient", "extreme-bounds"],
  ["divided", "interchanged"],
])("a bound by %s takes the new order", async (name, code) => {
  const args = [3, 8, 30].flatMap((b) => [
    [A, b, 9, 11],
    [A, b, 12, 7],
  ]);
  const { codes, guards } = await check({ rir: nests[name], args });
  expect(codes).toContain(code);
  expect(guards).toEqual(FAST);
  const odd = [0, -1, 1, 0x7fffffff, -0x80000000].map((b) => [A, b, 9, 11]);
  await check({ rir: nests[name], args: [...odd, [A, 2, 3, 20], [END - 100, 3, 9, 11]] });
});

test("a loop of two trips that only tests its counter for zero moves inward", async () => {
  const rir = `
memory $memory 1
export "memory" memory $memory
export "run" func $run
func $run(%a: i32, %b: i32, %rows: i32, %cols: i32) {
  br column(0)
column(%j: i32):
  br row(0)
row(%i: i32):
  %start = i32.mul %i, %cols
  %index = i32.add %start, %j
  %at = i32.add %a, %index
  i32.store8 %at, %i
  %below = i32.add %i, 1
  %down = i32.lt_s %below, %rows
  br_if %down, row(%below), next
next:
  %right = i32.add %j, 1
  %wasFirst = i32.eqz %j
  br_if %wasFirst, column(%right), done
done:
  return
}`;
  expect((await check({ rir, args: [[A, B, 30, 64]] })).guards).toEqual(FAST);
  expect((await check({ rir, args: [[A, B, 30, 1]] })).guards).toEqual(SLOW);
});

test.each([7, 8, 9, 10])("%i loops with run-time sizes change places", async (depth) => {
  const writes = [{ address: 16, words: times(depth, (at) => (at === 0 ? 3 : at % 4 === 2 ? 1 : 2)) }];
  const { codes, guards, remarks } = await check({ rir: nests[`deep${depth}`], args: [[A, 16, 0, 0]], writes });
  expect(codes).toContain("deep-nest");
  expect(remarks[0].message).toContain(`order ${times(depth, (at) => depth - at).join(", ")},`);
  expect(guards).toEqual(FAST);
});

describe("many arrays", () => {
  const bytes = 4 * 5 * 7;
  const packed = (count) => times(count, (at) => B + ((5 * at) % count) * bytes);
  const run = (tables) =>
    check({
      rir: nests[`many${tables[0].length}`],
      calls: tables.map((words) => ({ args: [A, 0, 5, 7], writes: [{ address: A, words }] })),
    });

  test("take the new order if only those that are read overlap, with code in proportion", async () => {
    const lines = [];
    for (const pointers of [packed(12), packed(36)]) {
      const { guards, rir } = await run([pointers, pointers.with(3, pointers[1]), pointers.with(2, END - bytes)]);
      expect(guards).toEqual(FAST);
      lines.push(rir.split("\n").length);
    }
    expect(lines[1]).toBeLessThan(3 * lines[0]);
  });

  test("take the old order if a written one shares a byte with any other, or one ends past memory", async () => {
    const apart = times(12, (at) => B + 1024 * at);
    const meetings = apart
      .slice(1)
      .flatMap((_, at) => [1 - bytes, bytes - 1].map((gap) => apart.with(at + 1, B + gap)));
    const beyond = apart.map((_, at) => apart.with(at, END - bytes + 1));
    expect((await run([...meetings, ...beyond])).guards).toEqual(SLOW);
  });
});
