// Which functions differ between two builds with the same declarations, and who can tell.
import { type Entity, type FunctionHandle, sameBytes } from "@reknit/ir-core";

/** A function as one build had it. */
export interface Version {
  /** Empty for an import. */
  readonly bytes: Uint8Array;
  readonly offset: number;
  /** What else there is to know of it, such as its name and its counts. */
  readonly stamp: string;
  /** The functions that its code leads to. */
  readonly references: readonly number[];
}

export function versionOf(handle: FunctionHandle, stamp: string, before: Version | undefined): Version {
  const { bytes, offset } = handle.body?.kind === "encoded" ? handle.body : { bytes: new Uint8Array(), offset: -1 };
  const isSame = before?.stamp === stamp && sameBytes(before.bytes, bytes);
  return { bytes, offset, stamp, references: isSame ? before.references : referencesOf(handle) };
}

/** For a version that `versionOf` made from `before`. */
export const isChanged = (now: Version, before: Version): boolean => now.references !== before.references;

/** These functions, and those that lead to one of them and are `passable`, as are all on the way. */
export function withCallers(
  now: readonly Version[],
  callees: readonly number[],
  passable: Iterable<number>,
): Set<number> {
  const callers = now.map((): number[] => []);
  for (const caller of passable) for (const callee of now[caller].references) callers[callee].push(caller);
  const affected = new Set(callees);
  for (const index of affected) for (const caller of callers[index]) affected.add(caller);
  return affected;
}

/** Those of `wanted` to which no references lead from `roots`, through the functions that `mayPass` accepts. */
export function findUnreached(
  functions: readonly Version[],
  roots: readonly number[],
  wanted: Iterable<number>,
  mayPass: (index: number) => boolean,
): Set<number> {
  const [reached, missing] = [new Set(roots), new Set(wanted)];
  for (const index of reached) {
    missing.delete(index);
    if (missing.size === 0) break;
    if (roots.includes(index) || mayPass(index)) for (const next of functions[index].references) reached.add(next);
  }
  return missing;
}

function referencesOf({ body }: FunctionHandle): number[] {
  const entities = new Set<Entity>(body?.kind === "encoded" ? body.references().map(({ entity }) => entity) : []);
  for (const entity of entities) {
    for (const { imm } of (entity.kind === "global" && entity.init) || []) {
      if (imm.kind === "function" || imm.kind === "global") entities.add(imm);
    }
  }
  return [...entities].flatMap(({ kind, index }) => (kind === "function" ? index : []));
}
