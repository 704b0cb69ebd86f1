// From syntax to IR. A label is a block and a goto is a branch: the builder works out SSA, and the target finds the
// loops and blocks that WebAssembly needs, whatever shape the graph has.
import {
  type Block,
  type Builder,
  type FunctionHandle,
  type Handler,
  InputError,
  type TagHandle,
  type Value,
  type Variable,
} from "@reknit/ir-core";
import type { Definition, Expression, Statement, Token } from "./syntax.js";

export interface Globals {
  readonly functions: ReadonlyMap<string, FunctionHandle>;
  /** The tag of every exception. Its payload is the number thrown. */
  readonly error: TagHandle;
}

interface Label {
  readonly block: Block;
  readonly firstMention: Token;
  isPlaced: boolean;
}

export class FunctionGenerator {
  private readonly variables = new Map<string, Variable>();
  private readonly labels = new Map<string, Label>();
  /** The handler of the innermost `try`, or none. It takes every exception, so outer ones need no edge. */
  private handlers: readonly Handler[] = [];

  constructor(
    private readonly builder: Builder,
    private readonly globals: Globals,
  ) {}

  generate({ params, body }: Definition): void {
    const { builder } = this;
    for (const [index, name] of params.entries()) builder.set(this.declare(name), builder.params[index]);
    this.statement(body);
    builder.return([builder.i32(0)]);
    for (const { isPlaced, firstMention } of this.labels.values()) {
      if (!isPlaced) throw new InputError(`there is no label ${firstMention.text}`, firstMention);
    }
  }

  /** Always leaves the builder in an open block. After a jump nothing reaches that one, and the builder drops it. */
  private statement(node: Statement): void {
    const { builder } = this;
    switch (node.kind) {
      case "block":
        for (const statement of node.statements) this.statement(statement);
        break;
      case "var":
      case "assign": {
        const value = this.expression(node.value);
        builder.set(node.kind === "var" ? this.declare(node.name) : this.variable(node.name), value);
        break;
      }
      case "evaluate":
        this.expression(node.value);
        break;
      case "label":
        this.placeLabel(node.name);
        break;
      case "goto":
        builder.br(this.label(node.name).block);
        break;
      case "return":
        builder.return([this.expression(node.value)]);
        break;
      case "throw":
        builder.throw(this.globals.error, [this.expression(node.value)], this.handlers);
        break;
      case "if":
        this.ifStatement(node);
        break;
      case "try":
        this.tryStatement(node);
        break;
    }
    if (!builder.isOpen) builder.switchTo(builder.addBlock());
  }

  private ifStatement({ condition, ifTrue, ifFalse }: Statement & { kind: "if" }): void {
    const { builder } = this;
    const [yes, no, after] = [builder.addBlock(), builder.addBlock(), builder.addBlock()];
    builder.brIf(this.expression(condition), yes, no);
    builder.switchTo(yes);
    this.statement(ifTrue);
    builder.br(after);
    builder.switchTo(no);
    if (ifFalse !== undefined) this.statement(ifFalse);
    builder.br(after);
    builder.switchTo(after);
  }

  /** A `try` is no region in the IR, only an edge from each call and throw in it. So a goto may enter or leave one. */
  private tryStatement({ body, name, handler }: Statement & { kind: "try" }): void {
    const { builder, handlers: outer } = this;
    const caught = builder.addHandler(this.globals.error);
    const after = builder.addBlock();
    this.handlers = [caught];
    this.statement(body);
    this.handlers = outer;
    builder.br(after);
    builder.switchTo(caught.block);
    builder.set(this.variables.get(name.text) ?? this.declare(name), caught.payload[0]);
    this.statement(handler);
    builder.br(after);
    builder.switchTo(after);
  }

  private expression(node: Expression): Value {
    const { builder } = this;
    switch (node.kind) {
      case "number":
        return builder.i32(node.value);
      case "variable":
        return builder.get(this.variable(node.name));
      case "chain":
        return node.rest.reduce(
          (left, { op, operand }) => builder.op(op, [left, this.expression(operand)]),
          this.expression(node.first),
        );
      case "call": {
        const args = node.args.map((arg) => this.expression(arg));
        return builder.call(this.callee(node.name, args.length), args, this.handlers)[0];
      }
    }
  }

  private callee(name: Token, argumentCount: number): FunctionHandle {
    const callee = this.globals.functions.get(name.text);
    if (callee === undefined) throw new InputError(`there is no function ${name.text}`, name);
    const { length } = callee.type.params;
    if (length === argumentCount) return callee;
    throw new InputError(`${name.text} takes ${length} argument${length === 1 ? "" : "s"}, not ${argumentCount}`, name);
  }

  private declare(name: Token): Variable {
    if (this.variables.has(name.text)) throw new InputError(`${name.text} is declared twice`, name);
    this.variables.set(name.text, this.builder.variable("i32", name.text));
    return this.variable(name);
  }

  private variable(name: Token): Variable {
    const variable = this.variables.get(name.text);
    if (variable === undefined) throw new InputError(`there is no variable ${name.text}`, name);
    return variable;
  }

  private label(name: Token): Label {
    let label = this.labels.get(name.text);
    if (label === undefined) {
      label = { block: this.builder.addBlock(name.text), firstMention: name, isPlaced: false };
      this.labels.set(name.text, label);
    }
    return label;
  }

  private placeLabel(name: Token): void {
    const label = this.label(name);
    if (label.isPlaced) throw new InputError(`label ${name.text} is placed twice`, name);
    label.isPlaced = true;
    this.builder.br(label.block);
    this.builder.switchTo(label.block);
  }
}
