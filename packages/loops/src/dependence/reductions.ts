// Recognizes code that only folds something into a value, so that its runs may come in any order.
import {
  type Edge,
  type Func,
  type Instruction,
  integerOf,
  type Operator,
  type OperatorType,
  operatorFor,
  reversePostorder,
  type Value,
} from "@reknit/ir-core";

/** What each run does to the value. */
export type Fold =
  | { readonly kind: "operator"; readonly op: Operator }
  /** A choice by comparison. One of floats is `strict` if a tie keeps the old value. */
  | { readonly kind: "min" | "max"; readonly order: "signed" | "unsigned" | "strict" | "loose" }
  /** It leaves the value alone, or sets it to this integer. */
  | { readonly kind: "set"; readonly value: bigint };

/** How a narrow variable is cut to its size before it is compared. */
export interface Cut {
  readonly bits: number;
  readonly isSigned: boolean;
}

export type Reduction = Fold & { readonly cut: Cut | undefined };

function nameOf(fold: Fold): string {
  return fold.kind === "operator" ? fold.op.name : `${fold.kind} ${fold.kind === "set" ? fold.value : fold.order}`;
}

/**
 * The operation, such as `i32.add` or `max signed`, if a body without loops gives as its result `output` nothing but
 * its parameter `input` with something folded in, and shows no partial result.
 */
export function reductionIn(body: Func, input: number, output: number): string | undefined {
  const found = describeReduction(body, input, output);
  if (found?.cut === undefined) return found && nameOf(found);
  return `${nameOf(found)} of ${found.cut.bits} ${found.cut.isSigned ? "signed" : "unsigned"} bits`;
}

/** The reduction that `reductionIn` names. */
export function describeReduction(
  body: Func,
  input: number,
  output: number,
  fastMath = body.module.assumptions.fastMath,
): Reduction | undefined {
  const param = body.entry.params[input];
  const [{ user } = { user: undefined }] = param.uses();
  const cutter = param.useCount === 1 && user?.kind === "instruction" ? user : undefined;
  const cut = cutter?.op.pure ? cutBy(cutter) : undefined;
  const search = new Search(cut === undefined ? param : (cutter as Instruction).results[0], cut, fastMath);
  const { partial, folds } = search;
  for (const block of body.get(reversePostorder)) {
    for (const join of block === body.entry ? [] : block.params) if (!search.join(join)) return undefined;
    for (const instruction of block.instructions()) {
      const { op, args } = instruction;
      const isSound =
        op.name === "return"
          ? args.every((arg, index) => partial.has(arg) === (index === output))
          : !args.some((arg) => partial.has(arg)) || search.step(instruction);
      if (!isSound) return undefined;
    }
  }
  const [fold] = folds.values();
  if (folds.size !== 1) return undefined;
  // Folding nothing into a signalling NaN would still quiet it.
  if (fold.kind === "operator" && fold.op.isFloat && search.maySkip && !fastMath) return undefined;
  // Between numbers that the cut leaves as they are, cutting once is as good as cutting every time.
  const mayCut = "order" in fold && (fold.order === "signed" || !cut?.isSigned);
  return cut === undefined || mayCut ? { ...fold, cut } : undefined;
}

/** Follows the partial results through a body. Its methods say whether all is still well. */
class Search {
  readonly partial: Set<Value>;
  readonly folds = new Map<string, Fold>();
  /** Whether some way through the body may fold nothing in. */
  maySkip = false;
  /** Comparisons of a partial result that only choose an extremum, and the edges that then pass the other side. */
  readonly #tests = new Set<Value>();
  readonly #rivals = new Map<Edge, number>();

  constructor(
    start: Value,
    readonly cut: Cut | undefined,
    readonly fastMath: boolean,
  ) {
    this.partial = new Set([start]);
  }

