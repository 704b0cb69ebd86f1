import { Optimization, optimize } from "@reknit/driver";
import { definePass, InputError, PassError } from "@reknit/ir-core";
import { findCoreModules } from "@reknit/source-wasm";
import { expect, test } from "vitest";
import { assemble, profileOf, scan } from "./profiles/support.js";

const pass = (runFunction) => definePass({ name: "probe", apiVersion: 1, description: "", runFunction });

/** Writes `x * n` as a sum, so that a module grows by as much as a test wants. */
const spelling = pass((fn, context) => {
  for (const instruction of fn.entry.instructions()) {
    if (instruction.op.name !== "i32.mul") continue;
    const [x, factor] = instruction.args;
    let sum = x;
    for (let left = factor.instruction.imm.value; left > 1; left--)
      sum = fn.before(instruction).op("i32.add", [sum, x]);
    context.applied(instruction, "spelled out");
    fn.replaceAllUses(instruction.results[0], sum);
    fn.remove(instruction);
  }
});
const passes = [spelling];

const times = (name, factor) =>
  assemble(`(module (func (export "${name}") (param i32) (result i32) (i32.mul (local.get 0) (i32.const ${factor}))))`);
const plain = assemble("(module (func nop))");

const leb = (n) => (n < 0x80 ? [n] : [(n & 0x7f) | 0x80, ...leb(n >>> 7)]);
const padded = (n) => [0, 7, 14, 21, 28].map((shift) => ((n >>> shift) & 0x7f) | (shift < 28 ? 0x80 : 0));
const section = (id, bytes, size = leb) => [id, ...size(bytes.length), ...bytes];
const component = (...sections) => Uint8Array.from([0, 0x61, 0x73, 0x6d, 0x0d, 0, 1, 0, ...sections.flat()]);
// A custom section that holds a module is not one.
const decoy = section(0, [1, 0x78, ...times("decoy", 2)], padded);
const layout = ([a, b, c, d]) =>
  component(
    decoy,
    section(1, a),
    section(4, component(section(1, b, padded), section(4, component(section(1, c), decoy)), decoy)),
    section(4, component(section(1, b)), padded),
    section(1, d),
  );
const cores = [times("first", 3), plain, times("deep", 60), times("last", 9000)];
const input = layout(cores);

test("each core module becomes what it would alone, and only the sizes around it change besides", () => {
  const alone = cores.map((bytes) => optimize(bytes, { passes }).bytes);
  expect(alone.map(({ length }) => leb(length).length)).toEqual([1, 1, 2, 3]);
  const result = optimize(input, { passes });
  expect(Buffer.compare(result.bytes, layout(alone))).toBe(0);
  expect(result).toMatchObject({ functionCount: 5, rewritten: [0, 0, 0], warnings: [] });
  expect(result.coreModules.map(({ rewritten }) => rewritten.length)).toEqual([1, 0, 1, 0, 1]);
  expect(result.remarks.map(({ coreModule, offset }) => [coreModule, input[offset]])).toEqual([
    [0, 0x6c],
    [2, 0x6c],
    [4, 0x6c],
  ]);
});

test("a component in which nothing changes comes back itself", () => {
  for (const bytes of [input, component()]) expect(optimize(bytes, { passes: [] }).bytes).toBe(bytes);
});

test("threads may divide the functions in any way", () => {
  const threads = [0, 1].map(() => new Optimization(input, { passes }));
  const asked = [];
  const shares = threads.map((each, thread) => each.work((index) => asked.push(index) && index % 4 === 2 * thread));
  expect(asked.slice(0, 5)).toEqual([0, 1, 2, 3, 4]);
  expect(Buffer.compare(threads[1].finish(shares).bytes, optimize(input, { passes }).bytes)).toBe(0);
});

test("a pattern need match in one module only", () => {
  const changed = (options) => optimize(input, { passes, ...options }).remarks.map(({ coreModule }) => coreModule);
  expect(changed({ only: ["deep,first"] })).toEqual([0, 2]);
  expect(changed({ skip: ["last"] })).toEqual([0, 2]);
  expect(() => changed({ only: ["decoy"] })).toThrow(/"decoy".*matches no function/);
});

