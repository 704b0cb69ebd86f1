import { optimize } from "@reknit/driver";
import { inFile } from "../failure.js";
import { type Input, moduleOf } from "./read-input.js";

export function binaryOf(input: Input): Input & { readonly format: "wasm" } {
  if (input.format === "wasm") return input;
  const { path } = input;
  return { path, format: "wasm", bytes: inFile(path, () => optimize(moduleOf(input), { passes: [] }).bytes) };
}
