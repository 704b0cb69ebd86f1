import {
  type Callee,
  type CallSite,
  type FunctionHandle,
  type Immediate,
  immediateFault,
  type Operator,
  type Outline,
  refType,
  type Signature,
  signatureOf,
  type TagHandle,
  type ValueType,
} from "@reknit/ir-core";
import type { ByteReader } from "../binary/byte-reader.js";
import { hasDefault } from "../binary/types.js";
import type { OperatorDecoder } from "../code/decoder.js";
import type { Foresight } from "../code/foresight.js";
import { Locals } from "../code/locals.js";
import type { Opcode } from "../code/opcodes.js";
import { ControlStack } from "./control-stack.js";
import { ReferenceRules } from "./reference-rules.js";
import { describeType, isReference, TypeStack } from "./type-stack.js";

/** Type-checks the code of one module, an operator at a time. */
export class Validator {
  /** The functions that the module names outside its bodies. Only those may a body's `ref.func` name. */
  readonly declaredFunctions = new Set<FunctionHandle>();
  readonly control: ControlStack;
  private readonly stack: TypeStack;
  private readonly references: ReferenceRules;
  private locals: Locals | undefined;
  private bodyStart = 0;
  private choiceCount = 0;
  private stopCount = 0;
  private calls: CallSite[] = [];
  /** Where the last call ended. */
  private afterCall = -1;
  private writesTables = false;

  constructor(
    readonly decoder: OperatorDecoder,
    private readonly foresight: Foresight,
  ) {
    this.stack = new TypeStack(decoder);
    this.control = new ControlStack(decoder, this.stack, foresight);
    this.references = new ReferenceRules(decoder, this.stack, this.control);
  }

  validateBody({ params, results }: Signature, range: ByteReader): Outline {
    const { decoder, control } = this;
    decoder.moveTo(range);
    this.bodyStart = range.position;
    this.choiceCount = 0;
    this.stopCount = 0;
    this.calls = [];
    this.afterCall = -1;
    this.writesTables = false;
    this.stack.mostBytes = 0;
    decoder.namedTypes = new Set();
    this.locals = new Locals(decoder, params);
    control.begin(results);
    while (control.depth > 0) this.check(decoder.next());
    decoder.expectEnd();
    const { choiceCount, stopCount, calls, writesTables } = this;
    const frameBytes = this.locals.bytes + this.stack.mostBytes;
    const namedTypes = [...decoder.namedTypes];
    return { loopDepth: control.loopDepth, choiceCount, stopCount, calls, writesTables, frameBytes, namedTypes };
  }

  /** Checks the operator that was just decoded. The commonest come first. */
  check(opcode: Opcode): void {
    const { decoder, stack } = this;
    if (opcode.op !== undefined && opcode.op.feature !== "mvp") decoder.module.encodedFeatures.add(opcode.op.feature);
    switch (opcode.kind) {
      case "plain":
      case "access":
        stack.apply(decoder.signature(opcode));
        break;
      case "local.get":
        stack.push(this.getLocal(decoder.index));
        break;
      case "local.set":
        this.setLocal(decoder.index);
        break;
      case "local.tee":
        stack.push(this.setLocal(decoder.index));
        break;
      case "general":
        if (opcode.op.category === "select") this.choiceCount++;
        this.checkGeneral(opcode.op, decoder.immediate(opcode));
        break;
      default:
        this.checkStructure(opcode);
    }
  }

  private checkStructure(opcode: Opcode): void {
    const { decoder, stack, control } = this;
    switch (opcode.kind) {
      case "end":
        control.end();
        break;
      case "block":
      case "loop":
        control.open(opcode.kind, decoder.blockType);
        break;
      case "if":
        this.choiceCount++;
        stack.pop("i32");
        control.open("if", decoder.blockType);
        break;
      case "br":
        stack.popAll(control.branchTo(decoder.index));
        stack.markUnreachable();
        break;
      case "br_if":
        this.choiceCount++;
        stack.pop("i32");
        control.branchIf(decoder.index);
        break;
      case "br_table":
        this.choiceCount++;
        stack.pop("i32");
        control.branchTable(decoder.labels);
        break;
      case "else":
        control.else();
        break;
      case "drop":
        stack.popAny();
        break;
      case "br_on_null":
      case "br_on_non_null":
      case "br_on_cast":
      case "br_on_cast_fail":
        this.choiceCount++;
        this.references.checkBranch(opcode.kind);
        break;
      case "nop":
        break;
      default:
        this.checkExceptionStructure(opcode);
    }
  }

