// The ways in which loop interchange has gone wrong in other compilers, and those that WebAssembly adds. The pass is
// forced, so that only legality can stop it.
import { expect, test } from "vitest";
import { A, AT, B, COLUMNS, check, compileCases, END, ROWS } from "./harness.js";

const helpers = `
export let state = 0;
@external("env", "log") declare function log(x: i32): void;
function remember(x: i32): void { for (let k = 0; k < (x & 3); k++) store<i32>(16, load<i32>(16) * 3 + x); }
function spin(x: i32): void { while (x == 0x12345) {} }
`;
const options = { force: true, strip: 0 };
const mix = `set(a, ${AT}, get(a, ${AT}) * 3 + i)`;
const beside = (statement) => `${COLUMNS} ${ROWS} { ${mix}; ${statement}; }`;

const refused = [
  [
    "a loop that is in neither address carries every direction",
    "dependence",
    `${COLUMNS} ${ROWS} set(a, i, get(a, rows - 1 - i) * 3 + j)`,
  ],
  [
    "fixed places inside a row that the nest writes",
    "guard-never-holds",
    `${COLUMNS} ${ROWS} set(a, 1, get(a, 0) + i), set(a, i, get(a, 1) * 3 + j)`,
  ],
  ["a repeat loop stays outside a shift", "dependence", `${COLUMNS} ${ROWS} set(a, i, get(a, i + 1) + j)`],
  ["a skewed dependence", "dependence", `${COLUMNS} ${ROWS} set(a, i * 64 + j + 1, get(a, (i + 1) * 64 + j) * 3)`],
  [
    "an address that cannot be analysed is not independent",
    "dependence",
    `${COLUMNS} ${ROWS} set(a, (i * j) & 63, i - j)`,
  ],
  ["an address from data", "irregular-address", `${COLUMNS} ${ROWS} set(a, get(b, ${AT}), i)`],
  [
    "an outer counter in half of the inner test",
    "unknown-trip-count",
    `${COLUMNS} for (let i = 0; i32(i < rows) & i32(i <= j); i++) ${mix}`,
  ],
  [
    "an inner step from the outer counter",
    "irregular-bounds",
    `${COLUMNS} for (let i = 0; i < rows; i += j + 1) ${mix}`,
  ],
  [
    "a float sum",
    "carried-value",
    `let x: f32 = 0; ${COLUMNS} ${ROWS} x += getFloat(a, ${AT}); s = reinterpret<i32>(x)`,
    { fill: "f32" },
  ],
  ["a partial sum that is stored", "carried-value", `${COLUMNS} ${ROWS} set(a, ${AT}, (s += get(b, ${AT})))`],
  ["a partial sum that is tested", "carried-value", `${COLUMNS} ${ROWS} if (s < 100) s += get(b, ${AT})`],
  ["a hash", "carried-value", `${COLUMNS} ${ROWS} s = s * 31 + get(b, ${AT})`],
  [
    "the position of a minimum",
    "carried-value",
    `let least = 99; ${COLUMNS} ${ROWS} { let x = get(a, ${AT}); s = select(i, s, x < least); least = min(x, least); }`,
    { fill: "small" },
  ],
  ["the last match", "carried-value", `${COLUMNS} ${ROWS} if (get(a, ${AT}) == 3) s = ${AT}`, { fill: "small" }],
  ["a global that shows the order", "carried-value", beside("state = state * 3 + j")],
  ["an atomic exchange", "side-effect", beside("atomic.xchg<i32>(16, j)")],
  ["a bulk fill", "side-effect", beside("memory.fill(b + i, <u8>j, 40)")],
  ["a memory that grows", "side-effect", beside("memory.grow(0)")],
  ["a table that grows", "side-effect", beside("memory.grow(0)"), { edit: growTable }],
  ["a call of the host", "call", beside("log(j)")],
  ["a call of the host that depends on data", "call", beside(`if (get(b, ${AT}) > 0) log(j)`)],
  ["a call that writes memory", "irregular-bounds", beside(`remember(${AT})`)],
  ["a call that may never return", "unknown-trip-count", beside(`spin(get(b, ${AT}))`)],
  ["a break that depends on data", "early-exit", beside(`if (get(b, ${AT}) == 3) break`), { fill: "small" }],
  ["a trap that depends on data", "early-exit", beside(`if (get(b, ${AT}) == 3) unreachable()`), { fill: "small" }],
  ["a division by data", "may-trap", beside(`s += 99 / get(b, ${AT})`), { fill: "small" }],
  ["a conversion that may trap", "may-trap", beside(`s += <i32>getFloat(b, ${AT})`), { edit: trapping }],
  [
    "a conversion behind too wide a test",
    "may-trap",
    beside(`let x = getFloat(b, ${AT}); if (abs(x) < 4e9) s += <i32>x`),
    { edit: trapping },
  ],
  [
    "a wide store that covers the next column's element",
    "dependence",
    `${COLUMNS} ${ROWS} store<i64>(a + i * 256 + 4 * j, get(a, (i + 1) * 64 + j) + 1)`,
  ],
  [
    "a misaligned load that reaches into the last column",
    "dependence",
    `${COLUMNS} ${ROWS} set(a, i * 64 + j, load<i32>(a + (i + 1) * 256 + 4 * j - 1))`,
  ],
  [
    "pointers that trade places",
    "irregular-address",
    `${COLUMNS} { ${ROWS} set(a, i * cols, get(b, i * cols + cols) + j); let t = a; a = b; b = t; }`,
  ],
];

