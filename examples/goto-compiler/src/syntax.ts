export interface Token {
  readonly kind: "name" | "number" | "symbol" | "end";
  readonly text: string;
  readonly line: number;
  readonly column: number;
}

/** The binary operators with their instructions, from the loosest level to the tightest. */
export const operatorLevels = [
  { "==": "i32.eq", "!=": "i32.ne", "<": "i32.lt_s", "<=": "i32.le_s", ">": "i32.gt_s", ">=": "i32.ge_s" },
  { "+": "i32.add", "-": "i32.sub" },
  { "*": "i32.mul", "/": "i32.div_s", "%": "i32.rem_s" },
] as const;

type ValuesOf<Level> = Level extends object ? Level[keyof Level] : never;

export interface Operation {
  readonly op: ValuesOf<(typeof operatorLevels)[number]>;
  readonly operand: Expression;
}

export type Expression =
  | { readonly kind: "number"; readonly value: number }
  | { readonly kind: "variable"; readonly name: Token }
  | { readonly kind: "call"; readonly name: Token; readonly args: readonly Expression[] }
  | { readonly kind: "chain"; readonly first: Expression; readonly rest: readonly Operation[] };

export type Statement =
  | { readonly kind: "block"; readonly statements: readonly Statement[] }
  | { readonly kind: "var" | "assign"; readonly name: Token; readonly value: Expression }
  | { readonly kind: "label" | "goto"; readonly name: Token }
  | { readonly kind: "if"; readonly condition: Expression; readonly ifTrue: Statement; readonly ifFalse?: Statement }
  | { readonly kind: "try"; readonly body: Statement; readonly name: Token; readonly handler: Statement }
  | { readonly kind: "return" | "throw" | "evaluate"; readonly value: Expression };

export interface Definition {
  readonly name: Token;
  readonly params: readonly Token[];
  readonly body: Statement;
}
