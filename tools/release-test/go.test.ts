import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadEngine } from "@reknit/engines";
import { beforeAll, describe, expect, test } from "vitest";
import { repositoryRoot } from "../dist/packages.js";
import { emptyFolder, followRecipe, recipeFor } from "./outside.ts";

const folder = emptyFolder();
const read = (name) => readFileSync(join(folder, name));

// The build is the manual's recipe, with remarks.
beforeAll(() => {
  cpSync(join(repositoryRoot, "tools/release-test/go"), folder, { recursive: true });
  return followRecipe(
    folder,
    `export GOTOOLCHAIN=local
     ${recipeFor("Go").replace("reknit opt", "reknit opt --remarks remarks.json")}
     mv build/app.wasm before.wasm && mv app.wasm after.wasm`,
  );
});

test("the program's own loops are threaded, recursive ones too, and the file hardly grows", () => {
  const { remarks } = JSON.parse(read("remarks.json").toString());
  const own = remarks.filter(({ kind, pass }) => kind === "applied" && pass === "jump-threading");
  const where = (wanted) => own.filter(({ code }) => code === wanted).map(({ functionName }) => functionName);
  expect(where("dispatcher")).toEqual(
    expect.arrayContaining(["main.goroutines.func1", "main.grow", "main.attempt", "main.collect", "main.descend"]),
  );
  expect(where("loop-copied")).toContain("main.goroutines.func1");
  expect(where("fixed-result")).toContain("main.panics.func1");
  expect(read("after.wasm").length).toBeLessThan(1.15 * read("before.wasm").length);
});

describe.each(["wasmtime", "v8"])("on %s", (name) => {
  const [loading, compiled] = [loadEngine(name), {}];

  async function run(file, ...args) {
    const engine = await loading;
    compiled[file] ??= engine.compile(read(file));
    const chunks = [];
    const wasi = { args: ["program", ...args], repeatable: true, stderr: (bytes) => chunks.push(bytes) };
    const instance = engine.instantiate(compiled[file], {}, { wasi });
    try {
      return { outcome: instance.call("_start"), printed: Buffer.concat(chunks).toString() };
    } finally {
      instance.dispose();
    }
  }

  test("goroutines, stack growth, panics, the collector and the last traceback are as before", async () => {
    const before = await run("before.wasm");
    expect(before.outcome).toEqual({ kind: "exited", status: 2 });
    expect(before.printed).toMatch(/^goroutines \d+\ncoroutines 870\nstack \d+\nindex 4 .*\ndivide 3 .*\nnil 2 .*\n/);
    expect(before.printed).toMatch(/again 6\ncollected true\nheap 32576\npanic: assignment to entry in nil map/);
    expect(await run("after.wasm")).toEqual(before);
  });

  test("recursion keeps three quarters of its depth", async () => {
    const [before, after] = [await run("before.wasm", "overflow"), await run("after.wasm", "overflow")];
    for (const { outcome } of [before, after]) expect(outcome).toMatchObject({ trap: "stack-overflow" });
    expect(before.printed).toMatch(/^\.{20,}$/);
    expect(after.printed.length).toBeGreaterThanOrEqual(0.75 * before.printed.length);
  });
});
