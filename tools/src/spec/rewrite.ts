import { optimize } from "@reknit/driver";

export interface Rewritten {
  readonly bytes: Uint8Array;
  readonly rewritten: number;
  /** Why each copied function was copied. */
  readonly copied: readonly string[];
}

export type Rewrite = (bytes: Uint8Array, exceptions?: "exnref") => Rewritten;

/** Lifts and lowers every function. */
export function rewrite(original: Uint8Array, exceptions?: "exnref"): Rewritten {
  const { bytes, rewritten, copied, functionCount } = optimize(original, { passes: [], rewriteAll: true, exceptions });
  if (rewritten.length + copied.length !== functionCount)
    throw new Error("a function was neither rewritten nor reported");
  return { bytes, rewritten: rewritten.length, copied: copied.map(({ message }) => message) };
}
