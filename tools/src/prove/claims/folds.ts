// The rewrites that are code and not rules. Each is run on a kernel that has its pattern.
import { type Func, printFunction } from "@reknit/ir-core";
import { foldConstants } from "@reknit/transform";
import { restoreIdioms } from "../../../../packages/loops/dist/canonicalize/idioms.js";
import type { Speculation } from "../../../../packages/loops/dist/version/speculation.js";
import type { Claim, Theorem } from "../claim.js";
import { Inexpressible } from "../meaning/operators.js";
import { Kernel } from "./kernel.js";

function editClaim(editor: string, edit: (fn: Func) => unknown, text: string): Claim {
  const state = (): Theorem => {
    const kernel = new Kernel(text);
    const fn = kernel.unrolled();
    const before = printFunction(fn);
    edit(fn);
    if (printFunction(fn) === before) throw new Inexpressible("nothing was rewritten");
    return kernel.equivalence(fn, "exactly");
  };
  return { name: `${editor} on ${text}`, state };
}

const selects = [
  "(select x y 0)",
  "(select x y 2)",
  "(select x x c)",
  "(select x y (i32.eqz c))",
  "(select x y (i32.ne c 0))",
];

const spellings = [
  "(f32.add x (f32.mul y -3))",
  "(f64.add (f64.mul y -2) x)",
  "(i32.sub (i32.xor x (i32.shr_s x 31)) (i32.shr_s x 31))",
  "(i32.gt_u (i32.sub x y) x)",
  "(i64.lt_u x (i64.sub x y))",
];

/** It reads no more of a loop than its blocks. */
const restore = (fn: Func): void => restoreIdioms({ fn, root: { blocks: () => fn.blocks() } } as Speculation);

export const foldClaims = (): Claim[] => [
  ...selects.map((text) => editClaim("foldConstants", foldConstants, text)),
  ...spellings.map((text) => editClaim("restoreIdioms", restore, text)),
];
