// Counting code is written as bytes. Taking every function through the IR and the back end costs many times as much.
import { type FunctionHandle, type GlobalHandle, type Module, type Operator, operators } from "@reknit/ir-core";
import type { LoweredBody } from "@reknit/target-wasm";
import { leb128, pushLeb128 } from "../leb128.js";
import { addPlaceholder } from "../placeholder.js";

/** The opcodes that the IR has no operator for, or whose immediates it holds in another form. */
const structure = { block: 0x02, if: 0x04, end: 0x0b, br: 0x0c, brTable: 0x0e, localGet: 0x20 };
const NO_RESULT = 0x40;
const [GET, SET] = [operators["global.get"].code, operators["global.set"].code];
const ADD_ONE = [operators["i64.const"].code, 1, operators["i64.add"].code];

/** The bytes of one body. No import may be added to its module, so that each entity keeps its index. */
export class Code {
  readonly #bytes: number[] = [];

  constructor(private readonly module: Module) {}

  copy(bytes: ArrayLike<number>, start = 0, end: number = bytes.length): this {
    for (let at = start; at < end; at++) this.#bytes.push(bytes[at]);
    return this;
  }

  /** For an opcode of one byte. As a constant, the immediate must be from 0 to 63. */
  op(name: Operator["name"], immediate?: number): this {
    return this.#put(operators[name].code, immediate);
  }

  /** Of the function's first parameter. */
  argument(): this {
    return this.#put(structure.localGet, 0);
  }

  get({ index }: GlobalHandle): this {
    return this.#put(GET, index);
  }

  set({ index }: GlobalHandle): this {
    return this.#put(SET, index);
  }

  increment(counter: GlobalHandle): this {
    return this.get(counter).copy(ADD_ONE).set(counter);
  }

  /** Takes a condition. */
  if(): this {
    return this.#put(structure.if, NO_RESULT);
  }

  end(): this {
    return this.#put(structure.end);
  }

  /** Runs the arm that `cases` gives for an index. Its last entry is for any index beyond it. */
  switch(pushIndex: () => void, cases: readonly number[], armCount: number, writeArm: (arm: number) => void): this {
    for (let arm = 0; arm <= armCount; arm++) this.#put(structure.block, NO_RESULT);
    pushIndex();
    this.#put(structure.brTable, cases.length - 1);
    for (const arm of cases) pushLeb128(this.#bytes, arm);
    for (let arm = 0; arm < armCount; arm++) {
      this.end();
      writeArm(arm);
      this.#put(structure.br, armCount - 1 - arm);
    }
    return this.end();
  }

  /** `features` and `namedTypes` are those of the code that was copied. */
  finish(features: readonly string[] = [], namedTypes: readonly number[] = []): LoweredBody {
    const bytes = new Uint8Array(this.#bytes);
    const [size, importCount] = [leb128(bytes.length).length + bytes.length, this.module.imports.length];
    // A valid input has declared the functions that its code refers to.
    return { bytes, size, importCount, newBlockTypes: [], hints: [], referencedFunctions: [], namedTypes, features };
  }

  #put(opcode: number, immediate?: number): this {
    this.#bytes.push(opcode);
    if (immediate !== undefined) pushLeb128(this.#bytes, immediate);
    return this;
  }
}

/** The bodies that a module is to be written with. */
export type Bodies = Map<FunctionHandle, LoweredBody>;

/** Adds a function without locals. */
export function addHelper(
  module: Module,
  bodies: Bodies,
  type: Parameters<Module["functionType"]>[0],
  write: (code: Code) => void,
): FunctionHandle {
  const [handle, code] = [addPlaceholder(module, { type }), new Code(module).copy([0])];
  write(code);
  bodies.set(handle, code.end().finish());
  return handle;
}
