// Constant folding, and the algebra that holds bit for bit. Floats have none: even `x * 1` changes a signalling NaN.
import {
  type Constant,
  constantOf,
  type Func,
  type Instruction,
  type OperatorName,
  reversePostorder,
  type Value,
} from "@reknit/ir-core";
import { asConstant, evaluate } from "./evaluate.js";

/** Replaces operations whose result is a constant or a value at hand. Says whether there were any. */
export function foldConstants(fn: Func): boolean {
  const { revision } = fn;
  for (const block of fn.get(reversePostorder)) {
    for (const instruction of block.instructions()) {
      if (instruction.results.length !== 1 || instruction.args.length === 0) continue;
      const simpler = simplify(fn, instruction);
      if (simpler === undefined) continue;
      fn.replaceAllUses(instruction.results[0], "kind" in simpler ? fn.before(instruction).constant(simpler) : simpler);
      fn.remove(instruction);
    }
  }
  return fn.revision !== revision;
}

type Simpler = Value | Constant | undefined;

function simplify(fn: Func, instruction: Instruction): Simpler {
  const { op, args } = instruction;
  if (op.name === "select" || op.name === "select_typed") {
    const condition = asConstant(args[2]);
    if (condition?.kind === "i32") return args[condition.value === 0 ? 1 : 0];
    return args[0] === args[1] ? args[0] : undefined;
  }
  if (op.immediate !== "none" || args.length > 2) return undefined;
  const first = asConstant(args[0]);
  const second = asConstant(args[args.length - 1]);
  if (first !== undefined && second !== undefined) return evaluate(op, first, second);
  const { type } = args[0];
  if (type !== "i32" && type !== "i64") return undefined;
  if (args.length === 1) return simplifyUnary(fn, instruction);
  if (second !== undefined) return withConstant(fn, instruction, args[0], second);
  if (first !== undefined && op.commutative) return withConstant(fn, instruction, args[1], first);
  return args[0] === args[1] ? withItself(instruction, type) : undefined;
}

const opposites: Readonly<Record<string, string | undefined>> = {
  eq: "ne",
  ne: "eq",
  lt: "ge",
  ge: "lt",
  gt: "le",
  le: "gt",
};

function simplifyUnary(fn: Func, instruction: Instruction): Simpler {
  const [operand] = instruction.args;
  const inner = operand.instruction;
  if (inner === undefined) return undefined;
  if (instruction.op.name === "i32.wrap_i64" && inner.op.name.startsWith("i64.extend_i32")) return inner.args[0];
  if (instruction.op.name !== "i32.eqz" || operand.useCount > 1) return undefined;
  const [, type, relation, sign] = /^(i32|i64)\.(eq|ne|lt|ge|gt|le)(_[su]|)$/.exec(inner.op.name) ?? [];
  if (relation === undefined) return undefined;
  return fn.before(instruction).op(`${type}.${opposites[relation]}${sign}` as OperatorName, inner.args);
}

function withItself({ op, args }: Instruction, type: "i32" | "i64"): Simpler {
  const name = op.name.slice(4);
  if (name === "and" || name === "or") return args[0];
  const zero = constantOf(type, 0);
  const isConstant = name === "sub" || name === "xor" || opposites[name.split("_")[0]] !== undefined;
  return isConstant ? evaluate(op, zero, zero) : undefined;
}

/** By operator: the right operand that leaves the left as it is, and the one that is also the result. */
const special: Readonly<Record<string, { neutral: bigint; absorbing?: bigint } | undefined>> = {
  add: { neutral: 0n },
  sub: { neutral: 0n },
  mul: { neutral: 1n, absorbing: 0n },
  div_s: { neutral: 1n },
  div_u: { neutral: 1n },
  and: { neutral: -1n, absorbing: 0n },
  or: { neutral: 0n, absorbing: -1n },
  xor: { neutral: 0n },
  shl: { neutral: 0n },
  shr_s: { neutral: 0n },
  shr_u: { neutral: 0n },
  rotl: { neutral: 0n },
  rotr: { neutral: 0n },
};

function withConstant(fn: Func, instruction: Instruction, value: Value, constant: Constant): Simpler {
  const { op } = instruction;
  const rule = special[op.name.slice(4)];
  if (rule === undefined || !("value" in constant)) return undefined;
  if (BigInt(constant.value) === rule.neutral) return value;
  if (BigInt(constant.value) === rule.absorbing) return constant;

  // (x + 1) + 2 is x + 3. If x + 1 has other uses, that would only keep x alive for longer.
  const inner = value.instruction;
  if (!op.associative || inner?.op !== op || value.useCount > 1) return undefined;
  const position = inner.args.findIndex((arg) => asConstant(arg) !== undefined);
  const combined = position < 0 ? undefined : evaluate(op, asConstant(inner.args[position]) as Constant, constant);
  if (combined === undefined) return undefined;
  const cursor = fn.before(instruction);
  return cursor.op(op, [inner.args[1 - position], cursor.constant(combined)]);
}
