import type { EngineName } from "@reknit/engines";

/** The module that every script may import from. */
export function spectestText(engine: EngineName): string {
  const printers = ["", "i32", "i64", "f32", "f64", "i32 f32", "f64 f64"].map(
    (params) => `(func (export "${["print", ...params.split(" ").filter(Boolean)].join("_")}") (param ${params}))`,
  );
  // The V8 of Node 20 takes neither a second memory nor a 64-bit table.
  const newer = `(memory (export "shared_memory") 1 2 shared) (table (export "table64") i64 10 20 funcref)`;
  return `(module
    ${printers.join("\n")}
    (global (export "global_i32") i32 (i32.const 666))
    (global (export "global_i64") i64 (i64.const 666))
    (global (export "global_f32") f32 (f32.const 666.6))
    (global (export "global_f64") f64 (f64.const 666.6))
    (table (export "table") 10 20 funcref)
    (memory (export "memory") 1 2)
    ${engine === "v8" ? "" : newer})`;
}
