import { InputError } from "@reknit/ir-core";
import { compile } from "./compile.js";

try {
  const { instance } = await WebAssembly.instantiate(compile(process.argv.slice(2).join(" ")) as BufferSource);
  console.log(String((instance.exports.run as () => number)()));
} catch (error) {
  if (!(error instanceof InputError || error instanceof WebAssembly.RuntimeError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
