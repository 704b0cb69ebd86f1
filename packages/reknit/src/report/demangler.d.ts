// The package's entry imports a `.wasm` file, which needs a bundler. This is the glue behind that entry.
declare module "gecko-profiler-demangle/index_bg.js" {
  export function __wbg_set_wasm(exports: WebAssembly.Exports): void;
  /** Gives what it cannot read without its first underscore. */
  export function demangle_any(name: string): string;
}
