// Closes a slice: copies its code into a region whose only inputs are indices, parameters, accesses and scalars.
import { Polynomial } from "@reknit/analysis";
import type { Block, Edge, Instruction, Successor, Value } from "@reknit/ir-core";
import { binary } from "../structured.js";
import type { Slice, Source } from "./demand.js";
import type { Draft } from "./draft.js";
import type { ClosedRegion, Reference, Statement } from "./nest.js";
import { RegionBuilder } from "./regions.js";
import { type Forwarding, isReload } from "./reloads.js";

export function close(draft: Draft, slice: Slice): Statement {
  const { fragment, writes, reloads, instructions } = slice;
  const { index, dimensions, predicates } = fragment;
  const tests = slice.tests.map((predicate) => ({
    predicate,
    region: new Closer(draft, slice).test(draft.edgeOf(predicate)),
  }));
  const mayLeave = draft.interrupt?.incoming.some(({ block }) => fragment.blocks.includes(block)) ?? false;
  const own = draft.references.filter(({ pattern }) => instructions.has(pattern.instruction));
  const region = new Closer(draft, slice).body(mayLeave);
  return {
    index,
    dimensions,
    predicates,
    tests,
    region,
    mayLeave,
    outputs: [...writes.keys()],
    reloads,
    references: [...own, ...reloads.map(({ load }) => load)],
  };
}

class Closer {
  readonly #region: RegionBuilder;
  readonly #values = new Map<Value, Value>();

  constructor(
    private readonly draft: Draft,
    private readonly slice: Slice,
  ) {
    this.#region = new RegionBuilder(draft.iterations.speculation.fn);
    this.#region.builder.offset = slice.fragment.blocks[0]?.offset ?? draft.root.offset;
  }

  test({ instruction }: Edge): ClosedRegion {
    return this.#region.finish([this.#value(instruction.args[0])]);
  }

  body(mayLeave: boolean): ClosedRegion {
    const { draft } = this;
    const { fragment, params, writes, sources, instructions } = this.slice;
    const { builder } = this.#region;
    const { fn } = builder;
    for (const value of sources.keys()) this.#value(value);
    const twins = new Map<Block, Block>(fragment.blocks.slice(1).map((block) => [block, builder.addBlock()]));
    for (const param of [...params].sort((a, b) => a.index - b.index))
      this.#values.set(param, fn.addParam(twins.get(param.block) as Block, param.type));
    const end = builder.addBlock();
    const results = [...writes.keys(), ...(mayLeave ? [{ type: "i32" as const }] : [])].map(({ type }) =>
      fn.addParam(end, type),
    );
    const flag = (value: number): Value[] => (mayLeave ? [builder.i32(value)] : []);
    const written = (exit: number): Value[] => [
      ...[...writes.values()].map((values) => this.#value(values[exit] ?? values[0])),
      ...flag(0),
    ];
    const successorFor = (edge: Edge): Successor => {
      if (edge.target === draft.interrupt) {
        const unchanged = [...writes.keys()].map((scalar) =>
          scalar.maker === undefined
            ? this.#region.input({ kind: "scalar", scalar }, scalar.type)
            : builder.zero(scalar.type),
        );
        return { target: end, args: [...unchanged, ...flag(1)] };
      }
      const target = twins.get(edge.target);
      if (target === undefined) return { target: end, args: written(Math.max(0, fragment.exits.indexOf(edge))) };
      return {
        target,
        args: edge.target.params.flatMap((param) => (params.has(param) ? [this.#value(edge.args[param.index])] : [])),
      };
    };
    for (const block of fragment.blocks) {
      builder.switchTo(twins.get(block) ?? builder.block);
      for (const instruction of block.instructions().slice(0, -1))
        if (instructions.has(instruction)) this.#copy(instruction);
      const { terminator } = block;
      builder.offset = terminator.offset;
      if (instructions.has(terminator)) {
        const branch = builder.emit(
          terminator.op,
          [this.#value(terminator.args[0])],
          terminator.imm,
          terminator.edges.map(successorFor),
        );
        fn.setWeights(branch, terminator.weights);
      } else builder.emit("br", [], undefined, [successorFor(draft.flow.onward(block)[0] ?? fragment.exits[0])]);
    }
    if (fragment.blocks.length === 0) builder.br(end, written(0));
    builder.switchTo(end);
    return this.#region.finish(results);
  }

  /** What stands for a value of the loop's copy here. */
  #value(old: Value): Value {
    const known = this.#values.get(old);
    if (known !== undefined) return known;
    const source = this.slice.sources.get(old);
    if (source !== undefined) {
      this.#values.set(old, this.#fetch(old, source));
      return this.#value(old);
    }
    const { instruction } = old;
    if (instruction?.op.category === "constant") return this.#region.builder.op(instruction.op, [], instruction.imm);
    return this.#region.input({ kind: "parameter", value: old }, old.type);
  }

  #load(reference: Reference): Value {
    return this.#region.access(reference, []).results[0];
  }

  #fetch(old: Value, source: Source): Value {
    switch (source.kind) {
      case "polynomial":
        return this.#region.input({ kind: "index", polynomial: source.polynomial }, old.type);
      case "recomputed": {
        const args = new Map(source.instruction.args.map((arg) => [arg, this.#value(arg)]));
        return this.#region.builder.copy(source.instruction, (arg) => args.get(arg) as Value).results[old.index];
      }
      case "reloaded":
        return this.#load(source.reload.load);
      case "forwarded":
        return this.#forward(old, source);
      case "scalar":
        return this.#region.input(source, old.type);
    }
  }

  /** A start that is a reload has the same address as the later iterations, so it needs no test. */
  #forward(old: Value, { dimension, reload, starts }: Forwarding): Value {
    if (starts.every(isReload)) return this.#load(reload.load);
    const { builder } = this.#region;
    const values = starts.map((start) => (isReload(start) ? undefined : this.#value(start)));
    const done = this.#region.input(
      { kind: "index", polynomial: Polynomial.iteration(dimension.loop).minus(dimension.first) },
      "i32",
    );
    const join = builder.addBlock();
    const result = builder.fn.addParam(join, old.type);
    for (const [step, value] of values.entries()) {
      if (value === undefined) continue;
      const next = builder.addBlock();
      builder.brIf(binary(builder, "ne", done, step), next, { target: join, args: [value] });
      builder.switchTo(next);
    }
    builder.br(join, [this.#load(reload.load)]);
    builder.switchTo(join);
    return result;
  }

  #copy(instruction: Instruction): void {
    const reference = this.draft.references.find(({ pattern }) => pattern.instruction === instruction);
    const args = instruction.args.map((arg, index) =>
      index === 0 && reference?.access !== undefined ? arg : this.#value(arg),
    );
    const { results } =
      reference === undefined
        ? this.#region.builder.copy(instruction, (arg) => args[instruction.args.indexOf(arg)])
        : this.#region.access(reference, args.slice(reference.access === undefined ? 0 : 1));
    for (const result of instruction.results) this.#values.set(result, results[result.index]);
  }
}
