import { formatOutcome, formatValue, type Invocation, type Outcome, type Program, type Value } from "@reknit/engines";
import { printable } from "@reknit/ir-core";
import { Failure } from "../failure.js";
import { parseInvocations } from "./invocation.js";
import { prepare, type RunFlags } from "./prepare.js";
import { readWasiOptions, start } from "./program.js";

export async function run(path: string, args: readonly string[], flags: RunFlags): Promise<void> {
  const prepared = await prepare(path, flags);
  const invocations = parseInvocations(flags.invoke, prepared.module);
  const program = start(path, prepared, await readWasiOptions(path, args, flags));
  try {
    for (const invocation of invocations) if (call(program, invocation, flags).kind === "exited") break;
  } finally {
    program.instance.dispose();
  }
}

function formatResult(program: Program, value: Value): string {
  const text = program.textOf(value);
  return text === undefined ? formatValue(value).replace(/^\w+:/, "") : printable(JSON.stringify(text));
}

function call(program: Program, { name, args }: Invocation, flags: RunFlags): Outcome {
  const before = performance.now();
  const outcome = program.instance.call(name, args);
  if (flags.time) process.stderr.write(`${printable(name)}: ${(performance.now() - before).toFixed(1)} ms\n`);
  if (outcome.kind === "returned") {
    const values = outcome.values.map((value) => formatResult(program, value));
    if (values.length > 0) process.stdout.write(`${values.join(" ")}\n`);
  } else if (outcome.kind !== "exited" || outcome.status !== 0) {
    throw new Failure(1, `${printable(name)} ${formatOutcome(outcome)}`);
  }
  return outcome;
}
