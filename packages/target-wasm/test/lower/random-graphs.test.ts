import { buildFunction, UnsupportedError } from "@reknit/ir-core";
import { wasmTarget } from "@reknit/target-wasm";
import { expect, test } from "vitest";
import { randomModule } from "./random-graphs.js";
import { expectSameBehaviour } from "./support.js";

const FUNCTIONS = 40;
const first = Number(process.env.FIRST_SEED ?? 0);
const seeds = Array.from({ length: Number(process.env.SEEDS ?? 6) }, (_, index) => first + index);

test.each(seeds)("random graphs behave as their IR does, seed %i", (seed) => {
  const { module, calls } = randomModule(seed, FUNCTIONS, { throws: false });
  expectSameBehaviour(module, calls, ["legacy"]);
});

test.each(seeds)("random graphs with handlers do so in both encodings, seed %i", (seed) => {
  const { module, calls } = randomModule(seed, FUNCTIONS, { throws: true });
  expectSameBehaviour(module, calls, ["exnref"]);
  let refused = 0;
  for (const handle of module.functions) {
    try {
      wasmTarget({ exceptions: "legacy" }).lower(handle.body);
    } catch (error) {
      if (!(error instanceof UnsupportedError)) throw error;
      refused++;
      buildFunction(module, handle, (builder) => builder.unreachable());
    }
  }
  expect(refused).toBeLessThan(FUNCTIONS / 4);
  expectSameBehaviour(module, calls, ["legacy"]);
});
