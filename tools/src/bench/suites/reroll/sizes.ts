import { readModule } from "@reknit/source-wasm";

/** The bodies of the functions that a module exports, by name. */
export function exportedBodies(wasm: Uint8Array): Map<string, Uint8Array> {
  const bodies = new Map<string, Uint8Array>();
  for (const { name, entity } of readModule(wasm).exports) {
    if (entity.kind === "function" && entity.body?.kind === "encoded") bodies.set(name, entity.body.bytes);
  }
  return bodies;
}
