// The vectors that stand for a reduction's value from one run to the next.
import { type NumberType, operatorFor } from "@reknit/ir-core";
import type { Reduction } from "../../dependence/reductions.js";
import { isNegation, wrap } from "./arithmetic.js";
import { type Code, foldTree, type Step, suffix, times, type Vectors } from "./code.js";
import { floatConstant } from "./floats.js";
import { LANE_BITS, type Lowering } from "./lowering.js";
import { equal } from "./masks.js";
import { partialSums } from "./partial-sums.js";
import { type Byte, permute } from "./permute.js";
import { extremumOf } from "./plain-rules.js";
import { capacity, signIn } from "./ranges.js";
import { bitsOf, isConstant, type LaneTerm, type Terms } from "./terms.js";

export interface Accumulators {
  /** As a run finds them, and as it leaves them. */
  readonly before: Vectors;
  readonly after: Vectors;
  /** What they start as for a scalar, and the scalar that `before` stands for. */
  spread(scalar: Step): Vectors;
  gather(): Step;
}

const isFloat = (type: NumberType): boolean => type === "f32" || type === "f64";
const operationOf = (reduction: Reduction): string =>
  reduction.kind === "operator" ? reduction.op.operation : reduction.kind;

const floatIdentities: Readonly<Record<string, number>> = { add: -0, mul: 1, min: Infinity, max: -Infinity };

function integerIdentity(operation: string, bits: number, isSigned: boolean): bigint {
  if (operation === "min" || operation === "max") return capacity(bits, isSigned)[operation === "min" ? "max" : "min"];
  return BigInt(operatorFor("i32", operation).identity as number);
}

/** The value to start an iteration from, so that what it gives is only what it folds in. */
export function identityOf(table: Terms, reduction: Reduction, type: NumberType): LaneTerm {
  const operation = operationOf(reduction);
  if (reduction.kind === "set") return table.constant(~reduction.value);
  if (isFloat(type)) return floatConstant(table, bitsOf(type), floatIdentities[operation]);
  const { bits, isSigned } = reduction.cut ?? {
    bits: bitsOf(type),
    isSigned: "order" in reduction && reduction.order === "signed",
  };
  return table.constant(integerIdentity(operation, bits, isSigned));
}

type Combine = (a: Step, b: Step) => Step;

/** Folds the first `count` lanes into the lowest. */
function foldLanes(code: Code, vector: Step, bits: number, count: number, combine: Combine): Step {
  let folded = vector;
  for (let bytes = Math.min(16, (count * bits) / 8) / 2; bytes >= bits / 8; bytes /= 2) {
    const source = folded;
    folded = combine(
      source,
      permute(
        code,
        times(bytes, (at): Byte => [source, bytes + at]),
      ),
    );
  }
  return folded;
}

