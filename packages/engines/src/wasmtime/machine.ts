import type { Signature } from "../api.js";
import type { CheckedHost, Compiled, ExportNames, GlobalType, Link, Machine } from "../backend.js";
import { EngineError } from "../errors.js";
import type { Outcome, Threw, TrapKind } from "../outcome.js";
import type { Value, ValueType } from "../values.js";
import { type CApi, type Native, type Pointer, payloadOffset, sizes, struct, takeBytes, takeError } from "./native.js";
import { payload, ValueCodec } from "./values.js";

/** By `wasmtime_trap_code_t`. */
const trapKinds: Readonly<Record<number, TrapKind>> = {
  0: "stack-overflow",
  1: "memory-out-of-bounds",
  2: "unaligned-atomic",
  3: "table-out-of-bounds",
  4: "null-call",
  5: "signature-mismatch",
  6: "integer-overflow",
  7: "divide-by-zero",
  8: "invalid-conversion",
  9: "unreachable",
  12: "wait-on-unshared",
  13: "null-reference",
  14: "array-out-of-bounds",
  15: "allocation-too-large",
  16: "cast-failure",
};
const outOfFuelCode = 11;
const globalKind = 1;
const sharedMemoryKind = 4;

let nextHostKey = 1;

/** A wasmtime store. A handle is a `wasmtime_extern_t`. */
export class WasmtimeMachine implements Machine<Pointer, Buffer> {
  readonly #native: Native;
  readonly #c: CApi;
  readonly #store: Pointer;
  readonly #context: Pointer;
  readonly #names: ExportNames<Buffer>;
  readonly #codec: ValueCodec;
  readonly #hostKeys: number[] = [];
  /** Unlike other externs these are counted references, which the store does not free. */
  readonly #sharedMemories: Buffer[] = [];
  #hostStop: "trapped" | { error: unknown } | undefined;

  constructor(native: Native, engine: Pointer, names: ExportNames<Buffer>) {
    this.#native = native;
    this.#c = native.c;
    this.#store = native.c.wasmtime_store_new(engine, null, null);
    this.#context = native.c.wasmtime_store_context(this.#store);
    this.#names = names;
    this.#codec = new ValueCodec(native.c, this.#context, names);
  }

