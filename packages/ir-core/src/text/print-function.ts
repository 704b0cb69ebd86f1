import type { Func } from "../graph/function.js";
import type { Block, Edge, Instruction, Value } from "../graph/nodes.js";
import type { Origins } from "../module/origins.js";
import { typeName } from "../module/types.js";
import type { Constant } from "../operators/immediates.js";
import { formatConstant } from "./constants.js";
import { EntityNames, LocalNames } from "./print-names.js";
import { printFunctionType, printOperator } from "./print-operator.js";

export interface PrintOptions {
  /** Show each instruction's byte offset in the input. */
  readonly offsets?: boolean;
  /** Number unnamed values and blocks by their ids, as the verifier's messages do, rather than in order. */
  readonly ids?: boolean;
}

/** One function as `.rir` text. It need not be valid. */
export function printFunction(fn: Func, options: PrintOptions = {}): string {
  return new FunctionPrinter(new EntityNames(fn.module), options).print(fn);
}

export class FunctionPrinter {
  private readonly values: LocalNames<Value>;
  private readonly labels: LocalNames<Block>;
  /** Constants that are written as numbers where they are used. */
  private readonly inlined = new Set<Instruction>();

  constructor(
    private readonly entities: EntityNames,
    private readonly options: PrintOptions,
  ) {
    this.values = new LocalNames("value", options.ids ?? false);
    this.labels = new LocalNames("block", options.ids ?? false);
  }

  print(fn: Func): string {
    const blocks = fn.blocks();
    for (const block of blocks) this.nameDefinitions(block);
    const type = printFunctionType(fn.module, fn.handle.type, fn.entry.params.map(this.operand));
    const count = fn.entryCount === undefined ? "" : ` !count(${fn.entryCount})`;
    const lines = [`func ${this.entities.declaration(fn.handle)}${type}${count} {`];
    for (const block of blocks) {
      const params =
        block === fn.entry ? [] : block.params.map((param) => `${this.operand(param)}: ${typeName(param.type)}`);
      lines.push(`${this.labels.of(block)}${parenthesized(params)}:`);
      for (const instruction of block.instructions()) {
        if (!this.inlined.has(instruction)) lines.push(`  ${this.instruction(instruction, fn.module.origins)}`);
      }
    }
    return `${lines.join("\n")}\n}\n`;
  }

  /** Numbers go to definitions in the order they are printed, wherever their uses stand. */
  private nameDefinitions(block: Block): void {
    const instructions = block.instructions();
    for (const instruction of instructions) this.inlineConstants(instruction);
    this.labels.of(block);
    for (const param of block.params) this.values.of(param);
    for (const instruction of instructions) {
      if (this.inlined.has(instruction)) continue;
      for (const result of instruction.results) this.values.of(result);
      for (const edge of instruction.edges) for (const output of edge.outputs) this.values.of(output);
    }
  }

  /** Only constants that the parser would put back in the very same place. */
  private inlineConstants(user: Instruction): void {
    const operands = user.edges.length === 0 ? user.args : [user, ...user.edges].flatMap(({ args }) => args);
    let candidate = user.previous;
    for (const value of operands.toReversed()) {
      if (candidate?.op.category !== "constant") return;
      if (this.options.offsets && candidate.offset !== undefined) return;
      if (value.instruction !== candidate || value.useCount > 1 || this.values.isUsable(value.name)) continue;
      if (user.op.name === "select" && value.type !== "i32") return;
      this.inlined.add(candidate);
      candidate = candidate.previous;
    }
  }

  private readonly operand = (value: Value): string => {
    const { instruction } = value;
    const isNumber = instruction !== undefined && this.inlined.has(instruction);
    return isNumber ? formatConstant(instruction.imm as Constant) : `%${this.values.of(value)}`;
  };

  private instruction(
    { op, imm, args, results, edges, weights, isGuard, offset }: Instruction,
    origins: Origins,
  ): string {
    const printedEdges = edges.map((edge) => this.edge(edge));
    const isBranch = !op.calls && !op.throws;
    const operands = args.map(this.operand).concat(isBranch ? printedEdges : []);
    const parts = [printOperator(this.entities, op, imm, operands)].concat(isBranch ? [] : printedEdges);
    if (results.length > 0) parts.unshift(results.map(this.operand).join(", "), "=");
    if (weights !== undefined) parts.push(`!weights(${weights.join(", ")})`);
    if (isGuard) parts.push("!guard");
    const point = this.options.offsets ? origins.pointOf(offset) : undefined;
    if (point !== undefined) parts.push(`@0x${point.toString(16)}`);
    return parts.join(" ");
  }

  private edge({ instruction, isHandler, tag, outputs, target, args }: Edge): string {
    const catches = tag === undefined ? "catch_all" : `catch ${this.entities.reference(tag)}`;
    const keyword = isHandler ? catches : instruction.op.calls ? "to" : "";
    const destination = this.labels.of(target) + parenthesized(args.map(this.operand));
    return [keyword, parenthesized(outputs.map(this.operand)), destination].filter((part) => part !== "").join(" ");
  }
}

function parenthesized(items: readonly string[]): string {
  return items.length === 0 ? "" : `(${items.join(", ")})`;
}
