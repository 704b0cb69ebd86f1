// Follows the page of recipes. Go's is in go.test.ts, which has a program to build.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { emptyFolder, followRecipe, recipeFor } from "./outside.ts";

const root = emptyFolder();

// Each fills a square a column at a time, and returns its last cell.
const rust = {
  "Cargo.toml": '[package]\nname = "app"\nversion = "0.0.0"\nedition = "2021"\n[lib]\ncrate-type = ["cdylib"]\n',
  "src/lib.rs": `static mut CELLS: [i32; 1 << 20] = [0; 1 << 20];
    #[no_mangle] pub unsafe extern "C" fn fill(side: usize) -> i32 {
      let cells = &raw mut CELLS as *mut i32;
      for x in 0..side { for y in 0..side { *cells.add(y * side + x) += (x + y) as i32; } }
      *cells.add(side * side - 1)
    }`,
};
const c = {
  "app.c": `static int cells[1 << 20];
    __attribute__((export_name("fill"))) int fill(int side) {
      for (int x = 0; x < side; x++) for (int y = 0; y < side; y++) cells[y * side + x] += x + y;
      return cells[side * side - 1];
    }`,
};
const assemblyScript = {
  "app.ts": `const cells = new StaticArray<i32>(1 << 20);
    export function fill(side: i32): i32 {
      for (let x = 0; x < side; x++) for (let y = 0; y < side; y++) cells[y * side + x] += x + y;
      return cells[side * side - 1];
    }`,
};

test.each([
  ["Rust", rust, /loop-interchange +fired/],
  ["C and C++", c, /loop-interchange +fired .*\(app\.c:3\)/],
  ["AssemblyScript", assemblyScript, /simplify +fired .*\.ts:\d+[\s\S]*wrote app\.wasm\.map/],
])("the recipe for %s gives an optimized module that runs", async (heading, files, summary) => {
  const folder = join(root, heading);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  expect(await followRecipe(folder, recipeFor(heading).replace(/^clang/m, "clang-22"))).toMatch(summary);
  const { instance } = await WebAssembly.instantiate(readFileSync(join(folder, "app.wasm")), { env: { abort() {} } });
  expect(instance.exports.fill(1000)).toBe(1998);
});
