import type { CompiledModule } from "../api.js";
import { encodeName, extendModule, leb } from "../binary/extend-module.js";
import { readOutline } from "../binary/read-outline.js";
import { hiddenFunctions, type ModuleOutline, type Source } from "./source.js";
import { addWriteBarrier } from "./write-barrier.js";

export function binarySource(bytes: Uint8Array, compile: (bytes: Uint8Array) => CompiledModule): Source {
  let known: ModuleOutline | undefined;
  const outline = (): ModuleOutline => (known ??= readOutline(bytes));
  return {
    isBinary: true,
    outline,
    expose(exposure): CompiledModule {
      const exports = hiddenFunctions(outline(), exposure).map(([name, at]) => [...encodeName(name), 0, ...leb(at)]);
      return compile(extendModule(exposure.writes ? addWriteBarrier(bytes) : bytes, { export: exports }, ["start"]));
    },
  };
}
