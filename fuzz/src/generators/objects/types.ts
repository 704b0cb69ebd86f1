// A small class hierarchy, some arrays, and the segments that fill them.
import {
  type ArrayType,
  type DataHandle,
  type ElementsHandle,
  type FieldType,
  type FunctionType,
  type GlobalHandle,
  type Module,
  noImmediate,
  operators,
  refType,
  type StructType,
  type SubType,
} from "@reknit/ir-core";

export interface Types {
  /** A base, and two subtypes whose own fields have the same positions. */
  readonly structs: readonly StructType[];
  /** The last holds references. */
  readonly arrays: readonly ArrayType[];
  /** From a struct or null and an `i32`, to an `i32` and a struct. */
  readonly method: FunctionType;
  /** Outlives a call, so that the next one sees what a trap left behind. */
  readonly root: GlobalHandle;
  readonly data: DataHandle;
  readonly elements: ElementsHandle;
}

const variable = (type: FieldType["type"]): FieldType => ({ type, mutable: true });
const fixed = (type: FieldType["type"]): FieldType => ({ type, mutable: false });

/** The module must have no types yet. */
export function declareTypes(module: Module): Types {
  const declare = (type: SubType): unknown => module.addTypeGroup([type])[0];
  const base = [variable("i32"), fixed("i32"), variable("i8"), variable(refType(0))];
  const structs = [
    base,
    [...base, variable("i32"), fixed(refType(0, false))],
    [...base, variable("i16"), variable("i64")],
  ].map(
    (fields, index) =>
      declare({ kind: "struct", fields, final: false, supertype: index === 0 ? undefined : 0 }) as StructType,
  );
  const arrays = [variable("i32"), variable("i8"), fixed("i32"), variable(refType(0))].map(
    (element) => declare({ kind: "array", element, final: true, supertype: undefined }) as ArrayType,
  );
  const method = module.functionType({ params: [refType(0), "i32"], results: ["i32", refType(0, false)] });
  const fresh = [{ op: operators["struct.new_default"], imm: { kind: "struct", type: structs[0] } as const }];
  const nothing = [{ op: operators["ref.null"], imm: { kind: "heap", heap: "none" } as const }];
  const small = [
    { op: operators["i32.const"], imm: { kind: "i32", value: 5 } as const },
    { op: operators["ref.i31"], imm: noImmediate },
  ];
  module.addGlobal({ name: "small", type: refType("i31", false), init: small });
  return {
    structs,
    arrays,
    method,
    root: module.addGlobal({ name: "root", type: refType(0, false), mutable: true, init: fresh }),
    data: module.addData({ mode: "passive", bytes: Uint8Array.from({ length: 24 }, (_, at) => 37 * at + 120) }),
    elements: module.addElements({ type: refType(0), mode: "passive", items: [fresh, fresh, nothing, fresh, fresh] }),
  };
}
