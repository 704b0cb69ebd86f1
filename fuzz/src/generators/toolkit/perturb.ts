// Small edits to finished code. Any valid program is a fair test, so none of them has to keep its meaning: they turn
// the shapes that passes look for into near misses that no generator was written for.
import {
  type Func,
  type Instruction,
  type Module,
  type Operator,
  operators,
  signatureOf,
  type Value,
} from "@reknit/ir-core";
import type { Random } from "../../random.js";
import { bodiesOf, instructionsOf } from "../../walk.js";

/** Operators that take no immediate, grouped by their types. */
const siblings = new Map<string, Operator[]>();
const typesOf = (op: Operator): string => JSON.stringify(signatureOf(op, { kind: "none" }));
for (const op of Object.values(operators)) {
  if (op.immediate !== "none" || op.ends !== "never" || op.feature === "relaxed-simd" || !typesOf(op)) continue;
  siblings.set(typesOf(op), [...(siblings.get(typesOf(op)) ?? []), op]);
}

type Edit = (random: Random, fn: Func, instruction: Instruction) => boolean;

const nudgeImmediate: Edit = (random, fn, instruction) => {
  const { imm } = instruction;
  if (imm.kind === "i32") {
    fn.setImmediate(instruction, { kind: "i32", value: (imm.value + random.pick([1, -1, 2, 4, -4, 1 << 31])) | 0 });
  } else if (imm.kind === "access" && imm.offset < 0xffff0000n) {
    fn.setImmediate(instruction, { ...imm, offset: imm.offset + random.pick([4n, 1n, 8n]) });
  } else return false;
  return true;
};

const changeOperator: Edit = (random, fn, instruction) => {
  const choices = instruction.imm.kind === "none" && !instruction.isTerminator && siblings.get(typesOf(instruction.op));
  if (!choices) return false;
  const { results } = fn.before(instruction).emit(random.pick(choices), instruction.args);
  for (const result of instruction.results) fn.replaceAllUses(result, results[result.index]);
  fn.remove(instruction);
  return true;
};

const swapOperands: Edit = (_random, fn, instruction) => {
  const { args, op } = instruction;
  if (args.length !== 2 || args[0].type !== args[1].type || op.commutative) return false;
  fn.setArgs(instruction, [args[1], args[0]]);
  return true;
};

const useEarlierValue: Edit = (random, fn, instruction) => {
  const user = random.pick([instruction, ...instruction.edges]);
  // A wait's timeout must stay 0: nothing could interrupt it.
  if (user.args.length === 0 || instruction.op.atomic) return false;
  const index = random.int(0, user.args.length - 1);
  const available: Value[] = [];
  for (let earlier = instruction.previous; earlier; earlier = earlier.previous) available.push(...earlier.results);
  const fitting = [...available, ...instruction.block.params].filter(({ type }) => type === user.args[index].type);
  if (fitting.length > 0) fn.setArg(user, index, random.pick(fitting.slice(0, 8)));
  return fitting.length > 0;
};

const dropEffect: Edit = (_random, fn, instruction) => {
  if (instruction.isTerminator || instruction.results.length > 0) return false;
  fn.remove(instruction);
  return true;
};

/** Changes one instruction, if it finds one that it can. */
export function perturb(random: Random, module: Module): void {
  const all = bodiesOf(module).flatMap((fn) => instructionsOf(fn).map((instruction) => ({ fn, instruction })));
  const edit = random.pick([nudgeImmediate, nudgeImmediate, changeOperator, swapOperands, useEarlierValue, dropEffect]);
  for (let tries = 0; tries < 8 && all.length > 0; tries++) {
    const { fn, instruction } = random.pick(all);
    if (edit(random, fn, instruction)) return;
  }
}
