import { testPass } from "@reknit/fuzz";
import simplify from "@reknit/pass-simplify";

/** A module whose `run` takes two pointers and a number. */
export const program = (body: string, memory = "1") => `
memory $memory ${memory}
global $sp mut i32 = i32.const 4096
tag $fault(i32)
func $log(i32) import "env" "log"
export "memory" memory $memory
export "sp" global $sp
export "run" func $run
func $poke(%at: i32) {
  i32.store %at, 99
  throw $fault, %at
}
func $run(%p: i32, %q: i32, %x: i32) -> i32 {
entry:${body}
}`;

/** Pointers that are apart, equal, overlapping, at the end of memory and just below zero. */
const usualCalls = [
  [64, 128, 3],
  [64, 64, 0],
  [64, 66, -1],
  [65532, 64, 1],
  [64, 65536, 300],
  [-4, 64, 2],
];

/** Runs the pass, executes `run` before and after, and gives what is left of it. */
export async function check(body: string, { options = {}, memory = "1", calls = usualCalls, ...settings } = {}) {
  const result = await testPass(simplify({ minGain: 0, ...options }), {
    rir: program(body, memory),
    calls: calls.map((args) => ({ name: "run", args })),
    fill: "random",
    checks: ["wasmtime"],
    ...settings,
  });
  const code = result.rir.slice(result.rir.indexOf("func $run("));
  const codes = (kind) => result.remarks.filter((remark) => remark.kind === kind).map((remark) => remark.code);
  return {
    outcomes: result.outcomes,
    code,
    count: (text) => code.split(text).length - 1,
    applied: codes("applied"),
    missed: codes("missed"),
  };
}
