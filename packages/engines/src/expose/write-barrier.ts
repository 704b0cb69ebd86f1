// Makes a module keep a hash of its own writes, so that a host call can be checked without reading the memory.
//
//   i32.store offset=4      becomes      call $helper      which is      toggle(address + 4, 8)
//                                                                        i32.store offset=4
//                                                                        toggle(address + 4, 8)
//
// `toggle` XORs into the global `writes` a hash of each 8-byte word in its range, with the word's address. What a word
// held in between cancels out, so `writes` depends only on the memory as it was when `writes` was zero and as it is now,
// not on the order or width of the stores. A store that traps leaves it meaningless.
import type { Limits, Signature } from "../api.js";
import { emptyBlockType, externKinds, op, sectionIds, valueTypeCodes } from "../binary/codes.js";
import { concat, encodeName, extendModule, leb, signedLeb, sized } from "../binary/extend-module.js";
import { readOpcode, skipImmediates } from "../binary/instructions.js";
import { type Declarations, readDeclarations } from "../binary/read-interface.js";
import { Reader, readSections } from "../binary/reader.js";
import { encodeSignature } from "../binary/write-module.js";
import type { ValueType } from "../values.js";
import { hiddenPrefix } from "./source.js";
import { type MemoryWrite, memoryWrites, tableWrites } from "./writes.js";

/** Adds the hidden `i64` globals `writes`, for the memories that a host can see, and a count of `table-writes`. */
export function addWriteBarrier(bytes: Uint8Array): Uint8Array {
  const code = readSections(bytes).find(({ id }) => id === sectionIds.code);
  const reader = new Reader(code?.content ?? Uint8Array.of(0));
  const barrier = new Barrier(readDeclarations(bytes));
  const bodies = reader.vector(() => barrier.rewrite(reader.sized()));
  const globalKind = externKinds.indexOf("global");
  const names = ["writes", "table-writes"];
  const additions = {
    type: barrier.types,
    function: barrier.helpers.map(({ type }) => leb(type)),
    global: names.map(() => [valueTypeCodes.i64, 1, ...i64(0), op.end]),
    export: names.map((name, at) => [...encodeName(hiddenPrefix + name), globalKind, ...leb(barrier.global + at)]),
    code: [...bodies, ...barrier.helpers.map(({ body }) => sized(body))],
  };
  return extendModule(bytes, additions, ["code"]);
}

const i64 = (value: number | bigint): number[] => [op.i64Const, ...signedLeb(BigInt(value))];
const get = (local: number): number[] => [op.localGet, local];

class Barrier {
  readonly types: number[][] = [];
  readonly helpers: { type: number; body: number[] }[] = [];
  /** The index of `writes`. */
  readonly global: number;
  readonly #module: Declarations;
  readonly #addressTypes: ValueType[];
  readonly #typeIndices = new Map<string, number>();
  /** The call that replaces each write, by its bytes. */
  readonly #calls = new Map<string, number[] | undefined>();
  readonly #toggles = new Map<number, number[]>();

  constructor(module: Declarations) {
    this.#module = module;
    this.global = module.counts.global;
    this.#addressTypes = module.memories.map(({ is64 }) => (is64 ? "i64" : "i32"));
  }

  /** Returns the new body, with its size. */
  rewrite(body: Uint8Array): Uint8Array {
    const reader = new Reader(body);
    reader.vector(() => [reader.index(), reader.skipType()]);
    const parts: (Uint8Array | number[])[] = [];
    let copied = 0;
    while (!reader.isDone) {
      const start = reader.at;
      const opcode = readOpcode(reader);
      skipImmediates(reader, opcode);
      if (!memoryWrites.has(opcode) && !tableWrites.has(opcode)) continue;
      const instruction = body.subarray(start, reader.at);
      const replacement = tableWrites.has(opcode) ? this.#counted(instruction) : this.#hashed(instruction);
      parts.push(body.subarray(copied, start), replacement ?? instruction);
      copied = reader.at;
    }
    const rewritten = concat([...parts, body.subarray(copied)]);
    return concat([leb(rewritten.length), rewritten]);
  }

