import { readFileSync, writeFileSync } from "node:fs";
import { InputError, printModule } from "@reknit/ir-core";
import { compile, compileToIr } from "./compile.js";

const usage = "usage: main.js run FILE | ir FILE | build FILE OUT.wasm [legacy|exnref]";

/** Node 20 knows only the legacy encoding of exceptions. */
function run(source: string): void {
  const print = (value: number): number => {
    console.log(String(value));
    return value;
  };
  const module = new WebAssembly.Module(compile(source, "legacy") as BufferSource);
  const { exports } = new WebAssembly.Instance(module, { env: { print } });
  if (typeof exports.main !== "function") throw new InputError("there is no function main");
  try {
    exports.main();
  } catch (thrown) {
    const exception = thrown as { getArg?(tag: unknown, index: number): number };
    console.error(exception.getArg ? `uncaught exception ${exception.getArg(exports.throw, 0)}` : String(thrown));
    process.exitCode = 1;
  }
}

function main([command, file, output, exceptions = "exnref"]: readonly string[]): void {
  if (file === undefined) throw new InputError(usage);
  const source = readFileSync(file, "utf8");
  if (command === "run") run(source);
  else if (command === "ir") process.stdout.write(printModule(compileToIr(source)));
  else if (command === "build" && output !== undefined && (exceptions === "legacy" || exceptions === "exnref")) {
    writeFileSync(output, compile(source, exceptions));
  } else throw new InputError(usage);
}

try {
  main(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof InputError || (error instanceof Error && "syscall" in error))) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
