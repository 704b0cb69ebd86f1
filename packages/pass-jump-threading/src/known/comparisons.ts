import type { Operator } from "@reknit/ir-core";
import { ANY_ORDER, EQUAL, mirror, type Orders, SIGNED_LESS, UNSIGNED_LESS } from "./ranges.js";

/** The orders of its operands for which an integer comparison gives 1. Undefined for any other operator. */
export function ordersOf(op: Operator): Orders | undefined {
  const [, relation, sign] = /^i(?:32|64)\.(eq|ne|lt|ge|gt|le)(_[su]|)$/.exec(op.name) ?? [];
  const less = sign === "_s" ? SIGNED_LESS : UNSIGNED_LESS;
  return { eq: EQUAL, ne: ANY_ORDER ^ EQUAL, lt: less, le: less | EQUAL, gt: mirror(less), ge: mirror(less) | EQUAL }[
    relation
  ];
}
