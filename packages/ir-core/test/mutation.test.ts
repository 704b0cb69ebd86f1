import { readFileSync } from "node:fs";
import { optimize } from "@reknit/driver";
import { InputError, parseModule, printModule } from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import { expect, test } from "vitest";
import { randomProgram } from "../../source-wasm/test/random-programs.js";
import { assemble, BEYOND_V8, seeded, v8, wasmtime } from "../../source-wasm/test/support.js";

const mutants = Number(process.env.REKNIT_MUTANTS ?? 1500);
const tokensOf = (text: string) => text.match(/[\w.%$@!]+|\s+|./gs);
const stored = tokensOf(readFileSync(new URL("version-1.rir", import.meta.url), "utf8"));
const extremes = ["-1", "65", "65537", "4294967296", "0xffffffffffffffffff", "1e999", "\0", "\ud800", '"', "legacy"];

const kindOf = (token: string) => token[0].replace(/\d/, "0").replace(/[a-z]/, "a");

function mutate(tokens: string[], below: (bound: number) => number) {
  const changed = [...tokens];
  const pick = (list: string[]) => list[below(list.length)];
  for (let left = 1 + below(2); left > 0; left--) {
    const at = below(tokens.length);
    // A token of the same kind mostly parses, and so reaches the checks beyond the syntax.
    let alike = pick(tokens);
    while (kindOf(alike) !== kindOf(tokens[at])) alike = pick(tokens);
    changed[at] = pick(["", pick(stored), pick(extremes), alike, alike, alike]);
  }
  return changed.join("");
}

/** Why the text is mishandled, if it is, and whether it was accepted. */
function judge(text: string) {
  let bytes: Uint8Array;
  try {
    const module = parseModule(text);
    const printed = printModule(module);
    if (printModule(parseModule(printed)) !== printed) return { fault: "it does not round-trip" };
    bytes = optimize(module, { passes: [] }).bytes;
  } catch (error) {
    if (!(error instanceof InputError)) return { fault: `${error.stack}` };
    return { fault: error.place === undefined ? `no place: ${error.message}` : undefined };
  }
  return { accepted: true, fault: objectionTo(bytes) };
}

function objectionTo(bytes: Uint8Array) {
  const fromWasmtime = wasmtime.validate(bytes);
  if (!/legacy.exceptions/.test(`${fromWasmtime}`)) return fromWasmtime;
  const fromV8 = v8.validate(bytes);
  if (!BEYOND_V8.test(`${fromV8}`)) return fromV8;
  return wasmtime.validate(optimize(bytes, { passes: [], exceptions: "exnref" }).bytes);
}

test("mutated text is refused with a place, or round-trips and becomes a module that an engine takes", () => {
  const programs = Array.from({ length: 8 }, (_, seed) => randomProgram(seed, seed % 2 ? "legacy" : "exnref"));
  const originals = programs.flatMap((text) => [
    ...Array.from({ length: 7 }, () => stored),
    tokensOf(printModule(readModule(assemble(text)))),
  ]);
  expect(originals.map((tokens) => judge(tokens.join("")))).toEqual(originals.map(() => ({ accepted: true })));
  const below = seeded(1);
  const faults = new Map();
  let acceptedCount = 0;
  for (let count = 0; count < mutants; count++) {
    const { accepted, fault } = judge(mutate(originals[count % originals.length], below));
    if (accepted) acceptedCount++;
    if (fault !== undefined) faults.set(fault.replace(/\d\w*/g, "N"), count);
  }
  expect(faults).toEqual(new Map());
  expect(acceptedCount).toBeGreaterThan(mutants / 10);
  expect(acceptedCount).toBeLessThan(mutants * 0.8);
}, 0);
