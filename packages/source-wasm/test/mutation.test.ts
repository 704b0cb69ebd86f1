import { UnsupportedError, verifyFunction } from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import { expect, test } from "vitest";
import { randomProgram } from "./random-programs.js";
import { everySection, gcContext, gcFunctions } from "./samples.js";
import { assemble, BEYOND_V8, leb, refusal, seeded, v8, wasmtime } from "./support.js";

const mutants = Number(process.env.REKNIT_MUTANTS ?? 10_000);
const telling = [0, 1, 2, 0x0b, 0x40, 0x41, 0x63, 0x64, 0x70, 0x7f, 0x80, 0xfb, 0xfc, 0xfd, 0xfe, 0xff];

/** Where each section's size lies, and its contents. */
function sectionsOf(bytes: Uint8Array) {
  const sections = [];
  for (let at = 8; at < bytes.length; ) {
    const sizeAt = ++at;
    let size = 0;
    do size |= (bytes[at] & 0x7f) << (7 * (at - sizeAt));
    while (bytes[at++] >= 0x80);
    sections.push({ sizeAt, start: at, end: at + size });
    at += size;
  }
  return sections;
}

/** Changes a few bytes. An insertion or deletion mends its section's size, so that reading gets as far as the change. */
function mutate(original: Uint8Array, below: (bound: number) => number) {
  const bytes = [...original];
  const at = below(bytes.length);
  const byte = () => (below(2) ? telling[below(telling.length)] : below(256));
  const kind = below(8);
  const section = sectionsOf(original).find(({ start, end }) => start <= at && at < end);
  if (kind === 0) bytes.length = at;
  else if (kind === 1 && section !== undefined) {
    const change = below(2) ? [] : [byte(), bytes[at]];
    bytes.splice(at, 1, ...change);
    bytes.splice(
      section.sizeAt,
      section.start - section.sizeAt,
      ...leb(section.end - section.start + change.length - 1),
    );
  } else if (kind === 2) {
    const from = below(bytes.length);
    bytes.copyWithin(at, from, from + 1 + below(4));
  } else if (kind < 6) bytes[at] += below(2) ? 1 : -1;
  else bytes[at] = byte();
  return new Uint8Array(bytes);
}

function liftAll(bytes: Uint8Array) {
  const module = readModule(bytes);
  for (const { body } of module.functions) {
    if (body?.kind !== "encoded") continue;
    body.references();
    try {
      verifyFunction(body.lift());
    } catch (error) {
      if (!(error instanceof UnsupportedError)) throw error;
    }
  }
  return module;
}

/** Wasmtime takes compact imports and exact types, which are not part of WebAssembly 3.0. */
const BEYOND_THE_STANDARD = /import kind 0x(7[ef]|20)|heap type 0x62/;

test("a mutated module is refused with a place, or read and lifted, as the engines would have it", () => {
  const originals = [
    ...Array.from({ length: 16 }, () => everySection),
    ...gcFunctions.map(([, text]) => gcContext + text),
    ...Array.from({ length: 32 }, (_, seed) => randomProgram(seed, seed % 2 ? "legacy" : "exnref")),
  ].map(assemble);
  const below = seeded(1);
  const disagreements: string[] = [];
  let accepted = 0;
  for (let count = 0; count < mutants; count++) {
    const bytes = mutate(originals[count % originals.length], below);
    const error = refusal(bytes);
    // V8 is laxer than the standard in places, so it is asked only about what wasmtime cannot judge.
    const fromWasmtime = wasmtime.validate(bytes);
    const objection = /legacy.exceptions/.test(`${fromWasmtime}`) ? v8.validate(bytes) : fromWasmtime;
    const isValid = objection === undefined;
    if (error === undefined) {
      accepted++;
      const isLegacy = liftAll(bytes).exceptionEncoding === "legacy";
      if (!isValid && !(isLegacy && BEYOND_V8.test(`${objection}`))) disagreements.push(`${count}: ${objection}`);
    } else {
      const { offset } = error.place as { offset: number };
      if (!(offset >= 0 && offset <= bytes.length)) disagreements.push(`${count} has no place: ${error.message}`);
      if (isValid && !BEYOND_THE_STANDARD.test(error.reason)) disagreements.push(`${count}: ${error.message}`);
    }
  }
  expect(disagreements).toEqual([]);
  expect(accepted).toBeGreaterThan(mutants / 10);
  expect(accepted).toBeLessThan(mutants / 2);
}, 0);
