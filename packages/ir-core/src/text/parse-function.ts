import type { Cursor } from "../graph/cursor.js";
import { createFunction } from "../graph/editable-function.js";
import type { Func } from "../graph/function.js";
import type { Block, Instruction, Successor, Value } from "../graph/nodes.js";
import type { FunctionHandle } from "../module/entities.js";
import { isRefType, type ValueType } from "../module/types.js";
import { signatureOf } from "../operators/signature.js";
import { VerifyError, verifyFunction } from "../verify/function.js";
import type { Line } from "./line.js";
import {
  type EdgeSyntax,
  type InstructionSyntax,
  parseInstruction,
  readBlockLabel,
  readValueName,
  type Word,
} from "./parse-instruction.js";
import { readConstant } from "./parse-operator.js";
import type { ParseScope } from "./parse-scope.js";
import { isAutomaticLabel, isAutomaticValueName } from "./print-names.js";

export interface FunctionText {
  readonly handle: FunctionHandle;
  readonly header: Line;
  readonly paramNames: ReadonlyMap<number, Word>;
  /** The lines between the braces that are not empty. */
  readonly lines: readonly Line[];
}

interface BlockSyntax {
  readonly block: Block;
  readonly line: Line;
  readonly instructions: InstructionSyntax[];
}

const LABEL_LINE = /^[^;"=]*:\s*(;|$)/;

/** Builds and verifies one function. */
export function parseFunction(scope: ParseScope, text: FunctionText): Func {
  return new FunctionParser(scope, text).parse();
}

class FunctionParser {
  private readonly fn: Func;
  private readonly blocks: BlockSyntax[] = [];
  private readonly labels = new Map<string, BlockSyntax>();
  private readonly values = new Map<string, Value>();
  private readonly sources = new Map<Instruction, InstructionSyntax>();

  constructor(
    private readonly scope: ParseScope,
    private readonly text: FunctionText,
  ) {
    this.fn = createFunction(scope.module, text.handle);
  }

  parse(): Func {
    const { fn, text } = this;
    for (const [index, name] of text.paramNames) this.define(text.header, name, fn.entry.params[index]);
    if (text.lines.length === 0 || !LABEL_LINE.test(text.lines[0].text)) {
      this.blocks.push({ block: fn.entry, line: text.header, instructions: [] });
    }
    for (const line of text.lines) {
      if (LABEL_LINE.test(line.text)) this.readLabel(line);
      else this.blocks[this.blocks.length - 1].instructions.push(parseInstruction(this.scope, line));
    }
    for (const { block, instructions } of this.dominatorsFirst()) {
      for (const syntax of instructions) this.build(fn.atEnd(block), syntax);
    }
    this.verify();
    for (const value of this.values.values()) if (isAutomaticValueName(value.name ?? "")) value.name = undefined;
    for (const { block } of this.blocks) if (isAutomaticLabel(block.name ?? "")) block.name = undefined;
    return fn;
  }

  private readLabel(line: Line): void {
    const label = readBlockLabel(line);
    if (this.labels.has(label.text)) line.fail(`block ${label.text} is defined twice`, label.start);
    const block = this.blocks.length === 0 ? this.fn.entry : this.fn.addBlock();
    block.name = label.text;
    if (line.token === "(") {
      if (block === this.fn.entry) line.fail("the entry block's parameters belong in the function's header");
      line.list("()", () => {
        const name = readValueName(line);
        line.expect(":");
        this.define(line, name, this.fn.addParam(block, this.scope.valueType(line)));
      });
    }
    line.expect(":");
    line.expectEnd();
    const syntax = { block, line, instructions: [] };
    this.blocks.push(syntax);
    this.labels.set(label.text, syntax);
  }

  /** Any search from the entry meets a block's dominators before the block, and so definitions before uses. */
  private dominatorsFirst(): Set<BlockSyntax> {
    const order = new Set([this.blocks[0]]);
    for (const { instructions } of order) {
      for (const { line, edges } of instructions) for (const edge of edges) order.add(this.targetOf(line, edge));
    }
    for (const block of this.blocks) order.add(block);
    return order;
  }

  private targetOf(line: Line, { label }: EdgeSyntax): BlockSyntax {
    return this.labels.get(label.text) ?? line.fail(`unknown block ${label.text}`, label.start);
  }

  private build(cursor: Cursor, syntax: InstructionSyntax): void {
    const { line, op, imm, results } = syntax;
    const types = signatureOf(op, imm)?.params ?? this.contextualTypes(syntax);
    const args = syntax.args.map((word, index) => this.operand(cursor, line, word, types[index]));
    const successors = syntax.edges.map((edge) => this.successor(cursor, line, edge));
    cursor.offset = syntax.offset;
    const instruction = cursor.emit(op, args, imm, successors);
    const count = instruction.results.length;
    if (results.length > 0 && results.length !== count) {
      line.fail(
        `${op.name} has ${count} ${count === 1 ? "result" : "results"} here, not ${results.length}`,
        syntax.start,
      );
    }
    for (const [index, name] of results.entries()) this.define(line, name, instruction.results[index]);
    if (syntax.weights !== undefined) this.fn.setWeights(instruction, syntax.weights);
    if (syntax.isGuard) this.fn.markGuard(instruction);
    this.sources.set(instruction, syntax);
  }

  private contextualTypes({ op, args }: InstructionSyntax): readonly ValueType[] {
    if (op.name === "return") return this.fn.handle.type.results;
    const arm = (this.values.get(args[0]?.text) ?? this.values.get(args[1]?.text))?.type ?? "i32";
    return [arm, arm, "i32"];
  }

  private successor(cursor: Cursor, line: Line, edge: EdgeSyntax): Successor {
    const target = this.targetOf(line, edge).block;
    const outputIndices = new Map(edge.outputs.map(({ text }, index) => [text, index]));
    const args = edge.args.map(
      (word, index) => outputIndices.get(word.text) ?? this.operand(cursor, line, word, target.params[index]?.type),
    );
    return {
      target,
      tag: edge.tag,
      args: (outputs) => {
        for (const [index, name] of edge.outputs.entries()) {
          const output = outputs[index] ?? line.fail(`this edge has only ${outputs.length} outputs`, name.start);
          // An output is in scope on its edge alone, so other edges and blocks may use the same name.
          if (!isAutomaticValueName(name.text.slice(1))) output.name = name.text.slice(1);
        }
        return args.map((arg) => (typeof arg === "number" ? outputs[arg] : arg));
      },
    };
  }

  private operand(cursor: Cursor, line: Line, word: Word, type: ValueType | undefined): Value {
    if (word.text[0] === "%") {
      return this.values.get(word.text) ?? line.fail(`${word.text} is not defined before this use`, word.start);
    }
    if (type === undefined) return line.fail("there is one operand too many", word.start);
    if (isRefType(type)) return line.fail("a number cannot stand for a reference", word.start);
    line.seek(word.start);
    return cursor.constant(readConstant(line, type));
  }

  private define(line: Line, name: Word, value: Value): void {
    if (this.values.has(name.text)) line.fail(`${name.text} is defined twice`, name.start);
    value.name = name.text.slice(1);
    this.values.set(name.text, value);
  }

  private verify(): void {
    try {
      verifyFunction(this.fn);
    } catch (error) {
      if (!(error instanceof VerifyError)) throw error;
      const { node, reason } = error;
      if (node.kind === "block") this.blocks.find(({ block }) => block === node)?.line.fail(reason, 0);
      // A constant that a number stood for has no line of its own: blame the instruction that it precedes.
      for (let at = node as Instruction | undefined; at !== undefined; at = at.next) {
        const source = this.sources.get(at);
        source?.line.fail(reason, source.start);
      }
      throw error;
    }
  }
}
