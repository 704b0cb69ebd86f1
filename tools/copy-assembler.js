// Copies the assembler of wasm-tools, with its licence, into the command line's `dist/wasm-tools/`. Its makers publish
// it only inside a package that would bring users over 100 MB more, and a `wasm-opt` that hides their own.
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

const source = "node_modules/@bytecodealliance/jco-transpile";
const destination = "dist/wasm-tools";

rmSync(destination, { recursive: true, force: true });
cpSync(join(source, "LICENSE"), join(destination, "LICENSE"));
for (const name of readdirSync(join(source, "vendor"))) {
  if (/^wasm-tools(-instantiation\.js|\..*\.wasm)$/.test(name))
    cpSync(join(source, "vendor", name), join(destination, name));
}
