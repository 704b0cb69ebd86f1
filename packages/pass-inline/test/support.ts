import { instrument, optimize, readProfile } from "@reknit/driver";
import { compareBehaviour, loadEngine } from "@reknit/engines";
import inline from "@reknit/pass-inline";
import { readModule } from "@reknit/source-wasm";
import { expect } from "vitest";

export const [wasmtime, v8] = await Promise.all([loadEngine("wasmtime"), loadEngine("v8")]);

/** `run(n)` adds up `step` for each `$i` below n. */
export const looping = (step: string, rest: string) =>
  wasmtime.wat2wasm(`(module
    (memory (export "memory") 1)
    (global $sp (export "sp") (mut i32) (i32.const 4096))
    (type $unary (func (param i32) (result i32)))
    (func $run (export "run") (param $n i32) (result i32) (local $i i32) (local $sum i32)
      (loop $again
        (local.set $sum (i32.add (local.get $sum) ${step}))
        (br_if $again (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n))))
      (local.get $sum))
    ${rest})`);

/** Statements of about twelve bytes each, which write memory. */
export const bulk = (count: number) =>
  Array.from(
    { length: count },
    (_, at) => `(i32.store (i32.const ${4 * at}) (i32.mul (local.get 0) (i32.const ${at + 300})))`,
  ).join(" ");

export function profileOf(input: Uint8Array, argument = 20_000) {
  const { bytes } = instrument(input);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes));
  exports.run(argument);
  return readProfile(bytes, exports);
}

/** Runs the pass, and executes `run` before and after on both engines. */
export function check(input: Uint8Array, { isProfiled = true, options = {}, ...settings } = {}) {
  const profile = isProfiled ? profileOf(input) : undefined;
  const { bytes, remarks } = optimize(input, { passes: [inline(options)], profile, ...settings });
  const calls = [1, 7, 3000].map((n) => ({ name: "run", args: [n] }));
  for (const engine of [wasmtime, v8]) expect(compareBehaviour(engine, input, bytes, calls).kind).toBe("same");
  const module = readModule(bytes);
  const run = module.lift(module.functions[0]);
  const instructions = run.blocks().flatMap((block) => block.instructions());
  const inRun = (kind) => remarks.filter((each) => each.kind === kind && each.functionIndex === 0);
  return {
    bytes,
    instructions,
    applied: inRun("applied").map(({ message }) => message),
    missed: inRun("missed").map(({ code }) => code),
    callsLeft: instructions.filter(({ op }) => op.calls).map(({ imm }) => imm.name ?? imm.kind),
  };
}
