import type { Cursor, Value } from "@reknit/ir-core";

/** A new value that equals the given one. The analyses do not see through it, but the clean-up does. */
export function disguise(cursor: Cursor, value: Value): Value {
  return cursor.op("select", [value, value, cursor.i32(1)]);
}
