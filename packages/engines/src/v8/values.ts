import type { ExportNames } from "../backend.js";
import { EngineError } from "../errors.js";
import { formatValue, nullReference, type ReferenceValue, type Value, type ValueType } from "../values.js";
import { carriers } from "./adapters.js";

type Names = ExportNames<unknown>;

/** A bare number would come back as an `i31`. */
class HostReference {
  readonly id: number;

  constructor(id: number) {
    this.id = id;
  }
}

export function toCarriers(values: readonly Value[], names: Names): unknown[] {
  return values.flatMap((value): unknown[] => {
    if (value.type === "ref") return [toJsReference(value, names)];
    if (value.type === "v128") return [value.bits, value.bits >> 64n];
    return ["bits" in value ? value.bits : value.value];
  });
}

function toJsReference(reference: ReferenceValue, names: Names): unknown {
  switch (reference.kind) {
    case "null":
      return null;
    case "host":
      return new HostReference(reference.id);
    case "function":
      return names.get("function", reference.name).handle;
    case "i31":
      return reference.value;
    default:
      throw new EngineError("use", `${formatValue(reference)} cannot be passed to a module`);
  }
}

export function fromCarriers(items: readonly unknown[], types: readonly ValueType[], names: Names): Value[] {
  let next = 0;
  const unsigned64 = (): bigint => BigInt.asUintN(64, items[next++] as bigint);
  return types.map((type): Value => {
    switch (type) {
      case "i32":
        return { type, value: items[next++] as number };
      case "i64":
        return { type, value: items[next++] as bigint };
      case "f32":
        return { type, bits: (items[next++] as number) >>> 0 };
      case "f64":
        return { type, bits: unsigned64() };
      case "v128":
        return { type, bits: unsigned64() | (unsigned64() << 64n) };
      case "exnref":
        return items[next++] ? nullReference : { type: "ref", kind: "exception" };
      default:
        return fromJsReference(items[next++], names);
    }
  });
}

function fromJsReference(item: unknown, names: Names): ReferenceValue {
  if (item === null || item === undefined) return nullReference;
  if (item instanceof HostReference) return { type: "ref", kind: "host", id: item.id };
  if (typeof item === "number") return { type: "ref", kind: "i31", value: item };
  // JavaScript cannot tell a struct from an array.
  if (typeof item !== "function") return { type: "ref", kind: "struct" };
  return names.reference(item);
}

/** A function gives one result bare, and several as an array. */
export function fromResult(result: unknown, types: readonly ValueType[], names: Names): Value[] {
  return fromCarriers(carriers(types).length > 1 ? (result as unknown[]) : [result], types, names);
}

export function toResult(values: readonly Value[], names: Names): unknown {
  const items = toCarriers(values, names);
  return items.length > 1 ? items : items[0];
}
