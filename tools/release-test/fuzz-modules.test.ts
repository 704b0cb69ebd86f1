import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseModule } from "@reknit/ir-core";
import { wasmTarget } from "@reknit/target-wasm";
import { expect, test } from "vitest";
import { columns, project } from "../../packages/reknit/test/command-line.ts";

// Its rotation runs only if a word that is two pointers away holds a number that chance would not give.
const guarded = wasmTarget().emit(
  parseModule(`
memory $memory 100
func $rotate(%node: i32, %x: i32) -> i32 {
  %next = i32.load offset=8 %node
  %tag = i32.load offset=4 %next
  %isTagged = i32.eq %tag, 0x5eed1234
  br_if %isTagged, tagged, plain
tagged:
  %y = i32.rotl %x, 3
  return %y
plain:
  return %x
}`),
);

const plugin = (action) => `
import { definePass } from "@reknit/ir-core";
export default definePass({ name: "bad", apiVersion: 1, description: "", runFunction(fn) {
  for (const block of fn.blocks()) for (const it of block.instructions()) if (it.op.name === "i32.rotl") { ${action} }
} });`;

function fuzzing(corpus, files) {
  const it = project(files);
  for (const [name, content] of Object.entries(corpus)) {
    mkdirSync(dirname(join(it.folder, "corpus", name)), { recursive: true });
    writeFileSync(join(it.folder, "corpus", name), content);
  }
  const fuzz = (flags) => it.reknit(...`fuzz --checks none --threads 1 --seed 1 ${flags}`.split(" "));
  return { ...it, fuzz, summary: () => JSON.parse(it.read("fuzz-out/summary.json")) };
}

const OWN = "--corpus corpus --generators modules";

test("the search reaches code behind pointers and a constant, and the reproducer needs no corpus", () => {
  const corpus = { "app.wasm": guarded, "more/Other.WASM": guarded, "._app.wasm": "not a module" };
  const it = fuzzing(corpus, { "bad.mjs": plugin("fn.setArgs(it, it.args.toReversed());") });
  expect(it.fuzz(`${OWN} --passes none --plugin bad.mjs --cases 10`).status).toBe(1);
  expect(Object.keys(it.summary().generators).sort()).toEqual(["modules", "modules/more"]);
  const [finding, ...others] = it.summary().findings;
  expect([finding, others]).toMatchObject([{ kind: "mismatch", culprit: "bad" }, []]);
  rmSync(join(it.folder, "corpus"), { recursive: true });
  expect(it.reknit(...finding.replay.split(" ").slice(1)).stdout).toContain("mismatch in bad");
});

test("a pass that dies while it is offered a function is a finding", () => {
  const it = fuzzing({ "app.wasm": guarded }, { "bad.mjs": plugin("process.exit(3);") });
  expect(it.fuzz(`${OWN} --passes none --plugin bad.mjs --cases 1`).status).toBe(1);
  const { findings } = it.summary();
  expect(findings).toMatchObject([{ kind: "crash", culprit: "bad" }]);
  expect(`${it.read(findings[0].file)}`).toContain("i32.rotl");
});

test.each([
  [{ "app.wasm": columns.subarray(0, 40) }, OWN, /app\.wasm: .*offset/s],
  [{ "app.wasm": columns.subarray(0, 8) }, OWN, /app\.wasm: it has no function/],
  [{}, OWN, /needs \.wasm files in the folder of --corpus/],
  [{ "app.wasm": columns }, "--corpus corpus/app.wasm", /a corpus is a folder/],
])("a corpus that cannot be drawn from is refused: %#", (corpus, flags, message) => {
  const { status, stderr } = fuzzing(corpus).fuzz(`${flags} --passes none --cases 1`);
  expect(stderr).toMatch(message);
  expect(status).not.toBe(0);
});