  join(param: Value): boolean {
    const { index, block } = param;
    const others = block.incoming.filter(
      (edge) => !this.partial.has(edge.args[index]) && this.#rivals.get(edge) !== index,
    );
    if (others.length === block.incoming.length) return true;
    this.partial.add(param);
    this.maySkip = true;
    return others.every((edge) => this.#addSet(edge.args[index]));
  }

  step(instruction: Instruction): boolean {
    const { op, args, results } = instruction;
    const [left, right, test] = args.map((arg) => this.partial.has(arg));
    if (op.category === "comparison" && (op.isInteger || op.isFloat) && op.swapped !== op) {
      this.#tests.add(results[0]);
      const chooses = (user: Instruction | Edge): boolean =>
        user.kind === "instruction" && this.#choose(instruction, user);
      return left !== right && results[0].uses().every(({ user }) => chooses(user));
    }
    if (results.length !== 1) return false;
    this.partial.add(results[0]);
    this.maySkip ||= op.name === "select";
    if (op.name === "select")
      return !test && (this.#tests.has(args[2]) || (left && right) || this.#addSet(args[left ? 1 : 0]));
    if (!op.pure || args.length !== 2 || left === right) return false;
    const step = left && op.mnemonic === "sub" ? operatorFor(op.type as OperatorType, "add") : op;
    // An extremum of floats rounds nothing, so its order can show only in the bits of a NaN.
    const isExact = (step.associative && step.commutative) || step.mnemonic === "min" || step.mnemonic === "max";
    const isArithmetic = step.mnemonic === "add" || step.mnemonic === "mul";
    return (isExact || (isArithmetic && this.fastMath)) && this.#add({ kind: "operator", op: step });
  }

  #add(fold: Fold): boolean {
    this.folds.set(nameOf(fold), fold);
    return true;
  }

  #addSet(value: Value): boolean {
    const constant = integerOf(value);
    return constant !== undefined && this.#add({ kind: "set", value: constant });
  }

  /** Whether a select or a branch does nothing but choose between the two numbers that `test` compares. */
  #choose(test: Instruction, user: Instruction): boolean {
    const [a, b] = test.args;
    const rival = this.partial.has(a) ? b : a;
    const arms =
      user.op.name === "br_if" ? this.#armsOf(user, rival) : user.op.name === "select" ? user.args : undefined;
    if (arms === undefined) return false;
    const isStraight = arms[0] === a && arms[1] === b;
    if (!isStraight && !(arms[0] === b && arms[1] === a)) return false;
    if (test.op.isFloat && !(arms[0] === rival && (this.fastMath || hasOneZero(rival)))) return false;
    if (this.cut !== undefined && !isWithin(rival, this.cut)) return false;
    const { operation, signedness } = test.op;
    const isLess = operation === "lt" || operation === "le";
    const isStrict = operation === "lt" || operation === "gt";
    return this.#add({
      kind: isLess === isStraight ? "min" : "max",
      order: signedness ?? (isStrict ? "strict" : "loose"),
    });
  }

  /** The one pair of arguments that differ where the two ways of a branch meet, with no work on either. */
  #armsOf(branch: Instruction, rival: Value): Value[] | undefined {
    const edges = branch.edges.map((edge) => {
      const { params, incoming, first } = edge.target;
      return params.length === 0 && incoming.length === 1 && first?.op.name === "br" ? first.edges[0] : edge;
    });
    const differing = edges[0].target.params.filter(({ index }) => edges[0].args[index] !== edges[1].args[index]);
    if (edges[0].target !== edges[1].target || differing.length !== 1) return undefined;
    const [{ index }] = differing;
    for (const edge of edges) if (edge.args[index] === rival) this.#rivals.set(edge, index);
    return edges.map(({ args }) => args[index]);
  }
}

/** The size that an instruction's result is extended from, if it is a narrow load, an extension or such a mask. */
function cutBy({ op, args }: Instruction): Cut | undefined {
  if (!op.isInteger) return undefined;
  const isSigned = op.signedness === "signed";
  if (op.category === "load") return op.signedness && { bits: 8 * op.accessBytes, isSigned };
  if (op.operation === "extend8" || op.operation === "extend16")
    return { bits: op.operation === "extend8" ? 8 : 16, isSigned };
  const mask = op.operation === "and" ? integerOf(args[1]) : undefined;
  return mask === 0xffn || mask === 0xffffn ? { bits: mask === 0xffn ? 8 : 16, isSigned } : undefined;
}

function isWithin({ instruction }: Value, cut: Cut): boolean {
  const own = instruction && cutBy(instruction);
  return (
    own !== undefined && (own.isSigned === cut.isSigned ? own.bits <= cut.bits : cut.isSigned && own.bits < cut.bits)
  );
}

/**
 * `if (x > most) most = x` passes over every NaN in any order, and floats that tie are the same bits, except for the two
 * zeros. A magnitude or a square has only one of those.
 */
function hasOneZero({ instruction }: Value): boolean {
  const name = instruction?.op.isFloat ? instruction.op.operation : "";
  const isSquare = name === "mul" && instruction?.args[0] === instruction?.args[1];
  return name === "abs" || isSquare || name === "convert_i32" || name === "convert_i64";
}
