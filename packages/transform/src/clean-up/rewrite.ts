// Applies the rules in `rules/`. Recursion here follows the depth of a rule, never that of the code.
import { type Numbering, Range, resultRange } from "@reknit/analysis";
import type { Constant, Cursor, Func, Instruction, Operator, Value } from "@reknit/ir-core";
import { integerBytes, LOCAL_BYTES } from "./bytes.js";
import { asConstant, evaluate } from "./evaluate.js";
import type { PathFacts } from "./path-facts.js";
import { rewriteRules } from "./rules/all.js";
import type { RewriteRule, RuleExpression } from "./rules/rule.js";

type Operation = RuleExpression & { readonly kind: "operation" };

/** A rule with one order of its pattern's operands. */
interface Variant extends Pick<RewriteRule, "result" | "when"> {
  readonly match: Operation;
  /** The operators that must define the first two operands, by which most variants are ruled out at a glance. */
  readonly first: Operator | undefined;
  readonly second: Operator | undefined;
  readonly resultBytes: number;
}

/** By the id of the operator at the top. */
type Index = (Variant[] | undefined)[];

let indices: { readonly values: Index; readonly conditions: Index } | undefined;

function indexRules(): NonNullable<typeof indices> {
  if (indices !== undefined) return indices;
  const all = { values: [] as Index, conditions: [] as Index };
  for (const rule of rewriteRules()) {
    const { match: pattern, result, when } = rule;
    const index = rule.isCondition ? all.conditions : all.values;
    for (const match of ordersOf(pattern) as Operation[]) {
      const [first, second] = match.args.map((arg) => (arg.kind === "operation" ? arg.op : undefined));
      const variants = index[match.op.id] ?? [];
      variants.push({ match, result, when, first, second, resultBytes: bytesOf(result) });
      index[match.op.id] = variants;
    }
  }
  indices = all;
  return all;
}

const isPlainVariable = (part: RuleExpression): boolean => part.kind === "variable" && !part.isConstant;

function ordersOf(pattern: RuleExpression): RuleExpression[] {
  if (pattern.kind !== "operation") return [pattern];
  const lists = pattern.args.reduce<RuleExpression[][]>(
    (before, arg) => before.flatMap((list) => ordersOf(arg).map((order) => [...list, order])),
    [[]],
  );
  const { swapped, category } = pattern.op;
  const orders = lists.map((args) => ({ ...pattern, args }));
  // Each comparison has its own rule for two plain operands.
  if (swapped === undefined || (category === "comparison" && pattern.args.every(isPlainVariable))) return orders;
  return [...orders, ...lists.map((args) => ({ ...pattern, op: swapped, args: args.toReversed() }))];
}

/** Constants that a rule computes are taken to be as long as those it is given. */
function bytesOf(part: RuleExpression): number {
  if (part.kind === "literal") return integerBytes(part.value);
  if (part.kind === "variable" || part.isConstant) return LOCAL_BYTES;
  return part.args.reduce((sum, arg) => sum + bytesOf(arg), 1);
}

export class Rewriter {
  readonly #indices = indexRules();
  readonly #bound: (Value | undefined)[] = Array.from({ length: 6 }, () => undefined);
  /** Of the current match: the bytes that would go with it, whether any part would stay, and its load or store. */
  #bytes = 0;
  #isShared = false;
  #access: Instruction | undefined;

  constructor(
    private readonly fn: Func,
    private readonly numbering: Numbering,
    private readonly facts: PathFacts,
    private readonly rewritesAccesses: boolean,
  ) {}

  /** The load or store that the last rewrite has replaced, which the caller must remove. */
  get replacedAccess(): Instruction | undefined {
    return this.#access;
  }