  private checkExceptionStructure(opcode: Opcode): void {
    const { decoder, control } = this;
    this.useEncoding(opcode.kind === "try_table" ? "exnref" : "legacy");
    if (opcode.kind === "try_table") control.openTryTable(decoder.blockType, decoder.catches);
    else if (opcode.kind === "try") control.openTry(decoder.blockType);
    else if (opcode.kind === "catch") control.catch(decoder.immediate(opcode) as TagHandle);
    else if (opcode.kind === "catch_all") control.catch(undefined);
    else if (opcode.kind === "delegate") control.delegate(decoder.index);
    else control.rethrow(decoder.index);
  }

  private useEncoding(encoding: "legacy" | "exnref"): void {
    const { module } = this.decoder;
    this.foresight.bodiesWithExceptions.add(this.bodyStart);
    module.encodedFeatures.add("exception-handling");
    module.exceptionEncoding ??= encoding;
    if (module.exceptionEncoding !== encoding) {
      this.stack.fail(
        "the module mixes legacy exceptions with try_table or throw_ref; build all its parts for one encoding",
      );
    }
  }

  private checkGeneral(op: Operator, imm: Immediate): void {
    const { stack } = this;
    if (imm.kind === "global") {
      if (op.name === "global.get") stack.push(imm.type);
      else if (imm.mutable) stack.pop(imm.type);
      else stack.fail(`global ${imm.index} is immutable`);
      return;
    }
    if (op.immediate === "operand") {
      this.references.checkUnary(op);
      return;
    }
    if (op.feature === "gc") {
      const fault = immediateFault(this.decoder.module, op, imm);
      if (fault !== undefined) stack.fail(fault);
    } else if (imm.kind === "indirect") stack.requireSubtype(imm.table.type, refType("func"));
    else if (imm.kind === "table-copy" || imm.kind === "table-init") stack.requireSubtype(imm.from.type, imm.to.type);
    else if (op.name === "throw_ref") this.useEncoding("exnref");
    else if (op.name === "ref.func" && imm.kind === "function" && !this.declaredFunctions.has(imm)) {
      stack.fail(`function ${imm.index} is not declared in an element segment, an export or a global`);
    }

    this.noteInOutline(op, imm);
    const signature = signatureOf(op, imm);
    if (signature !== undefined) stack.apply(signature);
    else if (op.name === "return") stack.popAll(this.control.returnTypes);
    else if (op.name === "select") this.checkSelect();
    else {
      stack.popReference();
      stack.push("i32");
    }
    if (op.ends !== "always") return;
    if (op.calls) {
      stack.requireSubtypes((imm as Callee).type.results, this.control.returnTypes);
    } else if (op.name !== "return" && !this.control.isDead) this.stopCount++;
    stack.markUnreachable();
  }

  private noteInOutline(op: Operator, imm: Immediate): void {
    const { calls, control, decoder } = this;
    if (op.calls && !control.isDead) {
      calls.push({ callee: imm as Callee, loopDepth: control.openLoops, isDeadEnd: false });
      this.afterCall = decoder.position;
    } else if (op.name === "unreachable" && decoder.position === this.afterCall + 1) {
      calls.push({ ...(calls.pop() as CallSite), isDeadEnd: true });
    } else if (op.name !== "table.grow" && op.writes.includes("table")) this.writesTables = true;
  }

  private checkSelect(): void {
    const { stack } = this;
    stack.pop("i32");
    const second = stack.popAny();
    const first = stack.popAny();
    if (isReference(first) || isReference(second)) stack.fail("type mismatch: references need a typed select");
    if (first !== second && first !== "unknown" && second !== "unknown") {
      stack.mismatch(describeType(first), describeType(second));
    }
    stack.push(first === "unknown" ? second : first);
  }

  private getLocal(index: number): ValueType {
    const type = this.localType(index);
    if (!hasDefault(type) && index >= (this.locals as Locals).params.length && !this.control.isInitialized(index)) {
      this.stack.fail(`local ${index} has no default value and may not be set yet`);
    }
    return type;
  }

  private setLocal(index: number): ValueType {
    const type = this.localType(index);
    this.stack.pop(type);
    if (!hasDefault(type)) this.control.initialize(index);
    return type;
  }

  private localType(index: number): ValueType {
    const locals = this.locals as Locals;
    return index < locals.count ? locals.typeOf(index) : this.stack.fail(`unknown local ${index}`);
  }
}
