// What each operator means to the solver. conformance.ts holds all of it to what wasmtime does.
import {
  type Constant,
  type Immediate,
  noImmediate,
  type Operator,
  operators,
  type Signature,
  signatureOf,
  type ValueType,
} from "@reknit/ir-core";
import { isNonzero, ite, join, literal, resize, slice, splice, split, type Term } from "../terms.js";
import { changePrecision, floatOperations, floatTests, fromInteger, toInteger } from "./floats.js";
import { integerOperations, integerTests, integerTraps, type Trap } from "./integers.js";
import { flag, vectorValue } from "./vectors.js";

/** Thrown for code that the solver cannot be told about. The claim is then unproved. */
export class Inexpressible extends Error {}

export function widthOf(type: ValueType | string | undefined): number {
  if (typeof type !== "string" || !/^[ifv]\d+$/.test(type)) throw new Inexpressible("a value is not a number");
  return Number(type.slice(1));
}

export const constantTerm = (constant: Constant): Term =>
  literal("value" in constant ? constant.value : constant.bits, widthOf(constant.kind));

/** Numbers and vectors, without atomics, wide arithmetic and relaxed SIMD. */
export function hasMeaning(op: Operator): boolean {
  const isLeftOut = op.atomic || op.feature === "relaxed-simd" || op.feature === "wide-arithmetic";
  return op === operators.select || (op.type !== undefined && !isLeftOut);
}

/** The operators with a meaning that take nothing but their operands. */
export const plainOperators = (): Operator[] =>
  Object.values(operators).filter((op) => hasMeaning(op) && op.immediate === "none" && op.type !== undefined);

export const typesOf = (op: Operator): Signature => signatureOf(op, noImmediate) as Signature;

export interface Outcome {
  readonly value: Term;
  readonly traps: readonly Trap[];
}

/** For an operator that leaves memory alone. */
export function compute(op: Operator, args: readonly Term[], imm: Immediate = noImmediate): Outcome {
  const outcome = hasMeaning(op) ? outcomeOf(op, args, imm) : undefined;
  if (outcome === undefined) throw new Inexpressible(`${op.name} has no meaning for the solver`);
  return outcome;
}

const total = (value: Term | undefined): Outcome | undefined => value && { value, traps: [] };

function outcomeOf(op: Operator, args: readonly Term[], imm: Immediate): Outcome | undefined {
  const [a, b, c] = args;
  const { operation } = op;
  const isSigned = op.signedness === "signed";
  if (op.category === "constant") return total(constantTerm(imm as Constant));
  if (op.category === "select") return total(ite(isNonzero(c), a, b));
  if (!op.isInteger && !op.isFloat) return total(vectorValue(op, args, imm));
  const test = (op.isFloat ? floatTests : integerTests)[operation];
  if (test !== undefined) return total(flag(test(a, b, isSigned)));
  const value = (op.isFloat ? floatOperations : integerOperations)[operation]?.(a, b, isSigned);
  if (value === undefined) return convert(op, a);
  return { value, traps: op.isInteger ? integerTraps(operation, a, b, isSigned) : [] };
}

function convert({ type, operation, signedness }: Operator, a: Term): Outcome | undefined {
  const [width, isSigned] = [widthOf(type), signedness === "signed"];
  switch (operation.slice(0, -"_i32".length)) {
    case "wrap":
    case "extend":
    case "reinterpret":
      return total(resize(a, width, isSigned));
    case "promote":
    case "demote":
      return total(changePrecision(a, width));
    case "convert":
      return total(fromInteger(a, width, isSigned));
    case "trunc":
      return toInteger(a, width, isSigned);
    case "trunc_sat":
      return total(toInteger(a, width, isSigned).value);
    default:
      return undefined;
  }
}

/** What a load gives for the bytes that it reads. `vector` is the operand of one that loads a lane. */
export function loaded(op: Operator, bytes: Term, vector: Term, lane: number | undefined): Term {
  if (lane !== undefined) return splice(vector, lane * bytes.width, bytes);
  if (op.operation.endsWith("splat")) return join(Array.from({ length: 128 / bytes.width }, () => bytes));
  const isSigned = op.signedness === "signed";
  const laneWidth = Number(/(\d+)x/.exec(op.operation)?.[1] ?? 0);
  if (laneWidth === 0) return resize(bytes, widthOf(op.type), isSigned);
  return join(split(bytes, laneWidth).map((each) => resize(each, 2 * laneWidth, isSigned)));
}

/** The bytes that a store writes. */
export const stored = ({ accessBytes }: Operator, value: Term, lane = 0): Term =>
  slice(value, lane * 8 * accessBytes, 8 * accessBytes);