  /** Puts simpler code for an instruction before it, if a rule has some. Gives its value, or the new store. */
  rewrite(instruction: Instruction): Value | Instruction | undefined {
    const variant = this.#find(this.#indices.values, instruction, false);
    if (variant === undefined) return undefined;
    const cursor = this.fn.before(this.#access ?? instruction);
    const { result } = variant;
    if (result.kind !== "operation" || result.op.accessBytes === 0) return this.#emit(result, cursor);
    const args = result.args.map((arg) => this.#emit(arg, cursor));
    const access = cursor.emit(result.op, args, this.#access?.imm);
    return access.results[0] ?? access;
  }

  /** The same for a condition of this user, of which it only matters whether it is zero. */
  rewriteCondition(condition: Value, user: Instruction): Value | undefined {
    const { instruction } = condition;
    const variant = instruction && this.#find(this.#indices.conditions, instruction, condition.useCount > 1);
    return variant && this.#emit(variant.result, this.fn.before(user));
  }

  #find(index: Index, instruction: Instruction, stays: boolean): Variant | undefined {
    const variants = index[instruction.op.id];
    if (variants === undefined) return undefined;
    const { args } = instruction;
    const first = args[0].instruction?.op;
    const second = args.length > 1 ? args[1].instruction?.op : undefined;
    for (const variant of variants) {
      if ((variant.first ?? first) !== first || (variant.second ?? second) !== second) continue;
      this.#bound.fill(undefined);
      this.#bytes = stays ? LOCAL_BYTES : 0;
      this.#isShared = stays;
      this.#access = undefined;
      if (!this.#matchOperation(variant.match, instruction, !stays)) continue;
      // At equal size, a rewrite that leaves part of the old code would only keep its operands alive for longer.
      const pays = variant.resultBytes < this.#bytes || (variant.resultBytes === this.#bytes && !this.#isShared);
      if ((pays || variant.result.isConstant) && this.#holds(variant.when)) return variant;
    }
    return undefined;
  }

  #matchOperation({ op, args }: Operation, instruction: Instruction, goes: boolean): boolean {
    if (op !== instruction.op) return false;
    if (op.accessBytes > 0) {
      if (!goes || !this.rewritesAccesses) return false;
      this.#access = instruction;
    }
    if (goes) this.#bytes++;
    for (let at = 0; at < args.length; at++) if (!this.#match(args[at], instruction.args[at], goes)) return false;
    return true;
  }

  /** `userGoes` says that the rewrite would remove the instruction that has this operand. */
  #match(pattern: RuleExpression, value: Value, userGoes: boolean): boolean {
    if (pattern.kind === "operation") {
      const goes = userGoes && value.useCount === 1;
      if (userGoes && !goes) this.#bytes += LOCAL_BYTES;
      this.#isShared ||= !goes;
      return value.instruction !== undefined && this.#matchOperation(pattern, value.instruction, goes);
    }
    if (pattern.kind === "literal") {
      if (userGoes) this.#bytes += integerBytes(pattern.value);
      return value.type === pattern.type && this.facts.rangeOf(value)?.only === pattern.value;
    }
    if (userGoes) this.#bytes += LOCAL_BYTES;
    if (pattern.isConstant && asConstant(value) === undefined) return false;
    const earlier = this.#bound[pattern.slot];
    if (earlier === undefined) this.#bound[pattern.slot] = value;
    return earlier === undefined || this.numbering.of(earlier) === this.numbering.of(value);
  }

  #holds(conditions: readonly RuleExpression[]): boolean {
    for (const condition of conditions) if (this.#range(condition)?.truth !== true) return false;
    return true;
  }

  #range(part: RuleExpression): Range | undefined {
    if (part.kind === "variable") return this.facts.rangeOf(this.#bound[part.slot] as Value);
    if (part.kind === "operation" && !part.isConstant) {
      const first = this.#range(part.args[0]);
      return resultRange(part.op, first, part.args.length > 1 ? this.#range(part.args[1]) : first);
    }
    const constant = this.#constant(part);
    return constant !== undefined && "value" in constant ? Range.of(constant) : undefined;
  }

  #constant(part: RuleExpression): Constant | undefined {
    if (part.kind === "literal") return part.constant;
    if (part.kind === "variable") return asConstant(this.#bound[part.slot] as Value);
    if (part.args.length > 2) return undefined;
    const first = this.#constant(part.args[0]);
    const second = part.args.length > 1 ? this.#constant(part.args[1]) : first;
    return first && second && evaluate(part.op, first, second);
  }

  #emit(part: RuleExpression, cursor: Cursor): Value {
    if (part.kind === "variable") return this.#bound[part.slot] as Value;
    if (part.kind === "literal") return cursor.constant(part.constant);
    const constant = this.#constant(part);
    if (constant !== undefined) return cursor.constant(constant);
    return cursor.op(
      part.op,
      part.args.map((arg) => this.#emit(arg, cursor)),
    );
  }
}