function trapping(rir) {
  return rir.replace("trunc_sat_f32_s", "trunc_f32_s");
}

function growTable(rir) {
  return rir.replace(/(%\w+) = memory\.grow (\S+)/, "%null = ref.null func\n  $1 = table.grow $0, %null, $2");
}

/** Each is right for the first call, and would be wrong for every other. */
const guarded = [
  [
    "a load that traps part-way through",
    `${COLUMNS} ${ROWS} set(a, ${AT}, get(b, ${AT}))`,
    [
      [A, END - 252, 9, 7],
      [A, END - 251, 9, 7],
      [A, END - 100, 9, 7],
      [A, -8, 9, 7],
    ],
  ],
  [
    "a store that traps part-way through",
    `${COLUMNS} ${ROWS} ${mix}`,
    [
      [END - 252, B, 9, 7],
      [END - 248, B, 9, 7],
    ],
  ],
  [
    "an unused load that traps",
    `${COLUMNS} ${ROWS} { ${mix}; get(b, ${AT}); }`,
    [
      [A, B, 9, 7],
      [A, END - 100, 9, 7],
    ],
  ],
  [
    "an offset that does not wrap",
    `${COLUMNS} ${ROWS} { ${mix}; s += load<i32>(b + 4 * (${AT}), 64); }`,
    [
      [A, 0, 9, 7],
      [A, -4, 9, 7],
    ],
  ],
  [
    "a bounds check that fails part-way through",
    `${COLUMNS} ${ROWS} { if (<u32>(${AT}) >= <u32>b) unreachable(); ${mix}; }`,
    [
      [A, 63, 9, 7],
      [A, 62, 9, 7],
      [A, 30, 9, 7],
    ],
  ],
  [
    "a divisor that becomes zero",
    `${COLUMNS} ${ROWS} set(a, ${AT}, get(a, ${AT}) / (b - i))`,
    [
      [A, 9, 9, 7],
      [A, 8, 9, 7],
      [A, 3, 9, 7],
    ],
  ],
  [
    "a row length that wraps to a short one",
    `${COLUMNS} ${ROWS} set(a, i * b + j, get(a, i * b + j) * 3 + i)`,
    [
      [A, 7, 9, 7],
      [A, 0x40000000, 9, 7],
      [A, 0x40000002, 9, 7],
    ],
  ],
  [
    "rows that overlap, coincide or run backwards",
    `${COLUMNS} ${ROWS} set(a, i * b + j, get(a, i * b + j) * 3 + i)`,
    [
      [A, 7, 9, 7],
      [A, 6, 9, 7],
      [A, 0, 9, 7],
      [A, -3, 9, 7],
    ],
  ],
  [
    "arrays that share one byte or more",
    `${COLUMNS} ${ROWS} set(a, ${AT}, get(b, ${AT}) + 1)`,
    [
      [A, A + 252, 9, 7],
      [A, A + 251, 9, 7],
      [A + 251, A, 9, 7],
      [A, A + 24, 9, 7],
    ],
  ],
  [
    "a result that lies inside its own input",
    `${COLUMNS} { let sum = 0; ${ROWS} sum += get(a, ${AT}); set(b, j, sum); }`,
    [
      [A, A + 252, 9, 7],
      [A, A, 9, 7],
      [A, A + 224, 9, 7],
    ],
  ],
  [
    "a fixed load that the nest overwrites",
    `${COLUMNS} ${ROWS} set(a, ${AT}, get(b, 0) + 1)`,
    [
      [A, B, 9, 7],
      [A, A + 40, 9, 7],
    ],
  ],
  [
    "a total that the nest also reads",
    `${COLUMNS} ${ROWS} set(b, 0, get(b, 0) + get(a, ${AT}))`,
    [
      [A, B, 9, 7],
      [A, A + 40, 9, 7],
    ],
  ],
  [
    "an inner loop that does not run",
    `${COLUMNS} { set(b, j, j); if (rows > 0) { let i = 0; do ${mix}; while (++i != rows); } }`,
    [
      [A, B, 9, 7],
      [A, B, 0, 7],
      [A, B, -1, 7],
    ],
  ],
  [
    "a counter that wraps on its way to its bound",
    `${COLUMNS} for (let k = b, i = 0; <u32>k < <u32>(b + rows); k++, i++) ${mix}`,
    [
      [A, 5, 9, 7],
      [A, -4, 9, 7],
    ],
  ],
  [
    "every counter and pointer used after the nest",
    `let i = 0, j = 0, p = 0; for (; j < cols; j++) for (i = 0, p = a + 4 * j; i < rows; i++, p += 4 * cols) set(p, 0, i);
     s = p * 31 + i * 7 + j`,
    [
      [A, B, 9, 7],
      [A, B, 0, 7],
    ],
  ],
];

