// A program with gotos, in a form that favours none of the back ends: blocks that assign to mutable i32 variables.

/** The first is the parameter, and counts down to end the run. The rest start at zero. */
export const variables = ["fuel", "a", "b", "c"] as const;

export type VariableName = (typeof variables)[number];

export type BinaryOperator = "add" | "mul" | "and" | "xor";

export type Expression = number | VariableName | readonly [BinaryOperator, Expression, Expression];

/** Targets are positions in the program. The last of a switch's is its default. */
export type Exit =
  | { readonly kind: "goto"; readonly target: number }
  | { readonly kind: "if"; readonly nonzero: Expression; readonly targets: readonly [number, number] }
  | { readonly kind: "switch"; readonly index: Expression; readonly targets: readonly number[] }
  | { readonly kind: "return"; readonly value: Expression };

export interface Node {
  readonly assignments: readonly (readonly [VariableName, Expression])[];
  readonly exit: Exit;
}

/** It starts at its first node, which nothing jumps to. */
export type Program = readonly Node[];

/** Works an expression out from the leaves up, left to right. */
export function fold<Result>(
  expression: Expression,
  cases: {
    constant(value: number): Result;
    variable(name: VariableName): Result;
    binary(operator: BinaryOperator, left: Result, right: Result): Result;
  },
): Result {
  if (typeof expression === "number") return cases.constant(expression);
  if (typeof expression === "string") return cases.variable(expression);
  return cases.binary(expression[0], fold(expression[1], cases), fold(expression[2], cases));
}
