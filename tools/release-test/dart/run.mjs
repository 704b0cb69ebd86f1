// node run.mjs LOADER.mjs MODULE.wasm: runs a module with the loader that `dart compile wasm` wrote for it.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [loader, module] = process.argv.slice(2);
const { compile } = await import(pathToFileURL(loader).href);
const app = await compile(readFileSync(module));
(await app.instantiate({})).invokeMain();
