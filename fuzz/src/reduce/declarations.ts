// Entities cannot be taken out of a module, so they are taken out of its text.
import type { Entity, Module } from "@reknit/ir-core";

/** Gives each entity a plain name of its own, so that no reference to it depends on its index. */
export function nameEntities(module: Module): void {
  const taken = new Set<string>();
  const { functions, tables, memories, globals, tags, elements, data } = module;
  for (const entity of [functions, tables, memories, globals, tags, elements, data].flat() as Entity[]) {
    let name = /^[a-z_][\w.]{0,40}$/i.test(entity.name ?? "")
      ? (entity.name as string)
      : `${entity.kind}${entity.index}`;
    while (taken.has(name)) name += `_${entity.index}`;
    taken.add(name);
    entity.name = name;
  }
}

/** Printed IR in pieces: a line each, but a function with its body. */
export function splitDeclarations(rir: string): string[] {
  return rir.match(/^func [^\n]*\{\n[\s\S]*?^\}\n+|^[^\n]+\n*/gm) ?? [];
}

/** The positions of the pieces that nothing else names. */
export function removableDeclarations(pieces: readonly string[]): number[] {
  const mentions = new Map<string, number>();
  for (const piece of pieces) {
    for (const name of new Set(piece.match(/\$[\w.]+/g))) mentions.set(name, (mentions.get(name) ?? 0) + 1);
  }
  return [...pieces.keys()].filter((position) => {
    const [, name] = /^(?:func|table|memory|global|tag|elements|data) (\$[\w.]+)/.exec(pieces[position]) ?? [];
    return name === undefined ? !pieces[position].startsWith("rir ") : mentions.get(name) === 1;
  });
}
