import {
  displayName,
  type FunctionHandle,
  type Module,
  printable,
  printFunction,
  printModule,
  UnsupportedError,
} from "@reknit/ir-core";
import { Failure } from "../failure.js";
import { checkOutputs } from "../files/check-outputs.js";
import { moduleOf, readInput } from "../files/read-input.js";

export interface PrintFlags {
  readonly function?: string;
  readonly offsets?: true;
}

export async function print(path: string, flags: PrintFlags): Promise<void> {
  checkOutputs([path]);
  const module = moduleOf(await readInput(path));
  if (flags.function === undefined) {
    process.stdout.write(printModule(module, flags));
    return;
  }
  const handle = findFunction(module, flags.function);
  if (handle.import !== undefined) throw new Failure(2, `${displayName(handle)} is an import, and has no code`);
  try {
    process.stdout.write(printFunction(module.lift(handle), flags));
  } catch (error) {
    if (!(error instanceof UnsupportedError)) throw error;
    throw new Failure(2, `cannot lift ${displayName(handle)}: ${error.message}`);
  }
}

function findFunction(module: Module, wanted: string): FunctionHandle {
  const exported = module.exports.filter(({ entity }) => entity.kind === "function");
  const bare = wanted.replace(/^\$/, "");
  const handle =
    module.functions.find(({ name }) => name === wanted || name === bare) ??
    (exported.find(({ name }) => name === wanted)?.entity as FunctionHandle | undefined) ??
    (/^\d+$/.test(bare) ? module.functions[Number(bare)] : undefined);
  if (handle !== undefined) return handle;
  const names = [...new Set([...exported, ...module.functions].flatMap(({ name }) => name ?? []))];
  const some = names.length === 0 ? "" : `; it has ${names.slice(0, 8).join(", ")}${names.length > 8 ? ", …" : ""}`;
  throw new Failure(2, printable(`the module has no function "${wanted}"${some}`));
}