/** `term` is what each lane folds in. `key` tells these accumulators from others. */
export function accumulatorsFor(
  lowering: Lowering,
  reduction: Reduction,
  type: NumberType,
  term: LaneTerm,
  key: string,
): Accumulators {
  const { code, width } = lowering;
  const [bits, operation] = [bitsOf(type), operationOf(reduction)];
  const identity = identityOf(term.table, reduction, type);
  const whole = (combine: Combine, parts: Vectors, update = combine): Accumulators => {
    const before = parts.map((_, index) => code.given(`${key} ${index}`, false));
    const neutral = code.splat(bits, identity.min);
    return {
      before,
      after: parts.map((part, index) => update(before[index], part)),
      spread: (scalar) =>
        operation === "min" || operation === "max"
          ? parts.map(() => code.lanes(type, "splat", scalar))
          : parts.map((_, index) => (index === 0 ? code.atLane(type, "replace_lane", 0, neutral, scalar) : neutral)),
      gather: () =>
        code.atLane(type, "extract_lane", 0, foldLanes(code, foldTree(before, combine), bits, width, combine)),
    };
  };

  if (isFloat(type)) {
    const mnemonic = reduction.kind === "operator" ? operation : operation === "min" ? "pmin" : "pmax";
    const isRepeated =
      term.kind === "vector" && term.op.mnemonic === mnemonic && isConstant(term.args[0], identity.min);
    // Each vector has an accumulator of its own, so that none waits for another.
    return whole((a, b) => code.lanes(type, mnemonic, a, b), lowering.lanes(isRepeated ? term.args[1] : term, bits));
  }
  if (operation === "add") {
    const [add, sub] = ["add", "sub"].map(
      (mnemonic): Combine =>
        (a, b) =>
          code.lanes(bits, mnemonic, a, b),
    );
    if (isNegation(term)) return whole(add, partialSums(lowering, term.args[1], bits), sub);
    return whole(add, partialSums(lowering, term, bits));
  }
  if (operation === "mul") return whole((a, b) => code.lanes(bits, "mul", a, b), lowering.lanes(term, bits));

  // The rest give nothing that their operands' lanes cannot hold.
  const wrapped = wrap(term, bits, !("order" in reduction) || reduction.order === "signed");
  const exact = reduction.kind === "set" ? equal(wrapped, reduction.value) : wrapped;
  const widths = LANE_BITS.filter((lanes) => lanes <= bits && signIn(lanes, exact) !== undefined);
  const parts = widths.map((lanes) => [
    foldTree(lowering.lanes(exact, lanes), combinerOf(code, operation, lanes, exact)),
  ]);
  const part = lowering.cheapest(parts) as Step[];
  const lanes = widths[parts.indexOf(part)];
  if (lanes < bits || reduction.kind === "set" || reduction.cut !== undefined) {
    return apart(lowering, reduction, type as "i32" | "i64", exact, lanes, part[0], key);
  }
  if (!("order" in reduction)) return whole(combinerOf(code, operation, bits, exact), part);
  return whole((a, b) => extremumOf(code, bits, reduction.kind, reduction.order === "signed", a, b), part);
}

function combinerOf(code: Code, operation: string, bits: number, term: LaneTerm): Combine {
  if (operation === "min" || operation === "max")
    return (a, b) => extremumOf(code, bits, operation, term.min < 0n, a, b);
  return (a, b) => code.step(operatorFor("v128", operation === "set" ? "or" : operation), [a, b]);
}

/** Lanes too narrow for the first value. A second vector keeps that, and notes whether there has been a run. */
function apart(
  { code, width }: Lowering,
  reduction: Reduction,
  type: "i32" | "i64",
  term: LaneTerm,
  bits: number,
  part: Step,
  key: string,
): Accumulators {
  const [operation, isSigned] = [operationOf(reduction), term.min < 0n];
  const combine = combinerOf(code, operation, bits, term);
  const [partial, kept] = times(2, (index) => code.given(`${key} ${index}`, false));
  const scalar = (mnemonic: string, ...args: Step[]): Step => code.step(operatorFor(type, mnemonic), args);
  const zeros = code.splat(8, 0n);
  const gather = (): Step => {
    const first = code.atLane(type, "extract_lane", 0, kept);
    const extract = bits < 32 ? `extract_lane_${suffix(isSigned)}` : "extract_lane";
    const lane = code.atLane(bits, extract, 0, foldLanes(code, partial, bits, width, combine));
    const found = type === "i64" && bits < 64 ? scalar(`extend_i32_${suffix(isSigned)}`, lane) : lane;
    let result: Step;
    if (reduction.kind === "set") {
      result = code.op("select", first, code.scalar(type, reduction.value), scalar("eqz", found));
    } else if (reduction.kind === "operator") {
      result = scalar(operation, first, found);
    } else {
      const spare = code.scalar(type, bitsOf(type) - (reduction.cut?.bits ?? bitsOf(type)));
      const cut = scalar(`shr_${suffix(reduction.cut?.isSigned ?? false)}`, scalar("shl", first, spare), spare);
      const test = `${reduction.kind === "min" ? "lt" : "gt"}_${suffix(reduction.order === "signed")}`;
      result = code.op("select", cut, found, scalar(test, cut, found));
    }
    return code.op("select", result, first, code.atLane(32, "extract_lane", 3, kept));
  };
  return {
    before: [partial, kept],
    after: [
      combine(partial, part),
      code.op(
        "v128.or",
        kept,
        code.constant(32, (lane) => (lane === 3 ? 1n : 0n)),
      ),
    ],
    spread: (first) => [
      operation === "set" ? zeros : code.splat(bits, integerIdentity(operation, bits, isSigned)),
      code.atLane(type, "replace_lane", 0, zeros, first),
    ],
    gather,
  };
}
