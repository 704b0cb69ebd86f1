import { fuzzPass, generators } from "@reknit/fuzz";
import interchange from "@reknit/pass-loop-interchange";
import { expect, test } from "vitest";
import { A, AT, B, COLUMNS, check, compileCases, ROWS } from "./harness.js";

const helpers = `
export let total = 0;
@external("env", "log") declare function log(x: i32): void;
function cube(x: f32): f32 { return x * x * x; }
let width = 0;
function element(p: i32, row: i32, column: i32): i32 { return get(p, row * width + column); }
function checked(p: i32, at: i32): i32 { if (<u32>at >= <u32>load<i32>(16)) unreachable(); return get(p, at); }
`;
const scale = `set(a, ${AT}, get(a, ${AT}) * 3 + get(b, ${AT}))`;
const dot = "getFloat(b, i * cols + k) * getFloat(b, k * cols + j)";

const nests = [
  ["a perfect pair with a run-time row length", "unrolled", `${COLUMNS} ${ROWS} ${scale}`],
  [
    "loops that count down",
    "interchanged",
    `for (let j = cols - 1; j >= 0; j--) for (let i = rows; i-- > 0; ) ${scale}`,
  ],
  ["a constant row length", "interchanged", `${COLUMNS} ${ROWS} set(a, i * 64 + j, i - j)`],
  ["run-time steps", "interchanged", `for (let j = 0; j < cols; j += rows & 3 | 1) ${ROWS} ${scale}`],
  [
    "moving pointers",
    "interchanged",
    `${COLUMNS} for (let i = 0, p = a + 4 * j; i < rows; i++, p += 4 * cols) set(p, 0, i)`,
  ],
  [
    "an index that steps by a row",
    "interchanged",
    `${COLUMNS} for (let k = j; k < rows * cols; k += cols) set(a, k, k)`,
  ],
  [
    "a bound that is divided each time",
    "interchanged",
    `${COLUMNS} for (let i = 0; i < rows / (cols & 3); i++) ${scale}`,
  ],
  [
    "a row length in a global, read again for each use",
    "interchanged",
    `width = cols; ${COLUMNS} ${ROWS} set(a, (i + 1) * width + j, get(a, i * width + j) * 3)`,
  ],
  [
    "an index that steps by a global, up to any limit",
    "interchanged",
    `width = cols; const end = rows * cols; for (let j = 0; j < width; j++) for (let k = j; k < end; k += width) set(a, k, k)`,
  ],
  ["a dependence down each column", "interchanged", `${COLUMNS} ${ROWS} set(a, ${AT} + cols, get(a, ${AT}) * 3)`],
  [
    "a pair whose skewed dependence an outer loop carries",
    "interchanged",
    `for (let t = 0; t < 2; t++) ${COLUMNS} for (let i = 1; i < rows; i++)
       set(a, ((t + 1) * rows + i) * cols + j, get(a, (t * rows + i - 1) * cols + j) + t)`,
  ],
  [
    "two nests under a repeat loop",
    "interchanged",
    `for (let t = 0; t < 2; t++) { ${COLUMNS} ${ROWS} ${scale}; ${COLUMNS} ${ROWS} set(b, ${AT}, t); }`,
  ],
  [
    "three loops",
    "deep-nest",
    `${COLUMNS} ${ROWS} for (let k = 0; k < rows; k++) set(a, (k * rows + i) * cols + j, k ^ i)`,
  ],
  [
    "six loops",
    "deep-nest",
    `${COLUMNS} ${[..."vwxyz"].map((n) => `for (let ${n} = 0; ${n} < (rows & 1) + 1; ${n}++)`).join(" ")}
       set(a, (v + 2 * w + 4 * x + 8 * y + 16 * z) * 64 + j, j + z)`,
    { options: { force: true } },
  ],
  ["a lower triangle", "triangular", `${COLUMNS} for (let i = j; i < rows; i++) ${scale}`],
  [
    "a triangle whose loops have one bound",
    "triangular",
    `${COLUMNS} for (let i = j; i < cols; i++) s = get(a, ${AT}) + s`,
  ],
  ["an upper triangle", "triangular", `${COLUMNS} for (let i = 0; i < j; i++) ${scale}`],
  ["a branch", "branches", `${COLUMNS} ${ROWS} if (get(b, ${AT}) > 0) set(a, ${AT}, i)`],
  ["a load between the loops", "reloaded", `${COLUMNS} { let x = get(b, j); ${ROWS} set(a, ${AT}, x + i); }`],
  ["a store between the loops", "distributed", `${COLUMNS} { set(b, j, j); ${ROWS} set(a, ${AT}, i); }`],
  ["a pure call", "pure-call", `${COLUMNS} ${ROWS} setFloat(a, ${AT}, cube(getFloat(b, ${AT})))`, { fill: "f32" }],
  ["an integer sum", "reduction", `${COLUMNS} ${ROWS} s += get(a, ${AT}) ^ j`],
  ...["*", "&", "|", "^"].map((op) => [
    `a reduction by ${op}`,
    "reduction",
    `s = 7; ${COLUMNS} ${ROWS} s ${op}= get(a, ${AT}) | 1`,
  ]),
  ...["min", "max"].map((op) => [`an integer ${op}`, "reduction", `${COLUMNS} ${ROWS} s = ${op}(s, get(a, ${AT}))`]),
  [
    "a float maximum",
    "reduction",
    `let m: f32 = 0; ${COLUMNS} ${ROWS} m = max(m, getFloat(a, ${AT})); s = reinterpret<i32>(m)`,
    { fill: "f32" },
  ],
  [
    "a greatest magnitude, by a comparison",
    "reduction",
    `let m: f32 = 0; ${COLUMNS} ${ROWS} { let x = abs(getFloat(a, ${AT})); m = select(x, m, x > m); } s = reinterpret<i32>(m)`,
  ],
  [
    "a float sum, with fast math and numbers that do not round",
    "reduction",
    `let sum: f32 = 0; ${COLUMNS} ${ROWS} sum += <f32>get(a, ${AT}); s = <i32>sum`,
    { fill: "small", assume: { fastMath: true } },
  ],
  [
    "values used after the nest",
    "final-value",
    `let i = 0; ${COLUMNS} for (i = 0; i < rows; i++) set(a, ${AT}, (s = get(a, ${AT}) ^ j)); s += i`,
  ],
  [
    "float sums of columns",
    "accumulator-in-memory",
    `${COLUMNS} { let sum: f32 = 0; ${ROWS} sum += getFloat(a, ${AT}); setFloat(b, j, sum / <f32>rows); }`,
    { fill: "f32" },
  ],
  [
    "a matrix product",
    "kept-in-local",
    `${ROWS} ${COLUMNS} { let sum: f32 = 0; for (let k = 0; k < cols; k++) sum += ${dot}; setFloat(a, ${AT}, sum); }`,
    { fill: "f32" },
  ],
  [
    "a product that is stored in both halves of a symmetric matrix",
    "accumulator-in-memory",
    `for (let p = 0; p < cols; p++) for (let j = p; j < cols; j++) {
       let sum = 0; ${ROWS} sum += get(b, i * cols + p) * get(b, ${AT});
       set(a, j * cols + p, sum); set(a, p * cols + j, sum);
     }`,
  ],
  ["running sums", "forwarded", `${COLUMNS} { let sum = 0; ${ROWS} set(a, ${AT}, (sum += get(b, ${AT}))); }`],
  [
    "sums that are wider than their results",
    "strips",
    `${COLUMNS} { let sum = 0; ${ROWS} sum += get(a, ${AT}); store<u8>(b + j, sum >> 9); }`,
  ],
  ["a table lookup", "bounded-address", `${COLUMNS} ${ROWS} set(a, ${AT}, get(b, get(a, ${AT}) & 255))`],
  ["a histogram", "bounded-address", `${COLUMNS} ${ROWS} { let k = get(a, ${AT}) & 15; set(b, k, get(b, k) + 1); }`],
  ["a total in a global", "globals-promoted", `${COLUMNS} ${ROWS} total += get(a, ${AT})`],
  ["a total in memory", "variables-promoted", `${COLUMNS} ${ROWS} set(b, 0, get(b, 0) + get(a, ${AT}))`],
  ["a flag that is set again and again", "stores-sunk", `${COLUMNS} ${ROWS} { set(b, 0, 1); set(a, ${AT}, i); }`],
  ["a load that no store reaches", "loads-hoisted", `${COLUMNS} ${ROWS} set(a, ${AT}, get(b, 0) + i)`],
  ...["checks-in-guard", "inlined"].map((code) => [
    "an accessor that checks its index",
    code,
    `store<i32>(16, 200); ${COLUMNS} ${ROWS} set(a, ${AT}, checked(b, ${AT}))`,
  ]),
  [
    "a checked table lookup",
    "checks-in-guard",
    `store<i32>(16, rows * 20); ${COLUMNS} ${ROWS} set(a, ${AT}, checked(b, get(a, ${AT}) & 255))`,
  ],
  [
    "a product that is checked for overflow",
    "checks-in-guard",
    `${COLUMNS} ${ROWS} { if (<i32>(<u64><u32>i * <u64><u32>(cols << 26) >> 32)) unreachable(); ${scale}; }`,
  ],
  ["an accessor with a row and a column", "inlined", `width = cols; ${COLUMNS} ${ROWS} s += element(a, i, j)`],
  ["a call for large indices only", "detours-in-guard", `${COLUMNS} ${ROWS} { if (${AT} > 200) log(i); ${scale}; }`],
  ["a division by a fixed value", "interchanged", `${COLUMNS} ${ROWS} set(a, ${AT}, get(a, ${AT}) / (cols - 7))`],
  [
    "a conversion behind a test of its range",
    "branches",
    `${COLUMNS} ${ROWS} { let x = getFloat(a, ${AT}); set(a, ${AT}, abs(x) < 2147483648 ? <i32>x : 0); }`,
    { edit: (rir) => rir.replace("trunc_sat_f32_s", "trunc_f32_s") },
  ],
  ["a shared memory", "interchanged", `${COLUMNS} ${ROWS} ${scale}`, { edit: share }],
];

