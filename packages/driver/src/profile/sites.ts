import type { Func, Instruction } from "@reknit/ir-core";
import type { SiteKind } from "./format.js";

const kinds: Readonly<Record<string, SiteKind | undefined>> = {
  br_if: "branches",
  br_table: "tables",
  select: "selects",
  select_typed: "selects",
};

/** An instruction that makes a choice. */
export interface Choice {
  readonly kind: SiteKind;
  readonly instruction: Instruction;
  /** From the start of the body. */
  readonly offset: number;
  readonly ways: number;
}

/** The choices in freshly lifted code, whose body starts at `start` in the input. */
export function choicesIn(fn: Func, start: number): Choice[] {
  const choices: Choice[] = [];
  for (const block of fn.blocks()) {
    for (let instruction = block.first; instruction !== undefined; instruction = instruction.next) {
      const kind = kinds[instruction.op.name];
      if (kind === undefined || instruction.offset === undefined) continue;
      const ways = kind === "selects" ? 2 : instruction.edges.length;
      choices.push({ kind, instruction, offset: instruction.offset - start, ways });
    }
  }
  return choices.sort((a, b) => a.offset - b.offset);
}

/** The indirect calls in freshly lifted code, by their offsets from the start of the body. */
export function indirectCallsIn(fn: Func, start: number): Map<number, Instruction> {
  const calls = new Map<number, Instruction>();
  for (const block of fn.blocks()) {
    for (let at = block.first; at !== undefined; at = at.next) {
      if (at.imm.kind === "indirect" && at.offset !== undefined) calls.set(at.offset - start, at);
    }
  }
  return calls;
}
