import type { Block, Value } from "../graph/nodes.js";
import type { Entity } from "../module/entities.js";
import type { Module } from "../module/module.js";
import { isLabel } from "./parse-instruction.js";
import { quote } from "./strings.js";

export const isAutomaticValueName = (name: string): boolean => /^\d+$/.test(name);
export const isAutomaticLabel = (name: string): boolean => /^b\d+$/.test(name);

/** Spells entities by their names where those are unique, and otherwise by index. */
export class EntityNames {
  readonly #counts = new Map<Entity["kind"], Map<string | undefined, number>>();

  constructor(readonly module: Module) {}

  reference(entity: Entity): string {
    if (!this.#hasUniqueName(entity)) return `$${entity.index}`;
    const name = entity.name as string;
    return /^[\w.]+$/.test(name) && !/^\d/.test(name) ? `$${name}` : `$${quote(name)}`;
  }

  declaration(entity: Entity): string {
    const needsName = entity.name !== undefined && !this.#hasUniqueName(entity);
    return this.reference(entity) + (needsName ? ` name=${quote(entity.name as string)}` : "");
  }

  #hasUniqueName({ kind, name }: Entity): boolean {
    let counts = this.#counts.get(kind);
    if (counts === undefined) {
      counts = new Map();
      for (const entity of this.module.entitiesOf(kind)) counts.set(entity.name, (counts.get(entity.name) ?? 0) + 1);
      this.#counts.set(kind, counts);
    }
    return name !== undefined && counts.get(name) === 1;
  }
}

/** Gives each value or block of one function a distinct name: its hint if that can be parsed back, else a number. */
export class LocalNames<Node extends Value | Block> {
  readonly #names = new Map<Node, string>();
  /** For each name in use, the next suffix to try. */
  readonly #suffixes = new Map<string, number>();
  #unnamed = 0;

  constructor(
    private readonly kind: "value" | "block",
    private readonly useIds: boolean,
  ) {}

  of(node: Node): string {
    let name = this.#names.get(node);
    if (name === undefined) {
      name = this.isUsable(node.name) ? this.#distinct(node.name) : this.#automatic(node);
      this.#names.set(node, name);
    }
    return name;
  }

  isUsable(hint: string | undefined): hint is string {
    if (hint === undefined) return false;
    if (this.kind === "block") return isLabel(hint) && !isAutomaticLabel(hint);
    return /^[\w.]+$/.test(hint) && !isAutomaticValueName(hint);
  }

  #automatic(node: Node): string {
    return `${this.kind === "block" ? "b" : ""}${this.useIds ? node.id : this.#unnamed++}`;
  }

  #distinct(hint: string): string {
    let name = hint;
    let suffix = this.#suffixes.get(hint) ?? 1;
    while (this.#suffixes.has(name)) name = `${hint}.${suffix++}`;
    this.#suffixes.set(name, 1).set(hint, suffix);
    return name;
  }
}