test("a profile goes to the module that it was taken of, and one that fits none is reported", () => {
  const counts = [];
  const options = { passes: [pass((fn) => void counts.push(fn.entryCount))], profile: profileOf(scan, 1000) };
  const result = optimize(component(section(1, plain), section(1, scan)), { ...options, branchHints: true });
  expect(counts).toEqual([undefined, 1, 1000, 0]);
  expect(result.warnings).toEqual([]);
  expect(Buffer.from(result.bytes).includes("branch_hint")).toBe(true);
  expect(optimize(input, options).warnings).toEqual([expect.stringMatching(/^core module \d: .* from another build/)]);
});

test("components nest deeper than the stack would allow", () => {
  const depth = 20_000;
  const core = section(1, times("deep", 60));
  const heads = Array.from({ length: depth }, (_, level) => [
    ...component(),
    4,
    ...padded((depth - level - 1) * 14 + 8 + core.length),
  ]);
  const { bytes } = optimize(Uint8Array.from([...heads.flat(), ...component(core)]), { passes });
  expect([...findCoreModules(bytes)[0].bytes]).toEqual([...optimize(times("deep", 60), { passes }).bytes]);
});

const invalid = assemble("(module (func (result i32)))");
test.each([
  [
    /^core module 1: .*type mismatch/,
    component(section(1, plain), section(1, invalid)),
    12 + plain.length + invalid.length - 1,
  ],
  [/^core module 0: this is a WebAssembly component/, component(section(1, component())), 14],
  [/^core module 0 is cut short/, component(section(1, plain)).subarray(0, -1), 9],
  [/^a nested component does not begin as a component does/, component(section(4, plain)), 10],
  [/^malformed section id 0x20/, component(section(32, [])), 8],
  [/^unknown version 10 of the component format/, component().with(4, 10), 4],
])("bad input: %s", (reason, bytes, offset) => {
  const expected = { constructor: InputError, reason: expect.stringMatching(reason), place: { offset } };
  expect(() => optimize(bytes, { passes })).toThrow(expect.objectContaining(expected));
});

test("a fault in a pass names the module, and another target is refused", () => {
  const faulty = pass((fn) => fn.entry.params.length === 0 && fn.missing());
  const expected = { constructor: PassError, message: expect.stringMatching(/^core module 1: .*probe/) };
  expect(() => optimize(input, { passes: [faulty] })).toThrow(expect.objectContaining(expected));
  expect(() => optimize(input, { passes, target: {} })).toThrow(/only by the built-in target/);
});

test("mutation: a damaged component is refused with a place, or each core module in it is optimized as it would be alone", () => {
  let state = 1;
  const below = (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
  // Sizes cross 128 bytes as these grow. No damage to a factor of one byte makes the pass slow.
  const whole = layout([times("first", 3), plain, times("deep", 60), times("last", 40)]);
  const coresOf = (bytes) => findCoreModules(bytes)?.map((core) => core.bytes) ?? [bytes];
  const count = Number(process.env.REKNIT_MUTANTS ?? 250);
  let refused = 0;
  for (let left = count; left > 0; left--) {
    const bytes = whole.slice(0, below(12) === 0 ? below(whole.length) : undefined);
    const at = below(bytes.length);
    bytes[at] = [0, 1, 4, 0x80, 0xff, bytes[at] + 1, bytes[at] - 1, below(256)][below(8)];
    let result: ReturnType<typeof optimize>;
    try {
      result = optimize(bytes, { passes });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      expect(error.place?.offset, error.message).toBeLessThanOrEqual(bytes.length);
      refused++;
      continue;
    }
    const alone = coresOf(bytes).map((core) => optimize(core, { passes }).bytes);
    expect(Buffer.concat(coresOf(result.bytes)).equals(Buffer.concat(alone))).toBe(true);
  }
  expect(refused).toBeGreaterThan(count / 5);
  expect(refused).toBeLessThan(count * 0.9);
}, 0);