const cases = await compileCases(
  [
    ...refused.map(([name, reason, code, more]) => ({ name, reason, code, ...more })),
    ...guarded.map(([name, code, args]) => ({ name, code, args })),
    // Plane 0 is read in every round and written in the first, so the outer direction is `=` or `<`.
    {
      code: `for (let t = 0; t < rows; t++) ${COLUMNS} ${ROWS}
        set(a, t * 1024 + i * 64 + j + 1, get(a, (i + 1) * 64 + j) * 3 + t)`,
    },
  ],
  helpers,
);

test.each(cases.filter(({ reason }) => reason))("$name: $reason", async (each) => {
  const { codes } = await check({ ...each, options, fires: false });
  expect(codes).toEqual([each.reason]);
});

test.each(cases.filter(({ args }) => args))("the guard sees $name", async (each) => {
  const [safe, ...unsafe] = each.args;
  expect((await check({ ...each, options, args: [safe] })).guards).toEqual({ fast: true, fallback: false });
  expect((await check({ ...each, options, args: unsafe })).guards.fast).toBe(false);
});

test("the equal case of `less or equal` keeps the inner pair in its order", async () => {
  const { remarks } = await check({ ...cases.at(-1), options, args: [[A, B, 5, 7]] });
  const order = remarks.find(({ code }) => code === "interchanged").message;
  expect(order).toMatch(/order (2, 1, 3|2, 3, 1)/);
});

test("a refusal names the instructions that cause it", async () => {
  const { remarks } = await check({
    ...cases.find(({ name }) => name === "a skewed dependence"),
    options,
    fires: false,
  });
  expect(remarks[0].message).toMatch(/i32\.(load|store) at 0x[\da-f]+ and i32\.(load|store) at 0x/);
});
