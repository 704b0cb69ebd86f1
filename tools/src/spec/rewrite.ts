import { type CopiedFunction, optimize } from "@reknit/driver";
import { operators } from "@reknit/ir-core";

export interface Rewritten {
  readonly bytes: Uint8Array;
  readonly rewritten: number;
  /** Why each copied function was copied. */
  readonly copied: readonly string[];
}

export type Rewrite = (bytes: Uint8Array, exceptions?: "exnref") => Rewritten;

/** Lifts and lowers every function, and throws if one was copied that has no operator from outside the IR's table. */
export function rewrite(original: Uint8Array, exceptions?: "exnref"): Rewritten {
  const { bytes, rewritten, copied, functionCount } = optimize(original, { passes: [], rewriteAll: true, exceptions });
  if (rewritten.length + copied.length !== functionCount)
    throw new Error("a function was neither rewritten nor reported");
  return { bytes, rewritten: rewritten.length, copied: copied.map(reasonToCopy) };
}

function reasonToCopy({ code, message }: CopiedFunction): string {
  const operator = /uses ([\w.]+)( null)?, which cannot be lifted$/.exec(message)?.[1];
  if (code === "unsupported-operator" && operator && !Object.hasOwn(operators, operator)) return `for ${operator}`;
  throw new Error(`a function was copied that should have been rewritten: ${message}`);
}
