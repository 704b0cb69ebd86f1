import { fileURLToPath } from "node:url";
import { fuzzPass, generators } from "@reknit/fuzz";
import { printModule } from "@reknit/ir-core";
import interchange from "@reknit/pass-loop-interchange";
import { expect, test, vi } from "vitest";
import { seededRandom } from "../dist/random.js";
import { excerpt, rootsOf } from "../dist/seeds/excerpt.js";
import { readSeedFile } from "../dist/seeds/files.js";
import { seedGenerators } from "../dist/seeds/generator.js";
import { Statics } from "../dist/seeds/statics.js";

const path = fileURLToPath(new URL("../../examples/columns/columns.wasm", import.meta.url));
const settings = { subjects: [{ factory: interchange }], generators: Object.values(generators) };
const open = () => seedGenerators([{ path, generator: "modules" }], settings);

test("a module gives cases that the pass changes, with guards that go both ways", async () => {
  const { fired, guards } = await fuzzPass(interchange, { generators: await open(), checks: [], cases: 8 });
  expect(fired["loop-interchange"]).toBeGreaterThanOrEqual(4);
  expect(guards["loop-interchange"].fast).toBeGreaterThanOrEqual(2);
  expect(guards["loop-interchange"].fallback).toBeGreaterThanOrEqual(2);
});

test("a case does not depend on those that were drawn before it", async () => {
  const [[used], [fresh]] = [await open(), await open()];
  const draw = (generator, index) => {
    const { module, calls } = generator.generate(seededRandom(1, index));
    return printModule(module) + JSON.stringify(calls);
  };
  expect(draw(used, 0)).not.toBe(draw(used, 1));
  expect(draw(used, 2)).toBe(draw(fresh, 2));
});

test("a corpus's module does not keep the IR that was cut out of it", () => {
  const [source] = readSeedFile(path);
  const [root] = rootsOf(source);
  const lift = vi.spyOn(root.body, "lift");
  excerpt(source, new Statics(source), root);
  lift.mockClear();
  source.read(root);
  expect(lift.mock.calls.length).toBe(1);
});
