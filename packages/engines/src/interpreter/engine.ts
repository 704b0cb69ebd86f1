import type { External, InterpreterOptions } from "@reknit/interpreter";
import { InputError, type Module, UnsupportedError } from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import type { CompiledModule, Engine, EngineOptions } from "../api.js";
import type { Backend, Compiled } from "../backend.js";
import { CheckedEngine } from "../engine.js";
import { EngineError } from "../errors.js";
import { hiddenFunctions, type ModuleOutline, type Source } from "../expose/source.js";
import { interfaceOf } from "./interface.js";
import { InterpreterMachine } from "./machine.js";

/** Reknit's interpreter, which also runs IR as it is. */
export interface InterpreterEngine extends Engine {
  /** Takes a verified module. Bodies are read when first called, so do not edit it while an instance is in use. */
  compileIr(module: Module): CompiledModule;
}

export class IrEngine extends CheckedEngine<Module, External> implements InterpreterEngine {
  constructor(options: EngineOptions & InterpreterOptions) {
    super("interpreter", createBackend(options), options);
  }

  compileIr(module: Module): CompiledModule {
    return this.adopt(
      { code: module, ...interfaceOf(module) },
      irSource(module, (variant) => this.compileIr(variant)),
    );
  }
}

function irSource(module: Module, compile: (module: Module) => CompiledModule): Source {
  const outline = (): ModuleOutline => ({
    start: module.start?.index,
    functions: module.functions.map(({ index, import: from, name }) => ({
      index,
      import: from,
      name,
      code: undefined,
    })),
  });
  return {
    isBinary: false,
    outline,
    expose(exposure): CompiledModule {
      const added = hiddenFunctions(outline(), exposure).map(([name, at]) => ({ name, entity: module.functions[at] }));
      // The module is the caller's, so the variant inherits from it.
      const changes = { start: undefined, exports: [...module.exports, ...added], lift: module.lift.bind(module) };
      return compile(Object.assign(Object.create(module), changes));
    },
  };
}

function createBackend(options: InterpreterOptions): Backend<Module, External> {
  return {
    compile(bytes: Uint8Array): Compiled<Module> {
      try {
        const module = readModule(bytes);
        return { code: module, ...interfaceOf(module) };
      } catch (error) {
        if (error instanceof UnsupportedError) throw new EngineError("unsupported", error.message);
        throw error instanceof InputError ? new EngineError("compile", error.message) : error;
      }
    },
    release: () => {},
    createMachine: (names) => new InterpreterMachine(names, options),
  };
}
