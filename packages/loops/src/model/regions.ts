// Makes closed regions, and copies them into other code.
import {
  type Block,
  Builder,
  type Func,
  type Instruction,
  reversePostorder,
  type Value,
  type ValueType,
} from "@reknit/ir-core";
import { removeRedundantParams, simplifyControlFlow } from "@reknit/transform";
import { scratchFunction } from "../version/extract.js";
import type { ClosedRegion, Input, Reference } from "./nest.js";

/** Somewhere that a region's code can go. */
export interface Site {
  readonly builder: Builder;
  input(input: Exclude<Input, { kind: "address" }>, type: ValueType): Value;
  /** `operands` are all of the access's, but without the address if that is known exactly. */
  access(reference: Reference, operands: readonly Value[]): Instruction;
}

/** Gives the region's results. */
export function copyRegion({ body, inputs, references }: ClosedRegion, site: Site): Value[] {
  const { builder } = site;
  const values = new Map<Value, Value>();
  const valueFor = (value: Value): Value => values.get(value) as Value;
  for (const param of body.entry.params) {
    const input = inputs[param.index];
    if (input.kind !== "address") values.set(param, site.input(input, param.type));
  }
  const blocks = body.get(reversePostorder);
  const twins = new Map(blocks.slice(1).map((block) => [block, builder.addBlock()]));
  for (const [block, twin] of twins)
    for (const param of block.params) values.set(param, builder.fn.addParam(twin, param.type));
  for (const block of blocks) {
    builder.switchTo(twins.get(block) ?? builder.block);
    for (const instruction of block.instructions()) {
      const { op, args, results } = instruction;
      if (op.name === "return") return args.map(valueFor);
      const reference = references.get(instruction);
      const made =
        reference === undefined
          ? builder.copy(instruction, valueFor, (target) => twins.get(target) as Block)
          : site.access(reference, args.slice(reference.access === undefined ? 0 : 1).map(valueFor));
      for (const result of results) values.set(result, made.results[result.index]);
    }
  }
  return [];
}

/** A site that is a new region. */
export class RegionBuilder implements Site {
  readonly builder: Builder;
  readonly #inputs: Input[] = [];
  readonly #params = new Map<unknown, Value>();
  readonly #references = new Map<Instruction, Reference>();

  constructor(like: Func) {
    this.builder = new Builder(scratchFunction(like));
  }

  input(input: Input, type: ValueType): Value {
    const { fn } = this.builder;
    const key =
      input.kind === "index"
        ? `${type} ${input.polynomial.key}`
        : input.kind === "scalar"
          ? input.scalar
          : input.kind === "parameter"
            ? input.value
            : input;
    const known = this.#params.get(key);
    if (known !== undefined) return known;
    this.#inputs.push(input);
    this.#params.set(key, fn.addParam(fn.entry, type));
    return this.input(input, type);
  }

  access(reference: Reference, operands: readonly Value[]): Instruction {
    const { op, imm, access, pattern } = reference;
    const { builder } = this;
    builder.offset = pattern.instruction.offset;
    const instruction =
      access === undefined
        ? builder.emit(op, operands, imm)
        : builder.emit(op, [this.input({ kind: "address", reference }, imm.memory.addressType), ...operands], {
            ...imm,
            offset: 0n,
          });
    this.#references.set(instruction, reference);
    return instruction;
  }

  finish(results: readonly Value[]): ClosedRegion {
    const { builder } = this;
    const { fn } = builder;
    builder.return(results);
    builder.finish();
    removeRedundantParams(fn);
    simplifyControlFlow(fn);
    const inputs = this.#inputs.filter((_, index) => fn.entry.params[index].useCount > 0);
    fn.removeParams(fn.entry, ({ useCount }) => useCount === 0);
    return { body: fn, inputs, references: new Map([...this.#references].filter(([{ isRemoved }]) => !isRemoved)) };
  }
}
