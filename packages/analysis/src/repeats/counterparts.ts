// Which instructions of the original code each anchor and load of a template stands for, for debug information.
import type { Instruction } from "@reknit/ir-core";
import type { SymbolicAccess } from "../words/accesses.js";
import type { Anchor, Expression } from "./template.js";

/** A list that the forks of a replay share the start of. */
interface Match {
  readonly part: Anchor | Expression;
  readonly original: Instruction;
  readonly previous: Match | undefined;
}

export class Counterparts {
  constructor(
    private last?: Match,
    readonly originalLoads = new Map<SymbolicAccess | undefined, Instruction | undefined>(),
    readonly templateLoads = new Map<SymbolicAccess, Expression>(),
  ) {}

  /** All that these replays have matched. */
  static collect(all: readonly (Counterparts | undefined)[]): Map<Anchor | Expression, Set<Instruction>> {
    const originals = new Map<Anchor | Expression, Set<Instruction>>();
    for (const each of all) {
      for (let match = each?.last; match !== undefined; match = match.previous) {
        originals.set(match.part, (originals.get(match.part) ?? new Set<Instruction>()).add(match.original));
      }
    }
    return originals;
  }

  fork(): Counterparts {
    return new Counterparts(this.last, this.originalLoads, this.templateLoads);
  }

  match(part: Anchor | Expression | undefined, original: Instruction | undefined): void {
    if (part !== undefined && original !== undefined) this.last = { part, original, previous: this.last };
  }

  /** For the loads between two anchors. Of several from one place, the first is the one that would trap. */
  matchLoads(made: readonly SymbolicAccess[], originals: readonly SymbolicAccess[]): void {
    const keyOf = ({ stem, start }: SymbolicAccess): string => `${stem.id} ${start}`;
    const byPlace = new Map(originals.toReversed().map((access) => [keyOf(access), access]));
    for (const access of made) {
      this.match(this.templateLoads.get(access), this.originalLoads.get(byPlace.get(keyOf(access))));
    }
  }
}
