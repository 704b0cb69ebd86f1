import type { LibraryHandle } from "koffi";
import { messageOf } from "../errors.js";
import { findLibrary, libraryError } from "./library.js";

/** An address in native memory. */
export type Pointer = bigint;

/** Sizes of the C API's structs. A value or an extern has its kind at 0 and its payload at `payloadOffset`. */
export const sizes = { value: 32, extern: 32, instance: 16, reference: 24, vector: 16 } as const;
export const payloadOffset = 8;

const p = "void *";

/** The functions of the C API that we call: result, then parameters. */
const prototypes = {
  wasm_byte_vec_delete: ["void", p],
  wasm_config_new: [p],
  wasm_engine_new_with_config: [p, p],
  wasm_externtype_as_functype_const: [p, p],
  wasm_externtype_as_globaltype_const: [p, p],
  wasm_importtype_type: [p, p],
  wasm_importtype_vec_delete: ["void", p],
  wasm_trap_delete: ["void", p],
  wasm_trap_message: ["void", p, p],
  wasmtime_anyref_from_i31: ["void", p, "uint32", p],
  wasmtime_anyref_from_raw: ["void", p, "uint32", p],
  wasmtime_anyref_i31_get_s: ["bool", p, p, p],
  wasmtime_anyref_is_array: ["bool", p, p],
  wasmtime_anyref_is_struct: ["bool", p, p],
  wasmtime_anyref_to_raw: ["uint32", p, p],
  wasmtime_anyref_unroot: ["void", p],
  wasmtime_config_consume_fuel_set: ["void", p, "bool"],
  wasmtime_config_cranelift_nan_canonicalization_set: ["void", p, "bool"],
  wasmtime_config_cranelift_opt_level_set: ["void", p, "uint8"],
  wasmtime_config_cranelift_regalloc_algorithm_set: ["void", p, "uint8"],
  wasmtime_config_memory_init_cow_set: ["void", p, "bool"],
  wasmtime_config_native_unwind_info_set: ["void", p, "bool"],
  wasmtime_config_parallel_compilation_set: ["void", p, "bool"],
  wasmtime_config_shared_memory_set: ["void", p, "bool"],
  wasmtime_config_wasm_branch_hinting_set: ["void", p, "bool"],
  wasmtime_config_wasm_custom_page_sizes_set: ["void", p, "bool"],
  wasmtime_config_wasm_exceptions_set: ["void", p, "bool"],
  wasmtime_config_wasm_function_references_set: ["void", p, "bool"],
  wasmtime_config_wasm_gc_set: ["void", p, "bool"],
  wasmtime_config_wasm_relaxed_simd_deterministic_set: ["void", p, "bool"],
  wasmtime_config_wasm_threads_set: ["void", p, "bool"],
  wasmtime_context_set_exception: [p, p, p],
  wasmtime_context_set_fuel: [p, p, "uint64"],
  wasmtime_context_take_exception: ["bool", p, p],
  wasmtime_error_delete: ["void", p],
  wasmtime_error_message: ["void", p, p],
  wasmtime_exnref_field: [p, p, p, "size_t", p],
  wasmtime_exnref_new: [p, p, p, p, "size_t", p],
  wasmtime_exnref_tag: [p, p, p, p],
  wasmtime_exnref_unroot: ["void", p],
  wasmtime_extern_delete: ["void", p],
  wasmtime_externref_data: [p, p, p],
  wasmtime_externref_from_raw: ["void", p, "uint32", p],
  wasmtime_externref_new: ["bool", p, p, p, p],
  wasmtime_externref_to_raw: ["uint32", p, p],
  wasmtime_externref_unroot: ["void", p],
  wasmtime_func_call: [p, p, p, p, "size_t", p, "size_t", p],
  wasmtime_func_new: ["void", p, p, p, "size_t", p, p],
  wasmtime_global_get: ["void", p, p, p],
  wasmtime_global_new: [p, p, p, p, p],
  wasmtime_global_set: [p, p, p, p],
  wasmtime_instance_export_get: ["bool", p, p, p, "size_t", p],
  wasmtime_instance_new: [p, p, p, p, "size_t", p, p],
  wasmtime_memory_data: [p, p, p],
  wasmtime_memory_data_size: ["size_t", p, p],
  wasmtime_module_delete: ["void", p],
  wasmtime_module_imports: ["void", p, p],
  wasmtime_module_new: [p, p, p, "size_t", p],
  wasmtime_module_validate: [p, p, p, "size_t"],
  wasmtime_sharedmemory_data: [p, p],
  wasmtime_sharedmemory_data_size: ["size_t", p],
  wasmtime_store_context: [p, p],
  wasmtime_store_delete: ["void", p],
  wasmtime_store_new: [p, p, p, p],
  wasmtime_table_get: ["bool", p, p, "uint64", p],
  wasmtime_table_size: ["uint64", p, p],
  wasmtime_tag_eq: ["bool", p, p, p],
  wasmtime_trap_code: ["bool", p, p],
  wasmtime_trap_new: [p, "str", "size_t"],
  wasmtime_val_unroot: ["void", p],
  wasmtime_wat2wasm: [p, p, "size_t", p],
} as const;

