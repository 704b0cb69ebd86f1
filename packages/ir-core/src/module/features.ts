// Which of WebAssembly's features a module needs from an engine.
import type { Func } from "../graph/function.js";
import type { Feature } from "../operators/rows.js";
import type { Module } from "./module.js";
import { type FieldType, isRefType } from "./types.js";

/** The feature that a value of this type needs. */
export function featureOfType(type: FieldType["type"]): Feature {
  return type === "v128" ? "simd128" : isRefType(type) ? "reference-types" : "mvp";
}

/** The features that everything but the functions' code needs. */
export function declaredFeatures(module: Module): Set<Feature> {
  const features = new Set<Feature>(["mvp"]);
  const addIf = (isUsed: boolean, feature: Feature): unknown => isUsed && features.add(feature);
  for (const type of module.types) {
    const fields = type.kind === "struct" ? type.fields : type.kind === "array" ? [type.element] : [];
    const types = type.kind === "func" ? [...type.params, ...type.results] : fields.map((field) => field.type);
    for (const each of types) features.add(featureOfType(each));
    addIf(type.kind === "func" && type.results.length > 1, "multivalue");
  }
  for (const { type } of module.globals) features.add(featureOfType(type));
  for (const { shared, addressType } of module.memories) {
    addIf(shared, "atomics");
    addIf(addressType === "i64", "memory64");
  }
  for (const { mode } of [...module.data, ...module.elements]) addIf(mode === "passive", "bulk-memory");
  addIf(module.memories.length > 1, "multimemory");
  addIf(module.tables.length > 1 || module.tables.some(({ type }) => type.heap !== "func"), "reference-types");
  addIf(module.tags.length > 0, "exception-handling");
  return features;
}

/** The features that the module needs as it stands, with all that its binary's code did. */
export function usedFeatures(module: Module): Set<Feature> {
  const features = new Set([...declaredFeatures(module), ...module.encodedFeatures]);
  for (const { body } of module.functions) if (body?.kind === "ir") addFeaturesOf(body, features);
  if (features.has("relaxed-simd")) features.add("simd128");
  return features;
}

function addFeaturesOf(fn: Func, features: Set<Feature>): void {
  for (const block of fn.blocks()) {
    for (let instruction = block.first; instruction !== undefined; instruction = instruction.next) {
      features.add(instruction.op.feature);
      if (instruction.edges.some(({ isHandler }) => isHandler)) features.add("exception-handling");
    }
  }
}
