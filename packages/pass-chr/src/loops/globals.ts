// Reads globals once, before the loop. That serves those that the loop leaves alone, and also a shadow stack pointer,
// which each inlined accessor moves down and back up. The writes stay, since a trap would show them.
import { effects, type Loop } from "@reknit/analysis";
import {
  type Block,
  Builder,
  type GlobalHandle,
  type Immediate,
  type Instruction,
  type Value,
  type Variable,
} from "@reknit/ir-core";
import { disguise } from "../disguise.js";
import type { FastLoop } from "./fast-loop.js";

const MAX_GLOBALS = 32;

/** Says whether it changed anything. */
export function forwardGlobals(fast: FastLoop): boolean {
  const { fn, loop } = fast;
  const { revision } = fn;
  const changing: GlobalHandle[] = [];
  const oracle = fn.get(effects);
  const code = loop.blocks().flatMap((block) => block.instructions().filter(({ op }) => !op.pure));
  const read = new Set(code.flatMap(({ op, imm }) => (op.name === "global.get" && imm.kind === "global" ? [imm] : [])));
  for (const global of [...read].slice(0, MAX_GLOBALS)) {
    const { type } = global;
    if (type !== "i32" && type !== "i64") continue;
    if (code.some((other) => other.imm !== global && oracle.of(other).writesGlobal(global))) continue;
    const distances = distancesFromEntry(loop, global);
    if (distances === undefined) {
      changing.push(global);
      continue;
    }
    const cursor = fast.cursor();
    const onEntry = cursor.op("global.get", [], global);
    const made = new Map([[0n, onEntry]]);
    for (const [value, distance] of distances) {
      const same = made.get(distance) ?? cursor.op(`${type}.add`, [onEntry, cursor[type](distance)]);
      made.set(distance, same);
      fn.replaceAllUses(value, same);
      fn.remove(value.instruction as Instruction);
    }
  }
  if (changing.length > 0) carryInVariables(fast, changing);
  return fn.revision !== revision;
}

/** A global that the loop counts with becomes a counter like any other. */
function carryInVariables(fast: FastLoop, globals: readonly GlobalHandle[]): void {
  const { fn, loop, preheader } = fast;
  const builder = new Builder(fn, preheader);
  const variables = new Map<Immediate, Variable>();
  for (const global of globals) {
    const variable = builder.variable(global.type);
    builder.set(variable, fast.cursor().op("global.get", [], global));
    variables.set(global, variable);
  }
  const reads: [Instruction, Value][] = [];
  for (const block of loop.blocks()) {
    builder.switchTo(block);
    for (const instruction of block.instructions()) {
      const variable = variables.get(instruction.imm);
      if (variable === undefined) continue;
      if (instruction.op.name === "global.set") builder.set(variable, instruction.args[0]);
      // The builder replaces what it hands out now, so an instruction has to hold it until then.
      else reads.push([instruction, disguise(fn.before(instruction), builder.get(variable))]);
    }
  }
  builder.finish();
  for (const [read, held] of reads) {
    const [value] = (held.instruction as Instruction).args;
    fn.replaceAllUses(read.results[0], value);
    fn.remove(read);
    fn.remove(held.instruction as Instruction);
  }
}

/** How far each value that comes from the global is from what it held on entry, if that is the same on every path. */
function distancesFromEntry(loop: Loop, global: GlobalHandle): Map<Value, bigint> | undefined {
  const distances = new Map<Value, bigint>();
  const atStart = new Map<Block, bigint>([[loop.header, 0n]]);
  for (const block of loop.blocks()) {
    let current = atStart.get(block);
    for (const { op, imm, args, results } of block.instructions()) {
      if (current === undefined) return undefined;
      if (imm === global && op.name === "global.set") current = distances.get(args[0]);
      else if (imm === global) distances.set(results[0], current);
      else if (args.length === 2 && distances.has(args[0])) {
        const step = args[1].instruction?.imm;
        const sign = signs[op.name];
        if (sign === undefined || (step?.kind !== "i32" && step?.kind !== "i64")) continue;
        distances.set(results[0], (distances.get(args[0]) as bigint) + sign * BigInt(step.value));
      }
    }
    for (const { target } of block.outgoing) {
      if (!loop.contains(target)) continue;
      if (current === undefined || (atStart.get(target) ?? current) !== current) return undefined;
      atStart.set(target, current);
    }
  }
  return distances;
}

const signs: Readonly<Record<string, bigint | undefined>> = {
  "i32.add": 1n,
  "i64.add": 1n,
  "i32.sub": -1n,
  "i64.sub": -1n,
};
