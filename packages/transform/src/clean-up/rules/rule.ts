// Rewrite rules are plain data, in a small language of WebAssembly's own operators:
//
//   (i32.add x y)   an operator and its operands        x    any value; twice, equal values
//   255, -1         an integer of the type needed       #c   a constant
//
// A rule claims that wherever every expression in `when` is nonzero, `result` has the same bits as `match`, and the
// same trap. Whether it pays is worked out from the two expressions, and is no part of the claim.
import {
  type Constant,
  constantOf,
  InvariantError,
  noImmediate,
  type Operator,
  type OperatorName,
  operators,
  signatureOf,
  type ValueType,
} from "@reknit/ir-core";

/** A part of a rule. `isConstant` says that its only variables are constants. A store and an address have no type. */
export type RuleExpression = { readonly type: ValueType | undefined; readonly isConstant: boolean } & (
  | { readonly kind: "variable"; readonly slot: number }
  | { readonly kind: "literal"; readonly constant: Constant; readonly value: number }
  | { readonly kind: "operation"; readonly op: Operator; readonly args: readonly RuleExpression[] }
);

export interface RewriteRule {
  /** As it is written, for messages. */
  readonly text: string;
  /** It also matches with the operands of any operator that has a `swapped` in the other order. */
  readonly match: RuleExpression;
  /** A load or a store here takes the place and the immediate of the one in `match`. */
  readonly result: RuleExpression;
  readonly when: readonly RuleExpression[];
  /** The claim is only that both are zero or neither is, so the rule is for the conditions of branches and selects. */
  readonly isCondition: boolean;
}

export function rule(match: string, result: string, ...when: string[]): RewriteRule {
  const names: string[] = [];
  const parse = (text: string, type: ValueType | undefined): RuleExpression =>
    parseExpression((text.match(/[()]|[^\s()]+/g) ?? []).reverse(), type, names);
  const pattern = parse(match, undefined);
  const bound = names.length;
  const parts = { result: parse(result, pattern.type), when: when.map((text) => parse(text, "i32")) };
  if (names.length > bound) throw new InvariantError(`the rule for ${match} does not bind ${names[bound]}`);
  return { text: [`${match} => ${result}`, ...when].join(" if "), match: pattern, ...parts, isCondition: false };
}

export function conditionRule(match: string, result: string, ...when: string[]): RewriteRule {
  return { ...rule(match, result, ...when), isCondition: true };
}

function parseExpression(tokens: string[], type: ValueType | undefined, names: string[]): RuleExpression {
  const token = tokens.pop() as string;
  if (/^-?\d/.test(token)) {
    const constant = constantOf(type as "i32" | "i64", BigInt(token));
    return {
      kind: "literal",
      type,
      isConstant: true,
      constant,
      value: "value" in constant ? Number(constant.value) : 0,
    };
  }
  if (token !== "(") {
    if (!names.includes(token)) names.push(token);
    return { kind: "variable", type, isConstant: token.startsWith("#"), slot: names.indexOf(token) };
  }
  const op = operators[tokens.pop() as OperatorName];
  const { params, results } = typesOf(op, type ?? "i32");
  const args = params.map((param) => parseExpression(tokens, param, names));
  if (tokens.pop() !== ")") throw new InvariantError(`${op.name} takes ${params.length} operands in a rule`);
  const isConstant = op.accessBytes === 0 && args.every((arg) => arg.isConstant);
  return { kind: "operation", type: results[0], isConstant, op, args };
}

type Types = readonly (ValueType | undefined)[];

/** A `select` at the top of a pattern is one of 32-bit integers. */
function typesOf(op: Operator, expected: ValueType): { params: Types; results: Types } {
  const type = op.type as ValueType;
  if (op.category === "load") return { params: [undefined], results: [type] };
  if (op.category === "store") return { params: [undefined, type], results: [] };
  return signatureOf(op, noImmediate) ?? { params: [expected, expected, "i32"], results: [expected] };
}
