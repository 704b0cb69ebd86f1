import type { Lowered, OffsetMap, Signature } from "@reknit/ir-core";

/** A function's code, ready for the code section. Positions count from the first byte of `bytes`. */
export interface LoweredBody extends Lowered {
  /** The locals and the code, without the size before them. Entities have their final indices. */
  readonly bytes: Uint8Array;
  /** How many imports the module had. One more would move the indices in `bytes`. */
  readonly importCount: number;
  /**
   * Block types that the module does not declare yet, each one placeholder byte. They get their indices when the
   * module is written, so that lowering changes nothing and its order does not matter.
   */
  readonly newBlockTypes: readonly { readonly position: number; readonly signature: Signature }[];
  /** For `if` and `br_if` operators, in order. */
  readonly hints: readonly { readonly position: number; readonly likely: boolean }[];
  /** Only if the module tracks origins. */
  readonly offsets?: OffsetMap & { readonly kind: "lowered" };
  /** The `index` of each function that a `ref.func` names, which the module must declare. */
  readonly referencedFunctions: readonly number[];
  /** The indices of the module's types that blocks and indirect calls have. */
  readonly namedTypes: readonly number[];
  /** The `target_features` names of what the code uses. */
  readonly features: readonly string[];
}
