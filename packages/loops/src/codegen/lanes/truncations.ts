// Limits that are tested on a float and applied to its truncation, as in Rust's `x as u8`.
import { extremum, max, min } from "./arithmetic.js";
import { boundsOf, floatOf } from "./float-bounds.js";
import { toInteger } from "./floats.js";
import { capacity } from "./ranges.js";
import { isConstant, isLimit, type LaneTerm } from "./terms.js";

/** `mask ? x : y` as a minimum or a maximum, where one arm is the constant that the mask compares a float with. */
export function limitedTruncation(mask: LaneTerm, x: LaneTerm, y: LaneTerm): LaneTerm | undefined {
  if (mask.kind !== "vector" || (mask.op.operation !== "lt" && mask.op.operation !== "le")) return undefined;
  const [limit, integer] = isConstant(x) ? [x, y] : [y, x];
  const [bound, float] = isConstant(mask.args[0]) ? mask.args : mask.args.toReversed();
  let inner = integer;
  while (isLimit(inner)) [inner] = inner.args;
  const isTruncation = inner.kind === "vector" && inner.op.category === "conversion" && inner.op.type === "i32x4";
  if (inner.kind !== "vector" || !isTruncation || inner.args[0] !== float || inner.from !== mask.from) return undefined;
  if (!isConstant(limit) || floatOf(bound, mask.from) !== Number(limit.min)) return undefined;
  if (limit.min < integer.min || limit.min > integer.max) return undefined;

  const kind = (bound === mask.args[0]) === (limit === x) ? "min" : "max";
  // A NaN fails the test, and truncates to zero.
  const keepsNaN = (kind === "min") === (limit === x) ? limit.min >= 0n : limit.min <= 0n;
  if (!keepsNaN && boundsOf(float, mask.from).mayBeNaN) return undefined;
  const signed = capacity(32, true);
  if (kind === "max" || limit.min > signed.max) return extremum(kind, integer, limit);
  // Below such a limit, the signed truncation is as good as the slow unsigned one.
  return min(max(toInteger(float, mask.from, signed) as LaneTerm, integer.min), limit);
}
