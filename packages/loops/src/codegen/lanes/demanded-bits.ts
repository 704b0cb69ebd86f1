import { type Func, type Instruction, integerOf, reversePostorder, type Value } from "@reknit/ir-core";
import { bitLength } from "./ranges.js";
import { bitsOf } from "./terms.js";

/** For each value of a body without loops, how many of its low bits anything depends on. */
export function demandedBits(body: Func): (value: Value) => number {
  const demands = new Uint8Array(body.valueIdBound).fill(1);
  const demand = (value: Value, bits: number): void => {
    demands[value.id] = Math.max(demands[value.id], Math.min(bits, bitsOf(value.type)));
  };
  for (const block of body.get(reversePostorder).toReversed()) {
    for (const { args, target } of block.outgoing) {
      for (const param of target.params) demand(args[param.index], demands[param.id]);
    }
    for (const instruction of block.instructions().reverse()) {
      const wanted = instruction.results.length === 1 ? demands[instruction.results[0].id] : 64;
      for (const [index, arg] of instruction.args.entries()) demand(arg, demandOn(instruction, index, wanted));
    }
  }
  return (value) => demands[value.id];
}

function demandOn({ op, args, results }: Instruction, index: number, wanted: number): number {
  if (op.category === "store") return index === 1 ? 8 * op.accessBytes : 64;
  if (op.category === "select")
    return index < 2 && (results[0].type === "i32" || results[0].type === "i64") ? wanted : 64;
  if (!op.isInteger) return 64;
  const other = args.length === 2 ? integerOf(args[1 - index]) : undefined;
  const count = other === undefined ? undefined : Number(other & BigInt(bitsOf(op.type) - 1));
  switch (op.operation) {
    case "add":
    case "sub":
    case "mul":
    case "or":
    case "xor":
    case "wrap_i64":
    case "extend_i32":
      return wanted;
    case "extend8":
      return Math.min(wanted, 8);
    case "extend16":
      return Math.min(wanted, 16);
    case "and":
      return other !== undefined && other >= 0n ? Math.min(wanted, bitLength(other)) : wanted;
    case "shl":
      return index === 0 ? wanted - (count ?? 0) : 64;
    case "shr":
      return index === 0 ? wanted + (count ?? 64) : 64;
    default:
      return 64;
  }
}
