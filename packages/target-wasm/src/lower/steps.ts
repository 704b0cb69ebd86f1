// Stack-machine code without control flow. A step is a small integer, so a node's code is one flat array.
import { type Instruction, type Operator, operators, type Value } from "@reknit/ir-core";

/** A kind in the low four bits, and its operand above them. */
export type Step = number;

/** Runs the instruction with this id. */
export const RUN = 0;
/** Runs the operator with this id: `select`, or a pure one with two operands and no immediate. */
export const APPLY = 1;
/** Pushes this `i32`. */
export const NUMBER = 2;
export const DROP = 3;
/** `ref.as_non_null`: locals are nullable, so that they have a default. */
export const CAST = 4;
/** This kind and those after it name a variable. */
export const GET = 5;
/** A `GET` after which nothing reads the variable before it is set again. */
export const GET_LAST = 6;
export const SET = 7;
export const TEE = 8;

export function step(kind: number, operand: number): Step {
  return (operand << 4) | kind;
}

export function kindOf(step: Step): number {
  return step & 15;
}

export function operandOf(step: Step): number {
  return step >> 4;
}

export function isGet(step: Step): boolean {
  return kindOf(step) === GET || kindOf(step) === GET_LAST;
}

/** Whether it reads or writes this variable. */
export function touches(step: Step, variable: number): boolean {
  return kindOf(step) >= GET && operandOf(step) === variable;
}

export const operatorsById: readonly Operator[] = Object.values(operators);

/** The operator that a step runs, if it runs one. */
export function operatorOf(step: Step, instructions: readonly Instruction[]): Operator | undefined {
  if (kindOf(step) === RUN) return instructions[operandOf(step)].op;
  return kindOf(step) === APPLY ? operatorsById[operandOf(step)] : undefined;
}

/** What an instruction leaves on the stack. A call with handlers gives its results to its first edge. */
export function resultsOf(instruction: Instruction): readonly Value[] {
  return instruction.edges.length > 0 && instruction.op.calls ? instruction.edges[0].outputs : instruction.results;
}

/** A tail call cannot: it has left the function by the time that its callee throws. */
export function canBeCaught(op: Operator): boolean {
  return op.throws || op.ends === "when-caught";
}

export function popCount(step: Step, instructions: readonly Instruction[]): number {
  const kind = kindOf(step);
  if (kind === RUN) return instructions[operandOf(step)].args.length;
  if (kind === APPLY) return operandOf(step) === operators.select.id ? 3 : 2;
  return kind === NUMBER || isGet(step) ? 0 : 1;
}

export function pushCount(step: Step, instructions: readonly Instruction[]): number {
  const kind = kindOf(step);
  if (kind === RUN) return resultsOf(instructions[operandOf(step)]).length;
  return kind === DROP || kind === SET ? 0 : 1;
}
