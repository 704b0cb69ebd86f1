// The parts of a module as text, which is equal in two builds exactly when the parts are.
import { type Entity, isRefType, type Module } from "@reknit/ir-core";

/** JSON, in which the module's own entities and types stand as references. A copy of one is spelled out. */
export function describe(module: Module, value: unknown): string {
  if (typeof value === "boolean") return `[${value}]`;
  return JSON.stringify([value], (_, part) => {
    if (typeof part === "bigint" || (typeof part === "number" && !Number.isFinite(part))) return `${part}`;
    if (typeof part !== "object" || part === null) return part;
    if (part instanceof Uint8Array) return part.join();
    if (part instanceof Set) return [...part].sort();
    if ("mnemonic" in part) return part.name;
    if (module.types[part.index] === part) return { $: "type", index: part.index };
    return module.entitiesOf(part.kind)?.[part.index] === part ? { $: part.kind, index: part.index } : part;
  });
}

/** The reverse, for values that are made of references, strings and finite numbers. */
export function revive(module: Module, text: string): unknown {
  // A reviver would make the parser several times as slow.
  const resolve = (part: unknown): unknown => {
    if (typeof part !== "object" || part === null) return part;
    if (Array.isArray(part)) return part.map(resolve);
    const { $: kind, index } = part as { $?: Entity["kind"] | "type"; index: number };
    if (kind !== undefined) return (kind === "type" ? module.types : module.entitiesOf(kind))[index];
    return Object.fromEntries(Object.entries(part).map(([key, each]) => [key, resolve(each)]));
  };
  return resolve(JSON.parse(text)[0]);
}

/** A field that ordinary edits change and passes seldom read, so that it counts only once it is read. */
export type VolatileField = readonly [owner: object, key: string];

/** Two builds with the same declarations have the same list. */
export function volatileFields(module: Module): VolatileField[] {
  return [
    [module, "customSections"],
    [module, "inputCode"],
    ...module.globals.flatMap((global): VolatileField[] => (isRefType(global.type) ? [] : [[global, "init"]])),
    ...module.data.flatMap((segment) => ["mode", "bytes"].map((key): VolatileField => [segment, key])),
  ];
}

/** All of a module but its own functions' names and bodies, and its volatile fields. A field that `Module` gains is in it. */
export function describeDeclarations(module: Module): string {
  const { types, functions, tables, memories, globals, tags, elements, data, customSections } = module;
  return describe(module, {
    ...module,
    ...Object.fromEntries(
      Object.entries({ types, tables, memories, tags, elements }).map(([key, list]) => [
        key,
        list.map((each) => ({ ...each })),
      ]),
    ),
    functions: functions.map((handle) => ({ ...handle, name: handle.import && handle.name, body: undefined })),
    globals: globals.map((global) => ({ ...global, init: isRefType(global.type) && global.init })),
    data: data.map(({ name }) => name),
    inputCode: undefined,
    // Lifting takes in branch hints without reading this list.
    customSections: customSections.filter(({ name }) => name.startsWith("metadata.code.")),
  });
}