function share(rir) {
  return rir.replace(/^(memory \S+ 1).*/m, "$1 1 shared");
}

const cases = await compileCases(
  nests.map(([name, capability, code, more]) => ({ name, capability, code, ...more })),
  helpers,
);
const named = (name) => cases.find((each) => each.name.startsWith(name));

test.each(cases)("$name: $capability", async (each) => {
  const { codes, guards } = await check(each);
  expect(codes).toContain(each.capability);
  expect(guards.fast).toBe(true);
});

test("arrays that are one and the same take the new order", async () => {
  const { guards } = await check({ ...cases[0], args: [[A, A, 9, 7]] });
  expect(guards).toEqual({ fast: true, fallback: false });
});

test("a tiny nest takes the original path", async () => {
  const options = { minTrips: 8, minIterations: 256 };
  const ran = async (rows, cols) => (await check({ ...cases[0], options, args: [[A, B, rows, cols]] })).guards.fast;
  expect([await ran(16, 16), await ran(15, 16), await ran(64, 7)]).toEqual([true, false, false]);
});

test("the new inner loop stays rolled for size, or when asked", async () => {
  expect((await check({ ...cases[0], goal: "size" })).codes).toEqual(["interchanged"]);
  expect((await check({ ...cases[0], options: { unroll: 1 } })).codes).toEqual(["interchanged"]);
});

test("no partial sum is stored in a shared memory", async () => {
  const { codes } = await check({ ...named("float sums"), edit: share });
  expect(codes).toContain("strips");
  expect(codes).not.toContain("accumulator-in-memory");
});

test("without strips, a value with no place in memory stops the swap", async () => {
  const { codes } = await check({ ...named("sums that are wider"), options: { strip: 0 }, fires: false });
  expect(codes).toEqual(["no-place-for-value"]);
});

test("a second run leaves the result alone", async () => {
  const { codes } = await check({ rir: (await check(cases[0])).rir, fires: false });
  expect(codes).toContain("already-versioned");
});

test("random nests behave the same, with guards going both ways", async () => {
  const { guards } = await fuzzPass(interchange, { cases: 60, generators: [generators.nests], checks: [] });
  expect(guards["loop-interchange"].fast).toBeGreaterThan(5);
  expect(guards["loop-interchange"].fallback).toBeGreaterThan(5);
});
