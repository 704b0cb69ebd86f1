import { Builder, type Func, type OperatorName, type Value, type Variable } from "@reknit/ir-core";
import type { DataType, Scaffold } from "./scaffold.js";

/** An `i32` that may be known already. Arithmetic on terms folds, as a compiler's would. */
export type Int32 = Value | number;

/** `term + offset`, with the constant kept apart so that it can become a load's or a store's immediate. */
export interface Linear {
  readonly term: Int32;
  readonly offset: number;
}

/** A builder with structured control flow and short forms for `i32` arithmetic. */
export class Code extends Builder {
  /** Whether constant parts of addresses become `offset=` immediates, which do not wrap, or additions, which do. */
  usesOffsets = true;

  constructor(
    fn: Func,
    readonly scaffold: Scaffold,
  ) {
    super(fn);
  }

  value(term: Int32): Value {
    return typeof term === "number" ? this.i32(term) : term;
  }

  apply(op: OperatorName, ...args: readonly Int32[]): Value {
    return this.op(
      op,
      args.map((arg) => this.value(arg)),
    );
  }

  add(a: Int32, b: Int32): Int32 {
    if (typeof a === "number") return typeof b === "number" ? (a + b) | 0 : this.add(b, a);
    return b === 0 ? a : this.apply("i32.add", a, b);
  }

  sub(a: Int32, b: Int32): Int32 {
    return typeof b === "number" ? this.add(a, -b | 0) : this.apply("i32.sub", a, b);
  }

  mul(a: Int32, b: Int32): Int32 {
    if (typeof a === "number") return typeof b === "number" ? Math.imul(a, b) : this.mul(b, a);
    if (b === 0 || b === 1) return b === 0 ? 0 : a;
    // Compilers write both, and a pass may look for either.
    const isShift = typeof b === "number" && b > 0 && (b & (b - 1)) === 0 && a.id % 4 !== 0;
    return isShift ? this.apply("i32.shl", a, Math.log2(b)) : this.apply("i32.mul", a, b);
  }

  /** `a` if `test(a, b)` holds, or else `b`: a minimum or a maximum. */
  prefer(test: OperatorName, a: Int32, b: Int32): Value {
    const [first, second] = [this.value(a), this.value(b)];
    return this.apply("select", first, second, this.apply(test, first, second));
  }

  sum({ term, offset }: Linear): Value {
    return this.value(this.add(term, offset));
  }

  /** A variable with a first value. */
  local(initial: Int32, name?: string): Variable {
    const value = this.value(initial);
    const variable = this.variable(value.type, name);
    this.set(variable, value);
    return variable;
  }

  read(op: OperatorName, address: Linear): Value {
    const [base, offset] = this.#split(address);
    return this.load(op, base, { offset });
  }

  write(op: OperatorName, address: Linear, value: Int32): void {
    const [base, offset] = this.#split(address);
    this.store(op, base, this.value(value), { offset });
  }

  /** An integer of either width as an address or a length in the first memory, which may be a 64-bit one. */
  pointer(term: Int32): Value {
    const value = this.value(term);
    if (value.type === this.scaffold.memory.addressType) return value;
    return this.apply(value.type === "i32" ? "i64.extend_i32_u" : "i32.wrap_i64", value);
  }

  /** `if`, with or without `else`. An arm may end its block itself. */
  when(condition: Int32, ifTrue: () => void, ifFalse?: () => void): void {
    const [first, join] = [this.addBlock(), this.addBlock()];
    const second = ifFalse ? this.addBlock() : join;
    this.brIf(this.value(condition), first, second);
    for (const [block, arm] of [[first, ifTrue] as const, [second, ifFalse] as const]) {
      if (arm === undefined) continue;
      this.switchTo(block);
      arm();
      if (this.isOpen) this.br(join);
    }
    this.switchTo(join);
  }

  /** Runs the arm that `index` names, or the last one. */
  choose(index: Value, arms: readonly (() => void)[]): void {
    const [blocks, join] = [arms.map(() => this.addBlock()), this.addBlock()];
    this.brTable(index, blocks.slice(0, -1), blocks[blocks.length - 1]);
    for (const [position, arm] of arms.entries()) {
      this.switchTo(blocks[position]);
      arm();
      if (this.isOpen) this.br(join);
    }
    this.switchTo(join);
  }

  whileLoop(condition: () => Value, body: () => void): void {
    const [header, inside, exit] = [this.addBlock(), this.addBlock(), this.addBlock()];
    this.br(header);
    this.switchTo(header);
    this.brIf(condition(), inside, exit);
    this.switchTo(inside);
    body();
    this.br(header);
    this.switchTo(exit);
  }

  doWhile(body: () => void, condition: () => Value): void {
    const [header, exit] = [this.addBlock(), this.addBlock()];
    this.br(header);
    this.switchTo(header);
    body();
    this.brIf(condition(), header, exit);
    this.switchTo(exit);
  }

  trapIf(condition: Value): void {
    this.when(condition, () => this.unreachable());
  }

  /** Makes a value matter, by leaving it in a global. A later value of the same type replaces it. */
  observe(value: Value): void {
    this.emit("global.set", [value], this.scaffold.global(value.type as DataType));
  }

  /** Also drops the pure instructions that nothing uses, since compilers leave none. */
  override finish(): void {
    super.finish();
    for (const block of this.fn.blocks().reverse()) {
      for (const instruction of block.instructions().reverse()) {
        if (instruction.op.pure && instruction.results[0].useCount === 0) this.fn.remove(instruction);
      }
    }
  }

  #split({ term, offset }: Linear): [Value, number] {
    return this.usesOffsets && offset > 0 ? [this.pointer(term), offset] : [this.pointer(this.add(term, offset)), 0];
  }
}
