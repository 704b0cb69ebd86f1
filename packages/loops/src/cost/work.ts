// What one run of a statement does, in the terms that its cost under any schedule depends on.

import { blockFrequency, Polynomial } from "@reknit/analysis";
import { type Instruction, reversePostorder, type Value } from "@reknit/ir-core";
import { cyclesOf, latencyBetween } from "../codegen/lanes/costs.js";
import { reductionIn } from "../dependence/reductions.js";
import {
  type Dimension,
  type Input,
  type Nest,
  names,
  type Reference,
  type Scalar,
  type Statement,
  usesOf,
} from "../model/nest.js";
import { isAccess } from "../operations.js";
import { movesWith } from "../schedule/promotions.js";
import { rowSize, signedStrideOf } from "./strides.js";

/** A set of a statement's dimensions, with a bit for each depth. */
export type Mask = number;

export const bitOf = ({ path }: Dimension): Mask => 1 << (path.length - 1);
const maskOf = (dimensions: readonly Dimension[]): Mask => dimensions.reduce((mask, each) => mask | bitOf(each), 0);

/** A value that the statement makes or is given. */
export interface Item {
  /** The dimensions with which it changes, and those with which its users do. */
  readonly varies: Mask;
  users: Mask;
  /** Zero for an input, and for an access that has a `Place`. */
  readonly cycles: number;
  readonly bytes: number;
  readonly isFloat: boolean;
}

/** An access, at an address that is typical of it. */
export interface Place {
  readonly reference: Reference;
  readonly varies: Mask;
  readonly address: number;
  /** In bytes, by depth. */
  readonly strides: readonly number[];
  /** The dimensions along which only a pointer of its own can follow it. */
  readonly far: Mask;
}

/** A value that each iteration of some dimensions makes from the last one's. */
export interface Chain {
  readonly carriers: Mask;
  readonly latency: number;
  readonly bytes: number;
  readonly isFloat: boolean;
  /** Whether lanes must take their turns on it too, as on a float sum. */
  readonly isSerial: boolean;
  /** Set if it passes through memory. */
  readonly load?: Reference;
}

export interface Work {
  readonly items: readonly Item[];
  readonly places: readonly Place[];
  readonly chains: readonly Chain[];
}

const bytesOf = ({ type }: Value): number => (type === "i64" || type === "f64" ? 8 : type === "v128" ? 16 : 4);
const isFloat = ({ type }: Value): boolean => type === "f32" || type === "f64" || type === "v128";

export function workOf(nest: Nest, statement: Statement, code: Pick<Statement, "region" | "outputs">): Work {
  const { dimensions } = statement;
  const { body, inputs, references } = code.region;
  const all = maskOf(dimensions);
  const scopeOf = (scalar: Scalar): Mask => all & maskOf(usesOf(scalar, nest.statements).scope);
  const places = [...references.values()].map((reference) => placeOf(reference, nest));
  const chains = chainsOf(code, dimensions, scopeOf);
  const variesOf = (input: Input): Mask => {
    if (input.kind === "index") return maskOf(dimensions.filter((each) => names(input.polynomial, each)));
    if (input.kind === "scalar") return code.outputs.includes(input.scalar) ? all : scopeOf(input.scalar);
    return 0;
  };

  const items = new Map<Value | Instruction, Item>();
  const add = (value: Value, varies: Mask, cycles: number): void =>
    void items.set(value, { varies, users: 0, cycles, bytes: bytesOf(value), isFloat: isFloat(value) });
  const frequency = body.get(blockFrequency);
  for (const block of body.get(reversePostorder)) {
    const share = frequency.of(block) / frequency.of(body.entry);
    for (const param of block.params) {
      const input = block === body.entry ? inputs[param.index] : undefined;
      if (input?.kind !== "address")
        add(param, input === undefined ? all : variesOf(input), input?.kind === "index" ? 0.3 : 0);
    }
    for (const instruction of block.instructions()) {
      const { op, args, results } = instruction;
      const place = places.find(({ reference }) => reference === references.get(instruction) && reference.access);
      const isUpdated =
        place !== undefined && places.some((other) => other.reference.isStore && other.address === place.address);
      const operands = args.flatMap((arg) => items.get(arg) ?? []);
      const varies = isUpdated ? all : operands.reduce((mask, each) => mask | each.varies, place?.varies ?? 0);
      for (const operand of operands) operand.users |= varies;
      const cycles = place === undefined ? share * (isAccess(instruction) ? 2 : 1) * cyclesOf(op) : 0;
      // An integer constant is part of its user.
      if (op.category === "constant" && !isFloat(results[0])) continue;
      if (results.length > 0) add(results[0], varies, cycles);
      else if (cycles > 0) items.set(instruction, { varies, users: 0, cycles, bytes: 4, isFloat: false });
    }
  }
  return { items: [...items.values()], places, chains };
}

