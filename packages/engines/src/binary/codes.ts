import type { ExternType } from "../api.js";
import type { ValueType } from "../values.js";

/** Kinds of import and export, each at the index of its code. */
export const externKinds: readonly ExternType["kind"][] = ["function", "table", "memory", "global", "tag"];

export const valueTypeCodes: Readonly<Record<ValueType, number>> = {
  i32: 0x7f,
  i64: 0x7e,
  f32: 0x7d,
  f64: 0x7c,
  v128: 0x7b,
  funcref: 0x70,
  externref: 0x6f,
  anyref: 0x6e,
  exnref: 0x69,
};
