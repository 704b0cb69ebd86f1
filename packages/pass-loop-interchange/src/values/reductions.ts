// Recognizes a statement that only folds something into a cell, so that its runs may come in any order.
import { type Instruction, type Operator, type OperatorType, operatorFor, type Value } from "@reknit/ir-core";
import type { Nest } from "../describe/nest.js";
import { type Cell, isReload, type Task } from "./tasks.js";

const isOrdering = (op: Operator): boolean =>
  op.category === "comparison" && (op.isInteger || op.isFloat) && op.swapped !== op;

/** The operation, such as `i32.add` or `max signed`, if the task does nothing else with the cell and shows no partial result. */
export function reductionIn(nest: Nest, task: Task, cell: Cell): string | undefined {
  const written = task.writes.get(cell);
  if (written === undefined) return undefined;
  const partial = new Set(
    [...task.sources].flatMap(([value, source]) => (source.kind === "cell" && source.cell === cell ? [value] : [])),
  );
  const kinds = new Set<string>();
  const comparisons = new Set<Value>();
  for (const block of task.statement.blocks) {
    for (const param of block.params.filter((each) => task.params.has(each))) {
      const args = nest.incoming(block).map((edge) => edge.args[param.index]);
      if (args.every((arg) => partial.has(arg))) partial.add(param);
      else if (args.some((arg) => partial.has(arg))) return undefined;
    }
    for (const instruction of block.instructions()) {
      if (!task.instructions.has(instruction) || !instruction.args.some((arg) => partial.has(arg))) continue;
      const [result] = instruction.results;
      if (
        isOrdering(instruction.op) &&
        result.uses().every(({ user }) => user.kind === "instruction" && extremumOf(user))
      ) {
        if (instruction.args.every((arg) => partial.has(arg))) return undefined;
        comparisons.add(result);
        continue;
      }
      const kind = stepOf(nest, instruction, partial, comparisons);
      if (kind === undefined) return undefined;
      if (kind !== "choice") kinds.add(kind);
      partial.add(result);
    }
  }
  const isShown = usedBesides(task, cell).some((value) => partial.has(value) || comparisons.has(value));
  return kinds.size === 1 && !isShown && written.every((value) => partial.has(value)) ? [...kinds][0] : undefined;
}

/** What the task uses other than in its own code and for this cell. */
function usedBesides({ tests, sources, writes }: Task, cell: Cell): Value[] {
  return [
    ...tests.map(({ edge }) => edge.instruction.args[0]),
    ...[...writes].flatMap(([other, values]) => (other === cell ? [] : values)),
    ...[...sources.values()].flatMap((source) => {
      if (source.kind === "recomputed") return source.instruction.args;
      return source.kind === "forwarded" ? source.starts.flatMap((start) => (isReload(start) ? [] : [start])) : [];
    }),
  ];
}

function stepOf(
  nest: Nest,
  instruction: Instruction,
  partial: ReadonlySet<Value>,
  comparisons: ReadonlySet<Value>,
): string | undefined {
  const { op, args } = instruction;
  const [left, right, test] = args.map((arg) => partial.has(arg));
  if (op.name === "select") {
    if (comparisons.has(args[2])) {
      const isInteger = args[0].type === "i32" || args[0].type === "i64";
      return isInteger || (!left && hasOneZero(nest, args[0])) ? extremumOf(instruction) : undefined;
    }
    return left && right && !test ? "choice" : undefined;
  }
  if (args.length !== 2 || left === right) return undefined;
  const step = left && op.mnemonic === "sub" ? operatorFor(op.type as OperatorType, "add") : op;
  if (step.associative && step.commutative) return step.name;
  // What is left of these is on floats. An extremum rounds nothing, so its order can show only in the bits of a NaN.
  if (step.mnemonic === "min" || step.mnemonic === "max") return step.name;
  const isArithmetic = step.mnemonic === "add" || step.mnemonic === "mul";
  return isArithmetic && nest.fn.module.assumptions.fastMath ? step.name : undefined;
}

/**
 * `if (x > most) most = x` passes over every NaN in any order, and floats that tie are the same bits, except for the two
 * zeros. A magnitude or a square has only one of those.
 */
function hasOneZero({ fn }: Nest, { instruction }: Value): boolean {
  const name = instruction?.op.isFloat ? instruction.op.operation : "";
  const isSquare = name === "mul" && instruction?.args[0] === instruction?.args[1];
  return (
    name === "abs" || isSquare || name === "convert_i32" || name === "convert_i64" || fn.module.assumptions.fastMath
  );
}

/** For a select between the two numbers that it compares. */
function extremumOf({ op, args }: Instruction): string | undefined {
  const test = op.name === "select" ? args[2].instruction : undefined;
  if (test === undefined || !isOrdering(test.op)) return undefined;
  const [a, b] = test.args;
  const isStraight = args[0] === a && args[1] === b;
  if (!isStraight && !(args[0] === b && args[1] === a)) return undefined;
  const { operation, signedness } = test.op;
  const isLess = operation === "lt" || operation === "le";
  const isStrict = operation === "lt" || operation === "gt";
  return `${isLess === isStraight ? "min" : "max"} ${signedness ?? (isStrict ? "strict" : "loose")}`;
}
