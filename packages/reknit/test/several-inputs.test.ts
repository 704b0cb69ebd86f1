import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { columns, project } from "./command-line.ts";

const files = {
  "a.wasm": columns,
  "b.rir": 'export "f" func $f\nfunc $f() -> i32 {\n  return 7\n}\n',
  "bad.wasm": "no",
};

test("each input goes into --out-dir under its own name, as it would come out alone", () => {
  const { reknit, read } = project(files);
  const { stdout } = reknit("opt", "a.wasm", "b.rir", "--out-dir", "new/out");
  expect(stdout).toMatch(/^a\.wasm -> new\/out\/a\.wasm\n[\s\S]* loop-interchange +fired[\s\S]*^b\.rir -> /m);
  expect(read("new/out/a.wasm")).toEqual(reknit("opt", "a.wasm", "-o", "-").bytes);
  expect(new WebAssembly.Instance(new WebAssembly.Module(read("new/out/b.wasm"))).exports.f()).toBe(7);
});

test.each([
  ["b.rir bad.wasm --out-dir new/out", "bad.wasm: not a WebAssembly module"],
  ["a.wasm b.rir -o out.wasm", "2 inputs need --out-dir"],
  ["a.wasm other/a.wat --out-dir out", "a.wasm and other/a.wat would both be written to out/a.wasm"],
  ["a.wasm b.rir --out-dir out --remarks r.json", "--remarks is about one module"],
  ["a.wasm b.rir --out-dir links", "cannot write links/b.wasm: that would replace another input (a.wasm)"],
])("opt %s is refused, and leaves nothing", (line, message) => {
  const { reknit, list, folder } = project(files);
  mkdirSync(join(folder, "links"));
  symlinkSync("../a.wasm", join(folder, "links/b.wasm"));
  const before = list();
  expect(reknit("opt", ...line.split(" "))).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect([list(), readdirSync(join(folder, "links"))]).toEqual([before, ["b.wasm"]]);
});
