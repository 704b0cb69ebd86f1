// Real code names its static data by address, so an excerpt needs a memory that reaches that far, and those bytes.
import type { Func, Immediate, Module } from "@reknit/ir-core";
import { PAGE } from "../case/memory.js";
import { instructionsOf } from "../walk.js";

/** Memory is filled and compared for each call, so data past this is left out of bounds. */
const MAX_PAGES = 40;

function numberIn(imm: Immediate | undefined): number | undefined {
  if (imm?.kind === "access") return Number(imm.offset);
  return imm?.kind === "i32" || imm?.kind === "i64" ? Number(imm.value) : undefined;
}

/** The active data segments of a module's first memory. */
export class Statics {
  readonly #segments: readonly { readonly start: number; readonly bytes: Uint8Array }[];
  readonly #start: number;
  readonly #end: number;

  constructor({ data }: Module) {
    // An imported base is 0 in an excerpt.
    this.#segments = data.flatMap(({ mode, bytes }) =>
      mode === "passive" || mode.memory.index > 0 ? [] : [{ start: numberIn(mode.offset[0].imm) ?? 0, bytes }],
    );
    this.#start = this.#segments.reduce((least, { start }) => Math.min(least, start), Infinity);
    this.#end = this.#segments.reduce((most, { start, bytes }) => Math.max(most, start + bytes.length), 0);
  }

  /** The pages that hold every address which these functions access directly, or name within the data. */
  pagesFor(bodies: readonly Func[]): number {
    let pages = 1;
    for (const { imm, args } of bodies.flatMap(instructionsOf)) {
      const [own = -1, base] = [numberIn(imm), imm.kind === "access" ? args[0].instruction : undefined];
      const isAddress = imm.kind === "access" || (own >= this.#start && own < this.#end);
      const constant = base?.op.name === "i32.wrap_i64" ? base.args[0].instruction : base;
      const address = own + ((constant?.isConstant && numberIn(constant.imm)) || 0);
      const needed = Math.ceil((address + 256) / PAGE);
      if (isAddress && needed <= MAX_PAGES) pages = Math.max(pages, needed);
    }
    return pages;
  }

  /** Undefined outside the data. */
  wordAt(address: number): number | undefined {
    if (address < this.#start || address >= this.#end) return undefined;
    const segment = this.#segments.find(({ start, bytes }) => address >= start && address < start + bytes.length);
    const bytes = segment?.bytes.subarray(address - segment.start, address - segment.start + 4);
    return bytes?.reduce((word, byte, position) => word | (byte << (8 * position)), 0);
  }
}
