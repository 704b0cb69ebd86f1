import type { ExternType, Limits, Signature } from "../api.js";
import type { ValueType } from "../values.js";
import { externKinds, op, valueTypeCodes } from "./codes.js";
import { emptyModule, encodeName, extendModule, leb, sized } from "./extend-module.js";

export interface Definition {
  /** Every definition is exported, under this name. */
  readonly name: string;
  readonly type: ExternType;
  /** A function's instructions, without the last `end`. */
  readonly code?: readonly number[];
  readonly locals?: readonly ValueType[];
}

/** An instruction that gives the zero or null of a type. */
export function zeroOf(type: ValueType): number[] {
  const zeros = (count: number): number[] => new Array(count).fill(0);
  if (type === "i32" || type === "i64") return [type === "i32" ? 0x41 : 0x42, 0];
  if (type === "f32") return [0x43, ...zeros(4)];
  if (type === "f64") return [0x44, ...zeros(8)];
  return type === "v128" ? [0xfd, 0x0c, ...zeros(16)] : [0xd0, valueTypeCodes[type]];
}

/** Writes a small helper module. Its imports come from the module "" and are named by their position. */
export function writeModule(
  imports: readonly ExternType[],
  definitions: readonly Definition[],
): Uint8Array<ArrayBuffer> {
  const signatures: Signature[] = [];
  const typeOf = (type: ExternType): number[] => externType(type, (signature) => signatures.push(signature) - 1);
  const counts = externKinds.map((kind) => imports.filter((type) => type.kind === kind).length);
  const imported = imports.map((type, at) => [
    0,
    ...encodeName(`${at}`),
    externKinds.indexOf(type.kind),
    ...typeOf(type),
  ]);
  const [functions, tables, memories, globals, tags] = externKinds.map((kind) =>
    definitions
      .filter(({ type }) => type.kind === kind)
      .map(({ type }) => (type.kind === "global" ? [...typeOf(type), ...zeroOf(type.type), op.end] : typeOf(type))),
  );
  const exported = definitions.map((definition) => {
    const kind = externKinds.indexOf(definition.type.kind);
    return [...encodeName(definition.name), kind, ...leb(counts[kind]++)];
  });
  const bodies = definitions.flatMap(({ code, locals = [] }) =>
    code ? [sized([...vector(locals.map((type) => [1, valueTypeCodes[type]])), ...code, op.end])] : [],
  );
  return extendModule(emptyModule, {
    type: signatures.map(encodeSignature),
    import: imported,
    function: functions,
    table: tables,
    memory: memories,
    tag: tags,
    global: globals,
    export: exported,
    code: bodies,
  });
}

export function encodeSignature({ params, results }: Signature): number[] {
  return [0x60, ...valueTypes(params), ...valueTypes(results)];
}

function externType(type: ExternType, typeIndex: (signature: Signature) => number): number[] {
  switch (type.kind) {
    case "function":
      return leb(typeIndex(type.signature));
    case "table":
      return [valueTypeCodes[type.element], ...limits(type.limits)];
    case "memory":
      return limits(type.limits);
    case "global":
      return [valueTypeCodes[type.type], Number(type.mutable)];
    case "tag":
      return [0, ...leb(typeIndex(type.signature))];
  }
}

function limits({ min, max, shared, is64, hasBytePages }: Limits): number[] {
  const flags = (shared ? 2 : 0) | (is64 ? 4 : 0) | (hasBytePages ? 8 : 0);
  const sizes = max === undefined ? [flags, ...leb(min)] : [flags | 1, ...leb(min), ...leb(max)];
  return hasBytePages ? [...sizes, 0] : sizes;
}

function valueTypes(types: readonly ValueType[]): number[] {
  return sized(types.map((type) => valueTypeCodes[type]));
}

function vector(items: readonly number[][]): number[] {
  return [...leb(items.length), ...items.flat()];
}
