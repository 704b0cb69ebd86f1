// Addresses in an innermost loop. Engines do not turn multiplications into additions themselves, so each stream of
// accesses gets a pointer that moves with the loop, and serves the addresses that are a constant away.
import type { Polynomial } from "@reknit/analysis";
import type { Builder, Cursor, Value } from "@reknit/ir-core";
import { type Dimension, names, type Reference } from "../model/nest.js";
import type { Lowered } from "../schedule/lower.js";
import type { Plan } from "../schedule/plan.js";
import { binary } from "../structured.js";
import { type Address, addressOf, ahead, expand, type Instance, type Position, type Window } from "./position.js";

const MAX_OFFSET = 2n ** 30n;

export interface AddressingMode {
  readonly base: Value;
  readonly offset: bigint;
}

interface Stream extends Address {
  readonly type: "i32" | "i64";
  /** Whether it is in bounds itself, so that an access may add an `offset`, which does not wrap. */
  readonly isInBounds: boolean;
}

export function keyOf({ imm }: Reference, { polynomial, rowIndex }: Address): string {
  return `${imm.memory.index} ${polynomial.minus(polynomial.constantTerm).key} ${rowIndex?.key}`;
}

export class Pointers {
  readonly #streams = new Map<string, Stream>();
  #values = new Map<string, Value>();

  /** Each stream is at the lowest of its addresses that is surely in bounds. */
  constructor(
    private readonly plan: Plan,
    private readonly dimension: Dimension,
    instances: readonly Instance[],
  ) {
    for (const { statement, at, lanes } of instances) {
      const { region, isConditional } = plan.lowering.statements.get(statement) as Lowered;
      const ends = lanes === undefined ? [at] : [at, ahead(at, lanes, (at.windows.get(lanes) as Window).width - 1)];
      for (const reference of region.references.values()) {
        const { access, row, imm } = reference;
        const isInBounds = reference.isAlwaysInBounds && !isConditional;
        // A row's pointer is loaded ahead of the loop only where the guard has looked at that row.
        if (access === undefined || (row !== undefined && (!isInBounds || names(row.index, dimension)))) continue;
        const addresses = ends.map((end) => addressOf(reference, end));
        for (const address of addresses.filter((each) => keyOf(reference, each) === keyOf(reference, addresses[0]))) {
          const other = this.#streams.get(keyOf(reference, address));
          const isLower = other !== undefined && address.polynomial.constantTerm < other.polynomial.constantTerm;
          if (other === undefined || (isInBounds === other.isInBounds ? isLower : isInBounds))
            this.#streams.set(keyOf(reference, address), { ...address, type: imm.memory.addressType, isInBounds });
        }
      }
    }
  }

  /** Where they start, when the loop's counter is the one in `at`. */
  starts(cursor: Cursor, at: Position): Value[] {
    return [...this.#streams.values()].map(({ polynomial, type, rowIndex }) =>
      expand(this.plan.model, cursor, polynomial, type, at, rowIndex),
    );
  }

  /** How far each moves in so many steps. */
  strides(cursor: Cursor, steps: number, at: Position): Value[] {
    const strideOf = (address: Polynomial): Polynomial =>
      address.atIteration(this.dimension.loop, steps).minus(address.atIteration(this.dimension.loop, 0));
    return [...this.#streams.values()].map(({ polynomial, type }) =>
      expand(this.plan.model, cursor, strideOf(polynomial), type, at),
    );
  }

  /** Says what they are in the loop's body. */
  bind(values: readonly Value[]): void {
    this.#values = new Map([...this.#streams.keys()].map((key, index) => [key, values[index]]));
  }

  locate(builder: Builder, reference: Reference, address: Address): AddressingMode | undefined {
    const key = keyOf(reference, address);
    const [stream, base] = [this.#streams.get(key), this.#values.get(key)];
    if (stream === undefined || base === undefined) return undefined;
    const offset = address.polynomial.constantTerm - stream.polynomial.constantTerm;
    if (offset === 0n || (stream.isInBounds && offset > 0n && offset < MAX_OFFSET)) return { base, offset };
    return { base: binary(builder, "add", base, offset), offset: 0n };
  }
}
