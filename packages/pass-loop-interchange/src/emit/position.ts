// Where new code is being written: which indices exist there, and how a polynomial or an address becomes code.
import { type Atom, Polynomial } from "@reknit/analysis";
import type { Builder, MemoryAccess, OperatorName, Value, Variable } from "@reknit/ir-core";
import { Expander } from "@reknit/transform";
import type { Level, Predicate, Reference } from "../describe/nest.js";

/** A loop's counter, and how many iterations ahead of it this copy of the body is. */
export interface Index {
  readonly counter: Value;
  readonly ahead: number;
}

/** A pointer that moves with the inner loop, and serves the addresses that are a constant away. */
export interface Pointer {
  readonly value: Value;
  readonly constant: bigint;
  /** Whether it is in bounds itself, so that an access may add an `offset`, which does not wrap. */
  readonly isInBounds: boolean;
}

export interface Position {
  readonly indices: ReadonlyMap<Level, Index>;
  /** The predicates that are known to hold. */
  readonly passed: ReadonlySet<Predicate>;
  /** By `pointerKey`. */
  readonly pointers: ReadonlyMap<string, Pointer>;
  /** The accesses that go to a local. */
  readonly promoted: ReadonlyMap<Reference, Variable>;
  /** How many copies the strip around it has. */
  readonly width: number;
}

export const outside: Position = {
  indices: new Map(),
  passed: new Set(),
  pointers: new Map(),
  promoted: new Map(),
  width: 1,
};

const MAX_OFFSET = 2n ** 30n;

export function withIndex(at: Position, level: Level, counter: Value, ahead = 0): Position {
  return { ...at, indices: new Map(at.indices).set(level, { counter, ahead }) };
}

/** In terms of the loops' counters. */
export function shifted(polynomial: Polynomial, indices: Iterable<readonly [Level, Pick<Index, "ahead">]>): Polynomial {
  let result = polynomial;
  for (const [{ loop }, { ahead }] of indices) {
    if (ahead !== 0) result = result.atIteration(loop, Polynomial.iteration(loop).plus(ahead));
  }
  return result;
}

export function pointerKey({ imm }: Reference, address: Polynomial): string {
  return `${imm.memory.index} ${address.minus(address.constantTerm).key}`;
}

export class Writer {
  /** `before` expands in front of the nest, where it counts the iterations of the loops around. */
  constructor(
    readonly builder: Builder,
    private readonly before: Expander,
  ) {}

  expand(polynomial: Polynomial, type: "i32" | "i64", at: Position): Value {
    return this.expandCounters(shifted(polynomial, at.indices), type, at);
  }

  /** For a polynomial that is in terms of the counters already. */
  expandCounters(polynomial: Polynomial, type: "i32" | "i64", { indices }: Position): Value {
    const valueFor = (atom: Atom): Value | undefined => {
      if (atom.kind !== "iteration") return undefined;
      const index = [...indices].find(([{ loop }]) => loop.header === atom.loop.header);
      return index?.[1].counter ?? this.before.expand(Polynomial.iteration(atom.loop), "i64");
    };
    return new Expander(this.builder, { valueFor }).expand(polynomial, type);
  }

  binary(name: string, a: Value, b: Value | number | bigint): Value {
    const type = a.type as "i32" | "i64";
    return this.builder.op(`${type}.${name}` as OperatorName, [a, typeof b === "object" ? b : this.builder[type](b)]);
  }

  /** Makes an access whose address is known exactly. `operands` are those after the address. */
  access(reference: Reference, operands: readonly Value[], at: Position): Value | undefined {
    const { builder } = this;
    const local = at.promoted.get(reference);
    if (local !== undefined && !reference.isStore) return builder.get(local);
    if (local !== undefined) return void builder.set(local, operands[0]);
    const { base, offset } = this.#locate(reference, at);
    const imm: MemoryAccess = { ...reference.imm, offset };
    builder.offset = reference.instruction?.offset ?? builder.offset;
    return builder.emit(reference.op, [base, ...operands], imm).results[0];
  }

  #locate(reference: Reference, at: Position): { base: Value; offset: bigint } {
    const address = shifted(reference.access?.address as Polynomial, at.indices);
    const pointer = at.pointers.get(pointerKey(reference, address));
    if (pointer === undefined)
      return { base: this.expandCounters(address, reference.imm.memory.addressType, at), offset: 0n };
    const offset = address.constantTerm - pointer.constant;
    if (offset === 0n || (pointer.isInBounds && offset > 0n && offset < MAX_OFFSET))
      return { base: pointer.value, offset };
    return { base: this.binary("add", pointer.value, offset), offset: 0n };
  }

  /** Writes code that runs only if `test` is nonzero, or with `holds` false only if it is zero. */
  when(test: Value, holds: boolean, write: () => void): void {
    const { builder } = this;
    const [body, rest] = [builder.addBlock(), builder.addBlock()];
    builder.brIf(test, holds ? body : rest, holds ? rest : body);
    builder.switchTo(body);
    write();
    builder.br(rest);
    builder.switchTo(rest);
  }
}
