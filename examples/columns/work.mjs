// A workload for `--command`: it loads app.wasm as any script might, does typical work, and prints the result.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync("app.wasm"));
console.log(instance.exports.demo(1024));
