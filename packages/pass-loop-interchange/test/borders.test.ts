// What image code does at its borders. The guard must cover just the bytes that are touched, since arrays lie side by side.
import { expect, test } from "vitest";
import { AT, COLUMNS, check, compileCases, END, ROWS } from "./harness.js";

const rowAt = (row) => `s = get(b, (${row}) * cols + j)`;
const window = (...tests) =>
  `s = 0; for (let k = -(rows >> 2); k <= rows >> 2; k++) ${tests.map((each) => `if (${each})`).join(" ")} s += get(b, (i + k) * cols + j)`;

const cases = await compileCases(
  [
    ["a window with a test at each end", window("i + k >= 0", "i + k < rows")],
    ["a window with one unsigned test", window("<u32>(i + k) < <u32>rows")],
    ["a saturating step back", rowAt("i - i32(i != 0)")],
    ["a step back that wraps around", rowAt("select(i - 1, rows - 1, i)")],
    ["a step on that wraps around", rowAt("select(0, i + 1, i == rows - 1)")],
    ["a clamp with branches", rowAt("i + 1 < rows ? i + 1 : i")],
    ["a test whose flag is compared with 1", `if ((i32(i == 0) | i32(j == 0)) != 1) ${rowAt("i - 1")}`],
  ].map(([name, body]) => ({ name, code: `${COLUMNS} ${ROWS} { s = 0; ${body}; set(a, ${AT}, s); }` })),
);

const [rows, cols] = [9, 7];
const bytes = 4 * rows * cols;

test.each(cases)("$name takes the new order at both ends of memory", async (each) => {
  const args = [
    [bytes, 0, rows, cols],
    [END - 2 * bytes, END - bytes, rows, cols],
  ];
  expect((await check({ ...each, args })).guards).toEqual({ fast: true, fallback: false });
});

test.each(cases)("$name takes the old order where it would trap, or meet the output", async (each) => {
  const args = [
    [2 * bytes, -8 * cols, rows, cols],
    [0, END - bytes + 8 * cols, rows, cols],
    [bytes - 8 * cols, 0, rows, cols],
  ];
  expect((await check({ ...each, args })).guards).toEqual({ fast: false, fallback: true });
});
