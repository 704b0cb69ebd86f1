import type { Atom } from "@reknit/analysis";
import { type Dimension, names, type Reference } from "../model/nest.js";
import type { Sample } from "../samples.js";

/** Longer than a loop of unknown length walks, so that two unknown sizes never make rows overlap. */
const ROW_BYTES = 8800;

/** About how many bytes a reference moves, either way, when one of its dimensions goes up by one. */
export function strideOf(reference: Reference, dimension: Dimension, typical: Sample): number {
  return Math.abs(signedStrideOf(reference, dimension, typical));
}

export function signedStrideOf({ strides, row }: Reference, dimension: Dimension, typical: Sample): number {
  if (row !== undefined && names(row.index, dimension)) return ROW_BYTES;
  const stride = strides[dimension.path.length - 1];
  return Number(stride.constant ?? (stride.evaluate((leaf) => rowSize(leaf, typical)) || 1100));
}

/** A size that is part of a stride is a little more than a loop walks. */
export function rowSize(leaf: Atom, typical: Sample): bigint {
  return (typical(leaf) * 11n) / 10n;
}