interface CTypes {
  void: undefined;
  bool: boolean;
  uint8: number;
  uint32: number;
  uint64: number | bigint;
  size_t: number | bigint;
  str: string;
  "void *": Pointer | Uint8Array | null;
}

type CFunction<Prototype> = Prototype extends readonly [infer Result extends keyof CTypes, ...infer Params]
  ? (
      ...args: { [At in keyof Params]: CTypes[Params[At] & keyof CTypes] }
    ) => Result extends "void *" ? Pointer : CTypes[Result]
  : never;

/** A null pointer comes back as `null`, whatever the type says, so test results for truth. */
export type CApi = { readonly [Name in keyof typeof prototypes]: CFunction<(typeof prototypes)[Name]> };

/** A host function as wasmtime calls it. It returns a trap or null, and must not throw. */
export type HostCallback = (args: Pointer, results: Pointer) => Pointer | null;

export interface Native {
  readonly c: CApi;
  /** Copies native memory out. No view of it is ever kept, since one that outlives its store crashes the process. */
  read(address: Pointer, length: number): Buffer;
  write(address: Pointer, bytes: Uint8Array): void;
  /** The one C function behind all host functions, since koffi has few to give. Its data is a key of `hosts`. */
  readonly trampoline: Pointer;
  readonly hosts: Map<number, HostCallback>;
}

/** Zeroed, aligned room for a C struct. Pooled buffers are much cheaper to hand to C than fresh ones. */
export function struct(size: number): Buffer {
  return Buffer.allocUnsafe(Math.max(size, 8)).fill(0);
}

let loading: Promise<Native> | undefined;

export function loadNative(): Promise<Native> {
  loading ??= load().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load(): Promise<Native> {
  const [{ default: koffi }, path] = await Promise.all([import("koffi"), findLibrary()]);
  let c: CApi;
  try {
    c = bind(koffi.load(path));
  } catch (error) {
    throw libraryError(`could not load wasmtime from ${path}: ${messageOf(error)}`);
  }
  const hosts = new Map<number, HostCallback>();
  const dispatch = (key: number, _caller: Pointer, args: Pointer, _count: number, results: Pointer): Pointer | null =>
    hosts.get(key)?.(args, results) ?? null;
  return {
    c,
    hosts,
    trampoline: koffi.register(dispatch, koffi.pointer(koffi.proto(p, ["size_t", p, p, "size_t", p, "size_t"]))),
    read(address: Pointer, length: number): Buffer {
      return length === 0 ? Buffer.alloc(0) : Buffer.from(koffi.decode(address, "uint8", length).buffer);
    },
    write(address: Pointer, bytes: Uint8Array): void {
      if (bytes.length > 0) koffi.encode(address, "uint8", bytes, bytes.length);
    },
  };
}

function bind(library: LibraryHandle): CApi {
  const entries = Object.entries(prototypes);
  const bound = entries.map(([name, [result, ...params]]) => [name, library.func(name, result, params)]);
  return Object.fromEntries(bound) as CApi;
}

/** Copies the contents of a `wasm_byte_vec_t` and frees it. */
export function takeBytes({ c, read }: Native, vector: Buffer): Buffer {
  const bytes = read(vector.readBigUInt64LE(8), Number(vector.readBigUInt64LE(0)));
  c.wasm_byte_vec_delete(vector);
  return bytes;
}

/** Returns the message of a `wasmtime_error_t` and frees it. */
export function takeError(native: Native, error: Pointer): string {
  const message = struct(sizes.vector);
  native.c.wasmtime_error_message(error, message);
  native.c.wasmtime_error_delete(error);
  return takeBytes(native, message)
    .toString()
    .replace(/\s*Caused by:\s*(\d+: )?|\n +\d+: /g, ": ")
    .trim();
}
