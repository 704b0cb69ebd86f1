import { inspect } from "node:util";
import { loadEngine } from "@reknit/engines";
import { generators } from "@reknit/fuzz";
import { operators, parseModule, printModule, verifyModule } from "@reknit/ir-core";
import { expect, test } from "vitest";
import { DEFAULT_FUEL } from "../dist/case/draw.js";
import { observe } from "../dist/check/observe.js";
import { blankTape, replayedRandom, seededRandom } from "../dist/random.js";
import { instructionsOf } from "./faulty-passes.js";

const textOf = ({ module, calls }) => printModule(module) + inspect(calls, { depth: 5, maxArrayLength: null });

test.each(Object.values(generators))("$name makes valid, varied programs from its choices alone", (generator) => {
  const texts = new Set();
  const count = generator.name === "long-blocks" ? 4 : 100;
  for (let index = 0; index < count; index++) {
    const random = seededRandom(7, index);
    const program = generator.generate(random);
    verifyModule(program.module);
    expect(textOf(generator.generate(seededRandom(7, index)))).toBe(textOf(program));
    expect(textOf(generator.generate(replayedRandom(random.tape)))).toBe(textOf(program));
    texts.add(printModule(program.module));
  }
  expect(texts.size).toBeGreaterThan(0.85 * count);
  verifyModule(generator.generate(replayedRandom(blankTape())).module);
});

test("programs with objects are the same after a trip through text", () => {
  for (let index = 0; index < 40; index++) {
    const text = printModule(generators.objects.generate(seededRandom(3, index)).module);
    expect(printModule(parseModule(text))).toBe(text);
  }
});

test("every operator in the table is generated", () => {
  const missing = new Set(Object.values(operators));
  for (let index = 0; index < 20_000 && missing.size > 0; index++) {
    for (const { body } of (index % 10 === 0 ? generators.objects : generators.operators).generate(
      seededRandom(1, index),
    ).module.functions) {
      for (const { op } of body ? instructionsOf(body) : []) missing.delete(op);
    }
  }
  expect([...missing].map(({ name }) => name)).toEqual([]);
});

// A first call that stopped early would keep the fast version from ever running.
test.each(["idioms", "lanes"])("the first calls of %s run to their end, and later ones also trap", async (name) => {
  const interpreter = await loadEngine("interpreter", { fuel: DEFAULT_FUEL });
  const runs = Array.from({ length: 60 }, (_, index) => {
    const { module, calls, fill } = generators[name].generate(seededRandom(7, index));
    const plan = { calls, fill, fuelFor: () => DEFAULT_FUEL };
    return observe(interpreter, interpreter.compileIr(module), plan).map(({ outcome }) => outcome.trap ?? outcome.kind);
  });
  expect(runs.filter(([first]) => first === "returned").length).toBeGreaterThan(50);
  expect(runs.filter((endings) => endings.includes("memory-out-of-bounds")).length).toBeGreaterThan(10);
  expect(runs.flat()).toContain("unreachable");
});
