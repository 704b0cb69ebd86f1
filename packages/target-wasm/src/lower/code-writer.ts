// Writes steps and block types as bytes, and notes what the module must then declare.
import {
  featureOfType,
  type HeapType,
  type Immediate,
  isRefType,
  noImmediate,
  type Operator,
  type Signature,
  type TagHandle,
  type ValueType,
} from "@reknit/ir-core";
import { ByteWriter, unsignedLength } from "../binary/byte-writer.js";
import { type IndexSpace, indexSpaceOf } from "../binary/index-space.js";
import { writeOperator } from "../binary/write-operator.js";
import { writeValueType } from "../binary/write-type.js";
import type { LoweredBody } from "../lowered-body.js";
import type { Locals } from "./assign-locals.js";
import type { Graph } from "./graph.js";
import { OffsetRecorder } from "./offset-recorder.js";
import {
  APPLY,
  CAST,
  DROP,
  isGet,
  kindOf,
  NUMBER,
  operandOf,
  operatorsById,
  RUN,
  SET,
  type Step,
  TEE,
} from "./steps.js";

/** The opcodes that have no row in the operator table, or whose immediates are labels. */
export const opcodes = {
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  try: 0x06,
  catch: 0x07,
  rethrow: 0x09,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  return: 0x0f,
  delegate: 0x18,
  catchAll: 0x19,
  drop: 0x1a,
  tryTable: 0x1f,
  localGet: 0x20,
  localSet: 0x21,
  localTee: 0x22,
  i32Const: 0x41,
  refAsNonNull: 0xd4,
} as const;

const NO_RESULT = 0x40;

export class CodeWriter {
  readonly out = new ByteWriter();
  private readonly indices: IndexSpace;
  private readonly newBlockTypes: { position: number; signature: Signature }[] = [];
  private readonly hints: { position: number; likely: boolean }[] = [];
  private readonly referenced = new Set<number>();
  private readonly namedTypes = new Set<number>();
  private readonly features = new Set<string>();
  private readonly offsets: OffsetRecorder | undefined;
  /** The last `local.set`: its variable and local, and where its bytes start and end. */
  private setVariable = -1;
  private setLocal = -1;
  private setStart = 0;
  private setEnd = 0;

  constructor(
    private readonly graph: Graph,
    private readonly locals: Locals,
  ) {
    this.indices = indexSpaceOf(graph.fn.module);
    const runs: { type: ValueType; count: number }[] = [];
    for (const type of locals.declared) {
      if (runs.at(-1)?.type === type) runs[runs.length - 1].count++;
      else runs.push({ type, count: 1 });
    }
    this.out.vector(runs, ({ type, count }) => {
      this.out.u32(count);
      this.valueType(type);
    });
    const { origins } = graph.fn.module;
    this.offsets = origins.isTracked ? new OffsetRecorder(origins, this.out.length) : undefined;
    if (graph.hasHandlers) this.features.add("exception-handling");
  }

  /** An opcode with an index or a label. */
  indexed(opcode: number, index: number): void {
    this.out.byte(opcode);
    this.out.u32(index);
  }

  tag(tag: TagHandle): void {
    this.out.u32(this.indices.of(tag));
  }

  /** For the branch that is written next. */
  hint(likely: boolean): void {
    this.hints.push({ position: this.out.length, likely });
  }

  /** For the ending that was just written. */
  ended(offset: number | undefined, throws: boolean): void {
    if (throws || offset !== undefined) this.offsets?.claim(offset, this.out.length);
  }

  openScope(opcode: number, results: readonly ValueType[]): void {
    const { out } = this;
    out.byte(opcode);
    if (results.length === 0) out.byte(NO_RESULT);
    else if (results.length === 1) this.valueType(results[0]);
    else {
      const signature = { params: [], results };
      const known = this.graph.fn.module.findFunctionType(signature);
      if (known === undefined) this.newBlockTypes.push({ position: out.length, signature });
      else this.namedTypes.add(known.index);
      out.s32(known?.index ?? 0);
      this.features.add("multivalue");
    }
  }

  steps(code: readonly Step[], from = 0, to = code.length): void {
    for (let index = from; index < to; index++) this.step(code[index]);
  }

  step(step: Step): void {
    const operand = operandOf(step);
    switch (kindOf(step)) {
      case RUN: {
        const { op, imm } = this.graph.instructions[operand];
        this.operator(op, imm);
        this.offsets?.wrote(this.graph.instructions[operand], this.out.length);
        break;
      }
      case APPLY:
        this.operator(operatorsById[operand], noImmediate);
        break;
      case NUMBER:
        this.out.byte(opcodes.i32Const);
        this.out.s32(operand);
        break;
      case DROP:
        this.out.byte(opcodes.drop);
        break;
      case CAST:
        this.out.byte(opcodes.refAsNonNull);
        break;
      default:
        this.access(step, this.locals.indices[operand]);
    }
  }

  operator(op: Operator, imm: Immediate): void {
    writeOperator(this.out, this.indices, op, imm);
    if (imm.kind === "indirect" || imm.kind === "reference") this.namedTypes.add(imm.type.index);
    if (op.feature === "mvp") return;
    this.features.add(op.feature);
    if (imm.kind === "heap" || imm.kind === "cast") this.noteHeapType(imm.heap);
    if (imm.kind === "type" && isRefType(imm.type)) this.noteHeapType(imm.type.heap);
    if (imm.kind === "function" && !op.calls) this.referenced.add(imm.index);
  }

  finish(): LoweredBody {
    const bytes = this.out.finish();
    return {
      bytes,
      size: unsignedLength(bytes.length) + bytes.length,
      importCount: this.indices.importCount,
      newBlockTypes: this.newBlockTypes,
      hints: this.hints,
      offsets: this.offsets?.finish(),
      referencedFunctions: [...this.referenced],
      namedTypes: [...this.namedTypes],
      features: [...this.features],
    };
  }

  private access(step: Step, local: number): void {
    const { out } = this;
    if (kindOf(step) === SET) {
      this.setVariable = operandOf(step);
      this.setLocal = local;
      this.setStart = out.length;
      this.indexed(opcodes.localSet, local);
      this.setEnd = out.length;
      this.offsets?.extend(this.setStart, this.setEnd);
    } else if (isGet(step) && this.setLocal === local && this.setEnd === out.length) {
      out.truncate(this.setStart);
      this.setLocal = -1;
      // What a handler catches and uses at once can stay on the stack.
      const isOnlyRead = operandOf(step) === this.setVariable && this.locals.accesses[this.setVariable] === 2;
      if (!isOnlyRead) this.indexed(opcodes.localTee, local);
      this.offsets?.extend(this.setEnd, out.length);
    } else {
      this.indexed(kindOf(step) === TEE ? opcodes.localTee : opcodes.localGet, local);
    }
  }

  private valueType(type: ValueType): void {
    writeValueType(this.out, type);
    const feature = featureOfType(type);
    if (feature !== "mvp") this.features.add(feature);
    if (isRefType(type)) this.noteHeapType(type.heap);
  }

  private noteHeapType(heap: HeapType): void {
    if (typeof heap === "number") this.namedTypes.add(heap);
  }
}
