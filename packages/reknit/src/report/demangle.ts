import { readFileSync } from "node:fs";
import { createContext, Script } from "node:vm";
import * as glue from "gecko-profiler-demangle/index_bg.js";

/** In milliseconds. A symbol can refer to its own parts, so 300 bytes of one can stand for gigabytes. */
const BUDGET = { atFirst: 2000, perSymbol: 5 };

/** Only a script can be stopped when its time is up. */
class Demangler {
  readonly #script = new Script("demangle(symbol)");
  readonly #context = createContext({ demangle: glue.demangle_any, symbol: "" });
  #timeLeft = BUDGET.atFirst;

  constructor() {
    const bytes = readFileSync(new URL(import.meta.resolve("gecko-profiler-demangle/index_bg.wasm")));
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { "./index_bg.js": glue });
    glue.__wbg_set_wasm(exports);
    (exports.__wbindgen_start as () => void)();
  }

  run(symbol: string): string {
    if (this.#timeLeft <= 0) return symbol;
    const start = performance.now();
    this.#context.symbol = symbol;
    try {
      const name: string = this.#script.runInContext(this.#context, { timeout: Math.ceil(this.#timeLeft) });
      this.#timeLeft += BUDGET.perSymbol - (performance.now() - start);
      return name === symbol.slice(1) ? symbol : name;
    } catch {
      // An instance that was stopped midway cannot be used again.
      this.#timeLeft = 0;
      return symbol;
    }
  }
}

let demangler: Demangler | undefined;
const known = new Map<string, string>();

/** Far more than anyone reads. */
const MAX_LENGTH = 16_384;

/** A C++ or Rust symbol as its language writes it. Any other name stays as it is. */
export function demangle(given: string): string {
  const symbol = remangled(given);
  if (!/^_[ZR]/.test(symbol)) return symbol;
  let name = known.get(symbol);
  if (name === undefined) {
    demangler ??= new Demangler();
    name = demangler.run(symbol);
    if (name.length > MAX_LENGTH) name = symbol;
    known.set(symbol, name);
  }
  return name;
}

/** wasm-ld reads a Rust symbol as C++, which leaves Rust's own escapes: `Vec$LT$T$GT$::push::h0123456789abcdef`. */
function remangled(name: string): string {
  const path = /^([\w$.:]+::h[\da-f]{16})(?: \(\.[\w.]+\))?$/.exec(name)?.[1];
  return path === undefined
    ? name
    : `_ZN${path
        .split("::")
        .map((part) => part.length + part)
        .join("")}E`;
}
