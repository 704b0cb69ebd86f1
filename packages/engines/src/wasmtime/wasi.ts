import type { ImportEntry, WasiOptions } from "../api.js";
import { EngineError } from "../errors.js";
import { quote } from "../values.js";
import { type Native, type Pointer, sizes, struct, takeError } from "./native.js";

/** Gives a store its WASI state. Output goes to files or to our own streams: a JavaScript callback would deadlock. */
export function configureWasi(native: Native, context: Pointer, options: WasiOptions): void {
  const { c } = native;
  const { args = ["main.wasm"], env = {}, stdin = new Uint8Array(), stdout, stderr } = options;
  const config = c.wasi_config_new();
  const check = (succeeded: boolean, problem: string): void => {
    if (succeeded) return;
    c.wasi_config_delete(config);
    throw new EngineError("use", problem);
  };
  check(c.wasi_config_set_argv(config, args.length, args), "the arguments are not valid text");
  const names = Object.keys(env);
  check(c.wasi_config_set_env(config, names.length, names, Object.values(env)), "the environment is not valid text");
  if (stdin.length > 0) {
    const input = struct(sizes.vector);
    c.wasm_byte_vec_new(input, stdin.length, stdin);
    c.wasi_config_set_stdin_bytes(config, input);
  }
  if (stdout === undefined) c.wasi_config_inherit_stdout(config);
  else check(c.wasi_config_set_stdout_file(config, stdout), `cannot write to ${stdout}`);
  if (stderr === undefined) c.wasi_config_inherit_stderr(config);
  else check(c.wasi_config_set_stderr_file(config, stderr), `cannot write to ${stderr}`);
  const error = c.wasmtime_context_set_wasi(context, config);
  if (error) throw new EngineError("use", takeError(native, error));
}

const linkers = new Map<Pointer, Pointer>();

/** Writes wasmtime's own implementation of a WASI import to `out`. */
export function findWasiImport(
  native: Native,
  engine: Pointer,
  context: Pointer,
  entry: ImportEntry,
  out: Buffer,
): void {
  const { c } = native;
  let linker = linkers.get(engine);
  if (!linker) {
    linker = c.wasmtime_linker_new(engine);
    const error = c.wasmtime_linker_define_wasi(linker);
    if (error) throw new EngineError("link", takeError(native, error));
    linkers.set(engine, linker);
  }
  const [module, name] = [Buffer.from(entry.module), Buffer.from(entry.name)];
  if (name.length === 0 || !c.wasmtime_linker_get(linker, context, module, module.length, name, name.length, out)) {
    throw new EngineError("link", `WASI preview 1 has no ${quote(entry.name)}`);
  }
}
