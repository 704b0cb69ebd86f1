import { type Dimension, names, type Reference } from "../model/nest.js";
import type { Sample } from "../samples.js";

/** Longer than a loop of unknown length walks, so that two unknown sizes never make rows overlap. */
const ROW_BYTES = 8800;

/** About how many bytes a reference moves, either way, when one of its dimensions goes up by one. */
export function strideOf({ strides, row }: Reference, dimension: Dimension, typical: Sample): number {
  if (row !== undefined && names(row.index, dimension)) return ROW_BYTES;
  const stride = strides[dimension.path.length - 1];
  if (stride.constant !== undefined) return Math.abs(Number(stride.constant));
  return Math.abs(Number(stride.evaluate((leaf) => (typical(leaf) * 11n) / 10n))) || 1100;
}
