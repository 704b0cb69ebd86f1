// What the vector operators do. Nothing here reads the table's `lanewise` column, which is to be proved from this.
import type { Immediate, Operator } from "@reknit/ir-core";
import { all, bv, compare, isNonzero, ite, join, literal, resize, slice, splice, split, type Term } from "../terms.js";
import { changePrecision, floatOperations, floatTests, fromInteger, toInteger } from "./floats.js";
import { integerOperations, integerTests, saturate } from "./integers.js";

export const flag = (test: Term): Term => ite(test, literal(1, 32), 0);

/** The bits of a lane of the shape that ends this name, or of the whole of a `v128`. */
export const laneWidth = (name: string): number => Number(/(\d+)x\d+\w*$/.exec(name)?.[1] ?? 128);

export function vectorValue(op: Operator, args: readonly Term[], imm: Immediate): Term | undefined {
  return acrossLanes(op, args, imm) ?? betweenShapes(op, args) ?? inEachLane(op, args);
}

function inEachLane({ type = "v128", operation, signedness }: Operator, [a, b = a]: readonly Term[]): Term | undefined {
  const width = laneWidth(type);
  const isFloat = type.startsWith("f");
  const test = (isFloat ? floatTests : integerTests)[operation];
  const rule = test ?? (isFloat ? floatOperations : integerOperations)[operation];
  if (rule === undefined) return undefined;
  const results = split(a, width).map((lane, index) =>
    rule(lane, b.width === 128 ? slice(b, index * width, width) : b, signedness === "signed"),
  );
  return join(test === undefined ? results : results.map((holds) => ite(holds, literal(-1, width), 0)));
}

function acrossLanes(op: Operator, [a, b, c]: readonly Term[], imm: Immediate): Term | undefined {
  const width = laneWidth(op.type ?? "v128");
  const low = imm.kind === "lane" ? imm.lane * width : 0;
  switch (op.operation) {
    case "splat":
      return join(Array.from({ length: 128 / width }, () => resize(a, width)));
    case "extract_lane":
      return resize(slice(a, low, width), Math.max(width, 32), op.signedness === "signed");
    case "replace_lane":
      return splice(a, low, resize(b, width));
    case "shuffle":
      return imm.kind === "shuffle" ? join(imm.lanes.map((lane) => slice(join([a, b]), 8 * lane, 8))) : undefined;
    case "swizzle":
      return join(split(b, 8).map((index) => resize(bv("bvlshr", a, bv("bvshl", resize(index, 128), 3)), 8)));
    case "bitselect":
      return bv("bvor", bv("bvand", a, c), bv("bvand", b, bv("bvnot", c)));
    case "any_true":
      return flag(isNonzero(a));
    case "all_true":
      return flag(all(split(a, width).map(isNonzero)));
    case "bitmask":
      return resize(join(split(a, width).map((lane) => ite(compare("bvslt", lane, 0), literal(1, 1), 0))), 32);
    default:
      return undefined;
  }
}

/** The operators that name the shape of their operands too, as `i16x8.extend_low_i8x16_s` does. */
function betweenShapes({ type = "v128", operation, signedness }: Operator, args: readonly Term[]): Term | undefined {
  const [, verb, half] = /^(\w+?)(?:_(low|high))?_[if]\d+x\d+/.exec(operation) ?? [];
  if (verb === undefined) return undefined;
  const [width, isSigned] = [laneWidth(type), signedness === "signed"];
  const [a, b] = args.map((arg) =>
    split(half === undefined ? arg : slice(arg, half === "low" ? 0 : 64, 64), laneWidth(operation)),
  );
  const extend = (lane: Term): Term => resize(lane, width, isSigned);
  const products = (): Term[] => a.map((lane, index) => bv("bvmul", extend(lane), extend(b[index])));
  const addPairs = (lanes: readonly Term[]): Term[] =>
    lanes.flatMap((lane, index) => (index % 2 === 0 ? bv("bvadd", lane, lanes[index + 1]) : []));
  const rules: Readonly<Record<string, (() => Term[]) | undefined>> = {
    narrow: () => [...a, ...b].map((lane) => saturate(lane, width, isSigned)),
    extend: () => a.map(extend),
    extmul: products,
    extadd_pairwise: () => addPairs(a.map(extend)),
    dot: () => addPairs(products()),
    convert: () => a.map((lane) => fromInteger(lane, width, isSigned)),
    trunc_sat: () => a.map((lane) => toInteger(lane, width, isSigned).value),
    promote: () => a.map((lane) => changePrecision(lane, width)),
    demote: () => a.map((lane) => changePrecision(lane, width)),
  };
  const lanes = rules[verb]?.();
  return lanes && join(operation.endsWith("_zero") ? [...lanes, literal(0, 64)] : lanes);
}
