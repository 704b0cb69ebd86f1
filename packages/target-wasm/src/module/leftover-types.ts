import { type DefinedType, type FieldType, type FunctionHandle, isRefType, type Module } from "@reknit/ir-core";
import type { LoweredBody } from "../lowered-body.js";

/**
 * The types that mention exnref but that nothing has any longer, as the blocks of a converted `try_table` leave them.
 * An engine that knows only legacy exceptions refuses a module for declaring one.
 */
export function leftoverExnrefTypes(module: Module, lowered: ReadonlyMap<FunctionHandle, LoweredBody>): Set<number> {
  const leftover = new Set(module.types.filter(isPlainWithExnref).map(({ index }) => index));
  for (const { type } of [...module.functions, ...module.tags]) leftover.delete(type.index);
  for (const handle of module.functions) {
    if (handle.import !== undefined) continue;
    const code = lowered.get(handle) ?? (handle.body?.kind === "encoded" ? handle.body.outline : undefined);
    // Bytes that cannot be lifted may name any type.
    if (code === undefined) return new Set();
    for (const index of code.namedTypes) leftover.delete(index);
  }
  const held = [...module.globals, ...module.tables, ...module.elements].map(({ type }) => type);
  for (const type of [...held, ...module.types.flatMap(partsOf)]) {
    if (isRefType(type) && typeof type.heap === "number") leftover.delete(type.heap);
  }
  // Equal types stand for one another, so one that is in use keeps them all.
  const kept = new Set(module.types.filter(({ index }) => !leftover.has(index)).map(({ canonical }) => canonical));
  return new Set([...leftover].filter((index) => !kept.has(module.types[index].canonical)));
}

function isPlainWithExnref(type: DefinedType): boolean {
  const isPlain = type.kind === "func" && type.final && type.supertype === undefined && type.group.size === 1;
  return isPlain && partsOf(type).some((part) => isRefType(part) && (part.heap === "exn" || part.heap === "noexn"));
}

function partsOf(type: DefinedType): FieldType["type"][] {
  if (type.kind === "func") return [...type.params, ...type.results];
  return (type.kind === "struct" ? type.fields : [type.element]).map((field) => field.type);
}
