// Tells the scans that mostly end within a few elements: a sort's partition, a walk along a table, the unwinding of a stack.
import { dominatesBackEdges, induction, type Loop } from "@reknit/analysis";
import { dominators, type Edge, type Func, type Instruction } from "@reknit/ir-core";

/** Whether only its data can end the loop, and that data is not text. */
export function isOpenScan(fn: Func, loop: Loop): boolean {
  const integers = fn.get(induction);
  if (loop.exits.some((exit) => integers.exitCount(exit))) return false;
  const tested = loop.exits.map((exit) => elementsBehind(exit, loop));
  // A limit that is loaded anew in each iteration gives no count, and is a bound all the same.
  const isBound = ({ block }: Edge, at: number): boolean =>
    tested[at].length === 0 && dominatesBackEdges(fn.get(dominators), block, loop);
  const loads = new Set(tested.flat());
  // Text leaves no byte out, though its compiler may have unrolled the scan.
  const isText = ({ op, args }: Instruction): boolean => {
    const step = integers.of(args[0]).linearIn(loop)?.step.constant ?? 1n;
    return op.accessBytes === 1 && Math.abs(Number(step)) <= loads.size;
  };
  return loads.size > 0 && !loop.exits.some(isBound) && ![...loads].some(isText);
}

/** The loads from moving addresses that decide an exit, in its own iteration or a later one. */
function elementsBehind({ instruction: branch }: Edge, loop: Loop): Instruction[] {
  const loads: Instruction[] = [];
  const values = new Set(branch.args);
  for (const value of values) {
    if (loop.isInvariant(value)) continue;
    const { definition, index } = value;
    if (definition.kind === "block") for (const { args } of definition.incoming) values.add(args[index]);
    if (definition.kind !== "instruction") continue;
    if (definition.op.pure) for (const arg of definition.args) values.add(arg);
    else if (definition.op.category === "load" && !loop.isInvariant(definition.args[0])) loads.push(definition);
  }
  return loads;
}
