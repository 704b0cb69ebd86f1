// The ways in which two accesses must not meet, each as a test of direction vectors.
import type { Dependence, Direction } from "@reknit/analysis";
import { commonLength, type Reference, type Reload } from "../model/nest.js";

/** What else is known of how two accesses meet, where their addresses could be compared. */
export type Meeting = Pick<Dependence & { kind: "known" }, "distance" | "system">;

export type Harm = (vector: readonly Direction[], meeting?: Meeting) => boolean;

export function allows(direction: Direction, wanted: Direction): boolean {
  return direction === "*" || direction === wanted;
}

export function mayBeEqual(vector: readonly Direction[], depths: number): boolean {
  return vector.slice(0, depths).every((direction) => allows(direction, "="));
}

/** Whether a store may come between the origin of a reload and the reload, in the original order. */
export function overwrites(store: Reference, { load, origin, lag }: Reload): Harm {
  const comesFirst = (vector: readonly Direction[], from: number): boolean => {
    for (const direction of vector.slice(from)) {
      if (allows(direction, "<")) return true;
      if (!allows(direction, "=")) return false;
    }
    return store.position < load.position;
  };
  const shared = commonLength(origin.place.dimensions, load.place.dimensions);
  if (lag === undefined)
    return (vector) => store.position > origin.position && mayBeEqual(vector, shared) && comesFirst(vector, shared);
  const depth = shared - 1;
  return (vector, meeting) => {
    if (vector.length < shared || !mayBeEqual(vector, depth)) return false;
    if (allows(vector[depth], "=") && comesFirst(vector, shared)) return true;
    const isNoLaterThanOrigin =
      store.position <= origin.position && (lag === 1 || meeting?.distance(depth) === BigInt(lag));
    return allows(vector[depth], "<") && !isNoLaterThanOrigin;
  };
}
