import { InvariantError } from "../errors.js";
import type { MemoryHandle } from "../module/entities.js";
import { isRefType, typeName, type ValueType } from "../module/types.js";
import { type Constant, constantOf, type Immediate, type MemoryAccess, noImmediate } from "../operators/immediates.js";
import { findOperator, type Operator, type OperatorName, operators } from "../operators/table.js";
import type { EditableFunction } from "./editable-function.js";
import type { Func } from "./function.js";
import { type BlockNode, EMPTY, type InstructionNode, type ValueNode } from "./links.js";
import type { Block, Instruction, Successor, Value } from "./nodes.js";

/** For `load` and `store`. The defaults are the first memory, no offset and natural alignment. */
export interface AccessOptions {
  readonly memory?: MemoryHandle;
  readonly offset?: number | bigint;
  readonly align?: number;
}

/** A place in a function, and the ways to make instructions there. Get one from `fn.before` or `fn.atEnd`. */
export class Cursor {
  /** The input offset that new instructions get. */
  offset: number | undefined;

  constructor(
    readonly fn: Func,
    protected position: Instruction | Block,
  ) {
    this.offset = position.kind === "instruction" ? position.offset : undefined;
  }

  /** The block that new instructions go into. */
  get block(): Block {
    return this.position.kind === "block" ? this.position : this.position.block;
  }

  /** Makes any instruction. An `operand` immediate may be left out. The other methods are short forms of this one. */
  emit(
    op: OperatorName | Operator,
    args: readonly Value[] = EMPTY,
    imm: Immediate = noImmediate,
    successors: readonly Successor[] = EMPTY,
  ): Instruction {
    const at = this.position as InstructionNode | BlockNode;
    const operator = resolve(op);
    const full = operator.immediate === "operand" && imm.kind === "none" ? impliedBy(operator, args[0]?.type) : imm;
    return (this.fn as EditableFunction).insert(at, operator, args as ValueNode[], full, successors, this.offset);
  }

  /** Makes an instruction with one result, and returns that. */
  op(op: OperatorName | Operator, args: readonly Value[] = EMPTY, imm: Immediate = noImmediate): Value {
    const { results } = this.emit(op, args, imm);
    if (results.length !== 1) throw new InvariantError(`${resolve(op).name} has ${results.length} results: use emit()`);
    return results[0];
  }

  constant(constant: Constant): Value {
    return this.op(constantOperators[constant.kind], EMPTY, constant);
  }

  i32(value: number | bigint): Value {
    return this.constant(constantOf("i32", value));
  }

  i64(value: number | bigint): Value {
    return this.constant(constantOf("i64", value));
  }

  f32(value: number): Value {
    return this.constant(constantOf("f32", value));
  }

  f64(value: number): Value {
    return this.constant(constantOf("f64", value));
  }

  /** Zero, or null: what a local of this type starts as. */
  zero(type: ValueType): Value {
    if (!isRefType(type)) return this.constant(type === "v128" ? { kind: type, bits: 0n } : constantOf(type, 0));
    if (!type.nullable) throw new InvariantError(`${typeName(type)} has no default value`);
    return this.op("ref.null", EMPTY, { kind: "heap", heap: type.heap });
  }

  load(op: OperatorName | Operator, address: Value, options?: AccessOptions): Value {
    return this.op(op, [address], this.#access(resolve(op), options));
  }

  store(op: OperatorName | Operator, address: Value, value: Value, options?: AccessOptions): Instruction {
    return this.emit(op, [address, value], this.#access(resolve(op), options));
  }

  br(target: Block, args: readonly Value[] = EMPTY): Instruction {
    return this.emit(operators.br, EMPTY, noImmediate, [{ target, args }]);
  }

  brIf(condition: Value, ifTrue: Successor, ifFalse: Successor, weights?: readonly [number, number]): Instruction {
    const branch = this.emit(operators.br_if, [condition], noImmediate, [ifTrue, ifFalse]);
    if (weights !== undefined) this.fn.setWeights(branch, weights);
    return branch;
  }

  /** Cases that are the same object share one edge. */
  brTable(index: Value, targets: readonly Successor[], fallback: Successor): Instruction {
    const edges = new Map<Successor, number>();
    const cases = [...targets, fallback].map((target) => {
      if (!edges.has(target)) edges.set(target, edges.size);
      return edges.get(target) as number;
    });
    return this.emit(operators.br_table, [index], { kind: "cases", cases }, [...edges.keys()]);
  }

  return(values: readonly Value[] = EMPTY): Instruction {
    return this.emit(operators.return, values);
  }

  unreachable(): Instruction {
    return this.emit(operators.unreachable);
  }

  /**
   * Copies an instruction, of this function or another in the module, with its offset, weights and edges. Operands go
   * through `valueFor` and targets through `blockFor`; the outputs of its edges are mapped here. `inlinedAt` is the
   * call whose place the copy takes.
   */
  copy(
    original: Instruction,
    valueFor: (value: Value) => Value,
    blockFor?: (block: Block) => Block,
    inlinedAt?: Instruction,
  ): Instruction {
    const successors = original.edges.map(
      (edge): Successor => ({
        target: blockFor?.(edge.target) ?? edge.target,
        tag: edge.tag,
        args: (outputs) => edge.args.map((arg) => (arg.definition === edge ? outputs[arg.index] : valueFor(arg))),
      }),
    );
    const { offset } = this;
    this.offset =
      inlinedAt === undefined ? original.offset : this.fn.module.origins.inlined(original.offset, inlinedAt.offset);
    const copy = this.emit(
      original.op,
      original.args.map((arg) => valueFor(arg)),
      original.imm,
      successors,
    );
    this.offset = offset;
    if (original.weights !== undefined) this.fn.setWeights(copy, original.weights);
    if (original.isGuard) this.fn.markGuard(copy);
    for (const result of copy.results) result.name = original.results[result.index].name;
    return copy;
  }

  #access(op: Operator, options: AccessOptions = {}): MemoryAccess {
    const { memory = this.fn.module.memories[0], offset = 0, align = op.accessBytes } = options;
    if (memory === undefined) throw new InvariantError(`${op.name} needs a memory, and the module has none`);
    return { kind: "access", memory, offset: BigInt(offset), align };
  }
}

const constantOperators: Record<Constant["kind"], Operator> = {
  i32: operators["i32.const"],
  i64: operators["i64.const"],
  f32: operators["f32.const"],
  f64: operators["f64.const"],
  v128: operators["v128.const"],
};

function impliedBy(op: Operator, type: ValueType | undefined): Immediate {
  if (type === undefined || !isRefType(type)) throw new InvariantError(`${op.name} takes a reference`);
  return { kind: "operand", type };
}

function resolve(op: OperatorName | Operator): Operator {
  const found = typeof op === "string" ? findOperator(op) : op;
  if (found === undefined) throw new InvariantError(`there is no operator named ${op}`);
  return found;
}
