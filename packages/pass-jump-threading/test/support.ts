import { loops } from "@reknit/analysis";
import { testPass } from "@reknit/fuzz";
import { parseModule } from "@reknit/ir-core";
import jumpThreading from "@reknit/pass-jump-threading";

/** A module whose `run` takes %x, %y and %z. `$log` is traced, and `$meddle` changes the global and the memory. */
export const program = (body: string, { memory = "memory $memory 1", rest = "", attributes = "" } = {}) => `
${memory}
global $state mut i32 = i32.const 0
tag $fault(i32)
func $log(i32) import "env" "log"
export "memory" memory $memory
export "state" global $state
export "run" func $run
${rest}
func $run(%x: i32, %y: i32, %z: i32) -> i32 ${attributes} {
entry:${body}
}
func $meddle(%v: i32) {
  global.set $state, %v
  i32.store 64, %v
  return
}`;

/** Runs the pass, and executes `run` with each list of arguments before and after. */
export async function check(rir: string, calls: number[][], { options = {}, ...settings } = {}) {
  const result = await testPass(jumpThreading(options), {
    rir,
    calls: calls.map(([x = 0, y = 0, z = 0]) => ({ name: "run", args: [x, y, z] })),
    checks: ["wasmtime"],
    ...settings,
  });
  const codes = (kind) =>
    [...new Set(result.remarks.filter((each) => each.kind === kind).map(({ code }) => code))].sort();
  const module = parseModule(result.rir);
  const fn = module.lift(module.functions.find(({ name }) => name === "run"));
  const count = (name, blocks = fn.blocks()) => blocks.filter(({ terminator }) => terminator.op.name === name).length;
  return { ...result, applied: codes("applied"), missed: codes("missed"), fn, forest: fn.get(loops), count };
}

export const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

export const pairs = (values: number[]) => values.flatMap((x) => values.map((y) => [x, y]));
