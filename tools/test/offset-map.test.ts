// Generated programs get a source map that gives each byte a place of its own, so the output's map is the offset map.
// If the places are lines, code that stands for several has none. If they are columns of one line, it has the first.
import { runInNewContext } from "node:vm";
import { decodedMappings, encodedMappings, originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { optimize } from "@reknit/driver";
import { generators } from "@reknit/fuzz";
import chr from "@reknit/pass-chr";
import inline from "@reknit/pass-inline";
import threading from "@reknit/pass-jump-threading";
import interchange from "@reknit/pass-loop-interchange";
import reroll from "@reknit/pass-loop-reroll";
import tile from "@reknit/pass-loop-tile";
import vectorize from "@reknit/pass-loop-vectorize";
import simplify from "@reknit/pass-simplify";
import { readModule } from "@reknit/source-wasm";
import { wasmTarget } from "@reknit/target-wasm";
import { expect, test } from "vitest";
import { seededRandom } from "../../fuzz/dist/random.js";

const CASES = Number(process.env.REKNIT_CASES ?? 3);
const GUARDING = ["chr", "loop-interchange", "loop-tile", "loop-vectorize"];
const factories = [interchange, inline, threading, simplify, tile, vectorize, chr, reroll];

/** The result, and for an offset in it the offset in the input, or -1. */
function optimizeMapped(input, options, unit) {
  const { offset, bytes: code } = readModule(input).inputCode;
  const place = (at) => (unit === "line" ? [at, 0, at, 0] : [at, 0, 0, at]);
  const empty = { version: 3, sources: ["input"], names: [] };
  const segments = Array.from(code, (_, at) => place(offset + at));
  const mappings = encodedMappings(new TraceMap({ ...empty, mappings: [segments] }));
  const result = optimize(input, { ...options, sourceMap: { content: JSON.stringify({ ...empty, mappings }) } });
  const map = new TraceMap(result.sourceMap);
  expect(decodedMappings(map)).toHaveLength(1);
  const originOf = (column) => {
    const found = originalPositionFor(map, { line: 1, column });
    return found.source === null ? -1 : found.line - 1 + found.column;
  };
  return { ...result, originOf };
}

/** By offset, the instructions that can show in a stack trace. */
function trappingIn(bytes) {
  const module = readModule(bytes);
  const all = module.functions
    .flatMap((handle) => module.read(handle)?.blocks() ?? [])
    .flatMap((block) => block.instructions());
  return new Map(all.filter(({ op }) => op.traps.length > 0 || op.calls).map((each) => [each.offset, each]));
}

/** Passes turn accesses into wider ones, and indirect and tail calls into plain ones. */
const kindOf = (op) => (op.calls ? "call" : op.accessBytes > 0 ? "access" : op.operation);

/** For each call, the offset at which it traps on V8, if it does. */
function trapsOf(bytes, { module, calls }) {
  const imports = {};
  for (const {
    import: { module: from, name },
    kind,
    type,
  } of module.imports) {
    if (kind !== "function") return [];
    const zeros = type.results.map((result) => (result === "i64" ? 0n : 0));
    imports[from] = { ...imports[from], [name]: () => (zeros.length === 1 ? zeros[0] : zeros) };
  }
  const offsets = [];
  const run = () => {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), imports);
    for (const { name, args = [] } of calls) {
      const { params } = module.exports.find((each) => each.name === name).entity.type;
      try {
        exports[name](...args.map((arg, at) => (params[at] === "i64" ? BigInt(arg) : Number(arg))));
        offsets.push(undefined);
      } catch (error) {
        const isTrap = error instanceof WebAssembly.RuntimeError;
        offsets.push(isTrap ? Number(/wasm-function\[\d+\]:(0x\w+)/.exec(error.stack)[1]) : undefined);
      }
    }
  };
  try {
    runInNewContext("run()", { run }, { timeout: 100 });
  } catch {
    // It runs for ever, or needs a feature that this V8 lacks.
  }
  return offsets;
}

test(
  "every trapping instruction maps to one of its kind, and a trap to where the input has it",
  () => {
    const counts = { mapped: 0, added: 0, sameTraps: 0 };
    const faults = [];
    // Long blocks have nothing that `repeats` lacks but their length, and take seconds each.
    for (const generator of Object.values(generators).filter(({ name }) => name !== "long-blocks")) {
      for (let seed = 0; seed < CASES; seed++) {
        const program = generator.generate(seededRandom(18, seed));
        const input = wasmTarget().emit(program.module);
        const aimed = factories.filter(({ definition }) => seed % 3 === 0 || definition.name in (generator.aims ?? {}));
        const passes = aimed.map((factory) => factory(generator.aims?.[factory.definition.name]));
        const options = { passes, simd: true, rewriteAll: true };
        const { bytes, remarks, originOf } = optimizeMapped(input, options, "line");
        let byColumn = null;
        const firstOriginOf = (offset) => {
          if (originOf(offset) >= 0) return originOf(offset);
          byColumn ??= optimizeMapped(input, options, "column");
          return byColumn.originOf(offset);
        };
        const fail = (message) => faults.push(`${generator.name} ${seed}: ${message}`);
        if (Buffer.compare(bytes, optimize(input, options).bytes) !== 0) fail("the map changes the code");
        const originals = trappingIn(input);
        const applied = new Set(remarks.filter(({ kind }) => kind === "applied").map(({ pass }) => pass));
        const isGuarded = GUARDING.some((pass) => applied.has(pass));
        const { length: functionCount } = readModule(input).functions;
        for (const [offset, { op, imm }] of trappingIn(bytes)) {
          const origin = firstOriginOf(offset);
          const original = originals.get(origin)?.op;
          if (original && kindOf(original) === kindOf(op)) counts.mapped++;
          // The call of an outlined loop has no line.
          else if (origin < 0 && imm.kind === "function" && imm.index >= functionCount) counts.added++;
          // These cannot trap: a read of a local that may be null, and the accesses and divisions that guards add.
          else if (op.name === "ref.as_non_null" || (origin >= 0 && !op.calls && isGuarded)) counts.added++;
          else fail(`${op.name} at ${offset} maps to ${original?.name} at ${origin} after ${[...applied]}`);
        }
        // These passes merge code, and of two accesses that both trap they may make the second first.
        const mayMove = (to, from) =>
          (applied.has("loop-reroll") || applied.has("loop-vectorize")) &&
          (to < 0 || [to, from].every((offset) => originals.get(offset)?.op.accessBytes > 0));
        const [before, after] = [trapsOf(input, program), trapsOf(bytes, program)];
        for (const [at, offset] of after.entries()) {
          if (offset === undefined || before[at] === undefined) continue;
          if (originOf(offset) === before[at]) counts.sameTraps++;
          else if (!mayMove(originOf(offset), before[at]))
            fail(`the trap at ${before[at]} is now at ${originOf(offset)} after ${[...applied]}`);
        }
      }
    }
    if (process.env.REKNIT_CASES) console.log(counts);
    expect(faults).toEqual([]);
    expect(counts.mapped).toBeGreaterThan(Math.max(100 * CASES, 10 * counts.added));
    expect(counts.sameTraps).toBeGreaterThan(3 * CASES);
  },
  60_000 * CASES,
);
