import { testPass } from "@reknit/fuzz";
import chr from "@reknit/pass-chr";

/** The weights of a branch that nearly always takes its first way, and its second. */
export const YES = "!weights(9999, 1)";
export const NO = "!weights(1, 9999)";

export const prelude = `
memory $memory 1
global $state mut i32 = i32.const 0
tag $fault(i32)
func $log(i32) import "env" "log"
export "memory" memory $memory
export "state" global $state
export "run" func $run
`;

/** `if (test) log(name)`, rarely true. The block that follows is `after_NAME`. */
export const rarely = (name: number, test: string, weights = NO) => `
  %c${name} = ${test}
  br_if %c${name}, rare_${name}, after_${name} ${weights}
rare_${name}:
  call $log, ${name}
  br after_${name}
after_${name}:`;

/** `if (test) trap`, with no weights. */
export const trapIf = (name: number, test: string) => `
  %c${name} = ${test}
  br_if %c${name}, trap_${name}, after_${name}
trap_${name}:
  global.set $state, ${name}
  unreachable
after_${name}:`;

/** A module whose `run` takes %x, %y and %z. */
export const program = (body: string, rest = "") =>
  `${prelude}\nfunc $run(%x: i32, %y: i32, %z: i32) -> i32 {\nentry:${body}\n}\n${rest}`;

/** Runs the pass, and executes `run` before and after. A call is its arguments, or those with words to write first. */
export async function check(rir: string, calls, { options = {}, ...settings } = {}) {
  const result = await testPass(chr(options), {
    rir,
    calls: calls.map((call) => ({ name: "run", ...(Array.isArray(call) ? { args: call } : call) })),
    fill: "zero",
    checks: ["wasmtime"],
    ...settings,
  });
  const remarks = (kind) => result.remarks.filter((remark) => remark.kind === kind);
  return {
    ...result,
    applied: remarks("applied").map(({ code, message }) => `${code}: ${message.replace(/, expected.*/, "")}`),
    missed: remarks("missed").map(({ code }) => code),
    endings: result.outcomes.map((outcome) => outcome.kind),
  };
}

export const bothWays = { fast: true, fallback: true };

export const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);