function placeOf(reference: Reference, { typical }: Nest): Place {
  const { access, place, row, strides, position } = reference;
  const start = place.dimensions.reduce(
    (rest, { loop }) => rest.atIteration(loop, 0),
    access?.address ?? Polynomial.from(position * 2 ** 12),
  );
  const sizes = new Set(strides.flatMap(({ leaves }) => leaves.map(({ key }) => key)));
  const own = Number(
    start.evaluate((leaf) => (sizes.has(leaf.key) ? rowSize(leaf, typical) : BigInt(spreadOf(leaf.key)))),
  );
  const address = own + (row === undefined ? 0 : spreadOf(`${row.base.key} ${row.index.key}`));
  const isFar = (each: Dimension, depth: number): boolean =>
    strides[depth].constant === undefined || (row !== undefined && names(row.index, each));
  return {
    reference,
    address,
    varies: maskOf(place.dimensions.filter((each) => movesWith(reference, each))),
    strides: place.dimensions.map((each) => signedStrideOf(reference, each, typical)),
    far: maskOf(place.dimensions.filter(isFar)),
  };
}

/** Each pointer gets an address range of its own. */
function spreadOf(key: string): number {
  return [...key].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 0x9e3779b1) >>> 8, 1) * 2 ** 12;
}

function chainsOf(
  { region, outputs }: Pick<Statement, "region" | "outputs">,
  dimensions: readonly Dimension[],
  scopeOf: (scalar: Scalar) => Mask,
): Chain[] {
  const { body, inputs, references } = region;
  const blocks = body.get(reversePostorder);
  const results = blocks.find(({ terminator }) => terminator.op.name === "return")?.terminator.args ?? [];
  const chains: Chain[] = [];
  const add = (from: Value, to: Value, carriers: Mask, load?: Reference): void => {
    const latency = carriers === 0 ? undefined : latencyBetween(body, from, to);
    if (latency === undefined) return;
    const isSerial = load === undefined && reductionIn(body, from.index, results.indexOf(to)) === undefined;
    chains.push({ carriers, latency, bytes: bytesOf(to), isFloat: isFloat(to), isSerial, load });
  };
  for (const [index, input] of inputs.entries()) {
    if (input.kind === "scalar" && outputs.includes(input.scalar))
      add(
        body.entry.params[index],
        results[outputs.indexOf(input.scalar)],
        maskOf(dimensions) & ~scopeOf(input.scalar),
      );
  }
  for (const [store, { isStore, access: stored, row }] of references) {
    for (const [load, reference] of isStore && stored ? references : []) {
      const feeds = ({ loop }: Dimension): boolean =>
        reference.row?.index.atIteration(loop, Polynomial.iteration(loop).plus(1)).key === row?.index.key &&
        reference.access?.address.atIteration(loop, Polynomial.iteration(loop).plus(1)).key === stored?.address.key;
      if (!reference.isStore) add(load.results[0], store.args[1], maskOf(dimensions.filter(feeds)), reference);
    }
  }
  return chains;
}