  instantiate(module: Compiled<Pointer>, links: readonly Link<Buffer>[], fuel: number | undefined): Buffer[] | Outcome {
    const c = this.#c;
    const imports = this.#imports(module, links);
    const [instance, trap] = [struct(sizes.instance), struct(8)];
    this.#refuel(fuel);
    const error = c.wasmtime_instance_new(this.#context, module.code, imports, links.length, instance, trap);
    const failure = this.#failure(error, trap.readBigUInt64LE(), "link");
    if (failure) return failure;
    return module.exports.map(({ name }) => {
      const [text, extern] = [Buffer.from(`${name}\0`), struct(sizes.extern)];
      if (!c.wasmtime_instance_export_get(this.#context, instance, text, text.length - 1, extern)) {
        throw new Error(`wasmtime lost the export ${name}`);
      }
      if (extern[0] === sharedMemoryKind) this.#sharedMemories.push(extern);
      return extern;
    });
  }

  #imports(module: Compiled<Pointer>, links: readonly Link<Buffer>[]): Buffer {
    const c = this.#c;
    const externs = struct(links.length * sizes.extern);
    if (links.length === 0) return externs;
    const vector = struct(sizes.vector);
    c.wasmtime_module_imports(module.code, vector);
    try {
      const importTypes = this.#native.read(vector.readBigUInt64LE(8), links.length * 8);
      links.forEach((link, index) => {
        const out = externs.subarray(index * sizes.extern);
        const type = c.wasm_importtype_type(importTypes.readBigUInt64LE(index * 8));
        if (link.kind === "export") link.handle.copy(out);
        else if (link.kind === "constant") this.#createGlobal(type, link, out);
        else {
          const functionType = c.wasm_externtype_as_functype_const(type);
          const key = this.#addHost(link.run, link.signature);
          c.wasmtime_func_new(this.#context, functionType, this.#native.trampoline, key, null, payload(out));
        }
      });
    } finally {
      c.wasm_importtype_vec_delete(vector);
    }
    return externs;
  }

  #createGlobal(externType: Pointer, { type, value }: { type: GlobalType; value: Value }, out: Buffer): void {
    const encoded = this.#codec.encode([value], [type.type]);
    const globalType = this.#c.wasm_externtype_as_globaltype_const(externType);
    const error = this.#c.wasmtime_global_new(this.#context, globalType, encoded, payload(out));
    this.#codec.release(encoded, 1);
    if (error) throw new EngineError("link", takeError(this.#native, error));
    out[0] = globalKind;
  }

  #addHost(run: CheckedHost, { params, results }: Signature): number {
    const { read, write, hosts } = this.#native;
    const key = nextHostKey++;
    this.#hostKeys.push(key);
    hosts.set(key, (argsAddress, resultsAddress) => {
      // koffi turns an escaping error into a null result, which wasmtime would read as success.
      try {
        const outcome = run(this.#codec.decode(read(argsAddress, params.length * sizes.value), params.length));
        if (outcome.kind === "threw") return this.#raise(outcome);
        if (outcome.kind === "returned") {
          if (results.length > 0) write(resultsAddress, this.#codec.encode(outcome.values, results));
          return null;
        }
        this.#hostStop = "trapped";
      } catch (error) {
        this.#hostStop = { error };
      }
      return this.#c.wasmtime_trap_new("host", 4);
    });
    return key;
  }

  #raise({ tag: name, payload: values }: Threw): Pointer {
    const tag = this.#names.get("tag", name);
    const [fields, exception] = [this.#codec.encode(values, tag.signature.params), struct(sizes.reference)];
    const error = this.#c.wasmtime_exnref_new(this.#context, payload(tag.handle), fields, values.length, exception);
    this.#codec.release(fields, values.length);
    this.#check(error);
    const trap = this.#c.wasmtime_context_set_exception(this.#context, exception);
    this.#c.wasmtime_exnref_unroot(exception);
    return trap;
  }

  call(callee: Buffer, { params, results }: Signature, args: readonly Value[], fuel: number | undefined): Outcome {
    const [input, output, trap] = [this.#codec.encode(args, params), struct(results.length * sizes.value), struct(8)];
    this.#refuel(fuel);
    const error = this.#c.wasmtime_func_call(
      this.#context,
      payload(callee),
      input,
      args.length,
      output,
      results.length,
      trap,
    );
    this.#codec.release(input, args.length);
    const failure = this.#failure(error, trap.readBigUInt64LE(), "use");
    return failure ?? { kind: "returned", values: this.#codec.take(output, results.length) };
  }

  #refuel(fuel: number | undefined): void {
    if (fuel !== undefined) this.#check(this.#c.wasmtime_context_set_fuel(this.#context, fuel));
  }

  #check(error: Pointer): void {
    if (error) throw new EngineError("use", takeError(this.#native, error));
  }

  /** Reads and frees the error or trap of a call. What is no outcome of the module's own is thrown, at `stage`. */
  #failure(error: Pointer, trap: Pointer, stage: "link" | "use"): Outcome | undefined {
    if (!error && !trap) return undefined;
    const c = this.#c;
    const [code, hostStop] = [struct(4), this.#hostStop];
    this.#hostStop = undefined;
    const hasCode = !error && c.wasmtime_trap_code(trap, code);
    const message = error ? takeError(this.#native, error) : this.#takeTrap(trap);
    if (hostStop === "trapped") return { kind: "trapped", trap: "unreachable" };
    if (hostStop) throw hostStop.error;
    if (hasCode && code[0] === outOfFuelCode) return { kind: "out-of-fuel" };
    if (hasCode && code[0] in trapKinds) return { kind: "trapped", trap: trapKinds[code[0]] };
    const exception = struct(sizes.reference);
    if (c.wasmtime_context_take_exception(this.#context, exception)) return this.#takeException(exception);
    throw new EngineError(stage, message);
  }

  #takeTrap(trap: Pointer): string {
    const message = struct(sizes.vector);
    this.#c.wasm_trap_message(trap, message);
    this.#c.wasm_trap_delete(trap);
    return takeBytes(this.#native, message).toString().replace(/\0$/, "");
  }

  #takeException(exception: Buffer): Threw {
    const c = this.#c;
    const thrown = struct(sizes.reference);
    this.#check(c.wasmtime_exnref_tag(this.#context, exception, thrown));
    const tag = this.#names.tag.find(({ handle }) => c.wasmtime_tag_eq(this.#context, payload(handle), thrown));
    const count = tag?.signature.params.length ?? 0;
    const fields = struct(count * sizes.value);
    for (let index = 0; index < count; index++) {
      this.#check(c.wasmtime_exnref_field(this.#context, exception, index, fields.subarray(index * sizes.value)));
    }
    c.wasmtime_exnref_unroot(exception);
    return { kind: "threw", tag: tag?.name, payload: this.#codec.take(fields, count) };
  }

  getGlobal(global: Buffer): Value {
    const value = struct(sizes.value);
    this.#c.wasmtime_global_get(this.#context, payload(global), value);
    return this.#codec.take(value, 1)[0];
  }

  setGlobal(global: Buffer, { type }: GlobalType, value: Value): void {
    const encoded = this.#codec.encode([value], [type]);
    const error = this.#c.wasmtime_global_set(this.#context, payload(global), encoded);
    this.#codec.release(encoded, 1);
    this.#check(error);
  }

  memorySize(memory: Buffer): number {
    return Number(
      memory[0] === sharedMemoryKind
        ? this.#c.wasmtime_sharedmemory_data_size(memory.readBigUInt64LE(payloadOffset))
        : this.#c.wasmtime_memory_data_size(this.#context, payload(memory)),
    );
  }

  /** Growing may move a memory, so this is asked anew for each access. */
  #address(memory: Buffer, offset: number): Pointer {
    const base =
      memory[0] === sharedMemoryKind
        ? this.#c.wasmtime_sharedmemory_data(memory.readBigUInt64LE(payloadOffset))
        : this.#c.wasmtime_memory_data(this.#context, payload(memory));
    return base + BigInt(offset);
  }

  readMemory(memory: Buffer, offset: number, length: number): Uint8Array {
    return new Uint8Array(this.#native.read(this.#address(memory, offset), length).buffer);
  }

  writeMemory(memory: Buffer, offset: number, bytes: Uint8Array): void {
    this.#native.write(this.#address(memory, offset), bytes);
  }

  tableSize(table: Buffer): number {
    return Number(this.#c.wasmtime_table_size(this.#context, payload(table)));
  }

  tableGet(table: Buffer, _element: ValueType, index: number): Value {
    const value = struct(sizes.value);
    this.#c.wasmtime_table_get(this.#context, payload(table), index, value);
    return this.#codec.take(value, 1)[0];
  }

  dispose(): void {
    for (const memory of this.#sharedMemories) this.#c.wasmtime_extern_delete(memory);
    for (const key of this.#hostKeys) this.#native.hosts.delete(key);
    this.#c.wasmtime_store_delete(this.#store);
  }
}
