import {
  Builder,
  type Callee,
  createFunction,
  type Func,
  type FunctionHandle,
  type Immediate,
  isRefType,
  type Operator,
  operators,
  type Signature,
  signatureOf,
  type Variable,
} from "@reknit/ir-core";
import type { OperatorDecoder } from "../code/decoder.js";
import type { Foresight, TryEnding } from "../code/foresight.js";
import { Locals } from "../code/locals.js";
import type { Opcode } from "../code/opcodes.js";
import { ControlFlow } from "./control-flow.js";
import { ReferenceBranches } from "./reference-branches.js";
import { ValueStack } from "./value-stack.js";

const LIKELY = [2000, 1] as const;
const UNLIKELY = [1, 2000] as const;

/** Builds the IR of a validated body, at whose first byte the decoder stands. */
export function liftFunction(handle: FunctionHandle, decoder: OperatorDecoder, foresight: Foresight): Func {
  return new Lifter(handle, decoder, foresight).run();
}

class Lifter {
  private readonly builder: Builder;
  private readonly stack = new ValueStack();
  private readonly flow: ControlFlow;
  private readonly locals: Locals;
  private referenceBranches: ReferenceBranches | undefined;
  /** By local index, each made when it is first used. */
  private readonly variables: (Variable | undefined)[] = [];

  constructor(
    handle: FunctionHandle,
    private readonly decoder: OperatorDecoder,
    private readonly foresight: Foresight,
  ) {
    this.builder = new Builder(createFunction(decoder.module, handle));
    this.flow = new ControlFlow(this.builder, this.stack);
    this.locals = new Locals(decoder, handle.type.params);
  }

  run(): Func {
    const { builder, decoder, flow } = this;
    for (const param of builder.params) builder.set(this.variable(param.index), param);
    while (!flow.isFinished) {
      const opcode = flow.isLive ? decoder.next() : this.skipDeadCode();
      builder.offset = decoder.start;
      this.lift(opcode);
    }
    builder.finish();
    this.referenceBranches?.removeUnusedCasts();
    return builder.fn;
  }

  /** Decodes up to the operator that ends the current arm, and returns that. */
  private skipDeadCode(): Opcode {
    for (let depth = 0; ; ) {
      const opcode = this.decoder.next();
      const { kind, layout } = opcode;
      if (layout === "block" || layout === "block-catches") depth++;
      else if (kind === "end" || kind === "delegate") {
        if (depth-- === 0) return opcode;
      } else if (depth === 0 && (kind === "else" || kind === "catch" || kind === "catch_all")) return opcode;
    }
  }

  private lift(opcode: Opcode): void {
    const { builder, decoder, stack } = this;
    switch (opcode.kind) {
      case "plain":
      case "access":
        this.emit(opcode.op, decoder.signature(opcode).params.length, decoder.immediate(opcode));
        break;
      case "local.get":
        stack.push(builder.get(this.variable(decoder.index)));
        break;
      case "local.set":
        builder.set(this.variable(decoder.index), stack.pop());
        break;
      case "local.tee": {
        const value = stack.pop();
        builder.set(this.variable(decoder.index), value);
        stack.push(value);
        break;
      }
      case "general":
        this.liftGeneral(opcode.op, decoder.immediate(opcode));
        break;
      case "drop":
        stack.pop();
        break;
      case "br_on_null":
      case "br_on_non_null":
      case "br_on_cast":
      case "br_on_cast_fail":
        this.referenceBranches ??= new ReferenceBranches(builder, stack, this.flow);
        this.referenceBranches.lift(opcode.kind, decoder.index, decoder.cast?.to);
        break;
      default:
        this.liftStructure(opcode);
    }
  }

  private liftStructure({ kind }: Opcode): void {
    const { decoder, flow, foresight } = this;
    const { blockType, index, start } = decoder;
    if (kind === "end" || kind === "delegate") flow.end();
    else if (kind === "block") flow.block(blockType);
    else if (kind === "br_if") flow.brIf(index, this.weights());
    else if (kind === "if") flow.if(blockType, this.weights());
    else if (kind === "br") flow.br(index);
    else if (kind === "else") flow.else();
    else if (kind === "loop" && foresight.straightLoops.has(start)) flow.block(blockType);
    else if (kind === "loop") flow.loop(blockType);
    else if (kind === "br_table") flow.brTable(decoder.labels);
    else if (kind === "try_table") flow.tryTable(blockType, decoder.catches);
    else if (kind === "try") flow.try(blockType, foresight.tryEndings.get(start) as TryEnding);
    else if (kind === "catch" || kind === "catch_all") flow.catch();
    else if (kind === "rethrow") flow.rethrow(index);
  }

  private liftGeneral(op: Operator, imm: Immediate): void {
    const { builder, flow, stack } = this;
    if (imm.kind === "global") {
      this.emit(op, op.name === "global.set" ? 1 : 0, imm);
    } else if (op.ends === "when-caught") {
      const callee = imm as Callee;
      const args = stack.popMany(callee.type.params.length + (callee.kind === "function" ? 0 : 1));
      stack.pushAll(builder.call(callee, args, flow.handlers()));
    } else if (op.name === "select" || (imm.kind === "type" && !isRefType(imm.type))) {
      this.emit(operators.select, 3);
    } else if (op.name === "return") {
      flow.return();
    } else if (op.name === "ref.is_null" || op.immediate === "operand") {
      this.emit(op, 1);
    } else if (imm.kind === "tag") {
      builder.throw(imm, stack.popMany(imm.type.params.length), flow.handlers());
    } else if (op.name === "throw_ref") {
      builder.rethrow(stack.pop(), flow.handlers());
    } else {
      this.emit(op, (signatureOf(op, imm) as Signature).params.length, imm);
    }
    if (op.ends === "always") flow.isLive = false;
  }

  private emit(op: Operator, operandCount: number, imm?: Immediate): void {
    this.stack.pushAll(this.builder.emit(op, this.stack.popMany(operandCount), imm).results);
  }

  /** The variable for a local that the current block is about to read or write. */
  private variable(index: number): Variable {
    this.flow.pinned = this.builder.block;
    this.variables[index] ??= this.builder.variable(this.locals.typeOf(index));
    return this.variables[index];
  }

  private weights(): readonly [number, number] | undefined {
    const isLikely = this.foresight.branchHints.get(this.decoder.start);
    return isLikely === undefined ? undefined : isLikely ? LIKELY : UNLIKELY;
  }
}
