import type { Entity, ExternalHandle, Module } from "@reknit/ir-core";

/** Each kind's code in the import and export sections is its position here. */
export const externalKinds: readonly ExternalHandle["kind"][] = ["function", "table", "memory", "global", "tag"];

/** The indices that entities have in the output, where imports come before definitions. */
export class IndexSpace {
  readonly importCount: number;
  /** Only for the kinds where some index differs from the handle's own. */
  readonly #moved: Partial<Record<Entity["kind"], Uint32Array>> = {};

  constructor(module: Module) {
    this.importCount = module.imports.length;
    for (const kind of externalKinds) {
      const entities = module.entitiesOf(kind);
      const order = [
        ...module.imports.filter((entity) => entity.kind === kind),
        ...entities.filter((entity) => entity.import === undefined),
      ];
      if (order.every((entity, index) => entity.index === index)) continue;
      const indices = new Uint32Array(entities.length);
      for (const [index, entity] of order.entries()) indices[entity.index] = index;
      this.#moved[kind] = indices;
    }
  }

  /** Whether any entity's index differs from its handle's. */
  get isRenumbered(): boolean {
    return Object.keys(this.#moved).length > 0;
  }

  of(entity: Entity): number {
    return this.at(entity.kind, entity.index);
  }

  /** The final index of the handle with this kind and index. One that names no handle, or a later one, stays as it is. */
  at(kind: Entity["kind"], index: number): number {
    return this.#moved[kind]?.[index] ?? index;
  }
}

const known = new WeakMap<Module, IndexSpace>();

export function indexSpaceOf(module: Module): IndexSpace {
  // Entities are only ever added, and a new definition comes last, so only a new import moves anything.
  const cached = known.get(module);
  if (cached?.importCount === module.imports.length) return cached;
  const indices = new IndexSpace(module);
  known.set(module, indices);
  return indices;
}
