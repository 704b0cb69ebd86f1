import { compareBehaviour, loadEngine } from "@reknit/engines";
import { expect, test } from "vitest";
import { randomProgram } from "./random-programs.js";
import { assemble, instructionsOf, liftLast, v8, wasmtime } from "./support.js";

const interpreter = await loadEngine("interpreter");
const programs = Number(process.env.REKNIT_PROGRAMS ?? 300);
const calls = Array.from({ length: 12 }, (_, index) => ({ name: "run", args: [index, 100 - index] }));

test.each([
  ["exnref", wasmtime],
  ["legacy", v8],
] as const)("lifted control flow with %s exceptions behaves as its bytes do", (encoding, engine) => {
  const outcomes = new Set<string>();
  let withHandlers = 0;
  for (let seed = 0; seed < programs; seed++) {
    const bytes = assemble(randomProgram(seed, encoding));
    if (instructionsOf(liftLast(bytes)).some(({ edges }) => edges.some((edge) => edge.isHandler))) withHandlers++;
    const verdict = compareBehaviour(engine, bytes, bytes, calls, { secondEngine: interpreter });
    expect(verdict, `seed ${seed}`).toMatchObject({ kind: "same" });
    for (const outcome of verdict.outcomes) outcomes.add(outcome.kind);
  }
  expect(withHandlers).toBeGreaterThan(programs / 3);
  expect([...outcomes].sort()).toEqual(["returned", "threw", "trapped"]);
});

test("locals keep their values through a deep nest of loops and early exits", () => {
  const levels = Array.from({ length: 300 }, (_, level) => level);
  const mix = (local: number, other: number) =>
    `local.get ${local} i32.const 31 i32.mul local.get ${other} i32.add i32.const 5 i32.rotl local.tee ${local}`;
  const oneIn = (count: number) => `i32.const ${count} i32.rem_u i32.eqz`;
  const open = (level: number) =>
    `${mix(0, level + 1)} local.set ${level + 2} block loop ${mix(level + 2, 0)} ${oneIn(997)} br_if 1`;
  const close = (level: number) =>
    `${mix(0, level + 2)} ${oneIn(400)} br_if 0 end ${mix(level + 2, level + 1)} drop end ${mix(0, level + 2)} drop`;
  const bytes = assemble(`(func (export "run") (param i32 i32) (result i32) (local ${"i32 ".repeat(levels.length)})
    ${levels.map(open).join(" ")} ${levels.toReversed().map(close).join(" ")} local.get 0)`);
  expect(compareBehaviour(v8, bytes, bytes, calls, { secondEngine: interpreter })).toMatchObject({ kind: "same" });
});