  #counted(instruction: Uint8Array): number[] {
    const count = leb(this.global + 1);
    return [op.globalGet, ...count, ...i64(1), op.i64Add, op.globalSet, ...count, ...instruction];
  }

  #hashed(instruction: Uint8Array): number[] | undefined {
    const key = instruction.join();
    if (!this.#calls.has(key)) {
      const reader = new Reader(instruction);
      const write = memoryWrites.get(readOpcode(reader))?.(reader, this.#addressTypes) as MemoryWrite;
      const { isVisible } = this.#module.memories[write.memory];
      this.#calls.set(key, isVisible ? this.#addHelper(write, instruction) : undefined);
    }
    return this.#calls.get(key);
  }

  #addHelper(write: MemoryWrite, instruction: Uint8Array): number[] {
    const { memory, offset, length, params } = write;
    const widened = (local: number): number[] => [...get(local), ...(params[local] === "i32" ? [op.i64ExtendU] : [])];
    const size = length === "last-operand" ? widened(params.length - 1) : i64(length);
    const toggle = [...widened(0), ...i64(offset), op.i64Add, ...size, ...this.#toggle(memory)];
    const operands = params.flatMap((_, local) => get(local));
    return this.#addFunction(write, [0, ...toggle, ...operands, ...instruction, ...toggle, op.end]);
  }

  #toggle(memory: number): number[] {
    const call =
      this.#toggles.get(memory) ??
      this.#addFunction(
        { params: ["i64", "i64"], results: [] },
        toggleBody(memory, this.#module.memories[memory], this.global),
      );
    this.#toggles.set(memory, call);
    return call;
  }

  /** Returns a call of the new function. */
  #addFunction(signature: Signature, body: number[]): number[] {
    const { counts, typeCount } = this.#module;
    const key = `${signature.params}:${signature.results}`;
    const type = this.#typeIndices.get(key) ?? typeCount + this.types.push(encodeSignature(signature)) - 1;
    this.#typeIndices.set(key, type);
    return [op.call, ...leb(counts.function + this.helpers.push({ type, body }) - 1)];
  }
}

/** `toggle(at, length)`. It stops at the end of the memory, and leaves trapping to the write. */
function toggleBody(memory: number, { is64, hasBytePages }: Limits, global: number): number[] {
  const [at, end, hash] = [0, 1, 2];
  const memoryBytes = [
    op.memorySize,
    ...leb(memory),
    ...(is64 ? [] : [op.i64ExtendU]),
    ...i64(hasBytePages ? 0 : 16),
    op.i64Shl,
  ];
  // A memory of single bytes may end within a longer word.
  const [wordBytes, loadWord] = hasBytePages ? [1, op.i64Load8U] : [8, op.i64Load];
  const load = [...(is64 ? [] : [op.i32Wrap]), loadWord, ...(memory > 0 ? [0x40, ...leb(memory)] : [0]), 0];
  const shuffle = [op.localTee, hash, ...get(hash), ...i64(32), op.i64ShrU, op.i64Xor];
  const mix = [...i64(0xd6e8feb86659fd93n), op.i64Mul, ...shuffle];
  return [
    [1, 1, valueTypeCodes.i64],
    [...get(at), ...get(end), op.i64Add, op.localSet, end],
    [...get(at), ...i64(-wordBytes), op.i64And, op.localSet, at],
    [op.loop, emptyBlockType],
    [...get(at), ...get(end), op.i64GeU, ...get(at), ...memoryBytes, op.i64GeU, op.i32Or, op.brIf, 1],
    [...get(at), ...i64(BigInt(memory + 1) << 48n), op.i64Add, ...mix],
    [...get(at), ...load, op.i64Xor, ...shuffle, ...mix, ...mix],
    [op.globalGet, ...leb(global), op.i64Xor, op.globalSet, ...leb(global)],
    [...get(at), ...i64(wordBytes), op.i64Add, op.localSet, at, op.br, 0],
    [op.end, op.end],
  ].flat();
}
