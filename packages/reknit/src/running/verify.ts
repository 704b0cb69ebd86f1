import { compareBehaviour, formatOutcome } from "@reknit/engines";
import { printable } from "@reknit/ir-core";
import { Failure } from "../failure.js";
import { parseInvocations } from "./invocation.js";
import { prepare, type RunFlags } from "./prepare.js";
import { readWasiOptions } from "./program.js";

/** Closes what the specification leaves open, so that it cannot pass for a difference. */
const deterministic = { canonicalizeNans: true, deterministicRelaxedSimd: true };

export async function verify(
  firstPath: string,
  secondPath: string,
  args: readonly string[],
  flags: RunFlags,
): Promise<void> {
  const first = await prepare(firstPath, flags, deterministic);
  const second = await prepare(secondPath, flags, deterministic);
  const invocations = parseInvocations(flags.invoke, first.module);
  parseInvocations(flags.invoke, second.module);
  const verdict = compareBehaviour(first.engine, first.module, second.module, invocations, {
    secondEngine: second.engine,
    // A program can read its own name, so both get the first one's.
    wasi: await readWasiOptions(firstPath, args, flags),
  });
  if (verdict.kind === "different") throw new Failure(1, `the modules differ: ${verdict.message}`);
  if (verdict.kind === "inconclusive") throw new Failure(1, `the modules could not be compared: ${verdict.message}`);
  for (const [index, outcome] of verdict.outcomes.entries()) {
    process.stdout.write(`${printable(invocations[index].name)}: both ${formatOutcome(outcome)}\n`);
  }
  process.stdout.write("The modules behave the same.\n");
}
