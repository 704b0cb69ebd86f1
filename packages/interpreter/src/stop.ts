import type { TrapKind } from "@reknit/ir-core";

/** An end of execution that no handler can catch. */
export type Halt = { readonly kind: "trapped"; readonly trap: TrapKind } | { readonly kind: "out-of-fuel" };

/** Carries a halt out to the call that started the run. It is no `Error`, since a stack trace would only cost time. */
export class Stop {
  constructor(readonly halt: Halt) {}
}

export function trap(kind: TrapKind): never {
  throw new Stop({ kind: "trapped", trap: kind });
}

export function runOutOfFuel(): never {
  throw new Stop({ kind: "out-of-fuel" });
}
