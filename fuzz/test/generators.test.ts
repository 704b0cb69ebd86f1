import { generators } from "@reknit/fuzz";
import { operators, printModule, verifyModule } from "@reknit/ir-core";
import { expect, test } from "vitest";
import { blankTape, replayedRandom, seededRandom } from "../dist/random.js";
import { instructionsOf } from "./faulty-passes.js";

const textOf = ({ module, calls }) => printModule(module) + JSON.stringify(calls);

test.each(Object.values(generators))("$name makes valid, varied programs from its choices alone", (generator) => {
  const texts = new Set();
  for (let index = 0; index < 100; index++) {
    const random = seededRandom(7, index);
    const program = generator.generate(random);
    verifyModule(program.module);
    expect(textOf(generator.generate(seededRandom(7, index)))).toBe(textOf(program));
    expect(textOf(generator.generate(replayedRandom(random.tape)))).toBe(textOf(program));
    texts.add(printModule(program.module));
  }
  expect(texts.size).toBeGreaterThan(85);
  verifyModule(generator.generate(replayedRandom(blankTape())).module);
});

test("every operator in the table is generated", () => {
  const missing = new Set(Object.values(operators));
  for (let index = 0; index < 20_000 && missing.size > 0; index++) {
    for (const { body } of generators.operators.generate(seededRandom(1, index)).module.functions) {
      for (const { op } of body ? instructionsOf(body) : []) missing.delete(op);
    }
  }
  expect([...missing].map(({ name }) => name)).toEqual([]);
});
