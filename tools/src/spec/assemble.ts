import { isUtf8 } from "node:buffer";
import { InputError } from "@reknit/ir-core";
import { assemble } from "../../../packages/reknit/dist/wat/assemble.js";
import type { Command, ModuleSource } from "./commands.js";

/** Gives a module's binary, or throws what assembling it threw. */
export type Assembled = (module: ModuleSource) => Uint8Array;

/** Assembles a script's text modules as `reknit opt` does a `.wat` file. It is done ahead, since it is asynchronous. */
export async function assembleAll(commands: readonly Command[]): Promise<Assembled> {
  const results = new Map<ModuleSource, unknown>();
  for (const command of commands) {
    if (!("module" in command)) continue;
    const { format, bytes } = command.module;
    results.set(command.module, format === "binary" ? bytes : await assembleText(bytes).catch((error) => error));
  }
  return (module) => {
    const result = results.get(module);
    if (result instanceof Uint8Array) return result;
    throw result;
  };
}

async function assembleText(bytes: Uint8Array): Promise<Uint8Array> {
  if (!isUtf8(bytes)) throw new InputError("this is not UTF-8 text");
  return assemble(new TextDecoder().decode(bytes));
}
