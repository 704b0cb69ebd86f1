import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { emptyFolder, shell } from "./outside.ts";

const folder = emptyFolder();
const sources = '"$REKNIT/tools/release-test/dart"';
// Dart's output needs GC, which the Node that runs the tests may lack.
const run = (file) => shell(folder, `"\${NODE_24:-node}" ${sources}/run.mjs before.mjs ${file}`);
const opt = (flags) =>
  shell(folder, `node "$REKNIT/packages/reknit/bin/reknit.js" opt before.wasm ${flags} -o after.wasm`);
let printed = "";

beforeAll(async () => {
  await shell(folder, `"\${DART:-dart}" --suppress-analytics compile wasm ${sources}/main.dart -o before.wasm`);
  printed = await run("before.wasm");
});

test("the program runs to its end", () => {
  expect(printed).toMatch(
    /"divides by zero":\d+.*\n\[2, 5\.0, three, null, \(4, four\), \[5\], expr\]\n\[false, true\]\n10466\n$/s,
  );
});

test.each([
  ["--passes none --rewrite-all", [/ 0 unchanged, 0 copied/]],
  ["-O", [/^inline +fired/m, /^jump-threading +fired/m, /^simplify +fired/m, /^chr +fired/m, / 0 copied/]],
  ["-Oz", [/^simplify +fired/m, /^loop-reroll +fired/m, /^bytes .*\(-\d/m]],
])("after %s it prints the same", async (flags, expected) => {
  const summary = await opt(flags);
  for (const pattern of expected) expect(summary).toMatch(pattern);
  expect(readFileSync(join(folder, "after.wasm")).equals(readFileSync(join(folder, "before.wasm")))).toBe(false);
  expect(await run("after.wasm")).toBe(printed);
});
